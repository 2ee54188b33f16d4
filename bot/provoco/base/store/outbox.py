"""Posts waiting to be delivered, saved with the change that made them."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Generic, NamedTuple, TypeVar

from provoco.base.rules.posts import Lane, Post, Subject
from provoco.base.rules.rate_limits import Limit
from provoco.base.store.database import Queue, Reader, Row, Writer
from provoco_engine import Side

_OF_SUBJECT = "topic = ? AND subject_id = ?"
_ALIKE = f"{_OF_SUBJECT} AND kind = ? AND ? IN ('', side)"


AnyPost = TypeVar("AnyPost", bound=Post, covariant=True)


@dataclass(frozen=True, slots=True)
class OutboxEntry(Generic[AnyPost]):
    id: int
    subject: Subject
    guild_id: int
    post: AnyPost
    lane: Lane
    attempts: int
    failures: int
    """The failed attempts that no outage explains."""
    nonce: str
    """The same on every attempt, so that Discord can drop a repeat."""
    merged: tuple[int, ...] = ()
    """The ids of later entries that this one also tells of."""

    @property
    def ids(self) -> tuple[int, ...]:
        return self.id, *self.merged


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
    """The subjects and servers for which a lane can't start a delivery just now."""

    subjects: list[Subject]
    guild_ids: list[int]


async def add(
    db: Writer, subject: Subject, guild_id: int, post: Post, uptime: float, urgent: bool = False
) -> None:
    """Queue a post. `urgent` means that someone is waiting to see it."""
    db.wake(Queue.OUTBOX)
    side = getattr(post, "side", None)
    alike = *subject, post.name, side if post.is_per_side else ""
    due_at = uptime + post.delay
    if post.limit:
        due_at = await _within_limit(db, alike, post.limit, due_at, uptime)
    if post.collapses:
        await db.run(f"DELETE FROM outbox WHERE {_ALIKE}", *alike)
    usual_lane = Lane.URGENT if urgent and due_at <= uptime else Lane.ROUTINE
    row = {
        "topic": subject.topic,
        "subject_id": subject.id,
        "guild_id": guild_id,
        "kind": post.name,
        "side": side,
        "details": _details(post),
        "lane": post.lane or (Lane.CHORE if post.chore else usual_lane),
        # Not `uptime` for what is due at once, because uptime can step back.
        "due_at": due_at if due_at > uptime else 0,
    }
    row_id = await db.insert("outbox", row)
    for player_id in post.named_players():
        await db.run("INSERT INTO addressees VALUES (?, ?)", row_id, player_id)


async def next_due(
    db: Reader, taken: dict[Lane, Taken], limit: int, leaving_out: Collection[int]
) -> list[Due]:
    """The soonest entries of each of these lanes. A new post goes before a retry."""
    soonest = """SELECT * FROM (
        SELECT * FROM outbox WHERE lane = ? AND id NOT IN (SELECT value FROM json_each(?))
        AND guild_id NOT IN (SELECT value FROM json_each(?))
        AND topic || subject_id NOT IN (SELECT value FROM json_each(?))
        ORDER BY due_at, attempts LIMIT ?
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
    db: Reader,
    subject: Subject,
    uptime: float,
    lane: Lane,
    leaving_out: Collection[int],
    kinds: Mapping[str, type[Post]],
) -> list[OutboxEntry[Post]]:
    """A subject's due or already tried entries, in order. `kinds` are its topic's, by name."""
    lanes = (lane, lane) if lane >= Lane.CHORE else (Lane.URGENT, Lane.ROUTINE)
    # The + keeps SQLite to the subject's index, since a lane may hold thousands.
    ready = "+lane IN (?, ?) AND (due_at <= ? OR attempts > 0)"
    sql = f"SELECT * FROM outbox WHERE {_OF_SUBJECT} AND {ready} ORDER BY id"
    rows = await db.few(sql, *subject, *lanes, uptime)
    return _merged([_entry(row, kinds) for row in rows if row["id"] not in leaving_out])


async def has_any(db: Reader, subject: Subject) -> bool:
    return await db.one(f"SELECT 1 FROM outbox WHERE {_OF_SUBJECT}", *subject) is not None


async def has_untried_post(db: Reader, subject: Subject) -> bool:
    """Whether someone's action has left a post that is due at once, and has not failed."""
    sql = f"SELECT 1 FROM outbox WHERE {_OF_SUBJECT} AND +lane = ? AND attempts = 0"
    return await db.one(sql, *subject, Lane.URGENT) is not None


