"""The SQLite file: opening it safely, reading it, and writing to it one transaction at a time.

A trip to aiosqlite's thread costs ten times as much as reading or changing a row. So small queries
run on the event loop, and the thread gets whatever can take long: lists, sweeps and commits.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from provoco.base.rules.hooks import Hooks
from provoco.base.rules.times import AT_ONCE, Uptime, age
from provoco.base.store import schema
from provoco.base.store.errors import (
    DAMAGE,
    LOCKED,
    OUTAGES,
    BadDatabase,
    Damaged,
    NotSaved,
    code_of,
)
from provoco.base.store.unused_players import UnusedPlayers

Row = sqlite3.Row

BUSY_SECONDS = 2  # how long to wait while another program holds the file


class Queue(Enum):
    """Work that waits in the database until it is due."""

    TIMER = auto()
    OUTBOX = auto()
    CALENDAR = auto()  # what a server has scheduled, none of which is as urgent as a clock
    COMPUTER = auto()  # the computer's moves that no click is waiting for


class Reader:
    def __init__(
        self, direct: sqlite3.Connection, threaded: aiosqlite.Connection, hooks: Hooks
    ) -> None:
        self._direct, self._threaded, self.hooks = direct, threaded, hooks
        self.found_damage = False

    async def all(self, sql: str, *values: object) -> list[Row]:
        with self._noting_damage():
            return list(await self._threaded.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: object) -> Row | None:
        return self.one_now(sql, *values)

    def one_now(self, sql: str, *values: object) -> Row | None:
        """The first row, which an index must be able to find."""
        with self._noting_damage(), closing(self._direct.execute(sql, values)) as cursor:
            row: Row | None = cursor.fetchone()
            return row

    async def few(self, sql: str, *values: object) -> list[Row]:
        """A handful of rows, which an index must be able to find."""
        with self._noting_damage():
            return self._direct.execute(sql, values).fetchall()

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.all(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return row[0] if row else None

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if code_of(error) not in DAMAGE:
                raise
            self.found_damage = True
            raise Damaged(error) from error


class Writer(Reader):
    """One transaction."""

    def __init__(
        self, direct: sqlite3.Connection, threaded: aiosqlite.Connection, hooks: Hooks, trial: bool
    ) -> None:
        super().__init__(direct, threaded, hooks)
        self.trial = trial
        self.scheduled: dict[Queue, Uptime] = {}
        """The soonest time at which this transaction has made work due, for each queue."""

    def wake(self, queue: Queue, by: Uptime | None = AT_ONCE) -> None:
        """After the commit, have the queue's task look at its work no later than `by`."""
        if by is not None:
            self.scheduled[queue] = min(by, self.scheduled.get(queue, by))

    async def run(self, sql: str, *values: object) -> None:
        """Change a few rows."""
        await self.one(sql, *values)

    async def run_long(self, sql: str, *values: object) -> None:
        await self.all(sql, *values)

    async def insert(self, table: str, row: Mapping[str, object]) -> int:
        """Add a row, and give its id."""
        marks = ", ".join("?" * len(row))
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks}) RETURNING id"
        return int(await self.value(sql, *row.values()))


async def _begin(writer: Writer) -> None:
    """The file is nearly always free, so only a wait for it is worth a trip to the thread."""
    try:
        await writer.run("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if code_of(error) not in LOCKED:
            raise
        await writer.run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        try:
            await writer.run_long("BEGIN IMMEDIATE")
        finally:
            await writer.run_long("PRAGMA busy_timeout = 0")


class Database:
    reader: Reader
    """Sees only what is committed, and never waits for a writer."""

    def __init__(self, path: Path, hooks: Hooks) -> None:
        self.path, self._hooks = path, hooks
        self._turn = asyncio.Lock()
        self._opened = AsyncExitStack()
        self.commits = 0
        self._lockouts = 0
        self._damaged = False

    async def open(self) -> None:
        """Take the file for this bot alone, and bring its format up to date."""
        try:
            async with AsyncExitStack() as opened:
                lock = filelock.FileLock(f"{self.path.resolve()}.lock", thread_local=False)
                opened.enter_context(lock.acquire(blocking=False))
                await asyncio.to_thread(schema.prepare, self.path)
                # A transaction runs one query at a time, so the loop and thread share this.
                self._direct = self._connect(
                    opened,
                    "busy_timeout = 0",
                    "synchronous = FULL",
                    "foreign_keys = ON",
                    "secure_delete = ON",
                    "temp_store = MEMORY",
                )
                self._unused_players = UnusedPlayers(self._direct)
                self._writer = await self._in_a_thread(opened, self._direct)
                direct, listing = (self._connect(opened, "query_only = ON") for _ in range(2))
                self.reader = Reader(direct, await self._in_a_thread(opened, listing), self._hooks)
                self._opened = opened.pop_all()
        except filelock.Timeout:
            raise BadDatabase(f"Another Provoco is using {self.path}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise BadDatabase.because(self.path, error) from None

    @property
    def is_damaged(self) -> bool:
        """Whether any statement has met damage since the file was opened."""
        return self._damaged or self.reader.found_damage

    async def close(self) -> None:
        await self._opened.aclose()

    @asynccontextmanager
    async def transaction(self, trial: bool = False) -> AsyncIterator[Writer]:
        """All or nothing, and on the disk when the block ends. A `trial` is rolled back.

        Transactions take turns, so what one reads stays true until it commits.
        """
        lockouts = self._lockouts
        async with self._turn:
            if self._lockouts != lockouts:  # A transaction ahead just found the file locked.
                raise NotSaved(sqlite3.SQLITE_BUSY)
            writer = Writer(self._direct, self._writer, self._hooks, trial)
            try:
                await _begin(writer)
                yield writer
                for statement, player_id in self._unused_players.deletions():
                    await writer.run(statement, player_id)
                await writer.run_long("ROLLBACK" if trial else "COMMIT")
                self.commits += 1
            except BaseException as error:
                await self._writer.rollback()
                self._damaged |= writer.found_damage
                code = code_of(error)
                if code in LOCKED:
                    self._lockouts += 1
                if code is not None and code in OUTAGES:
                    raise NotSaved(code) from error
                raise

    def _connect(self, opened: AsyncExitStack, *pragmas: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        opened.callback(connection.close)
        connection.row_factory = Row
        connection.create_function("age", 2, age, deterministic=True)
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    async def _in_a_thread(
        self, opened: AsyncExitStack, connection: sqlite3.Connection
    ) -> aiosqlite.Connection:
        return await opened.enter_async_context(
            aiosqlite.Connection(lambda: connection, iter_chunk_size=64)
        )
