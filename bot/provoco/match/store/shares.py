"""The `shares` table."""

from dataclasses import asdict, astuple, fields

from provoco.base.store.database import Reader, Writer
from provoco.match.rules.shares import REPEATED_AFTER, Share

_COLUMNS = [each.name for each in fields(Share)]


async def add(db: Writer, share: Share, wall: float) -> int:
    return await db.insert("shares", {**asdict(share), "shared_at": wall})


async def find(db: Reader, share_id: int) -> Share | None:
    row = await db.one(f"SELECT {', '.join(_COLUMNS)} FROM shares WHERE id = ?", share_id)
    return Share(*row) if row else None


async def is_repeated(db: Reader, share: Share, wall: float) -> bool:
    same = " AND ".join(f"{name} = ?" for name in _COLUMNS)
    sql = f"SELECT 1 FROM shares WHERE {same} AND age(shared_at, ?) < {REPEATED_AFTER}"
    return await db.one(sql, *astuple(share), wall) is not None


async def allow_again(db: Writer, share_id: int) -> None:
    await db.run("UPDATE shares SET shared_at = 0 WHERE id = ?", share_id)
