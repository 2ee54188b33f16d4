"""Takes a player through a puzzle: judges their moves, and picks the panel to show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Self

from provoco.chat.requests.request import Request
from provoco.features.puzzles.actions import attempts as attempt_actions
from provoco.features.puzzles.panels.puzzle_panel import EXPLORING, SOLVING, PuzzlePanel
from provoco.features.puzzles.rules import judge
from provoco.features.puzzles.rules.ideas import Idea, idea_of, key_idea
from provoco.features.puzzles.rules.puzzles import HARDEST, Attempt, Finish
from provoco.features.puzzles.screens import cards
from provoco.features.puzzles.store import attempts, daily
from provoco.match.panels import access
from provoco.match.panels.move_entry import Taps, key_if_long, steps_of
from provoco.match.rules.lines import Line
from provoco.match.screens.entry_ids import EntryId
from provoco_engine import Position
from provoco_engine.text import Text


class PuzzleTaps(Taps):
    modes = SOLVING, EXPLORING

    @classmethod
    async def load(cls, request: Request, saved: EntryId) -> Self | None:
        panel = await load(request, saved)
        return cls(request, panel) if panel else None

    def __init__(self, request: Request, panel: PuzzlePanel) -> None:
        self._request, self._panel, self.line = request, panel, panel.line

    async def show(self, line: Line) -> None:
        await show(self._request, replace(self._panel, line=line))

    async def why_not(self, line: Line, point: str) -> None:
        panel = replace(self._panel, line=line, line_key=await key_if_long(self._request, line))
        await self._request.show(panel.why_not(point))

    async def chosen(self, line: Line) -> None:
        asks_first = self._request.player.settings.confirm_tapped or self._panel.is_trying
        if line.is_whole and not asks_first:
            await _play(self._request, replace(self._panel, line=line))
        else:
            await self.show(line)

    async def confirmed(self) -> None:
        await _play(self._request, self._panel)


async def load(request: Request, saved: EntryId) -> PuzzlePanel | None:
    """The reverse of `PuzzlePanel.saved`. If the attempt has moved on, shows that instead."""
    attempt = await attempts.get(request.host.db, int(saved.source), request.player)
    is_trying = saved.mode == EXPLORING
    if is_trying != bool(attempt.finish) or saved.at != len(attempt.moves):
        await show(request, PuzzlePanel.of(request.player, attempt))
        return None
    base = attempt.puzzle.position if is_trying else attempt.position
    line = Line.read(base, await steps_of(request, saved))
    return PuzzlePanel(request.player, attempt, line, saved.counting, is_trying)


async def show(request: Request, panel: PuzzlePanel, level_news: Text | None = None) -> None:
    attempt, puzzle = panel.attempt, panel.attempt.puzzle
    if panel.is_trying:
        key = await key_if_long(request, panel.line)
        await request.show(replace(panel, line_key=key).trying())
    elif attempt.finish is Finish.SOLVED:
        idea = await _idea(request, partial(key_idea, puzzle, attempt.moves))
        await request.show(panel.solved(idea, level_news or await _standing(request, attempt)))
    elif attempt.finish is Finish.GAVE_UP:
        await give_up(request, attempt, shown=1)
    else:
        await access.require_help_allowed(request, attempt.position)  # It says who can win.
        await request.show(panel.choosing())


async def give_up(request: Request, attempt: Attempt, shown: int) -> None:
    puzzle = attempt.puzzle
    idea = await _idea(request, partial(key_idea, puzzle, puzzle.solution))
    was = await _grade(request, attempt)
    attempt = await attempt_actions.give_up(request.host, request.player, attempt.id)
    shown = min(max(shown, 0), len(puzzle.solution))
    news = await _level_news(request, attempt, was)
    await request.show(PuzzlePanel.of(request.player, attempt).solution(idea, shown, news))


async def _play(request: Request, panel: PuzzlePanel) -> None:
    attempt, move = panel.attempt, panel.line.moves[0]
    # The verdict is help with this position, and the defence is help with the next.
    await access.require_help_allowed(request, attempt.position, attempt.position.play(move))
    job = partial(judge.judge, attempt, move)
    verdict = await request.host.workers.run(request.player, job)
    was = await _grade(request, attempt)
    attempt = await attempt_actions.record(request.host, request.player, attempt, verdict)
    if verdict.wins or attempt.finish:
        news = await _level_news(request, attempt, was)
        await show(request, replace(panel, attempt=attempt, line=Line(attempt.position)), news)
    else:
        idea = await _idea(
            request, partial(idea_of, attempt.position, verdict.moves, attempt.moves_left)
        )
        await request.show(panel.refuted(verdict, idea))


async def _idea(request: Request, job: Callable[[], Idea]) -> Idea:
    idea = await request.host.workers.run(request.player, job)
    told_of = accumulate(idea.line[:-1], Position.play, initial=idea.position)
    await access.require_help_allowed(request, *told_of)
    return idea


async def _grade(request: Request, attempt: Attempt) -> int:
    return (await attempts.level(request.host.db, attempt.player_id, attempt.puzzle.game)).grade


async def _level_news(request: Request, attempt: Attempt, was: int) -> Text | None:
    level = await _grade(request, attempt)
    if level > was:
        return Text(
            "🎉 **You're up to level {level} of {hardest}** in this game.",
            level=level,
            hardest=HARDEST,
        )
    if level < was:
        return Text(
            "Your next puzzles will be easier, at level {level} of {hardest}.",
            level=level,
            hardest=HARDEST,
        )
    return None


async def _standing(request: Request, attempt: Attempt) -> Text:
    db = request.host.db
    if not attempt.is_daily:
        level = await _grade(request, attempt)
        return Text("Your level in this game: {level} of {hardest}.", level=level, hardest=HARDEST)
    post = await daily.post(db, attempt.post_id) if attempt.post_id else None
    if not (post and attempt.counted):
        return Text("Its answer was already out, so it doesn't add to your streak.")
    streak = await daily.streak(db, post.guild_id, attempt.player_id)
    return cards.streak(streak.length)
