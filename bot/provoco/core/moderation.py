"""What a moderator can do to a game."""

from dataclasses import replace

from provoco.core import challenges
from provoco.core.changes import Change, finish
from provoco.core.match import Ending, Match, Result, Status
from provoco.core.players import Player
from provoco.core.times import Now
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


def end(match: Match, moderator: Player, now: Now) -> Change:
    if match.status is Status.CHALLENGE:
        change = challenges.close(match, Ending.MODERATOR)
        return replace(
            change,
            match=replace(change.match, result=Result(Ending.MODERATOR, moderator=moderator)),
        )
    if match.status is not Status.PLAYING:
        raise Refusal(
            Text(
                "Game #{number} is already over. To void its result, use /admin annul.",
                number=match.id,
            )
        )
    return finish(match, Result(Ending.MODERATOR, moderator=moderator), now)


def annul(match: Match, moderator: Player, now: Now) -> Change:
    result = match.result
    if match.status is not Status.PLAYING and not (
        result and (result.counts or result.cancelled_by)
    ):
        raise Refusal(
            Text("Game #{number} has no result to annul. Check its number.", number=match.id)
        )
    return finish(match, Result(Ending.ANNULLED, moderator=moderator), now)
