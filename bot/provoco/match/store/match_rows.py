"""A match as a row, and back."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from functools import cache, lru_cache
from typing import Any, NamedTuple

from provoco.base.rules.hooks import Hook, Hooks
from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.rules.players import Player, named_in_record
from provoco.base.store import players
from provoco.base.store.database import Row
from provoco.match.rules.clocks import Clock, TimeControl
from provoco.match.rules.competition import Competition
from provoco.match.rules.deadlines import due_at
from provoco.match.rules.kinds import Imported, MatchKind
from provoco.match.rules.match import Excerpt, Match, PostedBoard, Reminders
from provoco.match.rules.state import Ending, Hold, Offer, OfferKind, Plan, Result, Status
from provoco_engine import Position, Side
from provoco_engine.games import restore, usual_openings

Columns = dict[str, Any]

_ROLES = (*Side, "moderator")
_SEATS = ", ".join(f"{role}.{name} AS {role}_{name}_" for role in _ROLES for name in players.FIELDS)
_AWAY_UNTIL = ", ".join(
    f"iif(instr(holds, '{Hold.away(side)}'),"
    f" (SELECT ends_at FROM vacations WHERE player_id = {side}_id), NULL) AS {side}_away_until"
    for side in Side
)
SELECT = f"""
    SELECT matches.*, {_SEATS}, {_AWAY_UNTIL} FROM matches
    LEFT JOIN players AS white ON white.id = white_id
    LEFT JOIN players AS black ON black.id = black_id
    LEFT JOIN players AS moderator ON moderator.id = moderator_id
"""
# Stored as they are, under the same names.
_PLAIN = (
    "created_at",
    "active_at",
    "moves_played",
    "furthest_undone",
    "serial",
    "offers_made",
    "expires_at",
    "downtime_told",
    "white_paused",
    "black_paused",
    "put_off_until",
)
MATCH_KINDS: Hook[type[MatchKind]] = Hook()
COMPETITIONS: Hook[type[Competition]] = Hook()
_PLACE = [field.name for field in fields(Place)]


class RowTypes(NamedTuple):
    """The kinds of match and of competition that features supply, for reading a row."""

    kinds: Sequence[type[MatchKind]]
    competitions: Sequence[type[Competition]]

    @staticmethod
    def of(hooks: Hooks) -> "RowTypes":
        return RowTypes(hooks[MATCH_KINDS], hooks[COMPETITIONS])


def to_row(match: Match) -> dict[str, object]:
    clock, variant = match.clock, match.position.variant
    board, reminders = match.board, match.reminders
    return {
        **{name: getattr(match, name) for name in _PLAIN},
        **{name: getattr(match.place, name, None) for name in _PLACE},
        **_kind_columns(match),
        "status": match.status,
        "game": variant.name,
        "options": json.dumps(variant.options),
        "opening": match.opening.text,
        "position": match.position.text,
        "turn": match.position.turn,
        "board_id": board.message_id,
        "board_moves": " ".join(board.moves.moves) or None,
        "board_last": board.moves.last or None,
        "board_is_first": board.is_first,
        "moves_told": board.moves_told,
        **_seat_columns(match),
        "challenger": match.challenger,
        "colours_drawn": match.colours_drawn,
        "last_moves": " ".join(match.last_moves),
        "holds": " ".join(sorted(match.holds)),
        "offers": json.dumps([asdict(offer) for offer in match.offers]),
        "plans": json.dumps([asdict(plan) for plan in match.plans]),
        "due_at": due_at(match),
        "ending": match.result and match.result.ending,
        "winner": match.result and match.result.winner,
        "cancelled_by": match.result and match.result.cancelled_by,
        "moderator_id": match.result and match.result.moderator and match.result.moderator.id,
        "clock_start": clock.control.start,
        "clock_increment": clock.control.increment,
        "clock_cap": clock.control.cap,
        "timed": clock.control.timed,
        "white_left": clock.white,
        "black_left": clock.black,
        "running_since": clock.since,
        "remind_at": reminders.next_at,
        "remind_again_at": reminders.then_at,
        "reminder_renewed": reminders.was_renewed,
    }


def _kind_columns(match: Match) -> dict[str, object]:
    """Each of a kind's fields has a column of the same name, apart from its competition."""
    own = {name: value for name, value in vars(match.kind).items() if name != "competition"}
    return own | {
        "kind": match.kind.name,
        "rated": match.rated,
        "competition_name": match.competition.name if match.competition else "",
        **({match.competition.column: match.competition.id} if match.competition else {}),
    }


