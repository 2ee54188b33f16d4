"""A handicap is a set position, so its step can always be told from a game's opening."""

from dataclasses import replace
from functools import cache

from provoco_engine.game import Variant
from provoco_engine.position import Position
from provoco_engine.values import Piece, Side


@cache
def openings(variant: Variant) -> tuple[Position, ...]:
    """By step. Step 0 is the usual opening, and is the only one under unusual options."""
    usual = variant.rules.start()
    setups = [usual]
    for handicap in () if variant.unusual_options else variant.game.handicaps:
        changed = {point: Piece(Side.BLACK, height) for point, height in handicap.black.items()}
        pieces = {point: each for point, each in {**usual.pieces, **changed}.items() if each.height}
        setups.append(replace(usual, pieces=pieces))
    return tuple(Position(variant, variant.rules.pack(setup)) for setup in setups)


def step_of(opening: Position) -> int:
    """0 if it is no handicap."""
    listed = openings(opening.variant)
    return listed.index(opening) if opening in listed else 0


def whites_lead(opening: Position) -> int:
    """In rating points."""
    game, step = opening.variant.game, step_of(opening)
    return game.handicaps[step - 1].whites_lead if step else game.whites_lead
