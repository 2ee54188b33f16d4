"""A page of a lesson. An exercise has one move to find, which is judged once it is whole."""

from dataclasses import replace
from typing import Self

import provoco_assets
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import heading, lines, sentences, small
from provoco.chat.screens.paging import turners
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.lessons import controls
from provoco.features.lessons.rules import Aim, Exercise
from provoco.features.lessons.screens import lesson
from provoco.match.panels.move_entry import MoveEntry, Taps
from provoco.match.rules.lines import Line
from provoco.match.screens import controls as match_controls
from provoco.match.screens import links
from provoco.match.screens.entry_ids import EntryId
from provoco.match.screens.private_board import is_flipped, with_board
from provoco.match.screens.scenes import last_move_marks
from provoco.render.scene import Scene
from provoco_engine import Side, start
from provoco_engine.moves import in_words, move_name
from provoco_engine.text import Pattern, Text
from provoco_engine.values import PASS

LEARNER = Side.WHITE  # in every exercise


LEARNING = "l"


class LessonPanel(Taps):
    modes = (LEARNING,)

    @classmethod
    async def load(cls, request: Request, saved: EntryId) -> Self:
        return cls(request, saved)

    def __init__(self, request: Request, saved: EntryId) -> None:
        self._request, self._game = request, links.game_in(saved.source)
        self._pages = lesson(self._game)
        self._saved = replace(saved, at=min(saved.at, len(self._pages) - 1))
        self._page = self._pages[self._saved.at]
        exercise = self._page.exercise
        self.line = Line.read(exercise.position if exercise else start(self._game), saved.steps)

    async def show(self, line: Line, given_away: bool = False) -> None:
        page, number, link = self._page, self._saved.at, self._saved.source
        back = links.way_back(link)
        buttons = turners(
            number,
            page is not self._pages[-1],
            lambda label, to: links.RULES.labelled(label).button(link, to),
        )
        buttons += back
        body, scene, is_done = Screen(rows=[buttons]), page.scene, page is self._pages[-1]
        if exercise := page.exercise:
            body, scene = self._exercise(exercise, line, buttons)
            if given_away:
                answer = Text("One answer is **{move}**.", move=move_name(line.moves[0]))
                body = replace(body, text=answer)
            # Only the house rules follow the last exercise, and nobody need read those to play.
            is_solved = line.is_whole and exercise.is_solved_by(line.moves[0])
            is_done = is_solved and page is self._pages[-2]
        is_done = is_done and not back
        footer = Text(
            "Page {page} of {pages}. {game} is by {designer}.",
            page=number + 1,
            pages=len(self._pages),
            game=self._game.capitalize(),
            designer=provoco_assets.designer(self._game),
        )
        ready = Text("Ready for a game? Pick a way to start.") if is_done else None
        rows = [self._ways_to_start() if is_done else [], *body.rows]
        text = lines(page.text, body.text, ready, small(footer))
        await self._show(Screen(text, rows=rows, tone=Tone.LOOK), scene)

    async def show_answer(self) -> None:
        exercise = self._page.exercise
        await self.show(exercise.answer() if exercise else self.line, given_away=True)

    async def why_not(self, line: Line, point: str) -> None:
        await self._show(*self._entry(line).why_not(point))

    async def _show(self, screen: Screen, scene: Scene | None) -> None:
        title = Pattern("{game}: {title}", game=self._game.capitalize(), title=self._page.title)
        screen, player = (
            replace(screen, text=lines(heading(title), screen.text)),
            self._request.player,
        )
        await self._request.show(with_board(player, screen, scene, LEARNER) if scene else screen)

    def _entry(self, line: Line) -> MoveEntry:
        flipped = is_flipped(self._request.player, LEARNER)
        return MoveEntry(line, flipped, replace(self._saved, steps=line.text))

    def _exercise(
        self, exercise: Exercise, line: Line, page_buttons: list[Control]
    ) -> tuple[Screen, Scene]:
        entry, marks = self._entry(line), last_move_marks(line.moves)
        give_up = controls.SHOW_ANSWER.button(self._saved.source, self._saved.at)
        if not line.is_whole:
            screen = Screen(entry.instructions, rows=entry.rows([give_up], [page_buttons]))
            return screen, Scene(line.position, marks + entry.marks)
        move, scene, ending = line.moves[0], Scene(line.position, marks), None
        if exercise.aim is Aim.ENDING:
            ending = Text("It could then end like this: {why}.", why=exercise.result(move).why)
        if exercise.is_solved_by(move):
            praise = Text(
                "✅ **That's it!** {action}.", action=in_words(line.base, move, Text("You"))
            )
            return Screen(sentences(praise, ending), rows=[page_buttons]), scene
        if reply := exercise.refutation(move):
            scene = Scene(line.base.play(move).play(reply), last_move_marks([move, reply]))
        text = sentences(Text("**Not quite.** {why}", why=_why_wrong(exercise, reply)), ending)
        again = match_controls.TRY.labelled(Text("Try again")).button(
            replace(self._saved, steps="")
        )
        return Screen(text, rows=[[again, give_up], page_buttons]), scene

    def _ways_to_start(self) -> list[Control]:
        game, guild_id = self._game, self._request.interaction.guild_id
        puzzle = [links.PUZZLE.button(game)] if provoco_assets.puzzles(game) else []
        challenge = [match_controls.OPEN_CHALLENGE.button(game)] if guild_id else []
        return [*puzzle, match_controls.PRACTICE.button(game), *challenge]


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
