"""Share, and looking at what was shared."""

from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.match.actions.lines import sharing
from provoco.match.panels import access, game_panel
from provoco.match.panels.line_panel import numbered
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.shares import Share
from provoco.match.rules.state import Status
from provoco.match.screens import controls, wording
from provoco.match.screens.entry_ids import EntryId
from provoco.match.screens.scenes import last_move_marks, titled
from provoco.match.store import moves
from provoco.render.scene import Scene
from provoco_engine.moves import latest_real_move
from provoco_engine.text import Pattern, Text

SHARES = Allowance(10)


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
        with request.services.limiter.spend(SHARES, request.interaction.user.id, if_busy):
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
