"""Events waiting to be delivered, saved with the change that made them."""

import json
from dataclasses import dataclass, fields
from typing import NamedTuple

from provoco.core.events import Event, Kind, Subject, Topic
from provoco.store.database import Queue, Reader, Row, Writer
from provoco_engine import Side

_DETAILS = [each.name for each in fields(Event) if each.name not in ("kind", "side", "delay")]
_OF_SUBJECT = "topic = ? AND subject_id = ?"


@dataclass(frozen=True, slots=True)
class OutboxEntry:
    id: int
    subject: Subject
    event: Event
    attempts: int
    nonce: str
    """The same on every attempt, so that Discord can drop a repeat."""


class Due(NamedTuple):
    subject: Subject
    at: float
    urgent: bool


async def add(db: Writer, subject: Subject, event: Event, uptime: float, urgent: bool) -> None:
    db.schedule(Queue.OUTBOX, 0)
    if event.kind.collapses:
        await db.run(f"DELETE FROM outbox WHERE {_OF_SUBJECT} AND kind = ?", *subject, event.kind)
    details = {name: value for name in _DETAILS if (value := getattr(event, name))}
    await db.run(
        "INSERT INTO outbox (topic, subject_id, kind, side, details, urgent, due_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        *subject,
        event.kind,
        event.side,
        json.dumps(details),
        urgent and not event.delay,
        # Not `uptime` for what is due at once, because uptime can step back.
        uptime + event.delay if event.delay else 0,
    )


async def next_due(db: Reader, busy: list[Subject], limit: int) -> list[Due]:
    """The soonest urgent entries, then the soonest of the rest."""
    soonest = """SELECT * FROM (
        SELECT topic, subject_id, due_at, urgent FROM outbox WHERE urgent = {}
        AND topic || subject_id NOT IN (SELECT value FROM json_each(?1)) ORDER BY due_at LIMIT ?2
    )"""
    left_out = json.dumps([f"{subject.topic}{subject.id}" for subject in busy])
    rows = await db.all(f"{soonest.format(1)} UNION ALL {soonest.format(0)}", left_out, limit)
    return [Due(_subject(row), row["due_at"], bool(row["urgent"])) for row in rows]


async def head(db: Reader, urgent: bool) -> tuple[int, float] | None:
    """The id and due time of the entry that is next."""
    return await db.earliest(
        "SELECT id, due_at FROM outbox WHERE urgent = ? ORDER BY due_at", urgent
    )


async def waiting(db: Reader, subject: Subject, uptime: float) -> list[OutboxEntry]:
    """In order. Entries that are backing off come too, so that a new one can't overtake them."""
    sql = f"SELECT * FROM outbox WHERE {_OF_SUBJECT} AND (due_at <= ? OR attempts > 0) ORDER BY id"
    return [
        OutboxEntry(row["id"], subject, _event(row), row["attempts"], row["nonce"])
        for row in await db.all(sql, *subject, uptime)
    ]


async def remove(db: Writer, entry: OutboxEntry) -> None:
    await db.run("DELETE FROM outbox WHERE id = ?", entry.id)


async def back_off(db: Writer, entries: list[OutboxEntry], due_at: float) -> None:
    """Count a failure against the first entry, and make the rest wait with it."""
    await db.run("UPDATE outbox SET attempts = attempts + 1 WHERE id = ?", entries[0].id)
    sql = "UPDATE outbox SET due_at = ?, attempts = max(attempts, 1) WHERE id = ?"
    for entry in entries:
        await db.run(sql, due_at, entry.id)


def _subject(row: Row) -> Subject:
    return Subject(Topic(row["topic"]), row["subject_id"])


def _event(row: Row) -> Event:
    side = row["side"] and Side(row["side"])
    return Event(Kind(row["kind"]), side, **json.loads(row["details"]))
