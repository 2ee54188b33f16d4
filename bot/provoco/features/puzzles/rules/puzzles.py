"""A puzzle, one player's attempt at it, and which puzzle comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from provoco_engine import Position
from provoco_engine.values import PASS

EASIEST, HARDEST = 1, 5


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    position: Position
    win_in: int | None
    """The solver's own moves, the last included. None for an ending that is played out."""
    answers: Sequence[str]
    """Every first move that wins."""
    grade: int
    solution: Sequence[str]
    """One way to win, with both sides' moves."""

    @property
    def game(self) -> str:
        return self.position.variant.name

    def after(self, moves: Sequence[str]) -> Position:
        return reduce(Position.play, moves, self.position)


class Finish(StrEnum):
    SOLVED = "solved"
    GAVE_UP = "gave up"


@dataclass(frozen=True, slots=True)
class Attempt:
    id: int
    player_id: int
    puzzle: Puzzle
    post_id: int | None = None
    """Of the daily puzzle that it is for, unless the answer to that was already out."""
    moves: tuple[str, ...] = ()
    """The winning moves so far, each with its reply."""
    slipped: bool = False
    hinted: bool = False
    finish: Finish | None = None
    counted: bool = False
    """It solved a daily puzzle before the next was posted."""
    is_daily: bool = False

    @property
    def position(self) -> Position:
        return self.puzzle.after(self.moves)

    @property
    def moves_left(self) -> int | None:
        """A forced pass uses none up."""
        win_in, made = self.puzzle.win_in, [each for each in self.moves[::2] if each != PASS]
        return None if win_in is None else win_in - len(made)

    @property
    def is_flawless(self) -> bool:
        return not (self.slipped or self.hinted)


class Level(NamedTuple):
    grade: int = EASIEST
    progress: float = 0
    """Towards the grade above, or if negative the one below."""

    def after(self, finished: Attempt) -> "Level":
        """Two flawless puzzles raise it. Two given up, or four solved with trouble, lower it."""
        if finished.finish is Finish.GAVE_UP:
            progress = self.progress - 0.5
        else:
            progress = self.progress + (0.5 if finished.is_flawless else -0.25)
        towards = self.grade + (1 if progress > 0 else -1)
        if not EASIEST <= towards <= HARDEST:
            return Level(self.grade)
        return Level(towards) if abs(progress) >= 1 else Level(self.grade, progress)


def nearest_to(level: Level, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    gap = min(abs(each.grade - level.grade) for each in puzzles)
    return [each for each in puzzles if abs(each.grade - level.grade) == gap]
