"""A player's notes, as a panel shows them."""

from provoco.core.posted import Match
from provoco.store import notes
from provoco.ui.interactions.request import Request
from provoco.ui.messages.markdown import lines, quotation, small
from provoco_engine.text import Text


async def own_notes(request: Request, match: Match) -> Text | None:
    text = await notes.get(request.host.db, match.id, request.player)
    return lines(small(Text("📝 Your notes")), quotation(text)) if text else None
