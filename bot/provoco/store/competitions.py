"""What every competition's table has: a place, and when it is next to be looked at."""

from provoco.core.competitions import Competition
from provoco.core.place import Place
from provoco.core.times import AT_ONCE, Uptime
from provoco.store.database import Reader, Row, Writer
from provoco.store.match_rows import COMPETITIONS
from provoco.store.schedules import Schedule, by_uptime


def place_columns(place: Place) -> dict[str, object]:
    names = "guild_id", "card_channel_id", "parent_id", "card_id"
    return {name: getattr(place, name) for name in names}


def place_from(row: Row) -> Place:
    return Place(row["guild_id"], row["card_channel_id"], row["parent_id"], card_id=row["card_id"])


async def place(db: Reader, competition: Competition) -> Place | None:
    row = await db.one(f"SELECT * FROM {competition.table} WHERE id = ?", competition.id)
    return place_from(row) if row else None


async def threads(db: Reader, guild_id: int) -> dict[Competition, int]:
    """Of the unfinished ones whose cards are in a thread or a forum's post."""
    return {
        kind(number): thread_id
        for kind in db.hooks[COMPETITIONS]
        for number, thread_id in await db.few(
            f"SELECT id, card_channel_id FROM {kind.table}"
            f" WHERE guild_id = ? AND card_channel_id != parent_id AND {kind.is_unfinished}",
            guild_id,
        )
    }


async def set_card(db: Writer, competition: Competition, channel_id: int, card_id: int) -> None:
    sql = f"UPDATE {competition.table} SET card_channel_id = ?, card_id = ? WHERE id = ?"
    await db.run(sql, channel_id, card_id, competition.id)


async def set_due(db: Writer, competition: Competition, at: Uptime | None = AT_ONCE) -> None:
    """When it is next to be advanced."""
    await schedule_of(type(competition)).set_due(db, competition.id, at)


def schedule_of(kind: type[Competition]) -> Schedule[Uptime]:
    return Schedule(by_uptime, kind.table)