def _kind(row: Columns, types: RowTypes) -> MatchKind:
    kind = {each.name: each for each in types.kinds}[row["kind"]]
    competitions = (each(row[each.column], row["competition_name"]) for each in types.competitions)
    values = row | {"competition": next((each for each in competitions if each.id), None)}
    return kind(*(values[each.name] for each in fields(kind)))


def _seat_columns(match: Match) -> dict[str, object]:
    if isinstance(match.kind, Imported):
        return {f"recorded_{side}": match.player(side).name for side in Side}
    return {f"{side}_id": (seat := match.seat(side)) and seat.id for side in Side}


def from_row(found: Row, types: RowTypes) -> Match:
    # A `Row` searches all its seventy names for each one that is asked for.
    row = dict(zip(found.keys(), found, strict=True))
    position = position_from(row["game"], row["options"], row["position"])
    return Match(
        **{name: row[name] for name in _PLAIN},
        id=row["id"],
        kind=_kind(row, types),
        status=Status(row["status"]),
        opening=position_from(row["game"], row["options"], row["opening"]),
        position=position,
        clock=_clock(row, position.turn),
        white=_seat(row, Side.WHITE),
        black=_seat(row, Side.BLACK),
        challenger=Side(row["challenger"]),
        colours_drawn=bool(row["colours_drawn"]),
        place=place_from(row),
        board=_board(row),
        reminders=Reminders(
            row["remind_at"], row["remind_again_at"], bool(row["reminder_renewed"])
        ),
        last_moves=tuple(row["last_moves"].split()),
        holds=frozenset(map(Hold, row["holds"].split())),
        offers=tuple(
            Offer(**each | {"kind": OfferKind(each["kind"]), "by": Side(each["by"])})
            for each in json.loads(row["offers"])
        ),
        plans=tuple(
            Plan(Side(each["side"]), tuple(each["moves"])) for each in json.loads(row["plans"])
        ),
        result=result_from(row, _seat(row, "moderator")),
        away_until={side: until for side in Side if (until := row[f"{side}_away_until"])},
    )


def result_from(row: Row | Columns, moderator: Player | None = None) -> Result | None:
    if row["ending"] is None:
        return None
    winner, cancelled_by = (row[name] and Side(row[name]) for name in ("winner", "cancelled_by"))
    return Result(Ending(row["ending"]), winner, cancelled_by, moderator)


def place_from(row: Columns) -> Place | None:
    if row["guild_id"] is None:
        return None
    values = {name: row[name] for name in _PLACE}
    values.update(
        private=bool(row["private"]), problem=row["problem"] and ChannelProblem(row["problem"])
    )
    return Place(**values)


def _board(row: Columns) -> PostedBoard:
    shown = Excerpt(tuple((row["board_moves"] or "").split()), row["board_last"] or 0)
    return PostedBoard(row["board_id"], shown, bool(row["board_is_first"]), row["moves_told"])


@lru_cache(maxsize=512)  # One move loads its match several times.
def position_from(game: str, options: str, text: str) -> Position:
    return restore(game, json.loads(options), text)


@cache
def has_usual_opening() -> str:
    """An SQL condition for games from the usual opening, so that no position has to be parsed."""
    usual = ", ".join(f"'{each.variant.name}{each.text}'" for each in usual_openings())
    return f"game || opening IN ({usual})"


def _clock(row: Columns, turn: Side) -> Clock:
    control = TimeControl(
        row["clock_start"], row["clock_increment"], row["clock_cap"], bool(row["timed"])
    )
    left = row["white_left"], row["black_left"]
    return Clock(control, *left, turn, row["running_since"])


def _seat(row: Columns, role: str) -> Player | None:
    if isinstance(role, Side) and row["kind"] == Imported.name:
        return named_in_record(row[f"recorded_{role}"])
    if row[f"{role}_id"] is None:
        return None
    return players.from_values(*(row[f"{role}_{name}_"] for name in players.FIELDS))
