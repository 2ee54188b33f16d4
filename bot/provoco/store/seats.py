"""Players' games under way against people, without the cost of loading each."""

import json
from collections.abc import Collection

from provoco.core.events import Subject, Topic
from provoco.core.match import Hold
from provoco.core.seats import Seat
from provoco.store.database import Reader
from provoco_engine import Side


async def of_players(db: Reader, player_ids: Collection[int], wall: float) -> dict[int, list[Seat]]:
    seats: dict[int, list[Seat]] = {each: [] for each in player_ids}
    for side in Side:
        rows = await db.all(
            f"SELECT {side}_id, tournament_id, ladder_id, turn, age(active_at, ?), holds"
            f" FROM json_each(?) CROSS JOIN matches ON {side}_id = value"
            " WHERE status = 'playing' AND kind = 'people'",
            wall,
            json.dumps([*player_ids]),
        )
        for player_id, tournament_id, ladder_id, turn, quiet_for, holds in rows:
            topic = Topic.LADDER if ladder_id else Topic.TOURNAMENT
            competition = Subject(topic, number) if (number := ladder_id or tournament_id) else None
            held = frozenset(map(Hold, holds.split()))
            seats[player_id].append(Seat(competition, side, Side(turn), quiet_for, held))
    return seats
