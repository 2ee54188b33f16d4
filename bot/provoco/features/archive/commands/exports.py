"""/export."""

from dataclasses import replace
from typing import Annotated

from provoco.base.rules.times import DAY, age
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.screen import Attachment, Screen
from provoco.match.panels import access, options
from provoco.match.rules.match import Match
from provoco.match.rules.records import record_of
from provoco.match.screens import links, wording
from provoco.match.screens.scenes import replay_of
from provoco.match.store import annotations, matches, moves, ratings
from provoco_engine import write_record
from provoco_engine.text import Text

GIFS = Allowance(5)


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
        with request.services.limiter.spend(GIFS, request.interaction.user.id, if_busy):
            played = await moves.of_match(request.host.db, match)
            await _send_file(request, match, replay_of(match, played))
    else:
        await _send_record(request, match)


@handles(links.EXPORT)
async def export_record(request: Request, match_id: int) -> None:
    await _send_record(request, await access.find_started(request, match_id))


async def _latest_import(request: Request) -> int | None:
    """The latest import, if within a day, unless this channel has a game or practice is newer."""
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
