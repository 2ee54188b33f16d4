"""A player's private notes on a game."""

from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.controls import Form
from provoco.match.actions import play
from provoco.match.panels import access, game_panel
from provoco.match.rules.notes import MAX_LENGTH, require_own
from provoco.match.screens import controls, wording
from provoco.match.store import notes as stored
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
