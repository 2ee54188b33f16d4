"""What a move of Impedio changed."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from provoco_engine.game import pieces_of
from provoco_engine.games.impedio.army import Flood
from provoco_engine.games.impedio.rules import BOARD, CONNECTIONS, State, connects
from provoco_engine.text import Plural, Text
from provoco_engine.values import Fact, Mark, Shape, Side, Step, Weight
from provoco_engine.words import all_of

NO_WAY = len(BOARD.name)
WEIGHT_OF_A_NEED = {1: Weight.MAJOR, 2: Weight.MAJOR, 3: Weight.NOTABLE}
LARGE_GROUP = 5


class Kind(StrEnum):
    NEARER = "nearer"
    CUTS = "cuts"
    JOINS = "joins"
    REACHES = "reaches"


class Way(NamedTuple):
    need: int
    """The empty points on it."""
    sides: tuple[str, ...]


def of_move(before: State, after: State, step: Step) -> Iterator[Fact]:
    side, mine, *_ = before
    if mine >> step.end & 1:
        return
    point, group = step.points[-1], BOARD.spread(1 << step.end, pieces_of(side, after))
    named = Mark(Shape.NAMED, BOARD.names(group))
    was, now = (_shortest_way(side, state) for state in (before, after))
    if 0 < now.need < was.need:
        words = Plural(
            "With {point}, {side} is {count} empty point short of joining {sides}.",
            "With {point}, {side} is {count} empty points short of joining {sides}.",
            count=now.need,
            point=point,
            side=side.noun,
            sides=all_of(now.sides),
        )
        weight = WEIGHT_OF_A_NEED.get(now.need, Weight.MINOR)
        yield Fact(Kind.NEARER, side, weight, words, _sides(now.sides))
    if not connects(group):  # Nobody's way matters after a win.
        yield from _cut(side.other, point, before, after)
    parts = BOARD.groups(group & mine)
    weight = Weight.NOTABLE if group.bit_count() >= LARGE_GROUP else Weight.MINOR
    if len(parts) > 1:
        text = Text(
            "{point} joins {count} of {side}'s groups.",
            point=point,
            count=len(parts),
            side=side.noun,
        )
        yield Fact(Kind.JOINS, side, weight, text, (named,))
    new = [each for each in sides_touched(group) if each not in sides_touched(group & mine)]
    if parts and new:
        text = Text(
            "At {point}, {side}'s group reaches {sides}.",
            point=point,
            side=side.noun,
            sides=all_of(new),
        )
        yield Fact(Kind.REACHES, side, weight, text, (named, *_sides(new)))


def sides_touched(group: int) -> list[str]:
    return [name for name, side in BOARD.sides.items() if side & group]


def _cut(side: Side, point: str, before: State, after: State) -> Iterator[Fact]:
    was, now = (_shortest_way(side, state) for state in (before, after))
    if now.need <= was.need:
        return
    if now.need == NO_WAY:
        words = Text(
            "{point} cuts {side}'s last way between opposite sides.", point=point, side=side.noun
        )
    else:
        words = Text(
            "{point} cuts {side}'s shortest way across: it takes {now} points now, not {was}.",
            point=point,
            side=side.noun,
            now=now.need,
            was=was.need,
        )
    is_long = now.need - was.need > 1
    weight = Weight.MAJOR if is_long else WEIGHT_OF_A_NEED.get(was.need, Weight.NOTABLE)
    yield Fact(Kind.CUTS, side.other, weight, words, (Mark(Shape.NAMED, (point,)),))


def _shortest_way(side: Side, state: State) -> Way:
    """Between two opposite sides."""
    held, empty = pieces_of(side, state), BOARD.all ^ state[1] ^ state[2]
    costs = (Flood().cost(start, held, empty, 0, NO_WAY) for start in range(3))
    return min(map(Way, costs, CONNECTIONS))


def _sides(names: Iterable[str]) -> tuple[Mark, ...]:
    return tuple(Mark(Shape.REACHED, BOARD.names(BOARD.sides[name])) for name in names)
