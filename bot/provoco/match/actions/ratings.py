"""Keeps ratings in step with results, inside the transaction that changes the result."""

from provoco.base.rules.times import Now
from provoco.base.store.database import Writer
from provoco.match.rules.match import Match, has_new_result, place_of
from provoco.match.rules.ratings import RatingChange, after_games
from provoco.match.store import ratings
from provoco.match.store.ratings import Pool
from provoco_engine import Side
from provoco_engine.handicaps import whites_lead


async def match_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    if match.rated and has_new_result(before, match):
        await _settle(db, match, now.wall)


async def _settle(db: Writer, match: Match, wall: float) -> None:
    """Take back whatever this rated game changed before, and apply its result if it has one."""
    pool = Pool(place_of(match).guild_id, match.position.variant.name)
    await _take_back(db, match, pool)
    if match.result and match.result.counts:
        ids = {side: match.player(side).id for side in Side}
        before = {side: await ratings.get(db, pool, ids[side]) for side in Side}
        for side in Side:
            lead = whites_lead(match.opening) * (1 if side is Side.WHITE else -1)
            game = before[side.other].at(wall), match.result.points(side)
            after = after_games(before[side].at(wall), [game], lead)
            await ratings.save(db, pool, ids[side], after)
            await ratings.add_change(db, match.id, ids[side], RatingChange(before[side], after))


async def _take_back(db: Writer, match: Match, pool: Pool) -> None:
    changes = await ratings.changes_in(db, match.id)
    await ratings.remove_changes(db, match.id)
    for player_id, change in changes.items():
        if await ratings.changes_of(db, pool, player_id):
            await ratings.save(
                db, pool, player_id, change.undone(await ratings.get(db, pool, player_id))
            )
        else:
            await ratings.remove(db, pool, player_id)
