"""/puzzle, and solving the daily puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Annotated

from provoco.core.lines import Line
from provoco.core.puzzles import HARDEST, Attempt, Finish
from provoco.host import puzzle_judge, puzzles
from provoco.host.puzzle_ideas import Idea, idea_of
from provoco.store import daily_puzzles
from provoco.store import puzzles as stored
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, puzzle_cards
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import long_lines, puzzle_panel
from provoco.ui.panels.puzzle_panel import TRYING, PuzzlePanel
from provoco_engine import Position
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


@handles(controls.SKIP_PUZZLE)
async def skip(request: Request, attempt_id: int) -> None:
    game = (await stored.get(request.host.db, attempt_id, request.player)).puzzle.game
    attempt = await puzzles.begin(request.host, request.player, game, skipping=attempt_id)
    await _show(request, PuzzlePanel.of(request.player, attempt))


@handles(controls.RESUME_PUZZLE)
async def resume(request: Request, attempt_id: int) -> None:
    attempt = await stored.get(request.host.db, attempt_id, request.player)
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
        at_once = line.is_whole and not (request.player.settings.confirm_tapped or panel.is_trying)
        await (_play if at_once else _show)(request, replace(panel, line=line))


@handles(controls.PUZZLE_BACK)
async def back(request: Request, saved: str) -> None:
    if panel := await _load(request, saved):
        await _show(request, replace(panel, line=panel.line.back()))


@handles(controls.PUZZLE_PLAY)
async def confirm(request: Request, saved: str) -> None:
    if panel := await _load(request, saved):
        await (_play if panel.line.is_whole and not panel.is_trying else _show)(request, panel)


@handles(controls.PUZZLE_WHY)
async def explain(request: Request, saved: str, point: str) -> None:
    if panel := await _load(request, saved):
        panel = replace(panel, line_key=await long_lines.key_for(request, panel.line))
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
    if streak := await puzzles.streak_at_stake(request.host.db, attempt):
        question = Plural(
            "Seeing the solution **ends your streak** of {count:,} daily puzzle. Show it?",
            "Seeing the solution **ends your streak** of {count:,} daily puzzles. Show it?",
            count=streak,
        )
        keep_on = controls.RESUME_PUZZLE.labelled(Text("Keep trying")).button(attempt.id)
        await request.show(Screen(question, rows=[[keep_on, controls.GIVE_UP.button(attempt.id)]]))
    else:
        await _give_up(request, attempt, shown)


@handles(controls.GIVE_UP)
async def give_up(request: Request, attempt_id: int) -> None:
    await _give_up(request, await stored.get(request.host.db, attempt_id, request.player), 1)


async def _give_up(request: Request, attempt: Attempt, shown: int) -> None:
    puzzle = attempt.puzzle
    idea = await _idea(request, puzzle.position, puzzle.solution, puzzle.win_in)
    attempt = await puzzles.give_up(request.host, request.player, attempt.id)
    shown = min(max(shown, 0), len(puzzle.solution))
    await request.show(PuzzlePanel.of(request.player, attempt).solution(idea, shown))


async def _idea(
    request: Request, position: Position, line: Sequence[str], moves_left: int | None
) -> Idea:
    job = partial(idea_of, position, line, moves_left)
    idea = await request.host.workers.run(request.player, job)
    told_of = accumulate(idea.line[:-1], Position.play, initial=position)
    await access.require_help_allowed(request, *told_of)
    return idea


async def _load(request: Request, saved: str) -> PuzzlePanel | None:
    """The reverse of `PuzzlePanel.saved`. If the attempt has moved on, shows that instead."""
    attempt_id, stage, counting, steps = saved.split(".")
    attempt = await stored.get(request.host.db, int(attempt_id), request.player)
    if stage != (TRYING if attempt.finish else str(len(attempt.moves))):
        await _show(request, PuzzlePanel.of(request.player, attempt))
        return None
    base = attempt.puzzle.position if attempt.finish else attempt.position
    line = Line.read(base, await long_lines.text_of(request, steps))
    return PuzzlePanel(request.player, attempt, line, bool(counting), is_trying=stage == TRYING)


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
        idea = await _idea(request, attempt.position, verdict.moves, attempt.moves_left)
        await request.show(panel.refuted(verdict, idea))


async def _show(request: Request, panel: PuzzlePanel) -> None:
    attempt, puzzle = panel.attempt, panel.attempt.puzzle
    if panel.is_trying:
        key = await long_lines.key_for(request, panel.line)
        await request.show(replace(panel, line_key=key).trying())
    elif attempt.finish is Finish.SOLVED:
        idea = await _idea(request, puzzle.position, attempt.moves, puzzle.win_in)
        await request.show(panel.solved(idea, await _standing(request, attempt)))
    elif attempt.finish is Finish.GAVE_UP:
        await _give_up(request, attempt, shown=1)
    else:
        await access.require_help_allowed(request, attempt.position)  # It says who can win.
        await request.show(panel.choosing())


async def _standing(request: Request, attempt: Attempt) -> Text:
    db = request.host.db
    if not attempt.is_daily:
        level = (await stored.level(db, attempt.player_id, attempt.puzzle.game)).grade
        return Text("Your level in this game: {level} of {hardest}.", level=level, hardest=HARDEST)
    post = await daily_puzzles.post(db, attempt.post_id) if attempt.post_id else None
    if not (post and attempt.counted):
        return Text("Its answer was already out, so it doesn't add to your streak.")
    streak = await daily_puzzles.streak(db, post.guild_id, attempt.player_id)
    return puzzle_cards.streak(streak.length)
