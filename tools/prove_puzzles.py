"""Proves every shipped puzzle again: `python -m tools.prove_puzzles`."""

import sys
from collections.abc import Iterator

import provoco_assets
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.games import GAMES
from provoco_engine.moves import whole_moves
from provoco_engine.search.solver import Solver
from tools.mine_puzzles import Puzzle, are_few, position_of


def faults(game: str, puzzle: Puzzle) -> Iterator[str]:
    position, win_in = position_of(game, puzzle), puzzle["win_in"]
    solver = Solver(position, position.turn)
    winning = [move.text for move in solver.winning_moves(position, win_in)]
    for move in sorted(set(winning) - set(puzzle["answers"])):
        yield f"it rejects {move}, which wins"
    for move in sorted(set(puzzle["answers"]) - set(winning)):
        yield f"it accepts {move}, which doesn't win"
    if winning and not are_few(winning, len(list(whole_moves(position))), win_in):
        yield "too many moves win"
    if win_in and solver.is_won(position, win_in - 1):
        yield "there is a quicker win"
    if not _is_main_line(solver, position, win_in, puzzle["solution"]):
        yield "its solution is wrong"


def _is_main_line(solver: Solver, position: Position, left: int | None, line: list[str]) -> bool:
    """Whether it keeps the win throughout, takes all its moves and reaches the end."""
    attacker = position.turn
    for move in line:
        if left and position.turn is attacker:
            left -= 1
        try:
            position = position.play(move)
        except Refusal:
            return False
        if not solver.is_won(position, left):
            return False
    return position.outcome is not None and not left


def main() -> int:
    wrong = 0
    for game in GAMES:
        puzzles, proven = provoco_assets.puzzles(game), 0
        for puzzle in puzzles:
            if found := list(faults(game, puzzle)):
                print(f"{game} {puzzle['id']}: {'; '.join(found)}")
            else:
                proven += 1
        print(f"{game}: {proven} of {len(puzzles)} proven", flush=True)
        wrong += len(puzzles) - proven
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
