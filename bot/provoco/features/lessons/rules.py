"""One-move exercises. The solver decides which moves solve them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from provoco.match.rules.lines import Line
from provoco_engine import Outcome, Position
from provoco_engine.moves import whole_moves
from provoco_engine.search.solver import Solver, best_defence, winning_moves


class Aim(StrEnum):
    WIN = "win"  # at once
    DEFEND = "defend"  # Leave the opponent no move that wins at once.
    ENDING = "ending"  # Win by force, however long it takes.


@dataclass(frozen=True)
class Exercise:
    position: Position
    aim: Aim

    @cached_property
    def answers(self) -> list[str]:
        if self.aim is not Aim.DEFEND:
            return winning_moves(self.position, 1 if self.aim is Aim.WIN else None)
        opponent = Solver(self.position, self.position.turn.other)
        return [
            move.text for move in whole_moves(self.position) if not opponent.is_won(move.after, 1)
        ]

    def is_solved_by(self, move: str) -> bool:
        return move in self.answers

    def answer(self) -> Line:
        return Line.read(self.position, self.answers[0])

    def refutation(self, move: str) -> str | None:
        """The opponent's reply to a wrong move, unless it ended the game."""
        after = self.position.play(move)
        if after.outcome:
            return None
        return _best(after, None if self.aim is Aim.ENDING else 1)

    def result(self, move: str) -> Outcome:
        """How an ending turns out after this move, when neither side then goes wrong."""
        position = self.position.play(move)
        while not (outcome := position.outcome):
            position = position.play(_best(position, None))
        return outcome


def _best(position: Position, within: int | None) -> str:
    winning = winning_moves(position, within)
    return winning[0] if winning else best_defence(position, within)
