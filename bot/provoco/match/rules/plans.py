"""Conditional moves: "if they play this, I play that"."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.match.rules.changes import Change
from provoco.match.rules.state import MatchState, Plan, State
from provoco_engine.errors import Refusal
from provoco_engine.text import Text
from provoco_engine.values import PASS

MAX_PLANS, MAX_MOVES = 10, 20


class NoSuchPlan(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Text("**Nothing was deleted,** as your plans have changed since that list.")
        )


def of(match: MatchState, player: Player) -> list[Plan]:
    return [plan for plan in match.plans if plan.side is match.side_of(player)]


def trimmed(moves: Sequence[str]) -> tuple[str, ...]:
    """A line that starts with the opponent's move, as far as the last reply that was chosen."""
    replies = [index for index in range(1, len(moves), 2) if moves[index] != PASS]
    return tuple(moves[: replies[-1] + 1]) if replies else ()


def add(match: State, player: Player, moves: Sequence[str]) -> Change[State]:
    """Save a legal line. It replaces any that give another reply to the same moves."""
    side = match.acting_side(player)
    if side is match.position.turn:
        raise Refusal(Text("It's your move now. Play it, then plan your replies."))
    new = Plan(side, trimmed(moves))
    if not new.moves:
        raise Refusal(Text("A plan needs their move and your reply. Pick both."))
    require_short_enough(moves)
    if any(plan.moves[: len(new.moves)] == new.moves for plan in match.plans):
        return Change(match)
    kept = [plan for plan in match.plans if _differs_on_their_move(plan, new)]
    if len(kept) >= MAX_PLANS:
        raise Refusal(
            Text(
                "You have {limit} plans in this game, the limit. Delete one first.", limit=MAX_PLANS
            )
        )
    return Change(replace(match, plans=(*kept, new)))


def require_short_enough(moves: Sequence[str]) -> None:
    if len(trimmed(moves)) > MAX_MOVES:
        raise Refusal(
            Text(
                "A plan has at most {limit} moves. Press Back on its panel to shorten it.",
                limit=MAX_MOVES,
            )
        )


def replaced(before: MatchState, after: MatchState) -> list[Plan]:
    """The plans that gave way to another reply, and were not merely made longer."""
    return [
        old
        for old in before.plans
        if not any(new.moves[: len(old.moves)] == old.moves for new in after.plans)
    ]


def remove(match: State, player: Player, plan_key: str) -> Change[State]:
    """A plan's key changes as the game follows it, so an old key is refused."""
    side = match.acting_side(player)
    kept = tuple(plan for plan in match.plans if (plan.side, key(plan)) != (side, plan_key))
    if kept == match.plans:
        raise NoSuchPlan
    return Change(replace(match, plans=kept))


def key(plan: Plan) -> str:
    """An id for a plan, short enough for a menu's value."""
    return str(zlib.crc32(" ".join(plan.moves).encode()))


def reply(match: MatchState) -> str | None:
    return next((plan.moves[0] for plan in match.plans if plan.side is match.position.turn), None)


def after(plans: tuple[Plan, ...], move: str) -> tuple[Plan, ...]:
    """What is left of the plans that this move follows."""
    followed = (plan for plan in plans if plan.moves[0] == move and plan.moves[1:])
    return tuple(Plan(plan.side, plan.moves[1:]) for plan in followed)


def _differs_on_their_move(one: Plan, other: Plan) -> bool:
    pairs = enumerate(zip(one.moves, other.moves, strict=False))
    return next((index % 2 == 0 for index, (mine, theirs) in pairs if mine != theirs), False)
