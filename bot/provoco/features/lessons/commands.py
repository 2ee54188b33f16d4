"""/rules: a game's lesson, page by page."""

from typing import Annotated

from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.features.lessons import controls
from provoco.features.lessons.panels import LEARNING, LessonPanel
from provoco.match.panels import options
from provoco.match.screens import links
from provoco.match.screens.entry_ids import EntryId
from provoco_engine.text import Text


@command("rules", Text("Learn a game in a minute"))
async def rules(
    request: Request,
    game: Annotated[str, Option(Text("Which game to learn"), options.GAME_CHOICES)],
) -> None:
    await show_page(request, game, 0)


@handles(links.RULES)
async def show_page(request: Request, link: str, page: int) -> None:
    panel = LessonPanel(request, EntryId(LEARNING, link, page))
    await panel.show(panel.line)


@handles(controls.SHOW_ANSWER)
async def show_answer(request: Request, link: str, page: int) -> None:
    await LessonPanel(request, EntryId(LEARNING, link, page)).show_answer()
