"""Players' attempts at puzzles, their levels, and what they have seen."""

from provoco.base.rules.players import Player
from provoco.base.store.database import Reader, Writer
from provoco.features.puzzles.rules.puzzles import Attempt, Finish, Level, Puzzle
from provoco.features.puzzles.store import book

ATTEMPTS_KEPT = 20  # for each player, so that their older panels go on working


async def get(db: Reader, attempt_id: int, player: Player) -> Attempt:
    sql = "SELECT * FROM puzzle_attempts WHERE id = ? AND player_id = ?"
    row = await db.one(sql, attempt_id, player.id)
    if row is None:
        raise book.NoSuchPuzzle
    return Attempt(
        row["id"],
        row["player_id"],
        book.get(row["game"], row["puzzle_id"]),
        row["post_id"],
        tuple(row["moves"].split()),
        bool(row["slipped"]),
        bool(row["hinted"]),
        row["finish"] and Finish(row["finish"]),
        bool(row["counted"]),
        bool(row["is_daily"]),
    )


async def at_post(db: Reader, post_id: int, player: Player) -> Attempt | None:
    sql = "SELECT id FROM puzzle_attempts WHERE post_id = ? AND player_id = ?"
    attempt_id = await db.value(sql, post_id, player.id)
    return await get(db, attempt_id, player) if attempt_id else None


async def put_aside(db: Reader, player: Player, game: str | None) -> Attempt | None:
    """Their latest, of this game or of any, if it is unfinished. A daily one is at its post."""
    row = await db.one(
        "SELECT id, game, puzzle_id, finish FROM puzzle_attempts WHERE player_id = ?"
        " AND NOT is_daily AND game = coalesce(?, game) ORDER BY id DESC",
        player.id,
        game,
    )
    if row is None or row["finish"] or row["puzzle_id"] not in book.of_game(row["game"]):
        return None
    return await get(db, row["id"], player)


async def begin(
    db: Writer, player: Player, puzzle: Puzzle, post_id: int | None = None, is_daily: bool = False
) -> Attempt:
    await db.run("REPLACE INTO puzzles_seen VALUES (?, ?, ?)", player.id, puzzle.game, puzzle.id)
    row = {"player_id": player.id, "game": puzzle.game, "puzzle_id": puzzle.id, "post_id": post_id}
    attempt_id = await db.insert("puzzle_attempts", row | {"is_daily": is_daily})
    await db.run(
        "DELETE FROM puzzle_attempts WHERE id IN (SELECT id FROM puzzle_attempts"
        " WHERE player_id = ? AND post_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?)",
        player.id,
        ATTEMPTS_KEPT,
    )
    return Attempt(attempt_id, player.id, puzzle, post_id, is_daily=is_daily)


async def save(db: Writer, attempt: Attempt) -> None:
    await db.run(
        "UPDATE puzzle_attempts SET moves = ?, slipped = ?, hinted = ?, finish = ?, counted = ?"
        " WHERE id = ?",
        " ".join(attempt.moves),
        attempt.slipped,
        attempt.hinted,
        attempt.finish,
        attempt.counted,
        attempt.id,
    )


async def seen(db: Reader, player: Player) -> set[tuple[str, str]]:
    """Each as its game and its id."""
    rows = await db.all("SELECT game, puzzle_id FROM puzzles_seen WHERE player_id = ?", player.id)
    return {(row["game"], row["puzzle_id"]) for row in rows}


async def forget_seen(db: Writer, player: Player, game: str) -> None:
    await db.run_long("DELETE FROM puzzles_seen WHERE player_id = ? AND game = ?", player.id, game)


async def levels(db: Reader, player_id: int) -> dict[str, Level]:
    """By game, for those in which they have finished a puzzle."""
    sql = "SELECT game, level, progress FROM puzzle_levels WHERE player_id = ?"
    return {
        game: Level(int(grade), progress) for game, grade, progress in await db.few(sql, player_id)
    }


async def level(db: Reader, player_id: int, game: str) -> Level:
    return (await levels(db, player_id)).get(game, Level())


async def save_level(db: Writer, player_id: int, game: str, level: Level) -> None:
    await db.run("REPLACE INTO puzzle_levels VALUES (?, ?, ?, ?)", player_id, game, *level)
