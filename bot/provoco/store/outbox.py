"""Events waiting to be delivered, saved with the change that made them."""

import json
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from provoco.core.events import Event, Kind, Lane, Subject, Topic
from provoco.core.rate_limits import Limit
from provoco.store.database import Queue, Reader, Row, Writer
from provoco_engine import Side

_DETAILS = [
    each.name for each in fields(Event) if each.name not in ("kind", "side", "delay", "chore")
]
_OF_SUBJECT = "topic = ? AND subject_id = ?"
_ALIKE = f"{_OF_SUBJECT} AND kind = ? AND ? IN ('', side)"
_TABLES = {
    Topic.MATCH: "matches",
    Topic.TOURNAMENT: "tournaments",
    Topic.LADDER: "ladders",
    Topic.DAILY_PUZZLE: "daily_posts",
}


@dataclass(frozen=True, slots=True)
class OutboxEntry:
    id: int
    subject: Subject
    guild_id: int
    event: Event
    lane: Lane
    attempts: int
    strikes: int
    """The failed attempts that no outage explains."""
    nonce: str
    """The same on every attempt, so that Discord can drop a repeat."""
    merged: tuple[int, ...] = ()
    """The ids of later entries that this one also tells of."""


class UnreadableRow(Exception):
    def __init__(self, row_id: int) -> None:
        super().__init__(row_id)
        self.row_id = row_id


class Due(NamedTuple):
    id: int
    subject: Subject
    at: float
    lane: Lane
    guild_id: int


class Taken(NamedTuple):
    """What a lane can't start on just now."""

    subjects: list[Subject]
    guild_ids: list[int]


async def add(db: Writer, subject: Subject, event: Event, uptime: float, urgent: bool) -> None:
    handling = event.kind.handling
    assert subject.topic in handling.topics, (subject, event.kind)
    db.wake(Queue.OUTBOX)
    alike = *subject, event.kind, event.side if handling.is_personal else ""
    due_at = uptime + event.delay
    if handling.limit:
        due_at = await _within_limit(db, alike, handling.limit, due_at, uptime)
    if handling.collapses:
        await db.run(f"DELETE FROM outbox WHERE {_ALIKE}", *alike)
    details = {name: value for name in _DETAILS if (value := getattr(event, name))}
    [[row_id]] = await db.few(
        "INSERT INTO outbox (topic, subject_id, kind, side, details, lane, due_at, guild_id)"
        f" SELECT ?, ?, ?, ?, ?, ?, ?, guild_id FROM {_TABLES[subject.topic]} WHERE id = ?2"
        " RETURNING id",
        *subject,
        event.kind,
        event.side,
        json.dumps(details),
        event.lane(urgent and due_at <= uptime),
        # Not `uptime` for what is due at once, because uptime can step back.
        due_at if due_at > uptime else 0,
    )
    for player_id in {*event.player_ids, event.by_id} - {0}:
        await db.run("INSERT INTO addressees VALUES (?, ?)", row_id, player_id)


async def next_due(
    db: Reader, taken: dict[Lane, Taken], limit: int, leaving_out: Collection[int]
) -> list[Due]:
    """The soonest entries of each of these lanes."""
    soonest = """SELECT * FROM (
        SELECT * FROM outbox WHERE lane = ? AND id NOT IN (SELECT value FROM json_each(?))
        AND guild_id NOT IN (SELECT value FROM json_each(?))
        AND topic || subject_id NOT IN (SELECT value FROM json_each(?)) ORDER BY due_at LIMIT ?
    )"""
    values: list[object] = []
    for lane, (subjects, guild_ids) in taken.items():
        names = [f"{each.topic}{each.id}" for each in subjects]
        values += lane, *map(json.dumps, ([*leaving_out], guild_ids, names)), limit
    rows = await db.few(" UNION ALL ".join([soonest] * len(taken)), *values)
    return [
        Due(row["id"], _subject(row), row["due_at"], Lane(row["lane"]), row["guild_id"])
        for row in rows
    ]


async def head(db: Reader, urgent: bool, leaving_out: Collection[int]) -> tuple[int, float] | None:
    """The id and due time of the entry that is next. Chores may wait long, and are left out."""
    lane = Lane.URGENT if urgent else Lane.ROUTINE
    sql = "SELECT id, due_at FROM outbox WHERE lane = ? ORDER BY due_at LIMIT ?"
    rows = await db.few(sql, lane, len(leaving_out) + 1)
    return next(((row_id, at) for row_id, at in rows if row_id not in leaving_out), None)


async def waiting(
    db: Reader, subject: Subject, uptime: float, lane: Lane, leaving_out: Collection[int]
) -> list[OutboxEntry]:
    """In order. Entries that are backing off come too, so that a new one can't overtake them."""
    lanes = (lane, lane) if lane >= Lane.CHORE else (Lane.URGENT, Lane.ROUTINE)
    # The + keeps SQLite to the subject's index, since a lane may hold thousands.
    ready = "+lane IN (?, ?) AND (due_at <= ? OR attempts > 0)"
    sql = f"SELECT * FROM outbox WHERE {_OF_SUBJECT} AND {ready} ORDER BY id"
    rows = await db.few(sql, *subject, *lanes, uptime)
    return _with_gifts_added_up([_entry(row) for row in rows if row["id"] not in leaving_out])


