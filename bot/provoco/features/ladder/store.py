"""The `ladders` and `ladder_members` tables, and questions about a ladder's games."""

import json
from dataclasses import asdict, replace

from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY, WEEK
from provoco.base.store import players
from provoco.base.store.database import Reader, Row, Writer
from provoco.base.store.schedules import Schedule, by_date
from provoco.competition import store as competition_store
from provoco.features.ladder.rules import Ladder, LadderRow, Meeting, Member, Pair
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.ratings import START
from provoco.match.store import competitions, ratings
from provoco_engine import start
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

_ONE_MEMBER = "ladder_id = ? AND player_id = ?"
WEEKS = Schedule(by_date, "ladders", column="week_began", only="is_open", delay=WEEK, furthest=DAY)


async def get(db: Reader, ladder_id: int) -> Ladder:
    row = await db.one("SELECT * FROM ladders WHERE id = ?", ladder_id)
    if row is None:
        raise Refusal(Text("I can't find that ladder. Use /ladder to see this server's."))
    return _ladder(row)


async def open_on_server(db: Reader, guild_id: int) -> dict[str, Ladder]:
    """A server's open ladders, by the name of their game."""
    rows = await db.few("SELECT * FROM ladders WHERE guild_id = ? AND is_open", guild_id)
    return {row["game"]: _ladder(row) for row in rows}


async def beside(db: Reader, ladder: Ladder) -> list[Ladder]:
    """The open ladders whose cards are in this one's channel, itself included."""
    on_server = (await open_on_server(db, ladder.place.guild_id)).values()
    return [
        each for each in on_server if each.place.card_channel_id == ladder.place.card_channel_id
    ]


async def of_player(db: Reader, player: Player) -> list[Ladder]:
    sql = "SELECT * FROM ladder_members JOIN ladders ON id = ladder_id WHERE player_id = ?"
    return list(map(_ladder, await db.few(sql, player.id)))


async def save(db: Writer, ladder: Ladder) -> Ladder:
    """A ladder that is started again keeps its id, and with it who has had which colour."""
    row = {
        **competitions.place_columns(ladder.place),
        "game": ladder.game,
        "control": json.dumps(asdict(ladder.control)),
        "gives_handicaps": ladder.gives_handicaps,
        "week_began": ladder.week_began,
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


async def forget_starter(db: Writer, player: Player) -> None:
    await db.run("UPDATE ladders SET starter_id = NULL WHERE starter_id = ?", player.id)


async def people(db: Reader, ladder_id: int) -> list[Player]:
    sql = "SELECT player_id FROM ladder_members WHERE ladder_id = ?"
    return await players.people(db, await db.column(sql, ladder_id))


async def members(db: Reader, ladder: Ladder, uptime: float) -> list[Member]:
    rating = (
        "SELECT value FROM ratings WHERE guild_id = ?2 AND game = ?3 AND player_id = players.id"
    )
    rows = await db.all(
        f"""SELECT {players.COLUMNS}, at_once, free_at, coalesce(({rating}), {START}),
            EXISTS (SELECT 1 FROM vacations WHERE player_id = players.id AND ends_at IS NOT NULL)
        FROM ladder_members JOIN players ON id = player_id WHERE ladder_id = ?1""",
        ladder.id,
        ladder.place.guild_id,
        ladder.game,
    )
    games = await competition_store.seats_of(
        db, ladder.competition, [row["id"] for row in rows], uptime
    )
    split, found = len(players.FIELDS), []
    for row in rows:
        member, anywhere = Member(players.from_values(*row[:split]), *row[split:]), games[row["id"]]
        here = [each for each in anywhere if each.is_here]
        found.append(replace(member, here=here, anywhere=anywhere))
    return found


async def standings(db: Reader, ladder: Ladder) -> list[LadderRow]:
    """The members in the leaderboard's order, followed by those who have no rating yet."""
    left = {each.id: each for each in await people(db, ladder.id)}
    table = await ratings.of_pool(db, ratings.Pool(ladder.place.guild_id, ladder.game))
    rated = [
        LadderRow(left.pop(player.id), rating) for player, rating in table if player.id in left
    ]
    return rated + [LadderRow(each, None) for each in left.values()]


async def add_member(db: Writer, ladder_id: int, player: Player, uptime: float) -> bool:
    """Add a member, and say whether they are new."""
    sql = "INSERT OR IGNORE INTO ladder_members VALUES (?, ?, 0, ?) RETURNING 1"
    return bool(await db.few(sql, ladder_id, player.id, uptime))


async def remove_member(db: Writer, ladder_id: int, player: Player) -> bool:
    """Remove a member, and say whether they were one."""
    sql = f"DELETE FROM ladder_members WHERE {_ONE_MEMBER} RETURNING 1"
    return bool(await db.few(sql, ladder_id, player.id))


async def set_at_once(db: Writer, ladder_id: int, player: Player, at_once: int) -> None:
    sql = f"UPDATE ladder_members SET at_once = ? WHERE {_ONE_MEMBER}"
    await db.run(sql, at_once, ladder_id, player.id)


async def set_free_at(db: Writer, ladder_id: int, player: Player, uptime: float) -> None:
    sql = f"UPDATE ladder_members SET free_at = ? WHERE {_ONE_MEMBER}"
    await db.run(sql, uptime, ladder_id, player.id)


async def meetings(db: Reader, ladder_id: int, wall: float) -> dict[Pair, Meeting]:
    rows = await db.all(
        "SELECT min(white_id, black_id), max(white_id, black_id), min(age(active_at, ?2)),"
        " max(status = 'playing') FROM matches WHERE ladder_id = ?1 GROUP BY 1, 2",
        ladder_id,
        wall,
    )
    return {frozenset((one, other)): Meeting(*latest) for one, other, *latest in rows}


def _ladder(row: Row) -> Ladder:
    control = TimeControl(**json.loads(row["control"]))
    place, opening = competitions.place_from(row), start(row["game"])
    return Ladder(
        row["id"],
        place,
        opening,
        control,
        bool(row["gives_handicaps"]),
        row["week_began"],
        row["starter_id"],
        bool(row["is_open"]),
    )
