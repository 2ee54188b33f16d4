"""A word about a player's vacation, for the answer to something else."""

from provoco.base.rules.times import in_words
from provoco.chat.requests.request import Request
from provoco.match.screens import controls
from provoco.match.store import vacations
from provoco_engine.text import Text

END_VACATION = controls.VACATION.labelled(Text("End vacation")).button(0)


async def still_away(request: Request) -> Text | None:
    """For someone who is playing, and may have forgotten that their days are draining."""
    vacation = await vacations.get(request.host.db, request.player)
    if not vacation.away:
        return None
    return Text(
        "**You're still on vacation,** with {time} left and counting down. End it with /vacation.",
        time=in_words(vacation.left(request.now)),
    )
