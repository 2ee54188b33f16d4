"""Many games as one zip of records. It is made in a worker process, on a connection of its own."""

import io
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from provoco.match.rules.match import Match
from provoco.match.rules.records import record_of
from provoco.match.store import ratings
from provoco.match.store.match_rows import SELECT, RowTypes, from_row
from provoco_engine import Record, write_record

# A zip names each file twice, beside 76 bytes of headers, and deflating can add a few more.
_OVERHEAD = 200
_MOVES = "SELECT text FROM moves WHERE match_id = ? AND number > 0 ORDER BY number"


class RecordZip(NamedTuple):
    content: bytes
    games: int


def build(database: Path, types: RowTypes, match_ids: Sequence[int], most_bytes: int) -> RecordZip:
    """A file for each game, in the order given, for as long as they fit."""
    buffer, size, games = io.BytesIO(), 0, 0
    with ZipFile(buffer, "w") as zipped:
        for match, record in _games(database, types, match_ids):
            content = write_record(record).encode()
            if size + len(content) + _OVERHEAD > most_bytes:
                break
            name = f"{match.position.variant.name}-{match.id}.txt"
            entry = ZipInfo(name, time.gmtime(match.active_at)[:6])
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, content, ZIP_DEFLATED)
            size += entry.compress_size + _OVERHEAD
            games += 1
    return RecordZip(buffer.getvalue(), games)


def _games(
    database: Path, types: RowTypes, match_ids: Sequence[int]
) -> Iterator[tuple[Match, Record]]:
    """Read the games one at a time, skipping any that was erased or can't be read."""
    with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN")  # so that each game is read with its own moves
        for match_id in match_ids:
            row = db.execute(f"{SELECT} WHERE matches.id = ?", (match_id,)).fetchone()
            try:
                match = row and from_row(row, types)
            except (ValueError, TypeError, KeyError):
                continue
            if match:
                moves = [text for (text,) in db.execute(_MOVES, (match_id,))]
                changes = ratings.by_player(db.execute(ratings.CHANGES_IN, (match_id,)))
                yield match, record_of(match, moves, changes)
