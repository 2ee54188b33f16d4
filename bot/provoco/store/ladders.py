"""The `ladders` and `ladder_members` tables, and questions about a ladder's games."""

import json
from dataclasses import asdict

from provoco.core.clocks import TimeControl
from provoco.core.ladder_pairing import History, Meetings
from provoco.core.ladders import Ladder, Member, Rung, start_of
from provoco.core.players import Player
from provoco.core.ratings import START
from provoco.store import competitions, players, ratings
from provoco.store.database import Reader, Row, Writer
from provoco_engine import start
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

_ONE_MEMBER = "ladder_id = ? AND player_id = ?"


async def get(db: Reader, ladder_id: int) -> Ladder:
    row = await db.one("SELECT * FROM ladders WHERE id = ?", ladder_id)
    if row is None:
        raise Refusal(Text("I can't find that ladder. Use /ladder to see this server's."))
    return _ladder(row)


async def open_on_server(db: Reader, guild_id: int) -> dict[str, Ladder]:
    """By game."""
    rows = await db.few("SELECT * FROM ladders WHERE guild_id = ? AND is_open", guild_id)
    return {row["game"]: _ladder(row) for row in rows}


async def of_player(db: Reader, player: Player) -> list[Ladder]:
    sql = "SELECT * FROM ladder_members JOIN ladders ON id = ladder_id WHERE player_id = ?"
    return list(map(_ladder, await db.few(sql, player.id)))


async def save(db: Writer, ladder: Ladder) -> Ladder:
    """A ladder that is started again keeps its id, and with it who has had which colour."""
    row = {
        **competitions.place_columns(ladder.place),
        "game": ladder.game,
        "control": json.dumps(asdict(ladder.control)),
        "month": ladder.month,
        "is_open": ladder.is_open,
        "starter_id": ladder.starter_id,
    }
    names, marks = ", ".join(row), ", ".join(f"?{number + 1}" for number in range(len(row)))
    [saved] = await db.few(
        f"INSERT INTO ladders ({names}) VALUES ({marks})"
        f" ON CONFLICT DO UPDATE SET ({names}) = ({marks}) RETURNING *",
        *row.values(),
    )
    return _ladder(saved)


async def members(db: Reader, ladder: Ladder) -> list[Member]:
    # The + keeps SQLite to each player's own indexes, and off the ladder's whole history.
    under_way = """
        SELECT count(*) FROM matches
        WHERE (white_id = players.id OR black_id = players.id) AND status = 'playing'
    """
    rating = (
        "SELECT value FROM ratings WHERE guild_id = ?2 AND game = ?3 AND player_id = players.id"
    )
    rows = await db.all(
        f"""SELECT {players.COLUMNS}, at_once, free_at, coalesce(({rating}), {START}),
            ({under_way} AND +ladder_id = ?1), ({under_way} AND kind = 'people'),
            EXISTS (SELECT 1 FROM vacations WHERE player_id = players.id AND ends_at IS NOT NULL)
        FROM ladder_members JOIN players ON id = player_id WHERE ladder_id = ?1""",
        ladder.id,
        ladder.place.guild_id,
        ladder.game,
    )
    split = len(players.FIELDS)
    return [Member(players.from_values(*row[:split]), *row[split:]) for row in rows]


async def standings(db: Reader, ladder: Ladder) -> list[Rung]:
    """In the leaderboard's order. Those who have no rating yet follow."""
    left = {each.player.id: each for each in await members(db, ladder)}
    table = await ratings.of_pool(db, ratings.Pool(ladder.place.guild_id, ladder.game))
    rated = [Rung(left.pop(player.id), rating) for player, rating in table if player.id in left]
    return rated + [Rung(each, None) for each in left.values()]


async def add_member(db: Writer, ladder_id: int, player: Player, uptime: float) -> bool:
    """Says whether they are new."""
    sql = "INSERT OR IGNORE INTO ladder_members VALUES (?, ?, 1, ?) RETURNING 1"
    return bool(await db.few(sql, ladder_id, player.id, uptime))


async def remove_member(db: Writer, ladder_id: int, player: Player) -> bool:
    """Says whether they were one."""
    sql = f"DELETE FROM ladder_members WHERE {_ONE_MEMBER} RETURNING 1"
    return bool(await db.few(sql, ladder_id, player.id))


async def set_at_once(db: Writer, ladder_id: int, player: Player, at_once: int) -> None:
    sql = f"UPDATE ladder_members SET at_once = ? WHERE {_ONE_MEMBER}"
    await db.run(sql, at_once, ladder_id, player.id)


async def set_free_at(db: Writer, ladder_id: int, player: Player, uptime: float) -> None:
    sql = f"UPDATE ladder_members SET free_at = ? WHERE {_ONE_MEMBER}"
    await db.run(sql, uptime, ladder_id, player.id)


async def history(db: Reader, ladder_id: int, wall: float) -> History:
    played = "FILTER (WHERE cancelled_by IS NULL)"
    rows = await db.all(
        f"SELECT white_id, black_id, count(*) {played}, coalesce(max(id) {played}, 0),"
        " min(age(active_at, ?2)), max(status = 'playing')"
        " FROM matches WHERE ladder_id = ?1 GROUP BY 1, 2",
        ladder_id,
        wall,
    )
    return {(white, black): Meetings(*rest) for white, black, *rest in rows}


async def gains_in(db: Reader, ladder_id: int, month: int) -> dict[int, float]:
    """What the games that ended in this month did to each player's rating, by their id."""
    rows = await db.all(
        "SELECT player_id, sum(json_extract(after, '$[0]') - json_extract(before, '$[0]'))"
        " FROM matches JOIN rating_changes ON match_id = matches.id"
        " WHERE ladder_id = ? AND active_at >= ? AND active_at < ? GROUP BY 1",
        ladder_id,
        start_of(month).timestamp(),
        start_of(month + 1).timestamp(),
    )
    return {row[0]: row[1] for row in rows}


def _ladder(row: Row) -> Ladder:
    control = TimeControl(**json.loads(row["control"]))
    place, opening = competitions.place_from(row), start(row["game"])
    month, is_open = row["month"], bool(row["is_open"])
    return Ladder(row["id"], place, opening, control, month, row["starter_id"], is_open)
