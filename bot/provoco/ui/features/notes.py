"""A player's private notes on a game."""

from provoco.core.notes import MAX_LENGTH, require_own
from provoco.host import play
from provoco.store import notes as stored
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.actions import Form
from provoco.ui.panels import game_panel
from provoco_engine.text import Text


@handles(controls.NOTES)
async def edit(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    require_own(match, request.player)
    form = Form(
        controls.SAVE_NOTES.id(match.id),
        title=Text("Notes on {game}", game=wording.title(match)),
        label=Text("For you alone, up to {limit} characters", limit=MAX_LENGTH),
        text=await stored.get(request.host.db, match.id, request.player),
        max_length=MAX_LENGTH,
    )
    await request.replies.ask(form, request.catalog)


@handles(controls.SAVE_NOTES)
async def save(request: Request, match_id: int) -> None:
    await access.find_started(request, match_id)
    match = await play.save_notes(request.host, match_id, request.player, request.typed)
    kept = await stored.get(request.host.db, match_id, request.player)
    done = Text("Saved.") if kept else Text("Your notes are erased.")
    await game_panel.show_game(request, match, done)
