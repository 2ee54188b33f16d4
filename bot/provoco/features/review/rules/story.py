"""The few moves that tell how a game was lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from provoco.features.review.rules.opinions import Opinion
from provoco.match.rules.state import MatchState
from provoco_engine import Side

MOST_MOMENTS = 3
FEWEST_MOVES_JUDGED = 8
OPENING_MOVES = 4  # Nobody is blamed for these, unless one loses by force.
# Chances of winning.
COSTLY, IN_THE_GAME, ABOUT_EVEN = 0.12, 0.35, 0.4


@dataclass(frozen=True, slots=True)
class Moment:
    """A move to which the computer prefers another."""

    before: Opinion
    after: Opinion
    side: Side
    played: str

    @property
    def number(self) -> int:
        return self.after.number

    @property
    def better(self) -> str:
        return self.before.best

    @property
    def cost(self) -> float:
        return self.before.chances(self.side) - self.after.chances(self.side)

    @property
    def loses_by_force(self) -> bool:
        winner = self.side.other
        return self.after.is_forced_win(winner) and not self.before.is_forced_win(winner)

    @property
    def is_mistake(self) -> bool:
        """Not if the game was all but lost, though this is where the proof of that begins."""
        return self.cost >= COSTLY and (self.number > OPENING_MOVES or self.loses_by_force)


class Story(NamedTuple):
    turn: Moment | None
    """The loser's costliest mistake since they were last level, made while still in the game."""
    last_chance: Moment | None
    """Their mistake from which on the loss is proven."""
    moments: list[Moment]
    """In the order played, those two included."""
    behind_from: int | None
    """The move after which the loser was never level again, unless they were still in the game."""
    unpunished: list[Moment]
    """The moments that put a side behind, after which it was level again."""


def can_be_judged(match: MatchState) -> bool:
    return match.moves_played >= FEWEST_MOVES_JUDGED or match.was_played_out


def every_moment(
    match: MatchState, opinions: Sequence[Opinion], played: Sequence[str]
) -> list[Moment]:
    return [
        Moment(before, after, match.side_of_move(after.number), played[before.number])
        for before, after in pairwise(opinions)
        if before.best != played[before.number]
    ]


def story_of(
    match: MatchState,
    opinions: Sequence[Opinion],
    played: Sequence[str],
    last_slip: Moment | None = None,
    reader: Side | None = None,
) -> Story:
    """`last_slip` ignored the winning threat. It is told even if the game was lost before.

    Any room that is left goes to the reader's own mistakes, or for an onlooker to the loser's.
    """
    winner = match.result and match.result.winner
    mistakes = [each for each in every_moment(match, opinions, played) if each.is_mistake]
    mistakes.sort(key=lambda each: -each.cost)
    turn = last_chance = behind_from = None
    if winner and opinions[-1].chances(winner.other) < IN_THE_GAME:
        own = [each for each in mistakes if each.side is not winner]
        level = [each.number for each in opinions if each.chances(winner.other) >= ABOUT_EVEN]
        behind_from = max(level, default=opinions[0].number) + 1
        in_time = [each for each in own if each.before.chances(each.side) >= IN_THE_GAME]
        turn = next((each for each in in_time if each.number >= behind_from), None)
        not_lost = [each for each in opinions if not each.is_forced_win(winner)][-1:]
        last_chance = next(
            (each for each in own if each.loses_by_force and each.before in not_lost), None
        )
    learner = reader or (winner and winner.other)
    others = [each for each in mistakes if learner in (each.side, None)]
    told = [*dict.fromkeys(filter(None, [turn, last_chance, last_slip, *others]))][:MOST_MOMENTS]
    told.sort(key=lambda each: each.number)
    unpunished = [each for each in told if _is_unpunished(each, opinions)]
    return Story(turn, last_chance, told, behind_from, unpunished)


def _is_unpunished(moment: Moment, opinions: Sequence[Opinion]) -> bool:
    later = [each.chances(moment.side) for each in opinions if each.number >= moment.number]
    return later[0] < ABOUT_EVEN <= max(later)
