"""Reasons for refusing a step that more than one game gives."""

from provoco_engine.board import Board
from provoco_engine.errors import IllegalMove
from provoco_engine.game import Setup
from provoco_engine.values import Mark, Shape, Side


def cross(point: str) -> Mark:
    return Mark(Shape.REFUSED, (point,))


def wrong_source(setup: Setup, source: str, owner: Side, noun: str) -> IllegalMove | None:
    """The refusal for moving from a point where `owner` has nothing, if that is the case."""
    piece = setup.pieces.get(source)
    if piece is not None and piece.side is owner:
        return None
    found = f"holds a {piece.side} {noun}" if piece else "is empty"
    return IllegalMove(
        f"{source} {found}. Pick a {owner} {noun}.",
        cross(source),
        Mark(Shape.OPTION, tuple(setup.points(owner))),
    )


def off_line(board: Board, source: str, target: str, reachable: int) -> IllegalMove:
    """The refusal for a movement that follows no line."""
    fault = (
        f"That leaves {source} where it is."
        if source == target
        else f"{source} and {target} are not on one line."
    )
    return IllegalMove(
        f"{fault} Move straight along a line.", *aim(board, source, target, reachable)
    )


def aim(board: Board, source: str, target: str, reachable: int) -> tuple[Mark, ...]:
    """Marks for a piece, where it was sent, and where it could go instead."""
    return Mark(Shape.CHOSEN, (source,)), Mark(Shape.OPTION, board.names(reachable)), cross(target)
