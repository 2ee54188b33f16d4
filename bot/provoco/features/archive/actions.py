"""Keeping and deleting imported games."""

from dataclasses import replace
from functools import partial

from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.database import Reader
from provoco.features.archive import rules
from provoco.features.archive.rules import MAX_IMPORTS, ReadGame
from provoco.match.rules.kinds import Imported
from provoco.match.rules.match import Match
from provoco.match.store import annotations, matches, moves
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


async def add(host: Host, player: Player, source: str | bytes) -> ReadGame:
    """Keep a record's game. One that they have already is not kept twice."""
    new = await host.workers.run(player, partial(rules.read, source, host.now().wall))
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        kept = await matches.imported_by(db, player)
        for each in kept:
            if await _is_same(db, each, new):
                again = replace(each, active_at=new.match.active_at)  # It is their latest again.
                await matches.update(db, each, again)
                return new._replace(match=again)
        if len(kept) >= MAX_IMPORTS:
            raise NoRoom
        match = await matches.add(db, replace(new.match, kind=Imported(player.id)))
        await moves.add_all(db, match.id, new.played)
        await annotations.add(db, match.id, new.annotations)
        return new._replace(match=match)


async def delete(host: Host, player: Player, match_id: int) -> bool:
    async with host.transaction() as db:
        return await matches.delete_import(db, player, match_id)


async def _is_same(db: Reader, kept: Match, new: ReadGame) -> bool:
    """The tags give the game, the opening, the players and the result."""
    return (
        kept.position == new.match.position
        and await annotations.find(db, kept.id) == new.annotations
        and await moves.texts(db, kept) == [move.text for move in new.played[1:]]
    )
