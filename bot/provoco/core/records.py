"""A match as a record."""

from collections.abc import Sequence
from datetime import UTC, datetime

from provoco.core.match import Ending, Match
from provoco_engine import Record, Side
from provoco_engine.records import RESULTS, UNFINISHED


def record_of(match: Match, moves: Sequence[str]) -> Record:
    result, outcome = match.result, match.position.outcome
    tags = {
        **({"Position": match.opening.text} if match.has_set_opening else {}),
        **{side.label: str(match.player(side).label) for side in Side},
        "Date": f"{datetime.fromtimestamp(match.created_at, UTC):%Y.%m.%d}",
        "Result": RESULTS[result.winner] if result and result.counts else UNFINISHED,
    }
    if result and result.ending not in (Ending.AS_RECORDED, Ending.UNFINISHED):
        by_the_rules = outcome if result.ending is Ending.RULES else None
        tags["Termination"] = str(by_the_rules.reason if by_the_rules else result.ending)
    return Record(tags, moves, match.position)
