"""What the `tournaments` and `ladders` tables have in common."""

from provoco.core.events import Subject, Topic
from provoco.core.match import Place
from provoco.core.times import AT_ONCE, Uptime
from provoco.store import schedules
from provoco.store.database import Reader, Row, Writer

_SCHEDULES = {Topic.TOURNAMENT: schedules.TOURNAMENTS, Topic.LADDER: schedules.LADDERS}


def place_columns(place: Place) -> dict[str, object]:
    names = "guild_id", "card_channel_id", "parent_id", "card_id"
    return {name: getattr(place, name) for name in names}


def place_from(row: Row) -> Place:
    return Place(row["guild_id"], row["card_channel_id"], row["parent_id"], card_id=row["card_id"])


async def place(db: Reader, competition: Subject) -> Place | None:
    table = _SCHEDULES[competition.topic].table
    row = await db.one(f"SELECT * FROM {table} WHERE id = ?", competition.id)
    return place_from(row) if row else None


async def threads(db: Reader, guild_id: int) -> dict[Subject, int]:
    """Of the unfinished ones whose cards are in a thread or a forum's post."""
    in_a_thread = "guild_id = ?3 AND card_channel_id != parent_id"
    rows = await db.few(
        f"SELECT ?1, id, card_channel_id FROM ladders WHERE {in_a_thread} AND is_open"
        " UNION ALL SELECT ?2, id, card_channel_id FROM tournaments"
        f" WHERE {in_a_thread} AND stage IN ('open', 'running')",
        Topic.LADDER,
        Topic.TOURNAMENT,
        guild_id,
    )
    return {Subject(Topic(topic), number): thread_id for topic, number, thread_id in rows}


async def set_card(db: Writer, competition: Subject, channel_id: int, card_id: int) -> None:
    table = _SCHEDULES[competition.topic].table
    sql = f"UPDATE {table} SET card_channel_id = ?, card_id = ? WHERE id = ?"
    await db.run(sql, channel_id, card_id, competition.id)


async def set_due(db: Writer, competition: Subject, at: Uptime | None = AT_ONCE) -> None:
    """When it is next to be advanced."""
    await _SCHEDULES[competition.topic].set_due(db, competition.id, at)
