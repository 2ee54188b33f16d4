"""/puzzle, and solving the daily puzzle."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from provoco.core.lines import Line
from provoco.core.puzzles import HARDEST, Attempt, Finish
from provoco.host import puzzle_judge, puzzles
from provoco.store import daily_puzzles
from provoco.store import puzzles as stored
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.panels import puzzle_panel
from provoco.ui.panels.puzzle_panel import PuzzlePanel
from provoco_engine.text import Plural, Text


@command("puzzle", Text("Solve a puzzle at your level, in private"))
async def puzzle(
    request: Request,
    game: Annotated[
        str | None, Option(Text("Which game. Leave it out for any"), options.GAME_CHOICES)
    ] = None,
) -> None:
    await open_puzzle(request, game or "")


@handles(controls.PUZZLE)
async def open_puzzle(request: Request, game: str) -> None:
    attempt = await puzzles.begin(request.host, request.player, game or None)
    await _show(request, PuzzlePanel.of(request.player, attempt))


@handles(controls.DAILY_PUZZLE)
async def open_daily(request: Request, post_id: int) -> None:
    guild_id = request.interaction.guild_id
    attempt = await puzzles.begin_daily(request.host, request.player, post_id, guild_id)
    await _show(request, PuzzlePanel.of(request.player, attempt))


@handles(controls.PUZZLE_SHOW)
async def show(request: Request, saved: str, _tag: str) -> None:
    if panel := await _load(request, saved):
        await _show(request, panel)


@handles(controls.PUZZLE_STEP)
async def choose(request: Request, saved: str, choice: str) -> None:
    if panel := await _load(request, saved):
        line = panel.line.choose(request.picked or choice)
        at_once = line.is_whole and not request.player.settings.confirm_tapped
        await (_play if at_once else _show)(request, replace(panel, line=line))


@handles(controls.PUZZLE_PLAY)
async def confirm(request: Request, saved: str) -> None:
    if panel := await _load(request, saved):
        await (_play if panel.line.is_whole else _show)(request, panel)


@handles(controls.PUZZLE_WHY)
async def explain(request: Request, saved: str, point: str) -> None:
    if panel := await _load(request, saved):
        await request.show(panel.why_not(request.picked or point))


@handles(controls.PUZZLE_HINT)
async def hint(request: Request, saved: str) -> None:
    if panel := await _load(request, saved):
        await access.require_help_allowed(request, panel.attempt.position)
        job = partial(puzzle_judge.winning_move, panel.attempt)
        move = await request.host.workers.run(request.player, job)
        await puzzles.note_hint(request.host, request.player, panel.attempt.id)
        panel = replace(panel, attempt=replace(panel.attempt, hinted=True))
        await request.show(panel.choosing(puzzle_panel.hint(move)))


@handles(controls.PUZZLE_SOLUTION)
async def show_solution(request: Request, attempt_id: int, shown: int) -> None:
    attempt = await stored.get(request.host.db, attempt_id, request.player)
    await _require_solution_allowed(request, attempt)
    attempt = await puzzles.give_up(request.host, request.player, attempt_id)
    shown = min(max(shown, 0), len(attempt.puzzle.solution))
    await request.show(PuzzlePanel.of(request.player, attempt).solution(shown))


async def _load(request: Request, saved: str) -> PuzzlePanel | None:
    """The reverse of `PuzzlePanel.saved`. If the attempt has moved on, shows that instead."""
    attempt_id, moves_played, counting, steps = saved.split(".")
    attempt = await stored.get(request.host.db, int(attempt_id), request.player)
    if attempt.finish or len(attempt.moves) != int(moves_played):
        await _show(request, PuzzlePanel.of(request.player, attempt))
        return None
    return PuzzlePanel(request.player, attempt, Line.read(attempt.position, steps), bool(counting))


async def _play(request: Request, panel: PuzzlePanel) -> None:
    attempt, move = panel.attempt, panel.line.moves[0]
    # The verdict is help with this position, and the defence is help with the next.
    await access.require_help_allowed(request, attempt.position, attempt.position.play(move))
    job = partial(puzzle_judge.judge, attempt, move)
    verdict = await request.host.workers.run(request.player, job)
    attempt = await puzzles.record(request.host, request.player, attempt, verdict)
    if verdict.wins or attempt.finish:
        await _show(request, replace(panel, attempt=attempt, line=Line(attempt.position)))
    else:
        await request.show(panel.refuted(verdict))


async def _show(request: Request, panel: PuzzlePanel) -> None:
    attempt = panel.attempt
    if attempt.finish is Finish.SOLVED:
        await request.show(panel.solved(await _standing(request, attempt)))
    elif attempt.finish is Finish.GAVE_UP:
        await _require_solution_allowed(request, attempt)
        await request.show(panel.solution(1))
    else:
        await access.require_help_allowed(request, attempt.position)  # It says who can win.
        await request.show(panel.choosing())


async def _require_solution_allowed(request: Request, attempt: Attempt) -> None:
    moves = attempt.puzzle.solution
    shown = [attempt.puzzle.after(moves[:count]) for count in range(len(moves))]
    await access.require_help_allowed(request, *shown)


async def _standing(request: Request, attempt: Attempt) -> Text:
    db = request.host.db
    post = await daily_puzzles.post(db, attempt.post_id) if attempt.post_id else None
    if post is None:
        level = int(await stored.level(db, attempt.player_id, attempt.puzzle.game))
        return Text("Your level in this game: {level} of {hardest}.", level=level, hardest=HARDEST)
    if not attempt.counted:
        return Text("Its answer was already out, so it doesn't add to your streak.")
    streak = await daily_puzzles.streak(db, post.guild_id, attempt.player_id)
    return Plural(
        "🔥 Your streak here: {count:,} daily puzzle.",
        "🔥 Your streak here: {count:,} daily puzzles in a row.",
        count=streak.length,
    )
