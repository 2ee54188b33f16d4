"""The demo's first screen."""

from provoco.chat.screens.controls import BLUE
from provoco.chat.screens.markdown import heading, lines
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.screens import controls, links
from provoco_engine.text import Joined, Text

FIRST_GAME = "differo"


def welcome() -> Screen:
    """Only the first step is blue."""
    paragraphs = [
        lines(
            heading(Text("Welcome to Provoco")),
            Text("This is the real bot on a pretend server. **Start with the blue button.**"),
        ),
        Text(
            "To play a person, type /challenge. Then set **Viewing as** to bo, and accept. "
            "For the **Ladder** or a /tournament, join as ann, bo and cy."
        ),
        Text("All three can vote in the **Crowd's game**. **Skip a day** closes the vote."),
        Text("cy is a moderator, and can try /admin puzzles, or /admin home with #boards."),
        Text("Each game gets a thread. **Channel**, at the top, takes you there and back."),
    ]
    play = controls.PRACTICE.styled(BLUE).button(FIRST_GAME)
    buttons = [play, links.PUZZLE.button(""), links.RULES.button(FIRST_GAME, 0)]
    return Screen(
        Joined("\n\n", paragraphs),
        rows=[buttons, [links.LADDER.button(""), links.CROWD.button()]],
        tone=Tone.PLAY,
    )
