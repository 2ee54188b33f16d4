"""One-move exercises. The rules alone decide which moves solve them."""

from dataclasses import dataclass
from enum import StrEnum

from provoco.core.lines import Line
from provoco_engine import Position, Side
from provoco_engine.moves import must_pass, whole_moves


class Aim(StrEnum):
    WIN = "win"
    DEFEND = "defend"  # Leave the opponent no move that wins at once.


@dataclass(frozen=True, slots=True)
class Exercise:
    position: Position
    aim: Aim

    def is_solved_by(self, move: str) -> bool:
        side, after = self.position.turn, _after_passes(self.position.play(move))
        if self.aim is Aim.WIN:
            return _winner(after) is side
        return _winner(after) is not side.other and self.refutation(move) is None

    def refutation(self, move: str) -> str | None:
        """The opponent's reply that wins at once, if there is one."""
        after = self.position.play(move)
        replies = whole_moves(after)
        return next((each.text for each in replies if _winner(each.after) is after.turn), None)

    def answer(self) -> Line:
        move = next(each for each in whole_moves(self.position) if self.is_solved_by(each.text))
        return Line.read(self.position, move.text)


def _after_passes(position: Position) -> Position:
    while must_pass(position):
        position = position.play("pass")
    return position


def _winner(position: Position) -> Side | None:
    outcome = _after_passes(position).outcome
    return outcome.winner if outcome else None
