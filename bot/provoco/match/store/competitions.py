"""Where a competition's card is. Every competition's table has these columns."""

from provoco.base.rules.place import Place
from provoco.base.store.database import Reader, Row
from provoco.match.rules.competition import Competition


def place_from(row: Row) -> Place:
    return Place(row["guild_id"], row["card_channel_id"], row["parent_id"], card_id=row["card_id"])


async def place(db: Reader, competition: Competition) -> Place | None:
    row = await db.one(f"SELECT * FROM {competition.table} WHERE id = ?", competition.id)
    return place_from(row) if row else None


def place_columns(place: Place) -> dict[str, object]:
    names = "guild_id", "card_channel_id", "parent_id", "card_id"
    return {name: getattr(place, name) for name in names}
