"""Taking a game elsewhere: Share and /export."""

from discord import app_commands
from discord.app_commands import Choice

from provoco.core.match import Status
from provoco.core.records import record_of
from provoco.render.scene import Scene
from provoco.store import moves
from provoco.ui import access, controls, options, panels, wording
from provoco.ui.commands import command
from provoco.ui.request import Request
from provoco.ui.scenes import last_move_marks, replay_of
from provoco.ui.screen import Attachment, Screen, Tone
from provoco.ui.spots import Spot
from provoco_engine import write_record


@controls.SHARE.handler
async def share(request: Request, saved: str) -> None:
    spot = await Spot.load(request, saved)
    match, line = spot.match, spot.line
    access.require_able_to_share(request, match)
    # An idea posted in the open would be advice to a player who never asked for it.
    hidden = bool(line.steps) and match.status is Status.PLAYING
    if line.steps:
        tried = panels.numbered(line.moves, last=spot.at + len(line.moves))
        text, what = f"||{tried}||" if hidden else tried, "a line from"
        scene = Scene(line.position, last_move_marks(line.moves), "Trying a line")
    else:
        [played] = await moves.between(request.host.db, match.id, spot.at, spot.at)
        text, what = "", "a position from"
        scene = Scene(line.position, last_move_marks([played.text]))
    sharer = wording.name(request.player)
    await request.announce(
        Screen(
            text,
            [Attachment.of(scene, spoiler=hidden)],
            [[controls.VIEW.labelled("Look").button(match.id, spot.at, "L")]],
            Tone.LOOK,
            headline=f"{sharer} shares {what} {wording.title(match)}, after move {spot.at}",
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
