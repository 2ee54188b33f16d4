"""What a move of Unmergo changed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from provoco_engine.board import Board
from provoco_engine.game import pieces_of
from provoco_engine.games.unmergo.rules import State, UnmergoRules
from provoco_engine.text import Text
from provoco_engine.values import Fact, Mark, Shape, Side, Step, Weight
from provoco_engine.words import all_of, one_of

FEW_POINTS = 3
MOST_FREE_POINTS = 20  # With more, the room that is left says little, and takes long to count.


class Kind(StrEnum):
    MERGES = "merges"
    SPLITS = "splits"
    CLOSES = "closes"
    CORNERS = "corners"
    ROOM = "room"


def of_move(
    rules: UnmergoRules, before: State, after: State, steps: Sequence[Step]
) -> Iterator[Fact]:
    yield from _room(rules.board, before, after)
    if steps[-1].source:
        yield from _regrouped(rules.board, before, after, steps[-1])
    yield from _closed(rules, before, after)


def _regrouped(board: Board, before: State, after: State, push: Step) -> Iterator[Fact]:
    side, point = before[0].other, push.points[-1]
    was, now = (len(board.groups(pieces_of(side, state))) for state in (before, after))
    group = Mark(Shape.NAMED, board.names(board.spread(1 << push.end, pieces_of(side, after))))
    if now < was:
        words = Text(
            "That pushes {side}'s groups together at {point}: {was} become {now}.",
            side=side.noun,
            point=point,
            was=was,
            now=now,
        )
        weight = Weight.MAJOR if was - now > 1 else Weight.NOTABLE
        yield Fact(Kind.MERGES, side.other, weight, words, (group,))
    elif now > was:
        words = Text(
            "Pushing to {point} splits a group of {side}'s: {was} become {now}.",
            point=point,
            side=side.noun,
            was=was,
            now=now,
        )
        yield Fact(Kind.SPLITS, side, Weight.NOTABLE, words, (group,))


def _closed(rules: UnmergoRules, before: State, after: State) -> Iterator[Fact]:
    side, theirs, mine, _ = after
    board, left = rules.board, rules.open_points(theirs, mine)
    was = rules.open_points(before[2], before[1])
    if was and not left:
        words = Text("That leaves {side} nowhere to place.", side=side.noun)
        yield Fact(Kind.CORNERS, side.other, Weight.NOTABLE, words)
    elif 0 < left.bit_count() <= FEW_POINTS and left != was:
        points = board.names(left)
        words = Text(
            "{side} can now place only at {points}.", side=side.noun, points=one_of(points)
        )
        weight = Weight.NOTABLE if was.bit_count() > FEW_POINTS else Weight.MINOR
        yield Fact(Kind.CORNERS, side.other, weight, words, (Mark(Shape.NAMED, points),))
    if points := board.names(was & ~left & ~(mine | theirs)):
        words = Text("That closes {points} to {side}.", points=all_of(points), side=side.noun)
        weight = Weight.NOTABLE if len(points) >= FEW_POINTS else Weight.MINOR
        yield Fact(Kind.CLOSES, side.other, weight, words, (Mark(Shape.NAMED, points),))


def _room(board: Board, before: State, after: State) -> Iterator[Fact]:
    """The groups alone mislead, since a side that is behind may have room for many more."""
    side = before[0]
    free = {(each, state): _free(board, each, state) for each in Side for state in (before, after)}
    if max(map(int.bit_count, free.values())) > MOST_FREE_POINTS:
        return
    ground = {
        key: len(board.groups(pieces_of(*key))) + _most_apart(board, points)
        for key, points in free.items()
    }
    was, now = (ground[side, state] - ground[side.other, state] for state in (before, after))
    if was == now:
        return
    gainer = side if now > was else side.other
    words = Text(
        "That helps {side}. Counting groups and room for new ones, "
        "White had {white_was} and has {white}; Black had {black_was} and has {black}.",
        side=gainer.noun,
        white_was=ground[Side.WHITE, before],
        white=ground[Side.WHITE, after],
        black_was=ground[Side.BLACK, before],
        black=ground[Side.BLACK, after],
    )
    weight = Weight.MAJOR if abs(now - was) > 1 else Weight.NOTABLE
    yield Fact(Kind.ROOM, gainer, weight, words)


def _free(board: Board, side: Side, state: State) -> int:
    """The points at which this side could start a group."""
    return board.all & ~(board.grow(pieces_of(side, state)) | pieces_of(side.other, state))


@lru_cache(maxsize=1 << 14)
def _most_apart(board: Board, points: int) -> int:
    """The most of these points that can be chosen with no two touching."""
    if not points:
        return 0
    first = points & -points
    return max(
        1 + _most_apart(board, points & ~board.grow(first)), _most_apart(board, points ^ first)
    )
