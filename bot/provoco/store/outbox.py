"""Events waiting to be delivered, saved with the change that made them."""

import json
from dataclasses import dataclass

from provoco.core.changes import Event, Kind
from provoco.store.database import Queue, Session
from provoco_engine import Side


@dataclass(frozen=True, slots=True)
class OutboxEntry:
    id: int
    event: Event
    attempts: int
    nonce: str
    """The same on every attempt, so that Discord can drop a repeat."""


async def add(db: Session, match_id: int, event: Event, uptime: float, urgent: bool) -> None:
    db.schedule(Queue.OUTBOX, 0)
    if event.kind.collapses:
        await db.run("DELETE FROM outbox WHERE match_id = ? AND kind = ?", match_id, event.kind)
    await db.run(
        "INSERT INTO outbox (match_id, kind, ref, side, urgent, due_at) VALUES (?, ?, ?, ?, ?, ?)",
        match_id,
        event.kind,
        event.ref,
        event.side,
        urgent and not event.delay,
        # Not `uptime` for what is due at once, because uptime can step back.
        uptime + event.delay if event.delay else 0,
    )


async def next_due(db: Session, busy: list[int], limit: int) -> list[tuple[int, float, bool]]:
    """Match ids, due times and urgency of the soonest urgent entries, then of the other ones."""
    soonest = """SELECT * FROM (
        SELECT match_id, due_at, urgent FROM outbox WHERE urgent = {}
        AND match_id NOT IN (SELECT value FROM json_each(?1)) ORDER BY due_at LIMIT ?2
    )"""
    rows = await db.all(
        f"{soonest.format(1)} UNION ALL {soonest.format(0)}", json.dumps(busy), limit
    )
    return [(match_id, due_at, bool(urgent)) for match_id, due_at, urgent in rows]


async def head(db: Session, urgent: bool) -> tuple[int, float] | None:
    """The id and due time of the entry that is next."""
    return await db.earliest(
        "SELECT id, due_at FROM outbox WHERE urgent = ? ORDER BY due_at", urgent
    )


async def waiting(db: Session, match_id: int, uptime: float) -> list[OutboxEntry]:
    """In order. Entries that are backing off come too, so that a new one can't overtake them."""
    sql = "SELECT * FROM outbox WHERE match_id = ? AND (due_at <= ? OR attempts > 0) ORDER BY id"
    return [
        OutboxEntry(
            row["id"],
            Event(Kind(row["kind"]), row["ref"], row["side"] and Side(row["side"])),
            row["attempts"],
            row["nonce"],
        )
        for row in await db.all(sql, match_id, uptime)
    ]


async def remove(db: Session, entry: OutboxEntry) -> None:
    await db.run("DELETE FROM outbox WHERE id = ?", entry.id)


async def back_off(db: Session, entries: list[OutboxEntry], due_at: float) -> None:
    """Count a failure against the first entry, and make the rest wait with it."""
    sql = "UPDATE outbox SET due_at = ?, attempts = max(attempts + ?, 1) WHERE id = ?"
    for entry in entries:
        await db.run(sql, due_at, entry is entries[0], entry.id)
