"""Questions about the games that a player has had on a server."""

from collections import Counter
from typing import NamedTuple

from provoco.base.rules.counted_actions import CountedAction, Server
from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY
from provoco.base.store import counted_actions, players
from provoco.base.store.database import Reader
from provoco.match.rules.archive import Audience
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.state import Result
from provoco.match.store import archive, matches
from provoco.match.store.match_rows import has_usual_opening, position_from, result_from
from provoco_engine import Position, Side
from provoco_engine.handicaps import step_of

_PAIR = "(white_id = ?1 AND black_id = ?2 OR white_id = ?2 AND black_id = ?1)"
# The + keeps SQLite to the players' own indexes, which are far narrower than the server's.
_BETWEEN = f"{_PAIR} AND +guild_id = ?3"
_WITHIN_A_DAY = f"age(created_at, ?4) < {DAY}"


class FinishedGame(NamedTuple):
    match_id: int
    game: str
    side: Side
    opponent_id: int
    result: Result
    had_handicap: bool


async def finished_games(db: Reader, player: Player, audience: Audience) -> list[FinishedGame]:
    """The wins, draws and losses that are rated or may be seen, the latest first."""
    rows = await db.all(
        "SELECT id, game, options, opening, white_id, black_id, ending, winner, cancelled_by"
        " FROM matches WHERE (white_id = ?4 OR black_id = ?4) AND status = 'over'"
        f" AND +guild_id = ?2 AND (rated OR {archive.VISIBLE}) ORDER BY active_at DESC, id DESC",
        *archive.values_of(audience),
        player.id,
    )
    return [
        FinishedGame(
            row["id"],
            row["game"],
            side,
            row[f"{side.other}_id"],
            result,
            step_of(position_from(row["game"], row["options"], row["opening"])) > 0,
        )
        for row in rows
        for side in Side
        if row[f"{side}_id"] == player.id and (result := result_from(row)) and result.counts
    ]


async def practice_wins(db: Reader, player: Player) -> dict[str, Counter[int]]:
    """Wins against the computer, by game and level. Set positions may be easy, so don't count."""
    rows = await db.all(
        "SELECT game, level, count(*) FROM matches"
        " WHERE (white_id = ?1 AND winner = 'white' OR black_id = ?1 AND winner = 'black')"
        f" AND status = 'over' AND kind = 'practice' AND {has_usual_opening()} GROUP BY 1, 2",
        player.id,
    )
    wins: dict[str, Counter[int]] = {}
    for game, level, count in rows:
        wins.setdefault(game, Counter())[level] = count
    return wins


async def rated_lately(db: Reader, match: Match, wall: float) -> int:
    """How many rated games this match's two players have begun within a day, and not cancelled."""
    started = f"status IN ('playing', 'over') AND cancelled_by IS NULL AND {_WITHIN_A_DAY}"
    sql = f"SELECT count(*) FROM matches WHERE {_BETWEEN} AND rated AND {started}"
    server = Server(place_of(match).guild_id)
    erased = await counted_actions.expiry_dates(
        db, CountedAction.PLAYED_RATED, server, wall, *match.players
    )
    return int(await db.value(sql, *_pair(match), wall)) + len(erased)


async def last_between(db: Reader, one: Player, other: Player, opening: Position) -> Match | None:
    """A pair's latest game from this opening. Cancelling doesn't count, so can't dodge a colour."""
    began = "status IN ('playing', 'over') AND cancelled_by IS NULL"
    latest = "ORDER BY created_at DESC, matches.id DESC LIMIT 1"
    condition = f"{_PAIR} AND game = ?3 AND opening = ?4 AND {began} {latest}"
    found = await matches.where(db, condition, one.id, other.id, opening.variant.name, opening.text)
    return found[0] if found else None


async def is_repeated(db: Reader, challenge: Match, wall: float) -> bool:
    """Whether its challenger has an earlier one to the same person, open or made within a day."""
    unanswered = f"(status = 'challenge' OR status = 'unplayed' AND card_id AND {_WITHIN_A_DAY})"
    same = "iif(challenger = 'white', white_id, black_id) = ?5 AND id < ?6"
    sql = f"SELECT 1 FROM matches WHERE {_BETWEEN} AND {unanswered} AND {same}"
    challenger = challenge.player(challenge.challenger)
    if await db.value(sql, *_pair(challenge), wall, challenger.id, challenge.id):
        return True
    invited = challenge.seat(challenge.challenger.other)
    sql = (
        "SELECT 1 FROM erased_challenges"
        f" WHERE fingerprint = ? AND player_id = ? AND age(pinged_at, ?) < {DAY}"
    )
    fingerprint = await players.fingerprint(db, challenger)
    return bool(await db.value(sql, fingerprint, invited and invited.id, wall))


def _pair(match: Match) -> tuple[object, ...]:
    return (
        match.white and match.white.id,
        match.black and match.black.id,
        match.place and match.place.guild_id,
    )
