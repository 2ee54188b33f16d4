"""The list of a competition's games."""

from collections.abc import Awaitable, Callable, Collection
from itertools import islice

from provoco.core.competitions import Competition
from provoco.core.hooks import Hook
from provoco.store import competitions, matches
from provoco.store.database import Reader
from provoco.store.match_rows import COMPETITIONS
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, game_lists
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import bullet, heading, lines
from provoco.ui.messages.paging import PAGE_SIZE, game_picker, page_of
from provoco.ui.messages.screen import Screen, Tone
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

BACK_BUTTON: Hook[Callable[[Request, Competition], Awaitable[Control | None]]] = Hook()
WEEKS_BUTTON: Hook[Callable[[Reader, int, Collection[int]], Awaitable[Control | None]]] = Hook()
"""For the week's post on a server. Gets the ids of the games under way that its readers may see."""


@handles(controls.COMPETITION_GAMES)
async def list_competition(request: Request, topic: str, competition_id: int, page: int) -> None:
    db = request.host.db
    competition = {kind.topic: kind for kind in db.hooks[COMPETITIONS]}[topic](competition_id)
    place = await competitions.place(db, competition)
    places = await matches.places_in_competition(db, competition)
    visible = await access.watchable(request, places)
    first = list(islice(visible, (page + 1) * PAGE_SIZE + 1))  # There may be thousands.
    if not (first or (place and access.can_view(request, place))):
        raise Refusal(Text("I can't show those games here. Try /watch on their server."))
    ids, buttons = page_of(
        first,
        page,
        lambda label, to: controls.COMPETITION_GAMES.labelled(label).button(
            topic, competition_id, to
        ),
    )
    shown = await matches.with_ids(db, ids)
    entries = [bullet(game_lists.entry(match)) for match in shown]
    ways_back = [await button(request, competition) for button in db.hooks[BACK_BUTTON]]
    back = next(filter(None, ways_back), controls.HELP.button())
    none = Text("There are none that you can see.") if places else Text("None has started yet.")
    text = lines(heading(Text("Games")), *entries or [none])
    await request.show(Screen(text, rows=[[*buttons, back], game_picker(shown)], tone=Tone.LOOK))
