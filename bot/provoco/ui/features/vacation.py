"""/vacation."""

from provoco.core.times import Now, in_words
from provoco.core.vacations import Vacation
from provoco.host.vacations import set_away
from provoco.store import vacations
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, markdown
from provoco.ui.messages.markdown import heading, lines, small
from provoco.ui.messages.screen import Screen
from provoco_engine.text import Text


@command("vacation", Text("Stop the clocks of your slow games while you're away"))
async def vacation_command(request: Request) -> None:
    await request.show(_panel(await vacations.get(request.host.db, request.player), request.now))


@handles(controls.VACATION)
async def go_or_return(request: Request, away: int) -> None:
    vacation = await set_away(request.host, request.player, bool(away), request.now)
    await request.show(_panel(vacation, request.now))


def _panel(vacation: Vacation, now: Now) -> Screen:
    left = vacation.left(now)
    if vacation.away:
        status = Text(
            "**You're on vacation.** It ends by itself {when}.", when=markdown.ago(now.wall + left)
        )
        button = controls.VACATION.labelled(Text("End vacation")).button(0)
    else:
        status = Text("You have **{time}** left this year.", time=in_words(left))
        button = controls.VACATION.labelled(Text("Start vacation"), disabled=not left).button(1)
    text = lines(
        heading(Text("Vacation")),
        status,
        Text(
            "It holds every game whose clock starts at 24 hours or more, and your opponents see it."
        ),
        small(Text("In /settings you can let it start by itself before a loss on time.")),
    )
    return Screen(text, rows=[[button]])
