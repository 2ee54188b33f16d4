"""Players' games under way against people, without the cost of loading each."""

import json
from collections.abc import Collection

from provoco.core.competitions import Competition
from provoco.core.match import Hold
from provoco.core.seats import Seat
from provoco.store.database import Reader
from provoco_engine import Side

# What the mover had after the latest move, less what they have at uptime ?1.
_TURN_HAS_TAKEN = """
    iif(turn = 'white', moves.white_left, moves.black_left)
    - iif(turn = 'white', matches.white_left, matches.black_left)
    + coalesce(?1 - running_since, 0)
"""


async def of_players(
    db: Reader, competition: Competition, player_ids: Collection[int], uptime: float
) -> dict[int, list[Seat]]:
    seats: dict[int, list[Seat]] = {each: [] for each in player_ids}
    for side in Side:
        rows = await db.all(
            f"SELECT {side}_id, {competition.column} IS ?3, turn, {_TURN_HAS_TAKEN}, holds"
            f" FROM json_each(?2) CROSS JOIN matches ON {side}_id = value"
            " CROSS JOIN moves ON match_id = matches.id AND number = moves_played"
            " WHERE status = 'playing' AND kind = 'people'",
            uptime,
            json.dumps([*player_ids]),
            competition.id,
        )
        for player_id, is_here, turn, taken, holds in rows:
            held = frozenset(map(Hold, holds.split()))
            seats[player_id].append(Seat(is_here, side, Side(turn), taken, held))
    return seats
