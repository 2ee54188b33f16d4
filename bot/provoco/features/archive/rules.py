"""A game that was played elsewhere, kept as a match that is over and that nobody sits in."""

import re
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from provoco.base.rules.players import GUEST_ID, named_in_record
from provoco.match.rules.changes import Played
from provoco.match.rules.clocks import PRESETS, Clock
from provoco.match.rules.kinds import Imported
from provoco.match.rules.match import Match
from provoco.match.rules.play import MOVE_LIMIT
from provoco.match.rules.records import Annotations
from provoco.match.rules.state import Ending, Result, Status
from provoco_engine import Position, Record, Side, read_record, write_record
from provoco_engine.errors import Refusal
from provoco_engine.record_reader import MAX_SIZE, TOO_LARGE
from provoco_engine.records import RESULTS, LeftOut, is_annulled
from provoco_engine.text import Text

MAX_IMPORTS = 25

_WINS = (Ending.RESIGNATION, Ending.TIME, Ending.SILENCE)
_DRAWS = (Ending.AGREEMENT, Ending.REPETITION, Ending.MOVE_LIMIT)
_TAG_VALUE_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|{[^{}]*+}')


class ReadGame(NamedTuple):
    match: Match
    """The match, which has no id or importer yet."""
    played: list[Played]
    annotations: Annotations
    left_out: frozenset[LeftOut]


def read(source: str | bytes, wall: float) -> ReadGame:
    """Read a record as a match. A long one takes a while, so call this in a worker."""
    record = read_record(source)
    if len(record.moves) > MOVE_LIMIT:
        raise Refusal(
            Text("A game has at most {limit:,} moves. Try a shorter record.", limit=MOVE_LIMIT)
        )
    opening, untimed = record.opening, PRESETS["none"]
    match = Match(
        id=0,
        kind=Imported(GUEST_ID),
        status=Status.OVER,
        opening=opening,
        position=record.position,
        clock=Clock(untimed, untimed.start, untimed.start, record.position.turn),
        white=named_in_record(record.tags.get(Side.WHITE.label, "")),
        black=named_in_record(record.tags.get(Side.BLACK.label, "")),
        challenger=opening.turn,
        colours_drawn=False,
        place=None,
        created_at=wall,
        active_at=wall,
        moves_played=len(record.moves),
        last_moves=tuple(record.moves[-3:]),
        result=_result(record),
    )
    positions = accumulate(record.moves, Position.play, initial=opening)
    last = Played.last_of(match, "")
    played = [
        replace(last, number=number, text=move, position=position.text)
        for number, (move, position) in enumerate(zip(["", *record.moves], positions, strict=True))
    ]
    tags = {name: _date(value) if name == "Date" else value for name, value in record.tags.items()}
    if len(write_record(replace(record, tags=tags)).encode()) > MAX_SIZE:  # Its export must fit.
        raise Refusal(TOO_LARGE)
    return ReadGame(match, played, Annotations(tags, record.comments), record.left_out)


def require_no_line_comment(pasted: str) -> None:
    """Refuse a `;` comment, which would swallow later moves as Discord joins pasted lines."""
    if re.search("[;；]", _TAG_VALUE_OR_COMMENT.sub("", pasted)):
        raise Refusal(
            Text(
                "Pasted text loses its line breaks, so I can't tell where a semicolon's comment "
                "ends. Use {{braces}}, or attach the record as a file."
            )
        )


def _result(record: Record) -> Result:
    if is_annulled(record.tags):
        return Result(Ending.ANNULLED)
    if outcome := record.position.outcome:
        return Result(Ending.RULES, outcome.winner)
    told = record.tags.get("Termination", "").strip().lower()
    for winner, spelled in RESULTS.items():
        if record.tags["Result"] == spelled:
            known = told in (_WINS if winner else _DRAWS)
            return Result(Ending(told) if known else Ending.AS_RECORDED, winner)
    return Result(Ending.UNFINISHED)


def _date(text: str) -> str:
    """A date as YYYY.MM.DD if its year comes first. Any other is kept as it was written."""
    found = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip())
    return f"{found[1]}.{found[2]:0>2}.{found[3]:0>2}" if found else text
