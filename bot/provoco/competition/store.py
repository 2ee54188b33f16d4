"""What every competition's table has, and its players' games under way."""

import json
from collections.abc import Collection

from provoco.base.rules.times import AT_ONCE, Uptime
from provoco.base.store.database import Reader, Writer
from provoco.base.store.schedules import Schedule, by_uptime
from provoco.competition.rules import Seat
from provoco.match.rules.competition import Competition
from provoco.match.rules.state import Hold
from provoco.match.store.match_rows import COMPETITIONS
from provoco_engine import Side


async def threads(db: Reader, guild_id: int) -> dict[Competition, int]:
    """The thread or forum post of each unfinished competition whose card is in one."""
    return {
        kind(number): thread_id
        for kind in db.hooks[COMPETITIONS]
        for number, thread_id in await db.few(
            f"SELECT id, card_channel_id FROM {kind.table}"
            f" WHERE guild_id = ? AND card_channel_id != parent_id AND {kind.is_unfinished}",
            guild_id,
        )
    }


async def unfinished(db: Reader, guild_id: int) -> list[Competition]:
    return [
        kind(number)
        for kind in db.hooks[COMPETITIONS]
        for number in await db.column(
            f"SELECT id FROM {kind.table} WHERE guild_id = ? AND {kind.is_unfinished}", guild_id
        )
    ]


async def move(db: Writer, competition: Competition, channel_id: int) -> None:
    """To a channel in which it has no card yet."""
    columns = "parent_id = ?1, card_channel_id = ?1, card_id = NULL"
    await db.run(
        f"UPDATE {competition.table} SET {columns} WHERE id = ?2", channel_id, competition.id
    )


async def set_card(db: Writer, competition: Competition, channel_id: int, card_id: int) -> None:
    sql = f"UPDATE {competition.table} SET card_channel_id = ?, card_id = ? WHERE id = ?"
    await db.run(sql, channel_id, card_id, competition.id)


async def set_due(db: Writer, competition: Competition, at: Uptime | None = AT_ONCE) -> None:
    """Set when the competition's job next runs."""
    await schedule_of(type(competition)).set_due(db, competition.id, at)


def schedule_of(kind: type[Competition]) -> Schedule[Uptime]:
    return Schedule(by_uptime, kind.table)


# What the mover had after the latest move, less what they have at uptime ?1.
_TURN_HAS_TAKEN = """
    iif(turn = 'white', moves.white_left, moves.black_left)
    - iif(turn = 'white', matches.white_left, matches.black_left)
    + coalesce(?1 - running_since, 0)
"""


async def seats_of(
    db: Reader, competition: Competition, player_ids: Collection[int], uptime: float
) -> dict[int, list[Seat]]:
    seats: dict[int, list[Seat]] = {each: [] for each in player_ids}
    for side in Side:
        rows = await db.all(
            f"SELECT {side}_id, {competition.column} IS ?3, turn, {_TURN_HAS_TAKEN}, holds"
            f" FROM json_each(?2) CROSS JOIN matches ON {side}_id = value"
            " CROSS JOIN moves ON match_id = matches.id AND number = moves_played"
            " WHERE status = 'playing' AND kind = 'people'",
            uptime,
            json.dumps([*player_ids]),
            competition.id,
        )
        for player_id, is_here, turn, taken, holds in rows:
            held = frozenset(map(Hold, holds.split()))
            seats[player_id].append(Seat(is_here, side, Side(turn), taken, held))
    return seats
