"""/help."""

from provoco.ui.interactions import options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.markdown import heading, lines, small
from provoco.ui.messages.paging import in_rows
from provoco.ui.messages.screen import Screen
from provoco.ui.panels.lesson_pages import designer
from provoco_engine.games import GAMES
from provoco_engine.text import Pattern, Text
from provoco_engine.words import all_of

HELP = lines(
    heading("Provoco"),
    Text(
        "Play {games} at your own pace. They are by {designers}.",
        games=all_of(options.GAME_CHOICES.values()),
        designers=all_of(dict.fromkeys(map(designer, GAMES))),
    ),
    Text("1. **Learn** a game in a minute, with a button below or **/rules**."),
    Text("2. **Try** it alone, with **/puzzle** or **/practice**."),
    Text(
        "3. **Play** a friend with **/challenge**, or join the **/ladder** to always have a game."
    ),
    # A blank line ends the list, whose last item would take in the lines below.
    Pattern(
        "\n{line}",
        line=small(Text("Your games: /games, /move, /takeback, /draw, /resign and /vacation.")),
    ),
    small(Text("Looking back: /history, /board, /export and /import.")),
    small(Text("This server: /watch, /crowd, /leaderboard, /profile and /tournament.")),
    small(Text("You: /settings, /block and /forget-me.")),
)


@command("help", Text("What Provoco does, and how to start"))
async def help_command(request: Request) -> None:
    await show_help(request)


@handles(controls.HELP)
async def show_help(request: Request) -> None:
    buttons = [
        controls.RULES.labelled(Text("Learn {game}", game=game.capitalize())).button(game, 0)
        for game in GAMES
    ]
    ladder = (
        [controls.LADDER.button(""), controls.CROWD.button()]
        if request.interaction.guild_id
        else []
    )
    await request.show(
        Screen(HELP, rows=[*in_rows(buttons), [controls.PUZZLE.button(""), *ladder]])
    )
