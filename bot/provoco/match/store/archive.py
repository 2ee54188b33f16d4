"""Finding and counting finished games."""

import json
from dataclasses import astuple

from provoco.base.rules.place import Place
from provoco.base.store.database import Reader
from provoco.match.rules.archive import ANYONE, Audience, Search, Tally
from provoco.match.rules.competition import Competition
from provoco.match.rules.state import Ending, Result
from provoco.match.store.match_rows import has_usual_opening
from provoco_engine import Side, start

# Each query that uses these takes an audience as ?1 to ?3.
_ROOMS = "(SELECT value FROM json_each(?3))"
VISIBLE = f"""(
    white_id = ?1 OR black_id = ?1
    OR guild_id = ?2 AND iif(private, card_channel_id, parent_id) IN {_ROOMS}
)"""


def values_of(audience: Audience) -> tuple[object, ...]:
    return audience.player_id, audience.guild_id, json.dumps(audience.room_ids)


async def rooms(db: Reader, guild_id: int) -> list[Place]:
    """A place for each channel or private thread of this server in which a game has ended."""
    sql = (
        "SELECT DISTINCT iif(private, card_channel_id, parent_id), parent_id FROM matches"
        " INDEXED BY endings_of_server WHERE guild_id = ? AND status = 'over'"
    )
    return [
        Place(guild_id, room_id, parent_id, private=room_id != parent_id)
        for room_id, parent_id in await db.all(sql, guild_id)
    ]


async def find(
    db: Reader, audience: Audience, search: Search, limit: int, skip: int = 0
) -> list[int]:
    """Match ids, the latest ending first."""
    sql = f"{_found('id, active_at', search)} ORDER BY active_at DESC, id DESC LIMIT ?7 OFFSET ?8"
    return await db.column(sql, *values_of(audience), *astuple(search), limit, skip)


async def tallies(db: Reader, audience: Audience, search: Search) -> list[Tally]:
    """Counts of exactly the games that `find` gives."""
    is_ordinary = f"kind = 'people' AND {has_usual_opening()}"
    theirs = "CASE ?4 WHEN white_id THEN 'white' WHEN black_id THEN 'black' END"
    side = f"iif(kind = 'people', {theirs}, NULL)"
    columns = (
        f"game, options, ending, winner, {is_ordinary} AS ordinary, {side} AS side, moves_played"
    )
    rows = await db.all(
        "SELECT game, options, ending, winner, ordinary, side, count(*), sum(moves_played)"
        f" FROM ({_found(columns, search)}) GROUP BY 1, 2, 3, 4, 5, 6",
        *values_of(audience),
        *astuple(search),
    )
    return [
        Tally(
            start(game, **json.loads(options)).variant,
            Result(Ending(ending), winner and Side(winner)),
            ordinary,
            side and Side(side),
            *counts,
        )
        for game, options, ending, winner, ordinary, side, *counts in rows
    ]


def _found(columns: str, search: Search) -> str:
    """SQL for a search, given as ?4 to ?6. SQLite merges its parts in order, so pages are fast."""
    if search.player_id == ANYONE:
        sources = ["endings_of_server WHERE guild_id = ?2"]
    else:
        sources = [
            f"endings_of_{side} WHERE {side}_id = ?4 AND ?5 IN ({ANYONE}, {side.other}_id)"
            for side in Side
        ]
    return " UNION ALL ".join(
        f"SELECT {columns} FROM matches INDEXED BY {source}"
        f" AND status = 'over' AND ?6 IN ('', game) AND {VISIBLE}"
        for source in sources
    )


async def of_competition(db: Reader, audience: Audience, competition: Competition) -> list[int]:
    """The ids of a competition's finished games, leaving out any that the audience can't see."""
    # The + keeps SQLite to the competition's index.
    sql = (
        f"SELECT id FROM matches WHERE {competition.column} = ?4 AND +status = 'over' AND {VISIBLE}"
    )
    return sorted(await db.column(sql, *values_of(audience), competition.id))


async def numbered_like(
    db: Reader, digits: str, player_id: int, guild_id: int | None
) -> list[tuple[int, Place | None]]:
    """The started games of this player or server whose numbers begin so, the lowest first.

    Each has the place that decides who may see it, or None if it is the player's own.
    """
    rows = await db.all(
        "SELECT id, ?1 IN (white_id, black_id, importer_id),"
        " guild_id, card_channel_id, parent_id, private, channel_id FROM matches"
        " WHERE (white_id = ?1 OR black_id = ?1 OR importer_id = ?1 OR guild_id = ?2)"
        " AND status IN ('playing', 'over') AND instr(id, ?3) = 1 ORDER BY +id",
        player_id,
        guild_id,
        digits,
    )
    return [
        (
            number,
            None if own else Place(guild, card_channel, parent, bool(private), channel_id=channel),
        )
        for number, own, guild, card_channel, parent, private, channel in rows
    ]