async def has_any(db: Reader, subject: Subject) -> bool:
    return await db.one(f"SELECT 1 FROM outbox WHERE {_OF_SUBJECT}", *subject) is not None


async def has_untried_post(db: Reader, subject: Subject) -> bool:
    """Whether someone's action has left a post that is due at once, and has not failed."""
    sql = f"SELECT 1 FROM outbox WHERE {_OF_SUBJECT} AND +lane = ? AND attempts = 0"
    return await db.one(sql, *subject, Lane.URGENT) is not None


async def holds(db: Reader, row_id: int) -> bool:
    return await db.one("SELECT 1 FROM outbox WHERE id = ?", row_id) is not None


async def has_reminder(db: Reader, subject: Subject, serial: int) -> bool:
    """Whether a reminder that would ping is waiting, for the board with this serial."""
    sql = f"SELECT 1 FROM outbox WHERE {_ALIKE} AND details = ?"
    details = json.dumps({"serial": serial})
    return await db.one(sql, *subject, Kind.REMINDER, "", details) is not None


async def remove_reminders(db: Writer, subject: Subject) -> None:
    await db.run(f"DELETE FROM outbox WHERE {_ALIKE}", *subject, Kind.REMINDER, "")


async def remove(db: Writer, entry: OutboxEntry) -> None:
    for entry_id in (entry.id, *entry.merged):
        await db.run("DELETE FROM outbox WHERE id = ?", entry_id)


async def back_off(db: Writer, entries: list[OutboxEntry], due_at: float, strike: bool) -> None:
    """Count a failure against the first entry, and make the rest wait with it."""
    sql = "UPDATE outbox SET attempts = attempts + 1, strikes = strikes + ? WHERE id = ?"
    await db.run(sql, strike, entries[0].id)
    sql = "UPDATE outbox SET due_at = ?, attempts = max(attempts, 1) WHERE id = ?"
    for entry in entries:
        for entry_id in (entry.id, *entry.merged):
            await db.run(sql, due_at, entry_id)


async def next_retry(db: Reader, uptime: float) -> float | None:
    """When the next back-off that is still running ends."""
    sql = "SELECT min(due_at) FROM outbox WHERE attempts > 0 AND due_at > ?"
    due_at: float | None = await db.value(sql, uptime)
    return due_at


async def shorten_back_offs(db: Writer, seconds: float, uptime: float) -> None:
    sql = "UPDATE outbox SET due_at = max(due_at - ?1, ?2) WHERE attempts > 0 AND due_at > ?2"
    await db.run(sql, seconds, uptime)


async def _within_limit(
    db: Writer, alike: tuple[object, ...], limit: Limit, wanted_at: float, uptime: float
) -> float:
    """When a notice may go out: with one like it that is waiting, or else as its limit allows."""
    sql = f"SELECT due_at FROM outbox WHERE {_ALIKE} AND due_at > ? AND attempts = 0"
    if shared := await db.value(sql, *alike, uptime):
        return float(shared)
    await db.run("DELETE FROM recent_notices WHERE rested_at <= ?", uptime)
    sql = f"SELECT rested_at FROM recent_notices WHERE {_ALIKE}"
    rested_at = await db.value(sql, *alike) or 0
    due_at, rested_at = limit.take(rested_at, wanted_at)
    await db.run("REPLACE INTO recent_notices VALUES (?, ?, ?, ?, ?)", *alike, rested_at)
    return due_at


def _with_gifts_added_up(entries: list[OutboxEntry]) -> list[OutboxEntry]:
    """One notice for several gifts of time. `add` can't merge them: one may be half sent."""
    told: dict[object, OutboxEntry] = {}
    for entry in entries:
        # A failed attempt may have arrived, so a new gift must not go under its nonce.
        key = (entry.event.side, entry.attempts > 0) if entry.event.kind is Kind.GIFT else entry.id
        if first := told.get(key):
            total = first.event.seconds_given + entry.event.seconds_given
            event = replace(first.event, seconds_given=total)
            told[key] = replace(first, event=event, merged=(*first.merged, entry.id))
        else:
            told[key] = entry
    return list(told.values())


def _subject(row: Row) -> Subject:
    try:
        return Subject(Topic(row["topic"]), row["subject_id"])
    except ValueError as error:
        raise UnreadableRow(row["id"]) from error


def _entry(row: Row) -> OutboxEntry:
    try:
        side = row["side"] and Side(row["side"])
        event = Event(Kind(row["kind"]), side, **json.loads(row["details"]))
    except (ValueError, TypeError) as error:
        raise UnreadableRow(row["id"]) from error
    tries = row["attempts"], row["strikes"]
    about = _subject(row), row["guild_id"]
    return OutboxEntry(row["id"], *about, event, Lane(row["lane"]), *tries, row["nonce"])
