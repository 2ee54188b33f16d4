"""The `lines` table: text too long for a control's id, such as a line of play or a draft."""

import hashlib

from provoco.base.rules.times import DAY
from provoco.base.store.database import Reader, Writer

KEPT_FOR = 7 * DAY


async def keep(db: Writer, text: str, wall: float) -> str:
    """Store a line for a while, and give the key that finds it."""
    key = hashlib.blake2s(text.encode(), digest_size=10).hexdigest()
    await db.run("INSERT OR REPLACE INTO lines VALUES (?, ?, ?)", key, text, wall + KEPT_FOR)
    return key


async def find(db: Reader, key: str) -> str | None:
    text: str | None = await db.value("SELECT text FROM lines WHERE key = ?", key)
    return text


async def take(db: Writer, key: str) -> bool:
    """Delete a line, and say whether it was there."""
    return bool(await db.few("DELETE FROM lines WHERE key = ? RETURNING 1", key))


async def expire(db: Writer, wall: float) -> None:
    await db.run("DELETE FROM lines WHERE age(expires_at - ?1, ?2) > ?1", KEPT_FOR, wall)
