"""What the `tournaments` and `ladders` tables have in common."""

from provoco.core.events import Subject, Topic
from provoco.core.match import Place
from provoco.store.database import Queue, Reader, Row, Writer

_TABLES = {Topic.TOURNAMENT: "tournaments", Topic.LADDER: "ladders"}


def place_columns(place: Place) -> dict[str, object]:
    names = "guild_id", "card_channel_id", "parent_id", "card_id"
    return {name: getattr(place, name) for name in names}


def place_from(row: Row) -> Place:
    return Place(row["guild_id"], row["card_channel_id"], row["parent_id"], card_id=row["card_id"])


async def place(db: Reader, competition: Subject) -> Place | None:
    row = await db.one(f"SELECT * FROM {_TABLES[competition.topic]} WHERE id = ?", competition.id)
    return place_from(row) if row else None


async def set_card(db: Writer, competition: Subject, channel_id: int, card_id: int) -> None:
    sql = f"UPDATE {_TABLES[competition.topic]} SET card_channel_id = ?, card_id = ? WHERE id = ?"
    await db.run(sql, channel_id, card_id, competition.id)


async def set_due(db: Writer, competition: Subject, due_at: float | None) -> None:
    """When it is next to be advanced. 0 is at once."""
    db.schedule(Queue.CALENDAR, due_at)
    sql = f"UPDATE {_TABLES[competition.topic]} SET due_at = ? WHERE id = ?"
    await db.run(sql, due_at, competition.id)
