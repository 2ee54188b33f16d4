"""The `annotations` table. A game that was imported in format 2 has none."""

import json

from provoco.base.store.database import Reader, Writer
from provoco.match.rules.records import Annotations


async def find(db: Reader, match_id: int) -> Annotations | None:
    row = await db.one("SELECT tags, comments FROM annotations WHERE match_id = ?", match_id)
    if row is None:
        return None
    comments = {int(number): text for number, text in json.loads(row["comments"]).items()}
    return Annotations(json.loads(row["tags"]), comments)


async def add(db: Writer, match_id: int, annotations: Annotations) -> None:
    await db.run(
        "INSERT INTO annotations VALUES (?, ?, ?)", match_id, *map(json.dumps, annotations)
    )
