"""Whole moves: all the steps of one player's turn, joined by commas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from provoco_engine.notation import read_steps
from provoco_engine.position import Position
from provoco_engine.text import Text, Words
from provoco_engine.values import PASS, SKIP, Mark, Shape

STEP_NAMES: dict[str, Text] = {PASS: Text("pass"), SKIP: Text("skip")}


@dataclass(frozen=True, slots=True)
class Move:
    """A move in standard form, and where it leads. It is whole unless `after.mid_move`."""

    text: str
    after: Position


def read_move(position: Position, text: str) -> Move:
    """Play typed steps, and then a `skip` if that is the only way to go on."""
    steps, after = position.follow(text)
    while after.legal_steps() == (SKIP,):
        steps.append(SKIP)
        after = after.play(SKIP)
    return Move(",".join(steps), after)


def must_pass(position: Position) -> bool:
    return position.legal_steps() == (PASS,)


def after_passes(position: Position) -> Position:
    """Where somebody next has a choice, or the game ends."""
    while must_pass(position):
        position = position.play(PASS)
    return position


def whole_moves(position: Position) -> Iterator[Move]:
    """Every way to finish the current move."""
    for step in position.legal_steps():
        after = position.play(step)
        if after.mid_move:
            yield from (Move(f"{step},{rest.text}", rest.after) for rest in whole_moves(after))
        else:
            yield Move(str(step), after)


def short(move: str) -> str:
    """A whole move as people write it, without its `skip`."""
    return move.removesuffix(",skip")


def move_name(move: str) -> Words:
    """`short`, in the reader's language."""
    return STEP_NAMES.get(move) or short(move)


def in_words(position: Position, move: str, player: Words) -> Text:
    """A move from this position, with no full stop: "White moved b2 to b5"."""
    if move == PASS:
        return Text("{player} had no legal move and passed", player=player)
    steps = [step for step in read_steps(move) if step != SKIP]
    return position.variant.wording.describe(position.state, steps, player)


def marks_of(move: str) -> tuple[Mark, ...]:
    return tuple(Mark(Shape.STEP, step.points) for step in read_steps(move) if step.points)


def latest_real_move(moves: Sequence[str], last: int) -> tuple[int, str]:
    """The number and text of the latest of these that is not a pass. They end with move `last`."""
    numbered = zip(range(last, 0, -1), reversed(moves), strict=False)
    return next(((number, move) for number, move in numbered if move != PASS), (0, ""))
