"""/rules: a game's lesson, page by page."""

from typing import Annotated

from provoco.ui.interactions import options
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.entry_ids import EntryId
from provoco.ui.panels.lesson_panel import LEARNING, LessonPanel
from provoco_engine.text import Text


@command("rules", Text("Learn a game in a minute"))
async def rules(
    request: Request,
    game: Annotated[str, Option(Text("Which game to learn"), options.GAME_CHOICES)],
) -> None:
    await show_page(request, game, 0)


@handles(controls.RULES)
async def show_page(request: Request, link: str, page: int) -> None:
    panel = LessonPanel(request, EntryId(LEARNING, link, page))
    await panel.show(panel.line)


@handles(controls.SHOW_ANSWER)
async def show_answer(request: Request, link: str, page: int) -> None:
    await LessonPanel(request, EntryId(LEARNING, link, page)).show_answer()
