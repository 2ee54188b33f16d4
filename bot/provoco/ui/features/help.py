"""/help."""

from provoco.ui.interactions import options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.markdown import bullet, heading, lines
from provoco.ui.messages.paging import in_rows
from provoco.ui.messages.screen import Screen
from provoco.ui.panels.sections import IN_HELP, gathered
from provoco_assets import designer
from provoco_engine.games import GAMES
from provoco_engine.text import Text
from provoco_engine.words import all_of

HELP = lines(
    heading("Provoco"),
    Text(
        "Play {games} at your own pace. They are by {designers}.",
        games=all_of(options.GAME_CHOICES.values()),
        designers=all_of(dict.fromkeys(map(designer, GAMES))),
    ),
    Text("1. **Learn** a game in a minute."),
    Text("2. **Try** a puzzle. The first ones are easy."),
    Text("3. **Play**: /challenge a friend, join the ladder, or vote in /crowd."),
)
COMMANDS = lines(
    heading(Text("All commands")),
    bullet(Text("**By yourself:** /rules, /puzzle and /practice.")),
    bullet(Text("**With others:** /challenge, /ladder, /tournament and /crowd.")),
    bullet(Text("**Your games:** /games, /move, /takeback, /draw, /resign and /vacation.")),
    bullet(Text("**Looking back:** /history, /board, /export and /import.")),
    bullet(Text("**This server:** /watch, /leaderboard, /profile, and for moderators /admin.")),
    bullet(Text("**You:** /settings, /block and /forget-me.")),
)


@command("help", Text("What Provoco does, and how to start"))
async def help_command(request: Request) -> None:
    await show_help(request)


@handles(controls.HELP)
async def show_help(request: Request) -> None:
    added = await gathered(IN_HELP, request)
    rows = in_rows([*added.buttons, controls.COMMANDS.button()])
    lessons = [
        controls.RULES.labelled(Text("Learn {game}", game=game.capitalize())).button(game, 0)
        for game in GAMES
    ]
    await request.show(Screen(lines(HELP, *added.lines), rows=[*in_rows(lessons), *rows]))


@handles(controls.COMMANDS)
async def list_commands(request: Request) -> None:
    crowd = [controls.CROWD.button()] if request.interaction.guild_id else []
    back = controls.HELP.labelled(Text("Back")).button()
    await request.show(Screen(COMMANDS, rows=[[controls.MY_GAMES.button(), *crowd, back]]))
