"""Erasing a person or a server, across every table."""

from provoco.core.deeds import Deed, Server
from provoco.core.events import Subject, Topic
from provoco.core.players import Player
from provoco.core.times import DAY, Now
from provoco.core.vacations import ALLOWANCE, year_of
from provoco.store import deeds, fingerprints, lines, players, vacations
from provoco.store.database import Writer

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
_SERVERS_PLAYED_ON = """
    SELECT guild_id FROM matches
    WHERE (white_id = ?1 OR black_id = ?1) AND status = 'over' AND guild_id IS NOT NULL
    UNION SELECT guild_id FROM entrants JOIN tournaments ON id = tournament_id WHERE player_id = ?1
"""
_KEEP_COUNTS = """
    INSERT INTO erased_guesses
    SELECT match_id, number, move = text, 1 FROM guesses JOIN moves USING (match_id, number)
    WHERE player_id = ?
    ON CONFLICT DO UPDATE SET hits = hits + excluded.hits, guesses = guesses + 1
"""


async def forget_player(db: Writer, player: Player, now: Now) -> None:
    """Their seat in other people's games stays, with nothing to say who sat in it."""
    await _keep_what_protects_others(db, player, now)
    await db.run_long(_KEEP_COUNTS, player.id)
    await _unlink_challenges(db, player)
    for statement in (
        "DELETE FROM matches WHERE (white_id = ?1 OR black_id = ?1) AND kind = 'practice'",
        "DELETE FROM matches WHERE importer_id = ?",
        "UPDATE matches SET starter_id = NULL WHERE starter_id = ?",
        "UPDATE ladders SET starter_id = NULL WHERE starter_id = ?",
        "DELETE FROM notes WHERE player_id = ?",
        "DELETE FROM guesses WHERE player_id = ?",
        "DELETE FROM followers WHERE player_id = ?",
        "DELETE FROM challenge_pings WHERE player_id = ?",
        "DELETE FROM blocks WHERE ?1 IN (player_id, blocked_id)",
        "DELETE FROM erased_blocks WHERE player_id = ?",
        "DELETE FROM erased_challenges WHERE player_id = ?",
        "DELETE FROM vacations WHERE player_id = ?",
        "DELETE FROM puzzle_attempts WHERE player_id = ?",
        "DELETE FROM puzzles_seen WHERE player_id = ?",
        "DELETE FROM puzzle_levels WHERE player_id = ?",
        "DELETE FROM daily_streaks WHERE player_id = ?",
        "DELETE FROM ratings WHERE player_id = ?",
        "DELETE FROM rating_changes WHERE player_id = ?",
        "UPDATE players SET user_id = NULL, name = '', language = '', settings = '{}' WHERE id = ?",
    ):
        await db.run_long(statement, player.id)


async def _keep_what_protects_others(db: Writer, player: Player, now: Now) -> None:
    """By a fingerprint: blocks on them, whom they have pinged, and what they have used up."""
    fingerprint = await fingerprints.of(db, player)
    keep_blocks = "REPLACE INTO erased_blocks SELECT ?, player_id FROM blocks WHERE blocked_id = ?"
    await db.run_long(keep_blocks, fingerprint, player.id)
    await db.run_long(_KEEP_PINGS, player.id, fingerprint, now.wall - DAY)
    for guild_id, began_at, opponent_id in await db.all(_RATED_LATELY, player.id, now.wall):
        for opponent in await players.people(db, [opponent_id]):
            await deeds.add(db, Deed.PLAYED_RATED, Server(guild_id), began_at, player, opponent)
    held = "SELECT id FROM tournaments WHERE organiser_id = ? AND stage IN ('open', 'running')"
    for number in await db.column(held, player.id):
        await deeds.add(db, Deed.ORGANISED, Subject(Topic.TOURNAMENT, number), now.wall, player)
    for guild_id in await db.column(_SERVERS_PLAYED_ON, player.id):
        await deeds.remove(db, Deed.PLAYED, Server(guild_id), player)
        await deeds.add(
            db, Deed.PLAYED, Server(guild_id), 0, player
        )  # A date would link to a game.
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


async def expire(db: Writer, now: Now) -> None:
    """All that is kept only for a while."""
    await lines.expire(db, now.wall)
    await deeds.expire(db, now.wall)
    await db.run_long("DELETE FROM erased_challenges WHERE age(pinged_at, ?) >= ?", now.wall, DAY)
    await db.run_long("DELETE FROM erased_vacations WHERE year < ?", year_of(now))


async def erase_server(db: Writer, guild_id: int) -> None:
    await deeds.remove_all(db, Server(guild_id))
    for table in (
        "matches",
        "tournaments",
        "ladders",
        "challenge_pings",
        "ratings",
        "daily_schedules",
        "daily_posts",
        "daily_streaks",
        "channels",
        "servers",
    ):
        await db.run_long(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
