"""Finds puzzles in self-play: `python -m tools.mine_puzzles GAME`.

Every budget is in nodes, so the same seeds give the same puzzles on any machine. It adds to the
game's file as it goes, and carries on from the last seed there.
"""

import argparse
import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from provoco_engine import Position, start
from provoco_engine.games import GAMES, restore
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.search.solver import OutOfNodes, Solver, by_promise, threat
from provoco_engine.symmetry import copies
from provoco_engine.values import PASS
from tools.self_play import play_out

Puzzle = dict[str, Any]

FOLDER = Path(__file__).parents[1] / "assets/provoco_assets/puzzles"
# Games whose puzzles are played to the end, with the options to draw from.
ENDINGS: dict[str, dict[str, Sequence[int | str]]] = {
    "unmergo": {
        "size": (3, 3, 4, 4, 4, 5, 5, 5, 6, 7),
        "relocation": ("optional", "optional", "optional", "mandatory"),
    }
}
FEWEST_MOVES = 10
MOST_ANSWERS = 3
MOST_ANSWERS_WITH_ONE_IDEA = 6
LARGEST_WINNING_SHARE = 0.2
MANY_DECOYS = 3
MOVES_BACK = 10  # from the end of a game
# These keep mining cheap, and judging an answer quick.
NODES_TO_FIND_A_WIN = 6_000
NODES_FOR_A_PUZZLE = 40_000
NODES_FOR_AN_ENDING = (400, 1_200, 4_000)  # One is drawn, so that some endings are short.


def mine(game: str, seed: int) -> Puzzle | None:
    """The puzzle in one game of self-play, if it has one. Two would be too much alike."""
    rng = random.Random(f"{game} {seed}")
    options = {name: rng.choice(values) for name, values in ENDINGS.get(game, {}).items()}
    played = play_out(start(game, **options), rng, keep_close=game in ENDINGS)
    last_first = [each for each in played[::-1] if not must_pass(each)][:MOVES_BACK]
    if game in ENDINGS:
        found = _ending(last_first, rng.choice(NODES_FOR_AN_ENDING))
    else:
        found = _combination(last_first, longest=rng.choice((2, 3, 3, 4)))
    return found and found | {"seed": seed}


def _ending(last_first: Sequence[Position], most_nodes: int) -> Puzzle | None:
    """The earliest that is within the budget."""
    found = None
    with suppress(OutOfNodes):
        for position in last_first[1:]:
            found = _puzzle(position, None, most_nodes) or found
    return found


def _combination(last_first: Sequence[Position], longest: int) -> Puzzle | None:
    """The longest win that makes a puzzle."""
    for win_in, position in sorted(_wins(last_first, longest), key=lambda each: -each[0]):
        with suppress(OutOfNodes):
            if puzzle := _puzzle(position, win_in, NODES_FOR_A_PUZZLE):
                return puzzle
    return None


def _wins(last_first: Sequence[Position], longest: int) -> Iterator[tuple[int, Position]]:
    """Wins in two or more. A long one is looked for only just before one that is nearly as long."""
    lengths: dict[int, int] = {}
    for back, position in enumerate(last_first):
        solver = Solver(position, position.turn, NODES_TO_FIND_A_WIN)
        deepest = min(longest, max(2, lengths.get(back - 2, 0) + 1))
        with suppress(OutOfNodes):
            lengths[back] = next(
                (n for n in range(1, deepest + 1) if solver.is_won(position, n)), 0
            )
            if lengths[back] > 1:
                yield lengths[back], position


def _puzzle(position: Position, win_in: int | None, most_nodes: int) -> Puzzle | None:
    moves = len(list(whole_moves(position)))
    if moves < FEWEST_MOVES:
        return None
    solver, answers = Solver(position, position.turn, most_nodes), []
    for move in solver.winning_moves(position, win_in):
        answers.append(move.text)
        if not are_few(answers, moves, win_in):
            return None
    if not answers:
        return None
    solution = _main_line(solver, position, win_in)
    name = f"{position.variant.name} {dict(position.variant.options)} {position.text}"
    return {
        "id": hashlib.sha256(name.encode()).hexdigest()[:8],
        "position": position.text,
        "options": dict(position.variant.options),
        "win_in": win_in,
        "grade": grade(position, win_in, answers, solution),
        "answers": answers,
        "solution": solution,
    }


def are_few(answers: Sequence[str], moves: int, win_in: int | None) -> bool:
    """In an ending, the answers must also be one idea: they all have some step in common."""
    if len(answers) > LARGEST_WINNING_SHARE * moves:
        return False
    if win_in is not None:
        return len(answers) <= MOST_ANSWERS
    shared = set.intersection(*(set(answer.split(",")) for answer in answers)) - {"skip"}
    return bool(shared) and len(answers) <= MOST_ANSWERS_WITH_ONE_IDEA


def _main_line(solver: Solver, position: Position, left: int | None) -> list[str]:
    """To the end of the game, with its forced passes."""
    attacker, line = position.turn, []
    while position.legal_steps():
        if must_pass(position):
            move = next(whole_moves(position))
        elif position.turn is attacker:
            left = None if left is None else left - 1
            move = next(each for each in by_promise(position) if solver.is_won(each.after, left))
        else:
            move = solver.best_defence(position, left)
        line.append(move.text)
        position = move.after
    return line


def grade(
    position: Position, win_in: int | None, answers: Sequence[str], solution: Sequence[str]
) -> int:
    """From 1 to 5: how far one must see, and how many wrong moves tempt one on the way."""
    moves_to_see = sum(move != PASS for move in solution)
    for_length = (
        1 if moves_to_see <= 3 else 2 if moves_to_see == 4 else 3 if moves_to_see <= 6 else 4
    )
    moves = by_promise(position)
    look_better = next(n for n, move in enumerate(moves) if move.text in answers)
    threatening = {move.text for move in moves if not move.after.outcome and threat(move.after)}
    decoys = max(look_better, len(threatening - set(answers)))
    # A win in so many is hidden if it threatens nothing yet. In an ending, hardly any move does.
    is_hidden = look_better > 0 if win_in is None else threatening.isdisjoint(answers)
    return min(5, for_length + (1 if decoys >= MANY_DECOYS else 0) + (1 if is_hidden else 0))


def position_of(game: str, puzzle: Puzzle) -> Position:
    return restore(game, puzzle["options"], puzzle["position"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--count", type=int, default=200, help="how many the file should hold")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    game, file = arguments.game, arguments.folder / f"{arguments.game}.jsonl"
    file.touch()
    had = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    seen = {min(copies(position_of(game, puzzle))) for puzzle in had}
    seeds = count(had[-1]["seed"] + 1 if had else 0)
    with file.open("a", encoding="utf-8") as lines:
        while len(seen) < arguments.count:
            puzzle = mine(game, next(seeds))
            if puzzle and (shape := min(copies(position_of(game, puzzle)))) not in seen:
                seen.add(shape)
                print(json.dumps(puzzle), file=lines, flush=True)


if __name__ == "__main__":
    main()
