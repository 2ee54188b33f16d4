"""The panel in which an onlooker guesses the next move, and the button that opens it."""

from provoco.base.rules.players import Player
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.guessing import controls, rules
from provoco.features.guessing.actions import guess
from provoco.match.panels import access, game_panel
from provoco.match.panels.game_taps import GameTaps
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.screens import controls as match_controls
from provoco.match.screens import wording
from provoco.match.screens.scenes import last_move_marks
from provoco.match.store import guesses
from provoco.render.scene import Scene
from provoco_engine.moves import move_name
from provoco_engine.text import Text


class GuessTaps(GameTaps):
    modes = ("g",)
    too_late = Text(
        "**The game has moved on, so that guess came too late.** Here is the new position."
    )

    async def show(self, line: Line) -> None:
        state = self.state.with_line(line)
        await game_panel.show_line(self.request, state, *await _build(self.request, state))

    async def chosen(self, line: Line) -> None:
        """A guess needs no Confirm, since it can be changed."""
        request, match = self.request, self.state.match
        if line.is_whole:
            await guess(request.host, match.id, request.player, line.moves[0], match.serial)
        await self.show(line)


def mode_for_onlooker(match: Match, player: Player) -> str | None:
    return None if rules.why_closed(match, player) else GuessTaps.modes[0]


async def _build(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    match, line, entry = state.match, state.line, state.entry(request.player)
    standing = await guesses.standing(request.host.db, match, request.player)
    look = match_controls.LOOK.button(match.id)
    marks = last_move_marks(line.moves[:1] or match.last_moves)
    if line.is_whole:
        ask = Text("The next board will say how many saw it coming.")
        rows = entry.preview_rows([look])
    else:
        ask, rows = entry.instructions, entry.rows([look])
        marks += entry.marks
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
            move=move_name(standing),
        )
        if standing
        else None,
        ask,
        small(Text("Your guess is secret. The result names the game's best guesser.")),
    )
    scene = Scene(line.position, marks, Text("Your guess"), match.position.turn)
    return Screen(text, rows=rows, tone=Tone.LOOK), scene


@handles(controls.GUESS)
async def start_guessing(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    rules.require_open(match, request.player)
    await GuessTaps.begin(request, match)
