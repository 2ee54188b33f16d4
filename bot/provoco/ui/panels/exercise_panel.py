"""A lesson's exercise: one move to find, judged as soon as it is whole."""

from contextlib import suppress
from dataclasses import dataclass, replace

from provoco.core.exercises import Aim, Exercise
from provoco.core.lines import Line
from provoco.render.scene import Scene
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Button, Control
from provoco.ui.messages.markdown import sentences
from provoco.ui.messages.scenes import last_move_marks
from provoco.ui.messages.screen import Screen
from provoco.ui.panels.move_entry import COUNTING, EntryIds, MoveEntry
from provoco_engine.errors import Refusal
from provoco_engine.moves import in_words, move_name
from provoco_engine.text import Text
from provoco_engine.values import PASS

GIVE_UP = "Show me"  # a tag in released ids, and not a label


@dataclass(frozen=True, slots=True)
class ExercisePanel:
    link: str
    """The game, and any way back. See `lesson_links`."""
    page_id: int
    exercise: Exercise
    line: Line
    counting: bool
    flipped: bool

    @property
    def is_solved(self) -> bool:
        return self.line.is_whole and self.exercise.is_solved_by(self.line.moves[0])

    @property
    def entry(self) -> MoveEntry:
        line = self.line
        ids = EntryIds(
            choose=lambda choice: self._id(line.choose(choice), choice),
            select=lambda number: self._id(line, str(number)),
            back=self._id(line.back(), "back"),
            show=lambda counting: replace(self, counting=counting)._id(line, "counts"),
            why=lambda point: controls.SOLVE_WHY.id(
                self.link, self.page_id, self._saved(line), point
            ),
        )
        return MoveEntry(line, self.counting, self.flipped, ids)

    def show(self, page_buttons: list[Control]) -> tuple[Screen, Scene]:
        exercise, line, entry = self.exercise, self.line, self.entry
        marks = last_move_marks(line.moves)
        give_up = Button(self._id(exercise.answer(), GIVE_UP), Text("Show me"))
        if not line.is_whole:
            screen = Screen(entry.instructions, rows=entry.rows([give_up], [page_buttons]))
            return screen, Scene(line.position, marks + entry.marks)
        move, scene, ending = line.moves[0], Scene(line.position, marks), None
        if exercise.aim is Aim.ENDING:
            ending = Text("It could then end like this: {why}.", why=exercise.result(move).why)
        if self.is_solved:
            praise = Text("✅ **That's it!** {deed}.", deed=in_words(line.base, move, Text("You")))
            return Screen(sentences(praise, ending), rows=[page_buttons]), scene
        if reply := exercise.refutation(move):
            scene = Scene(line.base.play(move).play(reply), last_move_marks([move, reply]))
        text = sentences(Text("**Not quite.** {why}", why=_why_wrong(exercise, reply)), ending)
        again = Button(self._id(Line(line.base), "again"), Text("Try again"))
        return Screen(text, rows=[[again, give_up], page_buttons]), scene

    def _saved(self, line: Line) -> str:
        return COUNTING + line.text if self.counting else line.text

    def _id(self, line: Line, tag: str) -> str:
        return controls.SOLVE.id(self.link, self.page_id, self._saved(line), tag)


def read_line(exercise: Exercise, saved: str, choice: str | None = None) -> Line:
    """A button may outlive its exercise's position. Then the exercise starts again."""
    with suppress(Refusal):
        line = Line.read(exercise.position, saved.removeprefix(COUNTING))
        if line.choices() or not line.source:
            return line.choose(choice) if choice else line
    return Line(exercise.position)


def _why_wrong(exercise: Exercise, reply: str | None) -> Text:
    if reply is None:
        return Text("That doesn't win the game.")
    side, move = exercise.position.turn.other.noun, move_name(reply)
    if reply == PASS:
        return Text("{side} has no legal move, and passes.", side=side)
    if exercise.aim is Aim.DEFEND:
        return Text("{side} would win with {move}.", side=side, move=move)
    if exercise.aim is Aim.WIN:
        return Text("The game goes on, and {side} replies {move}.", side=side, move=move)
    return Text("{side} replies {move}.", side=side, move=move)
