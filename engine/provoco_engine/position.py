"""A position in any game: the checked, immutable face of its rules."""

from collections.abc import Hashable
from functools import lru_cache

from provoco_engine.errors import IllegalMove
from provoco_engine.game import Variant
from provoco_engine.notation import read_setup, read_steps, write_setup
from provoco_engine.rules import Setup
from provoco_engine.text import Text
from provoco_engine.values import SKIP, Outcome, Piece, Side, Step


class Position:
    """Made by `start` and `play`. Equal to any position from which play is the same."""

    __slots__ = ("_state", "_steps", "_variant")

    def __init__(self, variant: Variant, state: Hashable) -> None:
        self._variant = variant
        self._state = state
        self._steps: tuple[Step, ...] | None = None

    @property
    def turn(self) -> Side:
        return self._variant.rules.turn(self._state)

    @property
    def mid_move(self) -> bool:
        """Whether the same player still owes a step."""
        return self._variant.rules.mid_move(self._state)

    @property
    def pieces(self) -> dict[str, Piece]:
        """The occupied points, by row and then by letter."""
        pieces = self._variant.rules.unpack(self._state).pieces
        return {point: pieces[point] for point in self._variant.board.index if point in pieces}

    @property
    def outcome(self) -> Outcome | None:
        return None if self.legal_steps() else self._variant.wording.outcome(self._state)

    def legal_steps(self) -> tuple[Step, ...]:
        """Every step that may be played now. There are none once the game is over."""
        if self._steps is None:
            self._steps = tuple(self._variant.rules.steps(self._state))
        return self._steps

    def play(self, move: str) -> "Position":
        """The position after a step, or after the text of steps of one move."""
        legal = self.legal_steps()
        try:
            step = legal[legal.index(move)]
        except ValueError:
            pass
        else:
            return Position(self._variant, self._variant.rules.apply(self._state, step))
        return self.follow(move)[1]

    # The rest serves the bot, and is not part of the public interface.

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def state(self) -> Hashable:
        return self._state

    @property
    def text(self) -> str:
        return _text(self._variant, self._state)

    @property
    def usual_opening(self) -> "Position":
        """Where a game of this variant starts, unless its position is set."""
        return self.with_setup(self._variant.rules.start())

    def with_text(self, text: str) -> "Position":
        """The position of this variant that has this `text`."""
        return self.with_setup(read_setup(text, self._variant.board))

    def with_setup(self, setup: Setup) -> "Position":
        return Position(self._variant, self._variant.rules.pack(setup))

    def follow(self, text: str) -> tuple[list[Step], "Position"]:
        """Play typed steps of one move, giving them in standard form with where they lead."""
        position = self
        played: list[Step] = []
        steps = read_steps(text)
        for step in steps:
            if played and not position.mid_move:
                if steps[len(played) :] == [SKIP]:  # There was nothing to skip, and no harm done.
                    break
                whole = ",".join(played)
                raise IllegalMove(
                    Text(
                        "The move is complete after {whole}. Leave out {step}.",
                        whole=whole,
                        step=step,
                    )
                )
            if step not in (legal := position.legal_steps()):
                raise position._refuse(step)
            played.append(legal[legal.index(step)])  # which knows its points' indexes
            position = position.play(step)
        return played, position

    def _refuse(self, step: Step) -> IllegalMove:
        if not self.legal_steps():
            return IllegalMove(Text("This game is over, so there is nothing left to play."))
        for point in step.points:
            if point not in self._variant.board.index:
                return IllegalMove(
                    Text("{point} is not on this board. Pick a point in the picture.", point=point)
                )
        return self._variant.wording.explain(self._state, step)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._variant is other._variant and self._state == other._state

    def __hash__(self) -> int:
        return hash((self._variant.name, self._state))

    def __repr__(self) -> str:
        return f"<Position {self._variant.name} {self.text}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self._variant, self._state)


@lru_cache(maxsize=512)
def _text(variant: Variant, state: Hashable) -> str:
    return write_setup(variant.rules.unpack(state), variant.board)
