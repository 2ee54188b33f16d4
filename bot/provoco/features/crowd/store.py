"""The crowd's games, their proposals and their followers."""

from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.base.store.database import Reader, Writer
from provoco.features.crowd.rules import RECENT_TURNS, Proposal, Regulars, crowd_game
from provoco.match.rules.match import Match
from provoco.match.store import matches


async def followers(db: Reader, match_id: int) -> list[Player]:
    sql = "SELECT player_id FROM followers WHERE match_id = ?"
    return await players.people(db, await db.column(sql, match_id))


async def add_follower(db: Writer, match_id: int, player: Player) -> None:
    await db.run("INSERT OR IGNORE INTO followers VALUES (?, ?)", match_id, player.id)


async def remove_follower(db: Writer, match_id: int, player: Player) -> None:
    await db.run("DELETE FROM followers WHERE match_id = ? AND player_id = ?", match_id, player.id)


async def latest(db: Reader, guild_id: int) -> Match | None:
    condition = "guild_id = ? AND kind = 'crowd' ORDER BY matches.id DESC LIMIT 1"
    return await matches.first(db, condition, guild_id)


async def all_under_way(db: Reader) -> list[int]:
    return await db.column("SELECT id FROM matches WHERE kind = 'crowd' AND status = 'playing'")


async def voted_in(db: Reader, player: Player) -> list[Match]:
    """The crowds' games under way in which this person has ever voted."""
    theirs = "matches.id IN (SELECT match_id FROM guesses WHERE player_id = ?)"
    return await matches.where(db, f"{theirs} AND status = 'playing' AND kind = 'crowd'", player.id)


async def propose(db: Writer, match: Match, move: str) -> None:
    """Give a move the next proposal number in this vote, unless it has one."""
    turn = match.id, match.moves_played + 1
    await db.run("DELETE FROM proposals WHERE match_id = ? AND number != ?", *turn)
    await db.run(
        "INSERT OR IGNORE INTO proposals SELECT ?1, ?2, ?3, coalesce(max(proposal) + 1, 0)"
        " FROM proposals WHERE match_id = ?1",
        *turn,
        move,
    )


async def proposals(db: Reader, match: Match) -> list[Proposal]:
    """The proposals for the next move that have votes, the earliest first."""
    rows = await db.all(
        "SELECT move, count(*), proposal FROM guesses JOIN proposals USING (match_id, number, move)"
        " WHERE match_id = ? AND number = ? GROUP BY move ORDER BY 3",
        match.id,
        match.moves_played + 1,
    )
    return [Proposal(*row) for row in rows]


async def regulars(db: Reader, match: Match) -> Regulars:
    lately = await db.column(
        """SELECT DISTINCT player_id FROM guesses WHERE match_id = ?1 AND number IN (
            SELECT DISTINCT number FROM guesses WHERE match_id = ?1 AND number < ?2
            ORDER BY number DESC LIMIT ?3
        )""",
        match.id,
        match.moves_played + 1,
        RECENT_TURNS,
    )
    sql = "SELECT player_id FROM guesses WHERE match_id = ? AND number = ?"
    voted = await db.column(sql, match.id, match.moves_played + 1)
    return Regulars(len(lately), set(lately) - set(voted))


async def has_others(db: Reader, match: Match) -> bool:
    """Whether anyone but its starter has voted in it."""
    sql = "SELECT 1 FROM guesses WHERE match_id = ? AND player_id IS NOT ?"
    return bool(await db.value(sql, match.id, crowd_game(match).starter_id))


async def forget_starter(db: Writer, player: Player) -> None:
    await db.run("UPDATE matches SET starter_id = NULL WHERE starter_id = ?", player.id)
