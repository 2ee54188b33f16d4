"""What a player is told when a game has waited long for them."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.times import Now, in_words
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bullet, lines
from provoco.chat.screens.screen import Screen
from provoco.match.rules import vacations
from provoco.match.rules.match import Match
from provoco.match.rules.play import both_have_moved
from provoco.match.screens import boards, controls, wording
from provoco.match.screens.notices import call_mover, deadline_then
from provoco_engine.text import Joined, Pattern, Plural, Text, Words

MOST_IN_A_DM = 20  # Each takes a button and a line with a link.


def in_thread(match: Match, others: int, quiet: bool, now: Now) -> Screen:
    """Other games are only counted, since this thread's readers may have no right to see them."""
    if quiet:
        return replace(_alone(match, match.mover.label, now), pings=())
    screen = _alone(match, wording.mention(match.mover), now)
    if not others:
        return screen
    more = Plural(
        "{count} more of your games is waiting too. Find it in /games.",
        "{count} more of your games are waiting too. Find them in /games.",
        count=others,
    )
    return replace(screen, text=lines(screen.text, more))


def by_dm(match: Match, others: Sequence[Match], now: Now) -> Screen:
    you = wording.mention(match.mover)
    if not others:
        return _alone(match, you, now)
    games = sorted([match, *others], key=lambda each: wording.deadline(each, now))
    headline = Plural(
        "{you}, {count} game is waiting for your move",
        "{you}, {count} games are waiting for your move",
        you=you,
        count=len(games),
    )
    buttons = [
        controls.MOVE.labelled(Pattern("{game}", game=wording.title(each))).button(each.id)
        for each in games
    ]
    return Screen(
        lines(
            *(_line(each, now) for each in games),
            boards.downtime_line(match, now),
            _of_vacations(games),
        ),
        rows=in_rows(buttons),
        headline=headline,
        pings=[match.mover],
    )


def _line(match: Match, now: Now) -> Text:
    return bullet(Joined(" · ", [wording.link(match), deadline_then(match, now)]))


def _alone(match: Match, you: Words, now: Now) -> Screen:
    game, time = wording.title(match), in_words(match.clock.left(match.position.turn, now.uptime))
    if match.clock.control.timed or (match.silence_loses and both_have_moved(match)):
        call = Text("{you}, you have {time} left to move in {game}", you=you, time=time, game=game)
    else:
        call = Text(
            "{you}, {game} will close in {time} unless you move", you=you, time=time, game=game
        )
    screen = call_mover(match, call, now)
    return replace(screen, text=lines(screen.text, _of_vacations([match])))


def _of_vacations(games: Sequence[Match]) -> Text | None:
    if any(map(vacations.covers, games)):
        return Text("Going away? A /vacation stops the clocks of your slow games.")
    return None
