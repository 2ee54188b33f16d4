"""The `ratings` and `rating_changes` tables."""

import json
from collections.abc import Iterable
from dataclasses import astuple
from typing import NamedTuple

from provoco.base.rules.players import Player
from provoco.base.store.database import Reader, Row, Writer
from provoco.match.rules.ratings import (
    GAMES_TO_COUNT_IN_FULL,
    Rating,
    RatingChange,
    leaderboard_score,
)

_COLUMNS = "value, deviation, volatility, rated_at"
CHANGES_IN = "SELECT * FROM rating_changes WHERE match_id = ?"
_ONE = "guild_id = ? AND game = ? AND player_id = ?"


class Pool(NamedTuple):
    """One game on one server. Only ratings in the same pool can be compared."""

    guild_id: int
    game: str


async def get(db: Reader, pool: Pool, player_id: int) -> Rating:
    return Rating(
        *await db.one(f"SELECT {_COLUMNS} FROM ratings WHERE {_ONE}", *pool, player_id) or ()
    )


async def save(db: Writer, pool: Pool, player_id: int, rating: Rating) -> None:
    await db.run(
        "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", *pool, player_id, *astuple(rating)
    )


async def remove(db: Writer, pool: Pool, player_id: int) -> None:
    await db.run(f"DELETE FROM ratings WHERE {_ONE}", *pool, player_id)


async def of_pool(db: Reader, pool: Pool) -> list[tuple[Player, Rating]]:
    """A pool's players and their ratings, in the leaderboard's order."""
    first_games = f"""
        SELECT 1 FROM rating_changes CROSS JOIN matches ON matches.id = match_id
        WHERE player_id = players.id AND guild_id = ?1 AND game = ?2 LIMIT {GAMES_TO_COUNT_IN_FULL}
    """
    rows = await db.all(
        f"SELECT id, user_id, name, {_COLUMNS}, (SELECT count(*) FROM ({first_games}))"
        " FROM ratings JOIN players ON id = player_id WHERE guild_id = ?1 AND game = ?2",
        *pool,
    )
    rows.sort(key=lambda row: (-leaderboard_score(Rating(*row[3:-1]), row[-1]), row["id"]))
    return [(Player(*row[:3]), Rating(*row[3:-1])) for row in rows]


async def games_played(db: Reader, pool: Pool, player_id: int) -> int:
    """How many rated games the player has whose results stand."""
    sql = "SELECT count(*) FROM rating_changes CROSS JOIN matches ON matches.id = match_id"
    [count] = await db.column(f"{sql} WHERE {_ONE}", *pool, player_id)
    return int(count)


async def most_played(db: Reader, guild_id: int) -> str | None:
    sql = "SELECT game FROM ratings WHERE guild_id = ? GROUP BY game ORDER BY count(*) DESC"
    game: str | None = await db.value(sql, guild_id)
    return game


async def add_change(db: Writer, match_id: int, player_id: int, change: RatingChange) -> None:
    sql = "INSERT INTO rating_changes (match_id, player_id, before, after) VALUES (?, ?, ?, ?)"
    await db.run(sql, match_id, player_id, *map(json.dumps, astuple(change)))


async def changes_in(db: Reader, match_id: int) -> dict[int, RatingChange]:
    """A match's rating changes, by player id."""
    return by_player(await db.few(CHANGES_IN, match_id))


def by_player(rows: Iterable[Row]) -> dict[int, RatingChange]:
    return {row["player_id"]: _change(row) for row in rows}


async def remove_changes(db: Writer, match_id: int) -> None:
    await db.run("DELETE FROM rating_changes WHERE match_id = ?", match_id)


async def changes_of(db: Reader, pool: Pool, player_id: int) -> list[RatingChange]:
    """Oldest first."""
    sql = "SELECT before, after FROM rating_changes CROSS JOIN matches ON matches.id = match_id"
    return list(
        map(
            _change,
            await db.all(f"{sql} WHERE {_ONE} ORDER BY rating_changes.id", *pool, player_id),
        )
    )


def _change(row: Row) -> RatingChange:
    return RatingChange(Rating(*json.loads(row["before"])), Rating(*json.loads(row["after"])))
