"""/rules: a game's lesson, page by page."""

from dataclasses import replace
from typing import Annotated

import provoco_assets
from provoco.core.lines import Line
from provoco.ui.interactions import options
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import heading, lines, small
from provoco.ui.messages.paging import turners
from provoco.ui.messages.private_board import is_flipped, with_board
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import lesson_links
from provoco.ui.panels.exercise_panel import GIVE_UP, ExercisePanel, read_line
from provoco.ui.panels.lesson_pages import Page, designer, lesson
from provoco.ui.panels.move_entry import COUNTING
from provoco_engine import Side
from provoco_engine.moves import move_name
from provoco_engine.text import Pattern, Text

LEARNER = Side.WHITE  # in every exercise


@command("rules", Text("Learn a game in a minute"))
async def rules(
    request: Request,
    game: Annotated[str, Option(Text("Which game to learn"), options.GAME_CHOICES)],
) -> None:
    await show_page(request, game, 0)


@handles(controls.RULES)
async def show_page(request: Request, link: str, page_id: int) -> None:
    await solve(request, link, page_id, "", "")


@handles(controls.SOLVE)
async def solve(request: Request, link: str, page_id: int, steps: str, tag: str) -> None:
    """Show a page, with these steps made if it is an exercise."""
    game, back = lesson_links.game_in(link), lesson_links.way_back(link)
    pages, number = lesson(game), _number_of(game, page_id)
    page = pages[number]
    buttons = turners(
        number,
        number + 1 < len(pages),
        lambda label, to: controls.RULES.labelled(label).button(link, pages[to].id),
    )
    buttons += back
    body, scene, is_done = Screen(rows=[buttons]), page.scene, page is pages[-1]
    if exercise := page.exercise:
        line = exercise.answer() if tag == GIVE_UP else read_line(exercise, steps, request.picked)
        panel = _exercise_panel(request, link, page, line, steps)
        body, scene = panel.show(buttons)
        if tag == GIVE_UP:
            body = replace(
                body, text=Text("One answer is **{move}**.", move=move_name(line.moves[0]))
            )
        # Only the house rules follow the last exercise, and nobody need read those to play.
        is_done = panel.is_solved and page is pages[-2]
    is_done = is_done and not back
    text = lines(
        _title(game, page),
        page.text,
        body.text,
        Text("Ready for a game? Pick a way to start.") if is_done else None,
        small(
            Text(
                "Page {page} of {pages}. {game} is by {designer}.",
                page=number + 1,
                pages=len(pages),
                game=game.capitalize(),
                designer=designer(game),
            )
        ),
    )
    rows = [_ways_to_start(request, game) if is_done else [], *body.rows]
    screen = Screen(text, rows=rows, tone=Tone.LOOK)
    await request.show(with_board(request.player, screen, scene, LEARNER) if scene else screen)


@handles(controls.SOLVE_WHY)
async def why_not(request: Request, link: str, page_id: int, steps: str, point: str) -> None:
    game = lesson_links.game_in(link)
    page = lesson(game)[_number_of(game, page_id)]
    if page.exercise is None:
        await show_page(request, link, page_id)
        return
    panel = _exercise_panel(request, link, page, read_line(page.exercise, steps), steps)
    screen, scene = panel.entry.why_not(request.picked or point)
    screen = replace(screen, text=lines(_title(game, page), screen.text))
    await request.show(with_board(request.player, screen, scene, LEARNER))


def _number_of(game: str, page_id: int) -> int:
    """A page that is no longer there leads to the last."""
    ids = [page.id for page in lesson(game)]
    return ids.index(page_id) if page_id in ids else len(ids) - 1


def _title(game: str, page: Page) -> Text:
    return heading(Pattern("{game}: {title}", game=game.capitalize(), title=page.title))


def _exercise_panel(
    request: Request, link: str, page: Page, line: Line, steps: str
) -> ExercisePanel:
    assert page.exercise is not None
    counting, flipped = steps.startswith(COUNTING), is_flipped(request.player, LEARNER)
    return ExercisePanel(link, page.id, page.exercise, line, counting, flipped)


def _ways_to_start(request: Request, game: str) -> list[Control]:
    puzzle = [controls.PUZZLE.button(game)] if provoco_assets.puzzles(game) else []
    challenge = [controls.OPEN_CHALLENGE.button(game)] if request.interaction.guild_id else []
    return [*puzzle, controls.PRACTICE.button(game), *challenge]
