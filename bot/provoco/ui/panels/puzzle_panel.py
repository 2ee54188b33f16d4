"""The panel in which a puzzle is solved. Its attempt is stored, and a half-made move is in ids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from provoco.core.lines import Line
from provoco.core.players import Player
from provoco.core.puzzles import Attempt, Puzzle
from provoco.host.puzzle_judge import Verdict
from provoco.render.scene import Scene
from provoco.ui.messages import controls, puzzle_cards
from provoco.ui.messages.actions import Control, Rows
from provoco.ui.messages.markdown import bold, heading, lines, sentences, small
from provoco.ui.messages.private_board import is_flipped, with_board
from provoco.ui.messages.scenes import last_move_marks
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels.move_entry import COUNTING, EntryIds, MoveEntry
from provoco_engine.moves import in_words, short
from provoco_engine.notation import read_steps
from provoco_engine.text import Plural, Text


@dataclass(frozen=True, slots=True)
class PuzzlePanel:
    player: Player
    attempt: Attempt
    line: Line
    """The move that is being chosen."""
    counting: bool = False

    @staticmethod
    def of(player: Player, attempt: Attempt) -> "PuzzlePanel":
        return PuzzlePanel(player, attempt, Line(attempt.position))

    @property
    def saved(self) -> str:
        counting = COUNTING if self.counting else ""
        return f"{self.attempt.id}.{len(self.attempt.moves)}.{counting}.{self.line.text}"

    @property
    def entry(self) -> MoveEntry:
        step, show = partial(controls.PUZZLE_STEP.id, self.saved), controls.PUZZLE_SHOW.id
        ids = EntryIds(
            choose=step,
            select=lambda number: step(str(number)),
            back=show(replace(self, line=self.line.back()).saved, "back"),
            show=lambda counting: show(replace(self, counting=counting).saved, "counts"),
            why=partial(controls.PUZZLE_WHY.id, self.saved),
        )
        flipped = is_flipped(self.player, self.attempt.puzzle.position.turn)
        return MoveEntry(self.line, self.counting, flipped, ids)

    def afresh(self) -> "PuzzlePanel":
        return replace(self, line=Line(self.line.base))

    def choosing(self, note: Text | None = None) -> Screen:
        attempt, line, entry = self.attempt, self.line, self.entry
        own = line.moves[:1]
        marks = last_move_marks([*attempt.moves, *own])
        if line.is_whole:
            ask = Text("Press Confirm to play it.")
            rows: Rows = [[controls.PUZZLE_PLAY.button(self.saved), entry.back]]
        else:
            ask, rows = bold(entry.prompt), entry.rows(self._help())
            marks += entry.marks
        text = lines(
            puzzle_cards.task(attempt.puzzle, attempt.moves_left),
            None if attempt.moves else small(puzzle_cards.about(attempt.puzzle)),
            entry.so_far or self._last_reply(),
            note,
            ask,
        )
        scene = Scene(line.position, marks)
        if own:
            scene = replace(scene, caption=Text("Not played yet"), caption_side=line.base.turn)
        return self._screen(text, rows, scene, Tone.PLAY)

    def why_not(self, point: str) -> Screen:
        screen, scene = self.entry.why_not(point)
        return self._screen(lines(screen.text), screen.rows, scene, screen.tone)

    def refuted(self, verdict: Verdict) -> Screen:
        base, left = self.line.base, self.attempt.moves_left
        move, *replies = verdict.moves
        after = self.attempt.puzzle.after([*self.attempt.moves, *verdict.moves])
        if after.outcome:
            why = Text("The game would end: {why}.", why=after.outcome.why)
        elif not replies:
            why = Text("That doesn't win the game.")
        elif left is None:
            why = Text("After that, you can't force a win.")
        else:
            why = Plural(
                "After that, you can't win on your next move.",
                "After that, you can't force a win in {count} more moves.",
                count=left - 1,
            )
        deeds = [in_words(base, move, Text("You"))]
        deeds += [in_words(base, reply, base.turn.other.noun) for reply in replies[:1]]
        told = sentences(*(Text("{deed}.", deed=deed) for deed in deeds))
        again = controls.PUZZLE_SHOW.labelled(Text("Try again")).styled(controls.BLUE)
        rows = [[again.button(self.afresh().saved, "again"), *self._help()]]
        scene = Scene(after, last_move_marks(verdict.moves))
        text = Text("**Not quite.** {why}", why=sentences(told, why))
        return self._screen(text, rows, scene, Tone.PLAIN)

    def solved(self, standing: Text) -> Screen:
        attempt, outcome = self.attempt, self.attempt.position.outcome
        assert outcome is not None
        if attempt.is_flawless:
            praise = Text("✅ **Solved at the first try:** {why}.", why=outcome.why)
        else:
            praise = Text("✅ **Solved:** {why}.", why=outcome.why)
        text = lines(praise, small(_listed(attempt.moves)), standing)
        scene = Scene(attempt.position, last_move_marks(attempt.moves))
        return self._screen(text, [_another(attempt.puzzle)], scene, Tone.DONE)

    def solution(self, shown: int) -> Screen:
        """After so many of its moves."""
        puzzle = self.attempt.puzzle
        moves = puzzle.solution
        others = [each for each in puzzle.answers if each != moves[0]]
        mover = puzzle.position.turn if shown % 2 else puzzle.position.turn.other
        deed = in_words(puzzle.position, moves[shown - 1], mover.noun) if shown else None
        text = lines(
            Text("**Solution:** {moves}", moves=_listed(moves)),
            small(Text("Also winning: {moves}", moves=" · ".join(map(short, others))))
            if others
            else None,
            Text("Move {number}: {deed}.", number=shown, deed=deed) if deed else None,
        )
        turn = controls.PUZZLE_SOLUTION.labelled
        turning = [
            turn(Text("Back"), disabled=shown == 0).button(self.attempt.id, shown - 1),
            turn(Text("Next"), disabled=shown == len(moves)).button(self.attempt.id, shown + 1),
        ]
        scene = Scene(puzzle.after(moves[:shown]), last_move_marks(moves[:shown]))
        return self._screen(text, [turning, _another(puzzle)], scene, Tone.LOOK)

    def _last_reply(self) -> Text | None:
        moves, position = self.attempt.moves, self.line.base
        if not moves:
            return None
        deed = in_words(position, moves[-1], position.turn.other.noun)
        return Text("✅ That keeps the win. {deed}.", deed=deed)

    def _help(self) -> list[Control]:
        """The solution is offered only after a hint."""
        solution = [controls.PUZZLE_SOLUTION.button(self.attempt.id, 1)]
        hint = controls.PUZZLE_HINT.button(self.afresh().saved)
        return [hint, *(solution if self.attempt.hinted else [])]

    def _screen(self, text: Text, rows: Rows, scene: Scene, tone: Tone) -> Screen:
        game = puzzle_cards.game_of(self.attempt.puzzle)
        if self.attempt.post_id:
            title = Text("Daily puzzle: {game}", game=game)
        else:
            title = Text("Puzzle: {game}", game=game)
        screen = Screen(lines(heading(title), text), rows=rows, tone=tone)
        return with_board(self.player, screen, scene, self.attempt.puzzle.position.turn)


def hint(move: str) -> Text:
    """Half of the move: a piece but not where it goes, or only the row of a placement."""
    steps = [step for step in read_steps(move) if step.target]
    if source := next((step.source for step in steps if step.source), None):
        return Text("💡 A winning move involves moving {point}.", point=source)
    if steps:
        return Text("💡 A winning move starts in row {row}.", row=steps[0].points[-1][1:])
    return Text("💡 Place nothing, and move nothing.")


def _listed(moves: Sequence[str]) -> str:
    """Without the passes that close a game."""
    return " → ".join(map(short, moves)).removesuffix(" → pass → pass")


def _another(puzzle: Puzzle) -> list[Control]:
    return [
        controls.PUZZLE.labelled(Text("Next puzzle")).styled(controls.BLUE).button(puzzle.game),
        controls.PUZZLE.labelled(Text("Any game")).button(""),
    ]
