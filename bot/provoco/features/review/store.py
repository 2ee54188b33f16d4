"""The `reviews` table."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from provoco.base.store.database import Reader, Writer
from provoco.features.review.rules.opinions import Opinion


async def find(db: Reader, match_id: int) -> list[Opinion]:
    stored = await db.value("SELECT notes FROM reviews WHERE match_id = ?", match_id)
    # Up to format 4, an opinion was followed by a line of play, which nothing shows now.
    return [Opinion(*opinion[:3]) for opinion in json.loads(stored or "[]")]


async def save(db: Writer, match_id: int, opinions: Sequence[Opinion]) -> None:
    text = json.dumps([astuple(opinion) for opinion in opinions])
    await db.run("REPLACE INTO reviews VALUES (?, ?)", match_id, text)


async def remove(db: Writer, match_id: int) -> None:
    await db.run("DELETE FROM reviews WHERE match_id = ?", match_id)
