"""The `reviews` table."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from provoco.core.reviews import Note
from provoco.store.database import Reader, Writer


async def find(db: Reader, match_id: int) -> list[Note]:
    stored = await db.value("SELECT notes FROM reviews WHERE match_id = ?", match_id)
    return [Note(*note) for note in json.loads(stored or "[]")]


async def save(db: Writer, match_id: int, notes: Sequence[Note]) -> None:
    text = json.dumps([astuple(note) for note in notes])
    await db.run("REPLACE INTO reviews VALUES (?, ?)", match_id, text)


async def remove(db: Writer, match_id: int) -> None:
    await db.run("DELETE FROM reviews WHERE match_id = ?", match_id)
