"""The demo's first screen."""

from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Action
from provoco.ui.messages.markdown import heading, lines
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import game_panel
from provoco_engine import Side, start
from provoco_engine.text import Joined, Text

FIRST_GAME, EASIEST = "differo", 1

PLAY: Action[()] = Action("demo-play", Text("Play the computer"), controls.BLUE)


def welcome() -> Screen:
    """Only the first step is blue. Any of the bot's own buttons can join it in the row."""
    paragraphs = [
        lines(
            heading(Text("Welcome to Provoco")),
            Text("This is the real bot on a pretend server. **Start with the blue button.**"),
        ),
        Text(
            "To play a person, type /challenge. Then set **Viewing as** to bo, and accept. "
            "For a /tournament, join as ann, bo and cy."
        ),
        Text("cy is a moderator, and can start a daily puzzle with /admin puzzles."),
        Text("Each game gets a thread. **Channel**, at the top, takes you there and back."),
    ]
    buttons = [PLAY.button(), controls.PUZZLE.button(""), controls.RULES.button(FIRST_GAME, 0)]
    return Screen(Joined("\n\n", paragraphs), rows=[buttons], tone=Tone.PLAY)


@handles(PLAY)
async def play(request: Request) -> None:
    opening = start(FIRST_GAME)
    match = await request.services.computer.begin(request.player, opening, Side.WHITE, EASIEST)
    await game_panel.show_game(request, match, Text("Goal: {goal}", goal=opening.variant.game.goal))
