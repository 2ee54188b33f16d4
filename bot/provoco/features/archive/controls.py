"""The archive's buttons and menus. One on a public post or in a DM keeps its id for good."""

from provoco.chat.screens.controls import RED, Action, control
from provoco.match.screens.controls import of_match
from provoco_engine.text import Text, Words


def _of_search(name: str, label: Words = "") -> Action[int, int, str]:
    return control(name, label).taking("player", int).taking("opponent", int).taking("game", str)


DELETE_IMPORT = control("delete-import", Text("Delete a game"))  # The select's value is its id.
DELETE_IMPORT_NOW = of_match("delete-import-now", Text("Delete it"), RED)

HISTORY = _of_search("history").taking("page", int)
DOWNLOAD = _of_search("download", Text("Download"))
