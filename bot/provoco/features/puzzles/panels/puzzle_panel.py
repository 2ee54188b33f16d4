"""The panel in which a puzzle is solved. Its attempt is stored, and a half-made move is in ids."""

from dataclasses import dataclass, replace

from provoco.base.rules.players import Player
from provoco.chat.screens.controls import BLUE, GREY, Control, Rows
from provoco.chat.screens.markdown import bold, heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.puzzles import controls
from provoco.features.puzzles.rules.ideas import Idea
from provoco.features.puzzles.rules.judge import Verdict
from provoco.features.puzzles.rules.puzzles import Attempt
from provoco.features.puzzles.screens import cards, explanations
from provoco.match.panels.line_panel import numbered, whose_move
from provoco.match.panels.move_entry import MoveEntry
from provoco.match.rules.lines import Line
from provoco.match.screens import controls as match_controls
from provoco.match.screens import links, wording
from provoco.match.screens.entry_ids import EntryId
from provoco.match.screens.private_board import is_flipped, with_board
from provoco.match.screens.scenes import last_move_marks
from provoco.render.scene import Scene
from provoco_engine.moves import in_words, move_name
from provoco_engine.notation import read_steps
from provoco_engine.text import Joined, Text

SOLVING, EXPLORING = "z", "x"
"""The panel's modes: in an attempt, and once that is over."""


