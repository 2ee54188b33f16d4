"""What a player might expect to be able to choose but can't, and why."""

from provoco_engine.board import indexes
from provoco_engine.errors import IllegalMove
from provoco_engine.position import Position
from provoco_engine.values import Step


def closed_points(position: Position, source: str | None) -> tuple[str, ...]:
    """The points in line with a picked piece, or else the pieces or empty points that are out."""
    steps, board = position.legal_steps(), position.variant.board
    if source:
        lines = (board.line(board.index[source], axis) for axis in board.axes)
        expected = {board.name[point] for line in lines for point in indexes(line)} - {source}
        expected -= {step.target for step in steps if step.source == source}
    elif sources := {step.source for step in steps if step.source}:
        pieces = position.pieces
        sides = {pieces[point].side for point in sources}
        expected = {point for point, piece in pieces.items() if piece.side in sides} - sources
    elif targets := {step.target for step in steps if step.target}:
        expected = board.index.keys() - position.pieces.keys() - targets
    else:
        return ()
    return tuple(point for point in board.index if point in expected)


def why_closed(position: Position, source: str | None, point: str) -> IllegalMove:
    """For one of `closed_points`."""
    wording = position.variant.wording
    if source:
        return wording.explain(position.state, Step(f"{source}-{point}"))
    if point in position.pieces:
        return wording.explain_stuck(position.state, point)
    return wording.explain(position.state, Step(point))
