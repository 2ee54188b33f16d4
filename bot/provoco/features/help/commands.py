"""/help."""

from provoco.chat.requests.commands import command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.requests.sections import IN_HELP, gathered
from provoco.chat.screens import common
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bullet, heading, lines
from provoco.chat.screens.screen import Screen
from provoco.features.help import controls
from provoco.match.panels import options
from provoco.match.screens import links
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


@handles(common.HELP)
async def show_help(request: Request) -> None:
    added = await gathered(IN_HELP, request)
    rows = in_rows([*added.buttons, controls.COMMANDS.button()])
    lessons = [
        links.RULES.labelled(Text("Learn {game}", game=game.capitalize())).button(game, 0)
        for game in GAMES
    ]
    await request.show(Screen(lines(HELP, *added.lines), rows=[*in_rows(lessons), *rows]))


@handles(controls.COMMANDS)
async def list_commands(request: Request) -> None:
    crowd = [links.CROWD.button()] if request.interaction.guild_id else []
    back = common.HELP.labelled(Text("Back")).button()
    await request.show(Screen(COMMANDS, rows=[[common.MY_GAMES.button(), *crowd, back]]))
