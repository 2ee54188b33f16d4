"""The `matches` table."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.rules.players import COMPUTER, Player
from provoco.base.rules.times import Uptime
from provoco.base.store import servers
from provoco.base.store.database import Queue, Reader, Row, Writer
from provoco.base.store.schedules import Schedule, by_uptime
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.competition import Competition
from provoco.match.rules.deadlines import due_at
from provoco.match.rules.match import Match
from provoco.match.rules.state import DRAWS, Hold, Status
from provoco.match.store.match_rows import SELECT, RowTypes, from_row, to_row
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

log = logging.getLogger(__name__)

_THEIR_MOVE = (
    "status = 'playing' AND (white_id = ?1 AND turn = 'white' OR black_id = ?1 AND turn = 'black')"
)
# The one order of player ?1's games under way: their move first, people before the computer,
# running clocks by deadline, and then stopped ones by the time that is left.
_LEFT = "iif(turn = 'black', black_left, white_left)"
_BY_URGENCY = f"""
    ORDER BY iif(turn = 'black', black_id, white_id) != ?1, kind = 'practice',
    running_since + {_LEFT} NULLS LAST, {_LEFT}, matches.id
"""
_LATEST_FIRST = "ORDER BY active_at DESC, matches.id DESC"
_THEIRS = "(white_id = ?1 OR black_id = ?1)"
SCHEDULE = Schedule(by_uptime, "matches")


class NoSuchGame(Refusal):
    """Also said of a game that exists but may not be seen, so as to give nothing away."""

    def __init__(self, number: int) -> None:
        super().__init__(
            Text("I can't find game #{number} here. Use /games to see yours.", number=number)
        )


async def get(db: Reader, match_id: int) -> Match:
    row = await db.one(f"{SELECT} WHERE matches.id = ?", match_id)
    if row is None:
        raise NoSuchGame(match_id)
    return from_row(row, RowTypes.of(db.hooks))


async def add(db: Writer, match: Match) -> Match:
    db.wake(Queue.TIMER, due_at(match))
    return replace(match, id=await db.insert("matches", to_row(match)))


async def update(db: Writer, before: Match, after: Match) -> None:
    """Writes only what differs, since SQLite rewrites the index of every column named."""
    db.wake(Queue.TIMER, due_at(after))
    old = to_row(before)
    changed = {
        name: value
        for name, value in (dict.fromkeys(old) | to_row(after)).items()
        if value != old.get(name) or name == "due_at"  # which `postpone` may have moved
    }
    assignments = ", ".join(f"{name} = ?" for name in changed)
    await db.run(f"UPDATE matches SET {assignments} WHERE id = ?", *changed.values(), after.id)


async def where(db: Reader, condition: str, *values: object) -> list[Match]:
    """The matches that fit. One that can't be read is left out, so that it spoils no list."""
    return _readable(db, await db.all(f"{SELECT} WHERE {condition}", *values))


async def first(db: Reader, condition: str, *values: object) -> Match | None:
    return next(iter(_readable(db, await db.few(f"{SELECT} WHERE {condition}", *values))), None)


def _readable(db: Reader, rows: list[Row]) -> list[Match]:
    found = []
    for row in rows:
        try:
            found.append(from_row(row, RowTypes.of(db.hooks)))
        except (ValueError, TypeError, KeyError):
            log.exception("Game #%s can't be read", row["id"])
    return found


async def latest_in(db: Reader, channel_id: int) -> Match | None:
    """The game under way in a channel, or else the last one played there."""
    order = "ORDER BY status = 'playing' DESC, matches.id DESC LIMIT 1"
    return await first(db, f"channel_id = ? {order}", channel_id)


async def under_way_in(db: Reader, channel_id: int) -> Match | None:
    return await first(db, "channel_id = ? AND status = 'playing'", channel_id)


async def of_player(db: Reader, player: Player, status: Status) -> list[Match]:
    """Newest first."""
    condition = "(white_id = ? OR black_id = ?) AND status = ? ORDER BY matches.id DESC"
    return await where(db, condition, player.id, player.id, status)


async def challenges_for(db: Reader, guild_id: int, game: str, player: Player) -> list[Match]:
    """The challenges to this player or to anyone, the longest waiting first."""
    invited = "coalesce(iif(challenger = 'white', black_id, white_id), ?3) = ?3"
    condition = f"guild_id = ?1 AND status = 'challenge' AND game = ?2 AND {invited}"
    return await where(db, f"{condition} ORDER BY matches.id", guild_id, game, player.id)


async def imported_by(db: Reader, player: Player) -> list[Match]:
    """The latest to be imported first."""
    return await where(db, "importer_id = ? ORDER BY active_at DESC, matches.id DESC", player.id)


async def delete_import(db: Writer, player: Player, match_id: int) -> bool:
    """Delete a player's imported game, and say whether they had it."""
    sql = "DELETE FROM matches WHERE id = ? AND importer_id = ? RETURNING 1"
    return bool(await db.all(sql, match_id, player.id))


async def by_urgency(db: Reader, player: Player) -> list[Match]:
    """A player's games under way."""
    return await where(db, f"{_THEIRS} AND status = 'playing' {_BY_URGENCY}", player.id)


async def latest_endings(db: Reader, player: Player, limit: int) -> list[Match]:
    sql = f"SELECT id FROM matches WHERE {_THEIRS} AND status = 'over' {_LATEST_FIRST} LIMIT ?2"
    return await with_ids(db, await db.column(sql, player.id, limit))


