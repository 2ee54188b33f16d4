"""What a move of Differo changed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import reduce
from operator import or_

from provoco_engine.board import indexes
from provoco_engine.game import pieces_of
from provoco_engine.games.differo.rules import BOARD, GOAL, LINES, State, steps_along
from provoco_engine.text import Plural, Text
from provoco_engine.values import Fact, Mark, Shape, Side, Step, Weight
from provoco_engine.words import all_of

SLOPES = [(axis, line) for axis, line in LINES if axis != 1]
NEAR = 3  # rows from the goal. What happens to pieces further back is minor.


class Kind(StrEnum):
    COUNT = "count"
    ONE_SHORT = "one short"
    ADVANCES = "advances"
    OPENS = "opens"
    CLOSES = "closes"
    SHUTS_IN = "shuts in"


def of_move(before: State, after: State, step: Step) -> Iterator[Fact]:
    yield count_of(before, step)
    if after[2] & GOAL[before[0]]:
        return
    touched = 1 << step.start | 1 << step.end
    for side in Side:
        for axis, line in SLOPES:
            if line & touched:
                yield from _one_short(side, line, before, after)
                yield from _opened_or_closed(side, axis, line, before, after)
        yield from _shut_in(side, before, after)
    yield from _advanced(before[0], step)


def rows_left(side: Side, point: int) -> int:
    row = point // BOARD.width
    return len(BOARD.rows) - 1 - row if side is Side.WHITE else row


def count_of(before: State, step: Step) -> Fact:
    side, mine, theirs = before
    line = next(line for _, line in LINES if line >> step.start & line >> step.end & 1)
    own, other = (mine & line).bit_count(), (theirs & line).bit_count()
    words = Text(
        "The line {line} held {own} of {side}'s to {other}, so {source} went exactly {distance}.",
        line=_name(line),
        own=own,
        side=side.noun,
        other=other,
        source=step.points[0],
        distance=own - other,
    )
    return Fact(Kind.COUNT, side, Weight.DETAIL, words, (_track(line),))


def _advanced(side: Side, step: Step) -> Iterator[Fact]:
    left = rows_left(side, step.end)
    if left < min(rows_left(side, step.start), NEAR):
        words = Plural(
            "{side}'s {point} is {count} row from the far row.",
            "{side}'s {point} is {count} rows from the far row.",
            count=left,
            side=side.noun,
            point=step.points[-1],
        )
        yield Fact(Kind.ADVANCES, side, Weight.NOTABLE, words)


def _one_short(side: Side, line: int, before: State, after: State) -> Iterator[Fact]:
    """A piece that one more on its line would carry to the far row."""

    def ready(state: State) -> list[int]:
        own, other = pieces_of(side, state) & line, pieces_of(side.other, state) & line
        count = own.bit_count() - other.bit_count()
        is_open = line & GOAL[side] & ~(own | other)
        return [each for each in indexes(own) if is_open and rows_left(side, each) == count + 1]

    for point in set(ready(after)) - set(ready(before)):
        points = BOARD.name[point], *BOARD.names(line & GOAL[side])
        words = Text(
            "One more {colour} piece on its line would let {point} reach {goal}.",
            colour=side.adjective,
            point=points[0],
            goal=points[1],
        )
        yield Fact(Kind.ONE_SHORT, side, Weight.MAJOR, words, (_track(line), _named(points)))


def _opened_or_closed(
    side: Side, axis: int, line: int, before: State, after: State
) -> Iterator[Fact]:
    """As the line's count says. Pieces that only have nowhere to land leave it open."""
    if _is_open(side, line, before) == _is_open(side, line, after):
        return
    was, now = (_movers(side, axis, line, state) for state in (before, after))
    if now and not was:
        kind, favours, pieces = Kind.OPENS, side, BOARD.names(now)
        words = Text(
            "That opens the line {line} for {side}'s {pieces}.",
            line=_name(line),
            side=side.noun,
            pieces=all_of(pieces),
        )
    elif not now and (was := was & pieces_of(side, after)):
        kind, favours, pieces = Kind.CLOSES, side.other, BOARD.names(was)
        words = Text(
            "That closes the line {line} to {side}'s {pieces}.",
            line=_name(line),
            side=side.noun,
            pieces=all_of(pieces),
        )
    else:
        return
    weight = Weight.NOTABLE if _is_near(side, now | was) else Weight.MINOR
    yield Fact(kind, favours, weight, words, (_track(line), _named(pieces)))


def _shut_in(side: Side, before: State, after: State) -> Iterator[Fact]:
    could, can = (_able(side, state) for state in (before, after))
    if stuck := could & pieces_of(side, after) & ~can:
        pieces = BOARD.names(stuck)
        words = Plural(
            "{side}'s {pieces} is shut in, with no move.",
            "{side}'s {pieces} are shut in, with no move.",
            count=len(pieces),
            side=side.noun,
            pieces=all_of(pieces),
        )
        weight = Weight.NOTABLE if _is_near(side, stuck) or pieces[2:] else Weight.MINOR
        yield Fact(Kind.SHUTS_IN, side.other, weight, words, (_named(pieces),))


def _movers(side: Side, axis: int, line: int, state: State) -> int:
    """The pieces that can move along this line."""
    steps = steps_along(
        side, axis, pieces_of(side, state) & line, pieces_of(side.other, state) & line
    )
    return sum({1 << step.start for step in steps})


def _is_open(side: Side, line: int, state: State) -> bool:
    own, other = pieces_of(side, state) & line, pieces_of(side.other, state) & line
    return own.bit_count() > other.bit_count()


def _able(side: Side, state: State) -> int:
    return reduce(or_, (_movers(side, axis, line, state) for axis, line in LINES))


def _is_near(side: Side, pieces: int) -> bool:
    return any(rows_left(side, point) <= NEAR for point in indexes(pieces))


def _name(line: int) -> str:
    first, *_, last = BOARD.names(line)
    return f"{first}–{last}"


def _track(line: int) -> Mark:
    return Mark(Shape.TRACK, BOARD.names(line))


def _named(points: Sequence[str]) -> Mark:
    return Mark(Shape.NAMED, tuple(points))
