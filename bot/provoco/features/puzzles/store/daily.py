"""Each server's daily puzzle: its schedule, its posts and its streaks."""

from dataclasses import astuple
from typing import NamedTuple

from provoco.base.store.database import Reader, Writer
from provoco.base.store.schedules import Schedule, by_date
from provoco.features.puzzles.rules.daily import FURTHEST_DUE, DailyPost, DailySchedule, Streak
from provoco.features.puzzles.rules.puzzles import Finish, Puzzle

SCHEDULE = Schedule(
    by_date,
    "daily_schedules",
    "guild_id",
    only="guild_id NOT IN (SELECT guild_id FROM servers WHERE removed_at IS NOT NULL)",
    furthest=FURTHEST_DUE,
)


class Solvers(NamedTuple):
    in_all: int
    first_time: int


async def schedule(db: Reader, guild_id: int) -> DailySchedule | None:
    row = await db.one("SELECT * FROM daily_schedules WHERE guild_id = ?", guild_id)
    return DailySchedule(*row) if row else None


async def save_schedule(db: Writer, schedule: DailySchedule) -> None:
    await db.run("REPLACE INTO daily_schedules VALUES (?, ?, ?, ?, ?, ?)", *astuple(schedule))


async def remove_schedule(db: Writer, guild_id: int) -> None:
    await db.run("DELETE FROM daily_schedules WHERE guild_id = ?", guild_id)


async def post(db: Reader, post_id: int) -> DailyPost | None:
    row = await db.one("SELECT * FROM daily_posts WHERE id = ?", post_id)
    return DailyPost(*row) if row else None


async def numbered(db: Reader, guild_id: int, number: int) -> DailyPost | None:
    sql = "SELECT * FROM daily_posts WHERE guild_id = ? AND number = ?"
    row = await db.one(sql, guild_id, number)
    return DailyPost(*row) if row else None


async def last_posted(db: Reader, guild_id: int) -> DailyPost | None:
    sql = "SELECT * FROM daily_posts WHERE guild_id = ? AND message_id ORDER BY number DESC LIMIT 1"
    row = await db.one(sql, guild_id)
    return DailyPost(*row) if row else None


async def latest_puzzle_ids(db: Reader, guild_id: int, game: str, limit: int) -> list[str]:
    """The newest first."""
    sql = """SELECT puzzle_id FROM daily_posts WHERE guild_id = ? AND game = ?
        ORDER BY number DESC LIMIT ?"""
    return [row[0] for row in await db.few(sql, guild_id, game, limit)]


async def add_post(db: Writer, guild_id: int, number: int, puzzle: Puzzle) -> int:
    """It takes the place of one that could not be posted."""
    await db.run("DELETE FROM daily_posts WHERE guild_id = ? AND number = ?", guild_id, number)
    row = {"guild_id": guild_id, "number": number, "game": puzzle.game, "puzzle_id": puzzle.id}
    return await db.insert("daily_posts", row)


async def mark_posted(
    db: Writer, post: DailyPost, channel_id: int, message_id: int, wall: float
) -> None:
    """Attempts at the post before last are of no more use, so they go."""
    sql = "UPDATE daily_posts SET channel_id = ?, message_id = ?, posted_at = ? WHERE id = ?"
    await db.run(sql, channel_id, message_id, wall, post.id)
    if old := await numbered(db, post.guild_id, post.number - 2):
        await db.run("DELETE FROM puzzle_attempts WHERE post_id = ?", old.id)


async def mark_opened(db: Writer, post_id: int) -> None:
    await db.run("UPDATE daily_posts SET was_opened = TRUE WHERE id = ?", post_id)


async def solvers(db: Reader, post_id: int) -> Solvers:
    sql = """SELECT count(*), count(*) FILTER (WHERE NOT slipped AND NOT hinted)
        FROM puzzle_attempts WHERE post_id = ? AND counted"""
    [row] = await db.few(sql, post_id)
    return Solvers(*row)


async def gave_up(db: Reader, post_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM puzzle_attempts WHERE post_id = ? AND player_id = ? AND finish = ?"
    return bool(await db.value(sql, post_id, player_id, Finish.GAVE_UP))


async def streak(db: Reader, guild_id: int, player_id: int) -> Streak:
    sql = "SELECT length, last_number FROM daily_streaks WHERE guild_id = ? AND player_id = ?"
    row = await db.one(sql, guild_id, player_id)
    return Streak(*row) if row else Streak()


async def save_streak(db: Writer, guild_id: int, player_id: int, streak: Streak) -> None:
    sql = "REPLACE INTO daily_streaks VALUES (?, ?, ?, ?)"
    await db.run(sql, guild_id, player_id, *astuple(streak))
