"""A line of play being put together one choice at a time, from some position."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.text import Text
from provoco_engine.values import PASS, Step

MAX_STEPS = 200
# A board has four rows of buttons for the first choice, and a panel has five for a later one.
FIRST_BUTTONS, LATER_BUTTONS = 20, 25


@dataclass(frozen=True)
class Line:
    base: Position
    steps: tuple[str, ...] = ()
    source: str | None = None
    """A piece that has been picked, and has yet to be sent anywhere."""

    @staticmethod
    def read(base: Position, text: str) -> "Line":
        """Read back what the `text` property wrote."""
        steps = text.split(",") if text else []
        source = steps.pop()[:-1] if text.endswith("-") else None
        return Line(base, tuple(steps), source)

    @property
    def text(self) -> str:
        return ",".join([*self.steps, *([f"{self.source}-"] if self.source else [])])

    @cached_property
    def positions(self) -> list[Position]:
        """The base, and the position after each step."""
        return list(accumulate(self.steps, Position.play, initial=self.base))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def moves(self) -> list[str]:
        """The steps grouped into moves. The last is unfinished if `position.mid_move`."""
        moves: list[str] = []
        for before, step in zip(self.positions, self.steps, strict=False):
            moves.append(f"{moves.pop()},{step}" if before.mid_move and moves else step)
        return moves

    @property
    def is_whole(self) -> bool:
        """Whether there is at least one move, and none half made."""
        return bool(self.steps) and not (self.source or self.position.mid_move)

    @property
    def most_buttons(self) -> int:
        return LATER_BUTTONS if self.source or self.position.mid_move else FIRST_BUTTONS

    @property
    def offers_whole_steps(self) -> bool:
        """Whether one tap picks both a piece and where it goes, since all such steps fit."""
        moving = [step for step in self.position.legal_steps() if step.source]
        return not self.source and 0 < len(moving) <= self.most_buttons

    def choices(self) -> dict[str, str | None]:
        """What to offer now, each with the point that it stands for, if any.

        That is every step if they fit, and otherwise each piece: `e2-`, or its one step.
        """
        steps = self.position.legal_steps()
        if self.source:
            return {step: step.target for step in steps if step.source == self.source}
        ways = Counter(step.source for step in steps if step.source)
        picked_first = () if self.offers_whole_steps else [each for each in ways if ways[each] > 1]
        return {
            f"{step.source}-" if step.source in picked_first else step: step.source or step.target
            for step in steps
        }

    def choose(self, choice: str) -> "Line":
        """Pick a piece or play a step, and then any steps that leave no choice."""
        # Not only `choices`, since a board's buttons outlive the release that made them.
        steps = self.position.legal_steps()
        if not any(choice in (step, f"{step.source}-") for step in steps):
            raise Refusal(Text("That choice isn't on offer any more. Pick again on the panel."))
        if choice.endswith("-"):
            return replace(self, source=choice[:-1])
        if len(self.steps) >= MAX_STEPS:
            raise Refusal(
                Text(
                    "A line has at most {limit} steps. Press Back on its panel.",
                    limit=MAX_STEPS,
                )
            )
        return Line(self.base, (*self.steps, choice)).with_forced_steps()

    def with_forced_steps(self) -> "Line":
        line = self
        while _is_forced(line.position):
            line = Line(self.base, (*line.steps, *line.position.legal_steps()))
        return line

    def back(self) -> "Line":
        """Undo the last choice."""
        if self.source or not self.steps:
            return replace(self, source=None)
        keep = len(self.steps) - 1
        while keep and _is_forced(self.positions[keep]):
            keep -= 1
        before, step = Line(self.base, self.steps[:keep]), Step(self.steps[keep])
        return before if step in before.choices() else replace(before, source=step.source)


def _is_forced(position: Position) -> bool:
    """Apart from a pass, even the only legal move is for the player to begin."""
    steps = position.legal_steps()
    return len(steps) == 1 and (position.mid_move or steps == (PASS,))
