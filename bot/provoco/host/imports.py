"""Keeping and deleting imported games."""

from dataclasses import replace
from functools import partial

from provoco.core import imports
from provoco.core.imports import MAX_IMPORTS
from provoco.core.match import Match
from provoco.core.players import Player
from provoco.host.host import Host
from provoco.store import matches, moves, players
from provoco.store.database import Reader
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class NoRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "You have {limit} imported games, the limit. Delete one, then import it again.",
                limit=MAX_IMPORTS,
            )
        )


async def add(host: Host, player: Player, source: str | bytes) -> Match:
    """Keep a record's game. One that they have already is not kept twice."""
    match, played = await host.workers.run(player, partial(imports.read, source, host.now().wall))
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        kept = await matches.imported_by(db, player)
        for each in kept:
            if await _is_same(db, each, match, [move.text for move in played[1:]]):
                return each
        if len(kept) >= MAX_IMPORTS:
            raise NoRoom
        match = await matches.add(db, replace(match, importer_id=player.id))
        await moves.add_all(db, match.id, played)
        return match


async def delete(host: Host, player: Player, match_id: int) -> None:
    async with host.transaction() as db:
        await matches.delete_import(db, player, match_id)


async def _is_same(db: Reader, kept: Match, new: Match, new_moves: list[str]) -> bool:
    def outline(match: Match) -> tuple[object, ...]:
        return match.opening, match.position, match.white, match.black, match.result

    return outline(kept) == outline(new) and await moves.texts(db, kept) == new_moves