async def holds(db: Reader, row_id: int) -> bool:
    return await db.one("SELECT 1 FROM outbox WHERE id = ?", row_id) is not None


async def has(db: Reader, subject: Subject, post: Post) -> bool:
    """Whether an identical post is waiting."""
    sql = f"SELECT 1 FROM outbox WHERE {_ALIKE} AND details = ?"
    return await db.one(sql, *subject, post.name, "", _details(post)) is not None


async def remove_all(db: Writer, subject: Subject, kind: type[Post]) -> None:
    await db.run(f"DELETE FROM outbox WHERE {_ALIKE}", *subject, kind.name, "")


async def remove(db: Writer, entry: OutboxEntry[Post]) -> None:
    for entry_id in entry.ids:
        await db.run("DELETE FROM outbox WHERE id = ?", entry_id)


async def count_attempt(db: Writer, entries: list[OutboxEntry[Post]], is_failure: bool) -> None:
    """Count an attempt at the first entry, and mark the rest so no new post overtakes them."""
    sql = "UPDATE outbox SET attempts = attempts + 1, failures = failures + ? WHERE id = ?"
    await db.run(sql, is_failure, entries[0].id)
    for entry_id in (each for entry in entries for each in entry.ids):
        await db.run("UPDATE outbox SET attempts = max(attempts, 1) WHERE id = ?", entry_id)


async def _within_limit(
    db: Writer, alike: tuple[object, ...], limit: Limit, wanted_at: float, uptime: float
) -> float:
    """When a notice may go out: with one like it that is waiting, or else as its limit allows."""
    sql = f"SELECT due_at FROM outbox WHERE {_ALIKE} AND due_at > ? AND attempts = 0"
    if shared := await db.value(sql, *alike, uptime):
        return float(shared)
    await db.run("DELETE FROM recent_notices WHERE bucket_full_at <= ?", uptime)
    sql = f"SELECT bucket_full_at FROM recent_notices WHERE {_ALIKE}"
    bucket_full_at = await db.value(sql, *alike) or 0
    due_at, bucket_full_at = limit.take(bucket_full_at, wanted_at)
    await db.run("REPLACE INTO recent_notices VALUES (?, ?, ?, ?, ?)", *alike, bucket_full_at)
    return due_at


def _merged(entries: list[OutboxEntry[Post]]) -> list[OutboxEntry[Post]]:
    """Merge the entries that can go out as one. `add` can't, as the earlier may be half sent."""
    kept: list[OutboxEntry[Post]] = []
    for entry in entries:
        for at, first in enumerate(kept):
            # A failed attempt may have arrived, so nothing new may go under its nonce.
            both = first.post.merged_with(entry.post)
            if both and bool(first.attempts) == bool(entry.attempts):
                kept[at] = replace(first, post=both, merged=(*first.merged, entry.id))
                break
        else:
            kept.append(entry)
    return kept


def _details(post: Post) -> str:
    in_columns = ("side", "delay", "chore")
    return json.dumps({k: v for k, v in vars(post).items() if v and k not in in_columns})


def _subject(row: Row) -> Subject:
    return Subject(row["topic"], row["subject_id"])


def _entry(row: Row, kinds: Mapping[str, type[Post]]) -> OutboxEntry[Post]:
    try:
        kind = kinds[row["kind"]]
        stored = json.loads(row["details"]) | ({"side": Side(row["side"])} if row["side"] else {})
        post = kind(
            **{each.name: stored[each.name] for each in fields(kind) if each.name in stored}
        )
    except (KeyError, ValueError, TypeError) as error:
        raise UnreadableRow(row["id"]) from error
    about, tries = (_subject(row), row["guild_id"]), (row["attempts"], row["failures"])
    return OutboxEntry(row["id"], *about, post, Lane(row["lane"]), *tries, row["nonce"])
