"""Reasons for refusing a step that more than one game gives."""

from provoco_engine.board import Board
from provoco_engine.errors import IllegalMove
from provoco_engine.rules import Setup
from provoco_engine.text import Text
from provoco_engine.values import Mark, Shape, Side


def cross(point: str) -> Mark:
    return Mark(Shape.REFUSED, (point,))


def wrong_source(
    setup: Setup, source: str, owner: Side, of_piles: bool = False
) -> IllegalMove | None:
    """The refusal for moving from a point where `owner` has nothing, if that is the case."""
    piece = setup.pieces.get(source)
    if piece is not None and piece.side is owner:
        return None
    colour, other = owner.adjective, owner.other.adjective
    if piece is None:
        fault = (
            Text("{source} is empty. Pick a {colour} pile.", source=source, colour=colour)
            if of_piles
            else Text("{source} is empty. Pick a {colour} piece.", source=source, colour=colour)
        )
    elif of_piles:
        fault = Text(
            "{source} holds a {other} pile. Pick a {colour} pile.",
            source=source,
            other=other,
            colour=colour,
        )
    else:
        fault = Text(
            "{source} holds a {other} piece. Pick a {colour} piece.",
            source=source,
            other=other,
            colour=colour,
        )
    return IllegalMove(
        fault,
        cross(source),
        Mark(Shape.OPTION, tuple(setup.points(owner))),
    )


def off_line(board: Board, source: str, target: str, reachable: int) -> IllegalMove:
    """The refusal for a movement that follows no line."""
    fault = (
        Text("That leaves {source} where it is. Move straight along a line.", source=source)
        if source == target
        else Text(
            "{source} and {target} are not on one line. Move straight along a line.",
            source=source,
            target=target,
        )
    )
    return IllegalMove(fault, *aim(board, source, target, reachable))


def aim(board: Board, source: str, target: str, reachable: int) -> tuple[Mark, ...]:
    """Marks for a piece, where it was sent, and where it could go instead."""
    return Mark(Shape.CHOSEN, (source,)), Mark(Shape.OPTION, board.names(reachable)), cross(target)


def unwanted_pile(setup: Setup) -> Text | None:
    """For a game whose pieces never stack."""
    for point, piece in setup.pieces.items():
        if piece.height > 1:
            return Text("{point} holds a pile, and this game has none.", point=point)
    return None


def wrong_count(setup: Setup, most: int) -> Text | None:
    """For a game in which no piece is ever added or taken."""
    for side in Side:
        count = sum(setup.pieces[point].height for point in setup.points(side))
        if not 0 < count <= most:
            return Text(
                "{side} has {count} pieces, and must have from 1 to {most}.",
                side=side.noun,
                count=count,
                most=most,
            )
    return None
