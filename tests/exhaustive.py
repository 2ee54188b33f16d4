"""Plain exhaustive search over whole moves, to check the solver against."""

from functools import lru_cache

from provoco_engine.moves import must_pass, whole_moves


@lru_cache(maxsize=100_000)
def forces_a_win(position, side, within):
    if position.outcome:
        return position.outcome.winner is side
    if within == 0:
        return must_pass(position) and forces_a_win(position.play("pass"), side, 0)
    left = within - 1 if within and position.turn is side else within
    results = (forces_a_win(move.after, side, left) for move in whole_moves(position))
    return any(results) if position.turn is side else all(results)
