"""The solver's jobs in a puzzle. Each runs in a worker process."""

from typing import NamedTuple

from provoco.features.puzzles.rules.puzzles import Attempt
from provoco_engine.moves import must_pass
from provoco_engine.search import solver


class Verdict(NamedTuple):
    wins: bool
    moves: tuple[str, ...]
    """The move that was judged, and what follows until the player next has a choice."""


def judge(attempt: Attempt, move: str) -> Verdict:
    position, left = attempt.position, attempt.moves_left
    wins = solver.wins(position, move, left) if attempt.moves else move in attempt.puzzle.answers
    side, moves = position.turn, [move]
    position, within = position.play(move), None if left is None else left - 1
    while position.legal_steps() and (position.turn is not side or must_pass(position)):
        if within == 0 and not wins:
            break  # It had to win at once, so no reply is needed to refute it.
        moves.append(solver.best_defence(position, within))
        position = position.play(moves[-1])
    return Verdict(wins, tuple(moves))


def winning_move(attempt: Attempt) -> str:
    """The stored solution's, for as long as the attempt has kept to that."""
    solution, played = attempt.puzzle.solution, len(attempt.moves)
    if played < len(solution) and tuple(solution[:played]) == attempt.moves:
        return solution[played]
    return solver.winning_moves(attempt.position, attempt.moves_left)[0]
