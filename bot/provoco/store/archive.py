"""Finding and counting finished games, at a cost that hardly grows with their number."""

import json

from provoco.core.archive import ANYONE, Audience, Search, Tally
from provoco.core.match import Ending, Place, Result
from provoco.store.database import Reader
from provoco.store.match_rows import position_from
from provoco_engine import Side

# Each query that uses these takes an audience as ?1 to ?3.
_ROOMS = "(SELECT value FROM json_each(?3))"
_VISIBLE = f"""(
    white_id = ?1 OR black_id = ?1 OR guild_id = ?2 AND iif(private, home_id, parent_id) IN {_ROOMS}
)"""
_TALLY_IN_ROOMS = f"(guild_id IS ?2 AND room_id IN {_ROOMS})"


def _values(audience: Audience) -> tuple[object, ...]:
    return audience.player_id, audience.guild_id, json.dumps(audience.room_ids)


async def rooms(db: Reader, guild_id: int) -> list[Place]:
    """Those where a game has ended, each as the place whose home it is."""
    sql = (
        "SELECT DISTINCT room_id, parent_id FROM tallies"
        " WHERE player_id = ?1 AND opponent_id = ?1 AND guild_id = ?2"
    )
    return [
        Place(guild_id, room_id, parent_id, private=room_id != parent_id)
        for room_id, parent_id in await db.all(sql, ANYONE, guild_id)
    ]


async def find(
    db: Reader, audience: Audience, search: Search, limit: int, skip: int = 0
) -> list[int]:
    """Match ids, the latest ending first."""
    if search.player_id == ANYONE:
        sources = ["endings_of_server WHERE guild_id = ?2"]
    else:
        sources = [
            f"endings_of_{side} WHERE {side}_id = ?4 AND ?5 IN ({ANYONE}, {side.other}_id)"
            for side in Side
        ]
    # SQLite merges these in order, and so reads no further than the page.
    merged = " UNION ALL ".join(
        f"SELECT id, active_at FROM matches INDEXED BY {source}"
        f" AND status = 'over' AND ?6 IN ('', game) AND {_VISIBLE}"
        for source in sources
    )
    sql = f"{merged} ORDER BY active_at DESC, id DESC LIMIT ?7 OFFSET ?8"
    asked = search.player_id, search.opponent_id, search.game
    return await db.column(sql, *_values(audience), *asked, limit, skip)


async def of_tournament(db: Reader, audience: Audience, tournament_id: int) -> list[int]:
    """The ids of its finished games. One may have moved on to a channel that is hidden."""
    sql = (
        "SELECT id FROM matches INDEXED BY matches_of_tournament"
        f" WHERE tournament_id = ?4 AND status = 'over' AND {_VISIBLE} ORDER BY id"
    )
    return await db.column(sql, *_values(audience), tournament_id)


async def tallies(db: Reader, audience: Audience, search: Search) -> list[Tally]:
    """Of exactly the games that `find` gives."""
    asked_for = "player_id = ?4 AND opponent_id = ?5"
    in_rooms = f"{asked_for} AND guild_id = ?2 AND room_id IN {_ROOMS}"
    if audience.player_id in (search.player_id, search.opponent_id):
        sources = [asked_for]
    elif search.opponent_id != ANYONE:
        sources = [in_rooms]
    else:
        own_elsewhere = f"player_id = ?1 AND opponent_id = ?4 AND NOT {_TALLY_IN_ROOMS}"
        sources = [in_rooms, f"{own_elsewhere} AND (?4 != {ANYONE} OR guild_id = ?2)"]
    merged = " UNION ALL ".join(f"SELECT * FROM tallies WHERE {source}" for source in sources)
    rows = await db.all(
        "SELECT game, options, opening, ending, winner, guild_id != 0, sum(games), sum(moves)"
        f" FROM ({merged}) WHERE ?6 IN ('', game) GROUP BY 1, 2, 3, 4, 5, 6",
        *_values(audience),
        search.player_id,
        search.opponent_id,
        search.game,
    )
    return [
        Tally(
            position_from(game, options, opening),
            Result(Ending(ending), Side(winner) if winner else None),
            bool(has_place),
            games,
            moves,
        )
        for game, options, opening, ending, winner, has_place, games, moves in rows
    ]


async def numbered_like(
    db: Reader, digits: str, player_id: int, guild_id: int | None
) -> list[tuple[int, Place | None]]:
    """The started games of this player or server whose numbers begin so, the lowest first.

    Each has the place that decides who may see it, or None if it is the player's own.
    """
    rows = await db.all(
        "SELECT id, ?1 IN (white_id, black_id, importer_id),"
        " guild_id, home_id, parent_id, private, channel_id FROM matches"
        " WHERE (white_id = ?1 OR black_id = ?1 OR importer_id = ?1 OR guild_id = ?2)"
        " AND status IN ('playing', 'over') AND instr(id, ?3) = 1 ORDER BY +id",
        player_id,
        guild_id,
        digits,
    )
    return [
        (number, None if own else Place(guild, home, parent, bool(private), channel_id=channel))
        for number, own, guild, home, parent, private, channel in rows
    ]
