"""How the next choice in a move is offered, on a public board and in every panel alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from provoco.chat.screens.controls import BLUE, GREY, Control, Rows, SelectOption
from provoco.chat.screens.limits import IN_A_PANEL, Room
from provoco.match.rules.lines import Line
from provoco.match.screens.point_picker import PointPicker
from provoco_engine.text import Pattern, Text, Words
from provoco_engine.values import SKIP, Mark, Shape, Step

ARROWS = {
    (-1, 0): "←",
    (-1, 1): "↖",
    (0, 1): "↑",
    (1, 1): "↗",
    (1, 0): "→",
    (1, -1): "↘",
    (0, -1): "↓",
    (-1, -1): "↙",
}
"""By the signs of a step, across and up."""


@dataclass(frozen=True, slots=True)
class Choices:
    line: Line
    id: Callable[[str], str]
    """Takes a choice, or a number that tells the selects apart."""
    flipped: bool = False
    room: Room = IN_A_PANEL
    chosen: str | None = None
    """The one that is being previewed. It alone is then coloured."""

    def rows(self, tools: Sequence[Control], below: Rows = ()) -> Rows:
        """The choices, in whatever room is left by the row of `tools` and those `below` it."""
        line, style = self.line, GREY if self.chosen else BLUE
        board = line.base.variant.board
        picker = PointPicker(board, self.flipped, self.id, style, line.most_buttons, self.room)
        points, labels = line.choices(), self._labels()
        options = [
            (points[choice], SelectOption(label, choice, choice == self.chosen))
            for choice, label in labels.items()
        ]
        pointless = [picker.button(option) for point, option in options if not point]
        on_board = [(point, option) for point, option in options if point]
        return picker.rows(on_board, prompt(line), [[*pointless, *tools], *below])

    def _labels(self) -> dict[str, Words]:
        line = self.line
        labels = {choice: _label(line, choice, point) for choice, point in line.choices().items()}
        if not line.offers_whole_steps:
            return labels
        steps = [step for step in line.position.legal_steps() if step.source]
        steps.sort(key=lambda step: list(ARROWS.values()).index(self._arrow(step)))
        arrowed: dict[str, Words] = {step: f"{step.source} {self._arrow(step)}" for step in steps}
        # If a piece can go two distances one way, only the notation tells them apart.
        is_clear = len(set(arrowed.values())) == len(steps)
        others = {choice: label for choice, label in labels.items() if choice not in arrowed}
        return (arrowed if is_clear else {step: str(step) for step in steps}) | others

    def _arrow(self, step: Step) -> str:
        coordinates = self.line.base.variant.board.coordinates
        (x, y), (to_x, to_y) = (coordinates[point] for point in step.points)
        # Each row of the board starts half a point to the left of the one below.
        across, up = 2 * (to_x - x) - (to_y - y), to_y - y
        if self.flipped:
            across, up = -across, -up
        return ARROWS[(across > 0) - (across < 0), (up > 0) - (up < 0)]


def prompt(line: Line) -> Text:
    if line.source and any(_pieces_moved(line, choice) for choice in line.choices()):
        return Text(
            "Pick a point for {source} to split onto. ×2 means that two pieces go.",
            source=line.source,
        )
    if line.source:
        return Text("Pick where {source} goes.", source=line.source)
    return line.position.variant.wording.prompt(line.position.state)


def arrowheads(line: Line) -> tuple[Mark, ...]:
    """One for each button that names both a piece and its way."""
    steps = line.position.legal_steps() if line.offers_whole_steps else ()
    return tuple(Mark(Shape.WAY, step.points) for step in steps if step.source)


def choice_marks(line: Line) -> tuple[Mark, ...]:
    options = Mark(Shape.OPTION, tuple(filter(None, line.choices().values())))
    if line.source:
        return options, Mark(Shape.CHOSEN, (line.source,))
    return arrowheads(line) or (options,)


def _label(line: Line, choice: str, point: str | None) -> Words:
    if point is None:
        return Text("Skip") if choice == SKIP else Text("Pass")
    going = _pieces_moved(line, choice) if line.source else None
    return point if going is None else Pattern("{point} ×{going}", point=point, going=going)


def _pieces_moved(line: Line, choice: str) -> int | None:
    position = line.position
    step = next(step for step in position.legal_steps() if step == choice)
    return position.variant.rules.pieces_moved(position.state, step)