async def latest_practice(db: Reader, player: Player, ended_since: float) -> Match | None:
    """The practice game that was last active, of those under way or ended since then."""
    current = "kind = 'practice' AND (status = 'playing' OR active_at > ?2)"
    condition = f"{_THEIRS} AND {current} {_LATEST_FIRST} LIMIT 1"
    return next(iter(await where(db, condition, player.id, ended_since)), None)


async def with_ids(db: Reader, ids: Sequence[int]) -> list[Match]:
    """In the order given."""
    found = await where(db, f"matches.id IN ({', '.join('?' * len(ids))})", *ids)
    return sorted(found, key=lambda match: ids.index(match.id))


async def places_on_server(db: Reader, guild_id: int, status: Status) -> dict[int, Place]:
    """The most recently active first."""
    return await _places(
        db, "guild_id = ? AND status = ? ORDER BY active_at DESC", guild_id, status
    )


async def places_of_results(db: Reader, guild_id: int, since: float) -> dict[int, Place]:
    """The places of the games won or drawn since this date, the latest first."""
    counts = f"(winner NOT NULL OR ending IN {tuple(map(str, DRAWS))})"
    condition = f"guild_id = ? AND status = 'over' AND active_at >= ? AND {counts} {_LATEST_FIRST}"
    return await _places(db, condition, guild_id, since)


async def ids_of_player(db: Reader, player: Player) -> set[int]:
    return set(await db.column(f"SELECT id FROM matches WHERE {_THEIRS}", player.id))


async def places_in_competition(db: Reader, competition: Competition) -> dict[int, Place]:
    """The places of a competition's games: those under way first, and then the newest."""
    condition = f"{competition.column} = ? ORDER BY status = 'over', id DESC"
    return await _places(db, condition, competition.id)


async def places_under_way(db: Reader, competition: Competition) -> dict[int, Place]:
    """The newest first."""
    condition = f"{competition.column} = ? AND status = 'playing' ORDER BY id DESC"
    return await _places(db, condition, competition.id)


async def _places(db: Reader, condition: str, *values: object) -> dict[int, Place]:
    """The places of the matches that fit, by id. Much cheaper than loading each match."""
    columns = "id, private, channel_id, problem, guild_id, card_channel_id, parent_id"
    rows = await db.all(f"SELECT {columns} FROM matches WHERE {condition}", *values)
    return {
        match_id: Place(
            guild,
            card_channel,
            parent,
            private=bool(private),
            channel_id=channel,
            problem=problem and ChannelProblem(problem),
        )
        for match_id, private, channel, problem, guild, card_channel, parent in rows
    }


async def held_on_server(db: Reader, guild_id: int, hold: Hold) -> list[int]:
    sql = "SELECT id FROM matches WHERE guild_id = ? AND status = 'playing' AND instr(holds, ?)"
    return await db.column(sql, guild_id, hold)


async def waiting_for(db: Reader, player: Player) -> list[int]:
    """The ids of the games against people in which it is this player's move, most urgent first."""
    sql = f"SELECT id FROM matches WHERE {_THEIR_MOVE} AND kind = 'people' {_BY_URGENCY}"
    return await db.column(sql, player.id)


async def waiting_for_the_computer(db: Reader) -> list[int]:
    return await db.column(f"SELECT id FROM matches WHERE {_THEIR_MOVE} {_BY_URGENCY}", COMPUTER.id)


async def left_in_round(db: Reader, player: Player, uptime: float) -> list[int]:
    """As `waiting_for`, but without the games that the player has skipped with Later."""
    sql = f"SELECT id FROM matches WHERE {_THEIR_MOVE} AND kind = 'people' AND put_off_until <= ?2"
    return [row[0] for row in await db.few(f"{sql} {_BY_URGENCY}", player.id, uptime)]


async def clear_put_off(db: Writer, player: Player) -> None:
    await db.run(f"UPDATE matches SET put_off_until = 0 WHERE {_THEIR_MOVE}", player.id)


async def count_waiting(db: Reader, player: Player, besides: int = 0) -> int:
    """In how many games against people it is this player's move."""
    sql = f"SELECT count(*) FROM matches WHERE {_THEIR_MOVE} AND kind = 'people' AND id != ?2"
    return int(await db.value(sql, player.id, besides))


async def challenges_in(db: Reader, place: Place) -> list[Match]:
    """The open challenges whose cards are in the same channel as this place's."""
    condition = "guild_id = ? AND status = 'challenge' AND card_channel_id = ?"
    return await where(db, condition, place.guild_id, place.card_channel_id)


async def postpone(db: Writer, match_id: int, until: Uptime) -> None:
    await db.run("UPDATE matches SET due_at = ? WHERE id = ?", until, match_id)


async def hold_unplayable(db: Writer, match_id: int, retry_at: Uptime) -> None:
    """Stop its clock without charging this turn. In SQL, since the row may not be readable."""
    db.wake(Queue.TIMER, retry_at)
    await postpone(db, match_id, retry_at)
    await db.run(
        "UPDATE matches SET running_since = NULL, holds = trim(holds || ' ' || ?1)"
        " WHERE id = ?2 AND status = 'playing' AND NOT instr(holds, ?1)",
        Hold.FAULT,
        match_id,
    )


async def usual_clock(db: Reader, guild_id: int) -> TimeControl:
    """The server's clock, for a game that names none."""
    return read_control((await servers.settings(db, guild_id)).clock)
