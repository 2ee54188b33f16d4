"""Erasing a person from their games."""

from provoco.base.rules.counted_actions import CountedAction, Server
from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY, Now
from provoco.base.store import counted_actions, players
from provoco.base.store.database import Writer
from provoco.match.rules.vacations import ALLOWANCE, year_of
from provoco.match.store import vacations

_UNPLAYED = "(white_id = ?1 OR black_id = ?1) AND status = 'unplayed'"


_KEEP_PINGS = f"""
    REPLACE INTO erased_challenges
    SELECT ?2, iif(white_id = ?1, black_id, white_id) AS pinged, max(created_at) FROM matches
    WHERE {_UNPLAYED} AND iif(challenger = 'white', white_id, black_id) = ?1
        AND pinged IS NOT NULL AND created_at > ?3
    GROUP BY pinged
"""


_RATED_LATELY = f"""
    SELECT guild_id, created_at, iif(white_id = ?1, black_id, white_id) FROM matches
    WHERE (white_id = ?1 OR black_id = ?1) AND status = 'over' AND rated AND cancelled_by IS NULL
        AND age(created_at, ?2) < {DAY}
"""


_KEEP_COUNTS = """
    INSERT INTO erased_guesses
    SELECT match_id, number, move = text, 1 FROM guesses JOIN moves USING (match_id, number)
    WHERE player_id = ?
    ON CONFLICT DO UPDATE SET hits = hits + excluded.hits, guesses = guesses + 1
"""
_SERVERS_PLAYED_ON = """
    SELECT DISTINCT guild_id FROM matches
    WHERE (white_id = ?1 OR black_id = ?1) AND status = 'over' AND guild_id IS NOT NULL
"""


async def forget(db: Writer, player: Player, now: Now) -> None:
    """Erase a player from their games, all of which must be over by now."""
    await _keep_what_protects_others(db, player, now)
    await db.run_long(_KEEP_COUNTS, player.id)
    await _unlink_challenges(db, player)
    practice = "(white_id = ?1 OR black_id = ?1) AND kind = 'practice'"
    await db.run_long(f"DELETE FROM matches WHERE {practice}", player.id)


async def expire(db: Writer, now: Now) -> None:
    await db.run_long("DELETE FROM erased_challenges WHERE age(pinged_at, ?) >= ?", now.wall, DAY)
    await db.run_long("DELETE FROM erased_vacations WHERE year < ?", year_of(now))


async def _keep_what_protects_others(db: Writer, player: Player, now: Now) -> None:
    """Keep, under a fingerprint, whom they pinged, where they played, and what they used up."""
    fingerprint = await players.fingerprint(db, player)
    await db.run_long(_KEEP_PINGS, player.id, fingerprint, now.wall - DAY)
    for guild_id, began_at, opponent_id in await db.all(_RATED_LATELY, player.id, now.wall):
        for opponent in await players.people(db, [opponent_id]):
            await counted_actions.add(
                db, CountedAction.PLAYED_RATED, Server(guild_id), began_at, player, opponent
            )
    for guild_id in await db.column(_SERVERS_PLAYED_ON, player.id):
        await counted_actions.note_played_on(db, guild_id, player)
    vacation = (await vacations.get(db, player)).ended(now)
    if vacation.left(now) < ALLOWANCE:
        used = fingerprint, vacation.year, vacation.banked
        await db.run("REPLACE INTO erased_vacations VALUES (?, ?, ?)", *used)


async def _unlink_challenges(db: Writer, player: Player) -> None:
    """Give their unplayed challenges to a new, nameless player.

    `erased_challenges` keeps the time of each challenge beside their fingerprint. If the challenge
    kept their seat, that time would lead from the fingerprint to all their games.
    """
    if await db.value(f"SELECT 1 FROM matches WHERE {_UNPLAYED}", player.id):
        await db.run_long(
            "UPDATE matches SET white_id = iif(white_id = ?1, ?2, white_id),"
            f" black_id = iif(black_id = ?1, ?2, black_id) WHERE {_UNPLAYED}",
            player.id,
            await db.insert("players", {"name": ""}),
        )
