"""The `moves` table."""

import json
from collections.abc import Sequence
from dataclasses import astuple, replace
from itertools import pairwise

from provoco.base.store.database import Reader, Writer
from provoco.match.rules.changes import Played
from provoco.match.rules.match import MOST_IN_WORDS, Excerpt, Match
from provoco_engine import Side

_COLUMNS = "number, text, played_at, white_left, black_left, position"


async def add(db: Writer, match_id: int, move: Played) -> None:
    sql = f"INSERT INTO moves (match_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    await db.run(sql, match_id, *astuple(move))


async def add_all(db: Writer, match_id: int, played: Sequence[Played]) -> None:
    """Add many moves in one statement, since every other write waits for this one."""
    names = _COLUMNS.split(", ")
    values = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(names)))
    await db.run_long(
        f"INSERT INTO moves (match_id, {_COLUMNS}) SELECT ?, {values} FROM json_each(?)",
        match_id,
        json.dumps([[getattr(move, name) for name in names] for move in played]),
    )


async def remove_after(db: Writer, match_id: int, number: int) -> None:
    await db.run("DELETE FROM moves WHERE match_id = ? AND number > ?", match_id, number)


async def add_time(db: Writer, match_id: int, side: Side, seconds: float) -> None:
    """Add a gift to every earlier state of a clock, so that no takeback can undo it."""
    sql = f"UPDATE moves SET {side}_left = {side}_left + ? WHERE match_id = ?"
    await db.run(sql, seconds, match_id)


async def between(db: Reader, match_id: int, first: int, last: int) -> list[Played]:
    sql = f"SELECT {_COLUMNS} FROM moves WHERE match_id = ? AND number BETWEEN ? AND ?"
    return [Played(*row) for row in await db.all(f"{sql} ORDER BY number", match_id, first, last)]


async def of_match(db: Reader, match: Match) -> list[Played]:
    """Every move of a match, starting with number 0, the opening position."""
    return await between(db, match.id, 0, match.moves_played)


async def texts(db: Reader, match: Match) -> list[str]:
    """Every move played, in order."""
    sql = "SELECT text FROM moves WHERE match_id = ? AND number BETWEEN 1 AND ? ORDER BY number"
    return await db.column(sql, match.id, match.moves_played)


async def after(db: Reader, match: Match, number: int) -> Excerpt:
    """The moves that follow this one. Usually the match itself holds them all."""
    count = max(match.moves_played - number, 0)
    if count <= len(match.last_moves):
        return Excerpt(match.last_moves[len(match.last_moves) - count :], match.moves_played)
    played = await between(db, match.id, number + 1, match.moves_played)
    return Excerpt(tuple(move.text for move in played), number + len(played))


async def with_positions(db: Reader, match: Match, excerpt: Excerpt) -> Excerpt:
    """The excerpt with the position before each of its last moves, to put them into words."""
    sql = "SELECT number, text, position FROM moves WHERE match_id = ? AND number BETWEEN ? AND ?"
    first = max(excerpt.first, excerpt.last - MOST_IN_WORDS + 1)
    rows, played = await db.few(sql, match.id, first - 1, excerpt.last), dict(excerpt.numbered)
    before = {
        row["number"]: match.position.with_text(earlier["position"])
        for earlier, row in pairwise(rows)
        if row["text"] == played[row["number"]]
    }
    return replace(excerpt, before=before)


async def latest(db: Reader, match: Match) -> Excerpt:
    """The last move, if there is one, ready to be told."""
    return await with_positions(db, match, Excerpt(match.last_moves[-1:], match.moves_played))


async def times_seen(db: Reader, match: Match) -> int:
    """How often the present position has arisen, with the same side to move."""
    sql = "SELECT count(*) FROM moves WHERE match_id = ? AND position = ?"
    return int(await db.value(sql, match.id, match.position.text))


async def any_since(db: Reader, match_ids: Sequence[int], date: float) -> bool:
    """Whether a move has been made in one of these games."""
    sql = (
        "SELECT 1 FROM json_each(?) CROSS JOIN moves ON match_id = value"
        " WHERE number > 0 AND played_at >= ? LIMIT 1"
    )
    return bool(await db.all(sql, json.dumps(match_ids), date))
