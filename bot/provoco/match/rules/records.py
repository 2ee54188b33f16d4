"""A match as a record."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from provoco.match.rules.ratings import RatingChange
from provoco.match.rules.state import Ending, MatchState
from provoco_engine import Record, Side
from provoco_engine.records import RESULTS, UNFINISHED


def record_of(
    match: MatchState, moves: Sequence[str], changes: Mapping[int, RatingChange]
) -> Record:
    """A match's record. `changes` are its players' rating changes, by their ids."""
    competition, variant = match.competition, match.position.variant
    tags = {
        **({"Position": match.opening.text} if match.has_set_opening else {}),
        **({"Handicap": _handicap(match)} if match.handicap else {}),
        **({"Event": str(competition.title(variant))} if competition else {}),
        **{side.label: str(match.player(side).label) for side in Side},
        "Date": f"{datetime.fromtimestamp(match.created_at, UTC):%Y.%m.%d}",
        **_outcome(match),
        **({"Clock": str(match.clock.control.words)} if match.kind.has_clocks else {}),
    }
    for side in Side:
        if change := changes.get(match.player(side).id):
            tags[f"{side.label}Elo"] = f"{change.before.value:.0f}"
            tags[f"{side.label}RatingDiff"] = f"{round(change.gain):+}"
    return Record(tags, moves, match.position)


def _handicap(match: MatchState) -> str:
    words = match.opening.variant.game.handicaps[match.handicap - 1].words
    return f"{match.handicap}, in White's favour. {words}"


def _outcome(match: MatchState) -> dict[str, str]:
    result, outcome = match.result, match.position.outcome
    if match.forfeited_by:
        return {"Result": RESULTS[match.forfeited_by.other], "Termination": "forfeit"}
    tags = {"Result": RESULTS[result.winner] if result and result.counts else UNFINISHED}
    if result and result.ending not in (Ending.AS_RECORDED, Ending.UNFINISHED):
        by_the_rules = outcome if result.ending is Ending.RULES else None
        tags["Termination"] = str(by_the_rules.reason if by_the_rules else result.ending)
    return tags


class Annotations(NamedTuple):
    """What a record holds besides its moves."""

    tags: Mapping[str, str]
    comments: Mapping[int, str]
