"""What a moderator can do to a game."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.base.rules.powers import Actor, Power
from provoco.base.rules.times import Now
from provoco.match.rules import challenges
from provoco.match.rules.changes import Change, finish
from provoco.match.rules.match import Match
from provoco.match.rules.state import Ending, Result, Status
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


def end(match: Match, moderator: Player, now: Now) -> Change[Match]:
    if match.status is Status.CHALLENGE:
        change = challenges.close(match, Ending.MODERATOR)
        return replace(
            change,
            match=replace(change.match, result=Result(Ending.MODERATOR, moderator=moderator)),
        )
    if match.result:
        _require_not_ruled(match, match.result)
        if _gave_points(match, match.result):
            raise Refusal(
                Text(
                    "Game #{number} is already over. To void its result, use /admin annul.",
                    number=match.id,
                )
            )
        raise Refusal(
            Text(
                "Game #{number} has already closed with no result, so there's nothing to do.",
                number=match.id,
            )
        )
    return finish(match, Result(Ending.MODERATOR, moderator=moderator), now)


def annul(match: Match, moderator: Player, now: Now) -> Change[Match]:
    result = match.result
    if result:
        _require_not_ruled(match, result)
    if match.status is not Status.PLAYING and not (result and _gave_points(match, result)):
        raise Refusal(
            Text("Game #{number} has no result to annul. Check its number.", number=match.id)
        )
    return finish(match, Result(Ending.ANNULLED, moderator=moderator), now)


def reached_the_leaderboard(match: Match) -> bool:
    """The leaderboard is the whole server's, so any of its moderators may annul such a game."""
    result = match.result
    return (
        match.rated and result is not None and (result.counts or result.ending is Ending.ANNULLED)
    )


def require_able_to_rule(actor: Actor, match: Match, entrants: Sequence[Player]) -> None:
    """Nobody rules on their own game, or on one of a competition that they entered.

    A moderator may still annul a game that they won.
    """
    took_part = actor.may_be_among([*match.players, *entrants])
    side, result = match.side_of(actor.player), match.result
    has_won = side and result and (result.winner is side or match.forfeited_by is side.other)
    actor.require(Power.RULE_ON_GAME, own_case=took_part and not has_won)


def _gave_points(match: Match, result: Result) -> bool:
    return result.counts or match.forfeited_by is not None


def _require_not_ruled(match: Match, result: Result) -> None:
    if result.ending is Ending.ANNULLED:
        raise Refusal(
            Text("Game #{number} is already annulled, so there's nothing to do.", number=match.id)
        )
    if result.ending is Ending.MODERATOR:
        raise Refusal(
            Text(
                "Game #{number} is already ended, with no result, so there's nothing to do.",
                number=match.id,
            )
        )
