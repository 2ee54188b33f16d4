"""/vacation."""

from provoco.base.rules.times import Now, in_words
from provoco.chat.requests.commands import command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import markdown
from provoco.chat.screens.markdown import heading, lines, small
from provoco.chat.screens.screen import Screen
from provoco.match.actions.vacations import set_away
from provoco.match.panels.still_away import END_VACATION
from provoco.match.rules.deadlines import has_expired
from provoco.match.rules.match import Match
from provoco.match.rules.state import Status
from provoco.match.rules.vacations import USED_UP, Vacation, covers
from provoco.match.screens import controls, wording
from provoco.match.store import matches, vacations
from provoco_engine.text import Text
from provoco_engine.words import all_of


@command("vacation", Text("Stop the clocks of your slow games while you're away"))
async def vacation_command(request: Request) -> None:
    await _show(request, await vacations.get(request.host.db, request.player))


@handles(controls.VACATION)
async def go_or_return(request: Request, away: int) -> None:
    vacation = await set_away(request.host, request.player, bool(away), request.now)
    await _show(request, vacation)


async def _show(request: Request, vacation: Vacation) -> None:
    db, now = request.host.db, request.now
    games = await matches.of_player(db, request.player, Status.PLAYING) if vacation.away else []
    await request.show(_panel(vacation, now, _not_held(games, now)))


def _not_held(games: list[Match], now: Now) -> Text | None:
    running = [each for each in games if each.place and each.clock.deadline is not None]
    late = [wording.title(each) for each in running if has_expired(each, now)]
    quick = [wording.title(each) for each in games if each.place and not covers(each)]
    quick = [title for title in quick if title not in late]
    if not (late or quick):
        return None
    return lines(
        Text(
            "**Time has already run out in {games}.** A vacation can't undo that.",
            games=all_of(late),
        )
        if late
        else None,
        Text("**The clocks still run in {games}.** Keep playing there.", games=all_of(quick))
        if quick
        else None,
    )


def _panel(vacation: Vacation, now: Now, exceptions: Text | None) -> Screen:
    left, start = vacation.left(now), controls.VACATION.labelled(Text("Start vacation"))
    when = markdown.ago(now.date_of(vacation.ends_at or now.uptime))
    if vacation.away:
        status = Text("**You're on vacation.** It ends by itself {when}.", when=when)
        buttons = [END_VACATION]
    elif left:
        status = Text("You have **{time}** left this year.", time=in_words(left))
        buttons = [start.button(1)]
    else:
        status, buttons = USED_UP, []
    text = lines(
        heading(Text("Vacation")),
        status,
        exceptions,
        Text(
            "It holds every game whose clock starts at 24 hours or more, and your opponents see it."
        ),
        small(Text("In /settings, choose whether it starts by itself before a loss on time.")),
    )
    return Screen(text, rows=[buttons])
