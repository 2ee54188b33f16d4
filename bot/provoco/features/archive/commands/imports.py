"""/import, and the list of what someone has imported."""

from typing import Annotated

import discord

from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import question
from provoco.chat.screens.controls import SelectOption
from provoco.chat.screens.markdown import bold, heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.archive import actions, controls
from provoco.features.archive.rules import MAX_IMPORTS, require_no_line_comment
from provoco.match.panels import game_panel
from provoco.match.screens import annotations, links, wording
from provoco.match.screens.game_lists import game_picker
from provoco.match.store import matches
from provoco_engine.errors import Refusal
from provoco_engine.record_reader import IS_A_ZIP, MAX_SIZE, TOO_LARGE
from provoco_engine.text import Text

IMPORTS = Allowance(30)


@command("import", Text("Open a game's record privately, or list those that you've imported"))
async def import_record(
    request: Request,
    text: Annotated[str | None, Option(Text("The record, pasted"))] = None,
    file: Annotated[discord.Attachment | None, Option(Text("The record, as a file"))] = None,
) -> None:
    if text and file:
        raise Refusal(Text("That's two records. Give either the text or the file."))
    if text:
        require_no_line_comment(text)
        await _open(request, text)
    elif file:
        if file.size > MAX_SIZE:
            raise Refusal(IS_A_ZIP if file.filename.lower().endswith(".zip") else TOO_LARGE)
        await _open(request, file)
    else:
        await show_imports(request)


@handles(links.IMPORTS)
async def show_imports(request: Request) -> None:
    await request.show(await _listing(request))


@handles(controls.DELETE_IMPORT)
async def ask_before_deleting(request: Request) -> None:
    kept = await matches.imported_by(request.host.db, request.player)
    match = next((each for each in kept if str(each.id) == request.picked), None)
    if match is None:
        await request.show(await _listing(request, Text("That one is already deleted.")))
        return
    asked = Text("Delete {game}? **This can't be undone.**", game=wording.names(match))
    buttons = [
        controls.DELETE_IMPORT_NOW.button(match.id),
        links.EXPORT.button(match.id),
        links.IMPORTS.labelled(Text("Keep it")).button(),
    ]
    await request.show(question(asked, *buttons))


@handles(controls.DELETE_IMPORT_NOW)
async def delete(request: Request, match_id: int) -> None:
    was_kept = await actions.delete(request.host, request.player, match_id)
    note = Text("Deleted.") if was_kept else Text("That one is already deleted.")
    await request.show(await _listing(request, note))


async def _open(request: Request, record: str | discord.Attachment) -> None:
    if_busy = Text("I'm still reading your last record. Try again once it has opened.")
    with request.services.limiter.spend(IMPORTS, request.interaction.user.id, if_busy):
        source = record if isinstance(record, str) else await _fetch(record)
        try:
            imported = await actions.add(request.host, request.player, source)
        except actions.NoRoom as full:
            await request.show(await _listing(request, full.text))
            return
    note = Text("Imported, for you alone. Use /import by itself to find it again.")
    await game_panel.show_game(
        request, imported.match, lines(note, annotations.left_out(imported.left_out))
    )


async def _fetch(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_ERRORS:
        raise Refusal(Text("Discord didn't give me that file. Attach it again.")) from None


async def _listing(request: Request, note: Text | None = None) -> Screen:
    kept = await matches.imported_by(request.host.db, request.player)
    text = lines(
        bold(note) if note else None,
        heading(
            Text("Your imported games: {count} of {limit}", count=len(kept), limit=MAX_IMPORTS)
        ),
        Text("To add one, give /import a record as text or as a file. /export makes records."),
        small(Text("Only you can see these, and they are never rated.")),
    )
    options = [SelectOption(wording.names(match), str(match.id)) for match in kept]
    rows = [game_picker(kept), [controls.DELETE_IMPORT.select(options)]] if kept else []
    return Screen(text, rows=rows, tone=Tone.LOOK)
