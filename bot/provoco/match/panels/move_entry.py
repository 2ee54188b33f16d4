"""Entering a move by tapping. Games, guesses, puzzles and lessons all do it through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.base.store import lines as stored_lines
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import GREY, Button, Control, Rows, SelectOption
from provoco.chat.screens.markdown import bold, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.actions.lines import keep_line
from provoco.match.rules.lines import FIRST_BUTTONS, Line
from provoco.match.rules.match import Match
from provoco.match.screens import controls
from provoco.match.screens.choices import Choices, arrowheads, choice_marks, prompt
from provoco.match.screens.entry_ids import EntryId
from provoco.match.screens.point_picker import PointPicker
from provoco.render.scene import Scene
from provoco_engine.errors import Refusal
from provoco_engine.moves import in_words
from provoco_engine.obstacles import closed_points, why_closed
from provoco_engine.text import Text
from provoco_engine.values import Mark, Shape

LONGEST_INLINE = 50
KEY = "#"  # In an id, it marks the key of a line that was too long, and is stored.


@dataclass(frozen=True, slots=True)
class MoveEntry:
    line: Line
    flipped: bool
    id: EntryId

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (*(self._counts() if self.id.counting else ()), *choice_marks(self.line))

    @property
    def legend(self) -> Text | None:
        position = self.line.position
        about = position.variant.wording.about_counts(position.state) if self.id.counting else None
        return small(about) if about else None

    @property
    def instructions(self) -> Text:
        """The prompt, as a panel shows it."""
        return lines(self.legend, bold(prompt(self.line)))

    @property
    def so_far(self) -> Text | None:
        """The host adds any forced pass after this move, so a player confirms only their own."""
        if not self.line.moves:
            return None
        action = in_words(self.line.base, self.line.moves[0], Text("You"))
        return Text("{action}: **not played yet**.", action=action)

    def rows(self, tools: Sequence[Control] = (), below: Rows = ()) -> Rows:
        """The choices, then the panel's own tools beside those of the entry, then `below`."""
        line = self.line
        buttons = [controls.BACK.button(self.id)] if line.text else []
        if line.offers_whole_steps or closed_points(line.position, line.source):
            buttons.append(controls.WHY.button(self.id, ""))
        if line.position.legal_steps() and self._counts():
            label = Text("Hide counts") if self.id.counting else Text("Line counts")
            buttons.append(
                Button(controls.TRY.id(replace(self.id, counting=not self.id.counting)), label)
            )
        choices = Choices(line, partial(controls.STEP.id, self.id), self.flipped)
        return choices.rows([*buttons, *tools], below)

    def preview_rows(self, tools: Sequence[Control]) -> Rows:
        """Under a whole move. Its last choice is offered again, so a change of mind is one tap."""
        before = self.line.back()
        tools = [*tools, controls.BACK.button(self.id)]
        if len(before.choices()) == 1:
            return [tools]
        choose = partial(controls.STEP.id, replace(self.id, steps=before.text))
        choices = Choices(before, choose, self.flipped, chosen=self.line.steps[len(before.steps)])
        return choices.rows(tools)

    def why_not(self, point: str) -> tuple[Screen, Scene]:
        """Unless `point` is closed, or only one is, it crosses them all and asks for one.

        Where moves are offered whole, this is also the way to ask about a piece that can move.
        """
        position, source = self.line.position, self.line.source
        closed = closed_points(position, source)
        movable = {mark.points[0] for mark in arrowheads(self.line)}
        point = closed[0] if len(closed) == 1 and not movable else point
        if point in closed:
            refusal = why_closed(position, source, point)
            text, marks = refusal.text, refusal.marks
        elif movable:
            text = bold(Text("Pick a piece, and I'll say where it can't go, and why."))
            marks = Mark(Shape.REFUSED, closed), *arrowheads(self.line)
        else:
            text = bold(Text("Pick a crossed point, and I'll say why you can't choose it."))
            chosen = [Mark(Shape.CHOSEN, (source,))] if source else []
            marks = (Mark(Shape.REFUSED, closed), *chosen)
        why = partial(controls.WHY.id, self.id)
        picker = PointPicker(position.variant.board, self.flipped, why, GREY, FIRST_BUTTONS)
        others = [(each, SelectOption(each, each)) for each in {*closed, *movable} - {point}]
        carry_on = controls.TRY.labelled(Text("Carry on")).button(self.id)
        rows = picker.rows(others, Text("Pick a point"), [[carry_on]])
        return Screen(text, rows=rows, tone=Tone.LOOK), Scene(position, marks)

    def _counts(self) -> Sequence[Mark]:
        """Once a piece is picked, only those of its own lines."""
        position, source = self.line.position, self.line.source
        counts = position.variant.wording.counts(position.state)
        return [each for each in counts if source is None or source in each.points]


class Taps(ABC):
    """What one kind of panel does with the move that is being entered in it."""

    modes: ClassVar[Sequence[str]]
    """The letters that its controls' ids begin with."""
    too_late: ClassVar[Text | None] = None
    """For a tap that came after the game had moved on."""
    line: Line

    @classmethod
    @abstractmethod
    async def load(cls, request: Request, saved: EntryId) -> "Taps | None":
        """None if it has moved on, and that has been shown."""

    @abstractmethod
    async def show(self, line: Line) -> None: ...

    @abstractmethod
    async def why_not(self, line: Line, point: str) -> None: ...

    async def chosen(self, line: Line) -> None:
        """A tap has just made the line longer."""
        await self.show(line)

    async def confirmed(self) -> None:
        await self.show(self.line)


PANELS: Hook[type[Taps]] = Hook()


ONLOOKERS_MODE: Hook[Callable[[Match, Player], str | None]] = Hook()
"""The panel that an onlooker's tap on a board opens. Without one, they try the move."""


def panel_for(request: Request, saved: EntryId) -> type[Taps]:
    return next(each for each in request.host.hooks[PANELS] if saved.mode in each.modes)


async def key_if_long(request: Request, line: Line) -> str:
    """Empty if the line fits in an id as it is."""
    fits = len(line.text) <= LONGEST_INLINE
    return "" if fits else KEY + await keep_line(request.host, line.text)


async def steps_of(request: Request, saved: EntryId) -> str:
    steps = saved.steps
    text = await stored_lines.find(request.host.db, steps[1:]) if steps.startswith(KEY) else steps
    if text is None:
        raise Refusal(Text("That line has expired. Open /board and try it again."))
    return text
