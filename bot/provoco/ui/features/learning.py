"""/rules and /help."""

from discord import app_commands

from provoco.ui import controls, options, panels, wording
from provoco.ui.commands import command
from provoco.ui.lessons import lesson
from provoco.ui.paging import turners
from provoco.ui.request import Request
from provoco.ui.screen import Screen, Tone

HELP = """\
### Provoco
Play Differo, Impedio and Unmergo, three games by Kashio Fujii, at your own pace.
1. Use **/challenge** to invite a friend, or anyone.
2. When it's your turn I'll ping you. Press **Move**, or type **/move**.
3. New to these games? **/rules** teaches each in a minute.

**/games** lists yours, and **/board** looks through one.
**/draw** and **/resign** end a game early."""


@command("help", "What Provoco does, and how to start")
async def help_command(request: Request) -> None:
    await request.show(HELP)


@command("rules", "Learn a game in a minute")
@app_commands.describe(game="Which game to learn")
@app_commands.choices(game=options.GAME_CHOICES)
async def rules(request: Request, game: str) -> None:
    await show_page(request, game, 0)


@controls.RULES.handler
async def show_page(request: Request, game: str, number: int) -> None:
    pages = lesson(game)
    number = min(number, len(pages) - 1)
    page = pages[number]
    text = wording.lines(
        f"### {game.capitalize()}: {page.title}",
        page.text,
        f"-# Page {number + 1} of {len(pages)}. {game.capitalize()} is by Kashio Fujii.",
    )
    buttons = turners(
        number,
        number + 1 < len(pages),
        lambda label, to: controls.RULES.labelled(label).button(game, to),
    )
    screen = Screen(text, rows=[buttons], tone=Tone.LOOK)
    await request.show(panels.private(request.player, screen, page.scene) if page.scene else screen)
