"""Taking a game elsewhere: Share and /export."""

from dataclasses import replace
from typing import Annotated

from provoco.core.match import Match, Status
from provoco.core.records import record_of
from provoco.core.shares import Share
from provoco.core.times import DAY, age
from provoco.host.lines import sharing
from provoco.render.scene import Scene
from provoco.store import annotations, matches, moves, ratings
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.entry_ids import EntryId
from provoco.ui.messages.scenes import last_move_marks, replay_of, titled
from provoco.ui.messages.screen import Attachment, Screen, Tone
from provoco.ui.panels import game_panel
from provoco.ui.panels.line_panel import numbered
from provoco.ui.panels.panel_state import PanelState
from provoco_engine import write_record
from provoco_engine.moves import latest_real_move
from provoco_engine.text import Pattern, Text


@handles(controls.SHARE)
async def share(request: Request, saved: EntryId) -> None:
    state = await PanelState.load(request, saved)
    match, line = state.match, state.line
    channel_id = request.interaction.channel_id or 0
    access.require_able_to_share(request, match, channel_id)
    # An idea posted in the open would be advice to a player who never asked for it.
    hidden = bool(line.steps) and match.status is Status.PLAYING
    player, game, at = request.player.label, wording.title(match), state.at
    played, last = line.moves, at + len(line.moves)
    text: Text | None = None
    if line.steps:
        tried = numbered(played, last, most=len(played))
        text = Pattern("||{line}||", line=tried) if hidden else tried
        headline = Text(
            "{player} shares a line from {game}, after move {number}",
            player=player,
            game=game,
            number=at,
        )
    else:
        # Far enough back to get past the two passes that can end a game.
        recent = await moves.between(request.host.db, match.id, at - 2, at)
        played = [] if state.share_id else [move.text for move in recent]
        headline = Text(
            "{player} shares a position from {game}, after move {number}",
            player=player,
            game=game,
            number=at,
        )
    scene = Scene(line.position, last_move_marks(played), Text("Trying a line") if text else None)
    scene = titled(scene, match, *latest_real_move(played, last))
    shared = Share(match.id, channel_id, at, line.base.text, line.text, hidden)
    if_busy = Text("I'm still posting your last share. Try again once it has arrived.")
    async with sharing(request.host, shared) as share_id:
        picture, look = Attachment.of(scene, spoiler=hidden), controls.SHARED.button(share_id)
        with request.services.shares.spend(request.interaction.user.id, if_busy):
            await request.announce(Screen(text, [picture], [[look]], Tone.LOOK, headline=headline))


@handles(controls.SHARED)
async def look_at_share(request: Request, share_id: int) -> None:
    """A bare position opens in its game, for those who may see that and while it stands there."""
    state = await PanelState.shared(request, share_id)
    match, at = state.match, state.at
    if not state.line.steps and access.may_watch(request, match):
        played = await moves.between(request.host.db, match.id, at, at)
        if played and played[0].position == state.line.base.text:
            await game_panel.show_viewer(request, match, at)
            return
    await game_panel.show_state(request, state)


@command("export", Text("Download a game, as a record or an animation"))
async def export(
    request: Request,
    number: options.GameNumber = None,
    format: Annotated[
        str,
        Option(
            Text("A record to keep or analyse (the default), or an animated GIF"),
            {"record": Text("record"), "gif": Text("gif")},
        ),
    ] = "record",
) -> None:
    match = await access.find_started(request, number or await _latest_import(request))
    if format == "gif":
        if_busy = Text("I'm still drawing your last GIF. Ask again once it has arrived.")
        with request.services.gifs.spend(request.interaction.user.id, if_busy):
            played = await moves.of_match(request.host.db, match)
            await _send_file(request, match, replay_of(match, played))
    else:
        await _send_record(request, match)


@handles(controls.EXPORT)
async def export_record(request: Request, match_id: int) -> None:
    await _send_record(request, await access.find_started(request, match_id))


async def _latest_import(request: Request) -> int | None:
    """One of the last day's, unless this channel has a game or a practice game is newer."""
    db, player = request.host.db, request.player
    latest = next(iter(await matches.imported_by(db, player)), None)
    if latest is None or age(latest.active_at, request.now.wall) > DAY:
        return None
    if await matches.latest_in(db, request.interaction.channel_id or 0):
        return None
    practice = await matches.latest_practice(db, player, ended_since=latest.active_at)
    return None if practice and practice.active_at > latest.active_at else latest.id


async def _send_record(request: Request, match: Match) -> None:
    db = request.host.db
    record = record_of(match, await moves.texts(db, match), await ratings.changes_in(db, match.id))
    if given := await annotations.find(db, match.id):
        record = replace(record, tags=given.tags, comments=given.comments)
    name = f"{match.position.variant.name}-{match.id}.txt"
    await _send_file(request, match, Attachment(name, [write_record(record).encode]))


async def _send_file(request: Request, match: Match, file: Attachment) -> None:
    """A panel shows only pictures, so the file comes in a message of its own."""
    text = Text("Here is {game}. Save it to keep it.", game=wording.title(match))
    await request.replies.send(Screen(text, [file]), request.catalog, replacing=False)
