"""The crowd's game: a server against the computer, by votes.

The crowd's clock times the vote. So a vote stays open through whatever stops a clock, and closes
only after the health checks that a loss on time would need.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from provoco.base.rules.place import Place
from provoco.base.rules.players import COMPUTER, EVERYONE, Player
from provoco.base.rules.powers import Actor, to_close
from provoco.base.rules.times import DAY, HOUR, MINUTE, Now
from provoco.features.crowd.post_kinds import VotesChanged
from provoco.match.rules import challenges, play
from provoco.match.rules.challenges import Terms
from provoco.match.rules.changes import Change, finish
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.kinds import AgainstComputer
from provoco.match.rules.match import Match
from provoco.match.rules.practice import DEFAULT_LEVEL, LEVEL_NAMES
from provoco.match.rules.state import Ending, Result, Status
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.text import Text, Words

USUAL_HOURS, MOST_HOURS = 24, 168
SHORTEST_VOTE = HOUR
TIME_TO_THINK_AGAIN = 5 * MINUTE  # for whoever's vote closes it early
RECENT_TURNS, FEWEST_REGULARS = 3, 2
SILENCE = 14 * DAY
CONTROL = TimeControl(SILENCE, SILENCE, SILENCE, timed=False)
MOST_SHOWN = 3
MOST_FOLLOWERS = 50  # Their mentions must fit one message.


@dataclass(frozen=True)
class CrowdGame(AgainstComputer):
    name = "crowd"
    is_watched = everyone_plays = True
    why_silence_ended_it = Text("nobody voted for 14 days")

    voting_hours: int
    """How long each vote stays open."""
    starter_id: int | None
    level_is_fixed: bool = False
    """Its starter named the level, so the games that follow keep it."""
    commentary: bool | None = True

    @property
    def has_commentary(self) -> bool:
        return bool(self.commentary)

    @property
    def own_terms(self) -> Text:
        return Text(
            "Anyone here can vote, and the move with the most votes is played. "
            "The computer is at level {level}, {name}.",
            level=self.level,
            name=LEVEL_NAMES[self.level],
        )

    def own_list_entry(self, game: Words, next_move: int) -> Text:
        return Text(
            "🗳️ {game}: the crowd against the computer, move {number}. Vote with /crowd.",
            game=game,
            number=next_move,
        )

    def where_to_find(self, game: Words) -> Text:
        return Text("{game} is getting its thread. You'll find it in /crowd.", game=game)

    def why_onlookers_cannot_move(self, number: int) -> Text:
        return Text("Game #{number} is played by votes. Use /crowd.", number=number)

    def why_too_late(self, number: int) -> Text:
        return Text("That came after voting closed. The next board is on its way.")


def crowd_game(match: Match) -> CrowdGame:
    assert isinstance(match.kind, CrowdGame)
    return match.kind


class Proposal(NamedTuple):
    move: str
    votes: int
    number: int
    """Its place among this turn's proposals, in the order that they were made, from 0."""


class Regulars(NamedTuple):
    """Those who voted in the last few turns. A vote closes early only once they all have."""

    in_all: int
    awaited: set[int]
    """The ids of those who haven't voted on the next move."""

    @property
    def may_close_early(self) -> bool:
        return self.in_all >= FEWEST_REGULARS and bool(self.awaited)

    def wait_only_for(self, player: Player) -> bool:
        return self.may_close_early and self.awaited == {player.id}


def propose(
    opening: Position, kind: CrowdGame, place: Place, last: Match | None, now: Now
) -> Match:
    """A challenge for the computer to accept. `last` is the crowd's game before this one."""
    terms = Terms(opening, CONTROL, last.challenger.other if last else opening.turn)
    return replace(challenges.propose(EVERYONE, COMPUTER, terms, place, now), kind=kind)


def level_after(last: Match | None) -> int:
    if last is None or last.level is None:
        return DEFAULT_LEVEL
    winner = last.result.winner if last.result else None
    level = last.level + {last.challenger: 1, last.challenger.other: -1, None: 0}[winner]
    return level if level in LEVEL_NAMES else last.level


def is_voting(match: Match) -> bool:
    return match.waits_for(EVERYONE) and not (match.place and match.place.problem)


def leading(proposals: Sequence[Proposal], count: int = MOST_SHOWN) -> list[Proposal]:
    """The proposals with the most votes, kept in the order given. The earliest wins a tie."""
    best = sorted(proposals, key=lambda each: -each.votes)[:count]
    return [each for each in proposals if each in best]


def voted(match: Match, is_first: bool, was_last_awaited: bool, now: Now) -> Change[Match]:
    whole = crowd_game(match).voting_hours * HOUR
    if is_first:
        match = _with_time_left(match, whole, now)
    if was_last_awaited:
        left = match.clock.left(match.challenger, now.uptime)
        at_least = max(SHORTEST_VOTE - (whole - left), TIME_TO_THINK_AGAIN)
        match = _with_time_left(match, min(left, at_least), now)
    return Change(match, (VotesChanged(),))


def vote_erased(match: Match, was_the_only: bool, now: Now) -> Change[Match]:
    """React to an erased vote. With none left, it is as if voting had never opened."""
    match = _with_time_left(match, SILENCE, now) if was_the_only else match
    return Change(match, (VotesChanged(),))


def play_the_winner(match: Match, proposals: Sequence[Proposal], now: Now) -> Change[Match]:
    [winner] = leading(proposals, 1)
    return play.move(match, EVERYONE, winner.move, match.serial, now)


def require_under_way(match: Match) -> None:
    if match.status is not Status.PLAYING:
        raise Refusal(Text("That game is already over. Start another with /crowd."))


def may_close(match: Match, actor: Actor, others_voted: bool) -> bool:
    return actor.towards(crowd_game(match).starter_id).may(to_close(others_voted))


def close(match: Match, actor: Actor, others_voted: bool, now: Now) -> Change[Match]:
    require_under_way(match)
    actor.towards(crowd_game(match).starter_id).require(to_close(others_voted))
    return finish(match, Result(Ending.CLOSED, moderator=actor.player), now)


def _with_time_left(match: Match, seconds: float, now: Now) -> Match:
    clock = match.clock.with_time(match.challenger, seconds)
    since = None if clock.since is None else now.uptime
    return replace(match, clock=replace(clock, since=since))
