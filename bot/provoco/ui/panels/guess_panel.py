"""The panel in which an onlooker guesses the next move."""

from provoco.render.scene import Scene
from provoco.store import guesses
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls, wording
from provoco.ui.messages.markdown import bold, heading, lines, small
from provoco.ui.messages.scenes import last_move_marks
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import pickers
from provoco.ui.panels.choosing import Choosing
from provoco_engine.moves import short
from provoco_engine.text import Text


async def build(request: Request, choosing: Choosing) -> tuple[Screen, Scene]:
    match, line = choosing.state.match, choosing.state.line
    standing = await guesses.standing(request.host.db, match, request.player)
    look, marks = (
        controls.LOOK.button(match.id),
        last_move_marks(line.moves[:1] or match.last_moves),
    )
    if line.is_whole:
        ask = Text("The next board will say how many saw it coming.")
        rows = [[controls.GUESS.labelled(Text("Guess again")).button(match.id), look]]
    else:
        ask, rows = bold(pickers.prompt(line)), choosing.rows([look])
        marks += choosing.marks()
    text = lines(
        heading(
            Text(
                "👀 What will {player} play in {game}?",
                player=match.name_of(match.position.turn),
                game=wording.title(match),
            )
        ),
        Text(
            "Your guess for move {number} is **{move}**. You can change it until the move is made.",
            number=match.moves_played + 1,
            move=short(standing),
        )
        if standing
        else None,
        ask,
        small(Text("Your guess is secret. The result names the game's best guesser.")),
    )
    scene = Scene(line.position, marks, Text("Your guess"), match.position.turn)
    return Screen(text, rows=rows, tone=Tone.LOOK), scene