@dataclass(frozen=True, slots=True)
class PuzzlePanel:
    player: Player
    attempt: Attempt
    line: Line
    """The move that is being chosen."""
    counting: bool = False
    is_trying: bool = False
    """The attempt is over, and the line starts from the puzzle's own position."""
    line_key: str = ""

    @staticmethod
    def of(player: Player, attempt: Attempt) -> "PuzzlePanel":
        return PuzzlePanel(player, attempt, Line(attempt.position))

    @property
    def saved(self) -> EntryId:
        mode, attempt = EXPLORING if self.is_trying else SOLVING, self.attempt
        steps = self.line_key or self.line.text
        return EntryId(mode, str(attempt.id), len(attempt.moves), steps, self.counting)

    @property
    def entry(self) -> MoveEntry:
        flipped = is_flipped(self.player, self.attempt.puzzle.position.turn)
        return MoveEntry(self.line, flipped, self.saved)

    def afresh(self) -> "PuzzlePanel":
        return replace(self, line=Line(self.line.base))

    def choosing(self, note: Text | None = None) -> Screen:
        attempt, line, entry = self.attempt, self.line, self.entry
        own = line.moves[:1]
        marks = last_move_marks([*attempt.moves, *own])
        if line.is_whole:
            ask = Text("Press Confirm to play it.")
            rows = entry.preview_rows([match_controls.CONFIRM.button(self.saved)])
        else:
            ask, rows = entry.instructions, entry.rows(self._help())
            marks += entry.marks
        text = lines(
            cards.task(attempt.puzzle, attempt.moves_left),
            None if attempt.moves else small(cards.about(attempt.puzzle)),
            entry.so_far or self._last_reply(),
            note,
            ask,
        )
        scene = Scene(line.position, marks)
        if own:
            scene = replace(scene, caption=Text("Not played yet"), caption_side=line.base.turn)
        return self._screen(text, rows, scene, Tone.PLAY)

    def trying(self) -> Screen:
        line, entry, outcome = self.line, self.entry, self.line.position.outcome
        text = lines(numbered(line.moves, last=len(line.moves)), entry.legend, whose_move(entry))
        marks = last_move_marks(line.moves) + entry.marks
        scene = Scene(
            line.position, marks, Text("Trying a line"), None if outcome else line.position.turn
        )
        stop = links.RESUME_PUZZLE.labelled(Text("Stop trying")).styled(GREY)
        return self._screen(text, entry.rows([stop.button(self.attempt.id)]), scene, Tone.LOOK)

    def why_not(self, point: str) -> Screen:
        screen, scene = self.entry.why_not(point)
        return self._screen(lines(screen.text), screen.rows, scene, screen.tone)

    def refuted(self, verdict: Verdict, idea: Idea) -> Screen:
        why = explanations.why_it_fails(idea, self.attempt.moves_left)
        again = match_controls.TRY.labelled(Text("Try again"))
        rows = [[again.button(self.afresh().saved), *self.afresh()._help()]]
        told = verdict.moves[:2]  # the try and the reply
        scene = Scene(
            self.attempt.puzzle.after([*self.attempt.moves, *told]), last_move_marks(told)
        )
        return self._screen(lines(bold(Text("Not quite.")), why), rows, scene, Tone.PLAIN)

    def solved(self, idea: Idea, standing: Text) -> Screen:
        attempt, moves = self.attempt, explanations.listed(self.attempt.moves)
        if attempt.is_flawless:
            praise = Text("✅ **Solved at the first try:** {moves}", moves=moves)
        else:
            praise = Text("✅ **Solved:** {moves}", moves=moves)
        text = lines(praise, explanations.why_it_wins(idea), standing)
        key = idea.point if len(attempt.moves) == 1 else None
        scene = Scene(attempt.position, last_move_marks(attempt.moves) + (key.marks if key else ()))
        return self._screen(text, [self._afterwards()], scene, Tone.DONE)

    def solution(self, idea: Idea, shown: int, level_news: Text | None) -> Screen:
        """After so many of its moves."""
        puzzle = self.attempt.puzzle
        moves = puzzle.solution
        others = [each for each in puzzle.answers if each != moves[0]]
        before = puzzle.after(moves[: shown - 1])
        text = lines(
            Text("**Solution:** {moves}", moves=explanations.listed(moves)),
            explanations.why_it_wins(idea),
            small(Text("Also winning: {moves}", moves=Joined(" · ", map(move_name, others))))
            if others
            else None,
            small(wording.move_line(shown, moves[shown - 1], before)) if shown else None,
            level_news,
        )
        turn = controls.PUZZLE_SOLUTION.labelled
        turning = [
            turn(Text("Back"), disabled=shown == 0).button(self.attempt.id, shown - 1),
            turn(Text("Next"), disabled=shown == len(moves)).button(self.attempt.id, shown + 1),
        ]
        scene = Scene(puzzle.after(moves[:shown]), last_move_marks(moves[:shown]))
        return self._screen(text, [turning, self._afterwards()], scene, Tone.LOOK)

    def _last_reply(self) -> Text | None:
        if not (moves := self.attempt.moves):
            return None
        before = self.attempt.puzzle.after(moves[:-1])
        action = in_words(before, moves[-1], before.turn.noun)
        return Text("✅ That keeps the win. {action}.", action=action)

    def _help(self) -> list[Control]:
        """The solution is offered only after a hint."""
        solution = [controls.PUZZLE_SOLUTION.button(self.attempt.id, 1)]
        hint = controls.PUZZLE_HINT.button(self.afresh().saved)
        others = [
            links.from_puzzle(self.attempt.puzzle.game, self.attempt.id),
            controls.SKIP_PUZZLE.button(self.attempt.id),
        ]
        return [
            hint,
            *(solution if self.attempt.hinted else []),
            *([] if self.line.text else others),
        ]

    def _afterwards(self) -> list[Control]:
        puzzle = self.attempt.puzzle
        trying = replace(self, line=Line(puzzle.position), is_trying=True)
        return [
            links.PUZZLE.labelled(Text("Next puzzle")).styled(BLUE).button(puzzle.game),
            links.PUZZLE.labelled(Text("Any game")).button(""),
            match_controls.TRY.styled(GREY).button(trying.saved),
        ]

    def _screen(self, text: Text, rows: Rows, scene: Scene, tone: Tone) -> Screen:
        game = cards.game_of(self.attempt.puzzle)
        if self.attempt.is_daily:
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
