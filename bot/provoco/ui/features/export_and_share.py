"""Taking a game elsewhere: Share and /export."""

from discord import app_commands
from discord.app_commands import Choice

from provoco.core.match import Status
from provoco.core.records import record_of
from provoco.render.scene import Scene
from provoco.store import moves
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.scenes import last_move_marks, replay_of
from provoco.ui.messages.screen import Attachment, Screen, Tone
from provoco.ui.panels import game_panel
from provoco.ui.panels.panel_state import PanelState
from provoco_engine import write_record


@handles(controls.SHARE)
async def share(request: Request, saved: str) -> None:
    state = await PanelState.load(request, saved)
    match, line = state.match, state.line
    access.require_able_to_share(request, match)
    # An idea posted in the open would be advice to a player who never asked for it.
    hidden = bool(line.steps) and match.status is Status.PLAYING
    if line.steps:
        tried = game_panel.numbered(line.moves, last=state.at + len(line.moves))
        text, what = f"||{tried}||" if hidden else tried, "a line from"
        scene = Scene(line.position, last_move_marks(line.moves), "Trying a line")
    else:
        [played] = await moves.between(request.host.db, match.id, state.at, state.at)
        text, what = "", "a position from"
        scene = Scene(line.position, last_move_marks([played.text]))
    sharer = wording.name(request.player)
    await request.announce(
        Screen(
            text,
            [Attachment.of(scene, spoiler=hidden)],
            [[controls.VIEW.labelled("Look").button(match.id, state.at, "L")]],
            Tone.LOOK,
            headline=f"{sharer} shares {what} {wording.title(match)}, after move {state.at}",
        )
    )


@command("export", "Download a game, as a record or an animation")
@options.game_number
@app_commands.describe(format="A record to keep or analyse (the default), or an animated GIF")
@app_commands.choices(format=[Choice(name=name, value=name) for name in ("record", "gif")])
async def export(request: Request, number: int | None = None, format: str = "record") -> None:
    match = await access.find_started(request, number)
    if format == "gif":
        file = await replay_of(request.host.db, match)
    else:
        record = record_of(match, await moves.texts(request.host.db, match))
        name = f"{match.position.variant.name}-{match.id}.txt"
        file = Attachment(name, [write_record(record).encode])
    await request.show(Screen(f"Here is {wording.title(match)}. Save it to keep it.", [file]))
