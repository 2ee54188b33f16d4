"""A line that is too long for a control's id is stored, and the id holds its key."""

from provoco.core.lines import Line
from provoco.host.lines import keep_line
from provoco.store import lines
from provoco.ui.interactions.request import Request
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LONGEST_INLINE = 50
KEY = "#"


async def key_for(request: Request, line: Line) -> str:
    """Empty if the line fits as it is."""
    fits = len(line.text) <= LONGEST_INLINE
    return "" if fits else KEY + await keep_line(request.host, line.text)


async def text_of(request: Request, saved: str) -> str:
    text = await lines.find(request.host.db, saved[1:]) if saved.startswith(KEY) else saved
    if text is None:
        raise Refusal(Text("That line has expired. Open /board and try it again."))
    return text
