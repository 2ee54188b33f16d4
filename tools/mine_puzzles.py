"""Finds puzzles in self-play: `python -m tools.mine_puzzles GAME`.

It grades again the puzzles in the game's file, whose ids players' records hold, and adds to them
until each grade has enough. Every budget is in nodes, so the same seeds and weights give the same
puzzles on any machine. A puzzle with no seed was mined by this program in release 1702a6e.
"""

import argparse
import hashlib
import json
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from tqdm import tqdm

from provoco_engine import Position, Side, start
from provoco_engine.games import GAMES, restore
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.rules import Setup
from provoco_engine.search.solver import OutOfNodes, Solver, by_promise, threat
from provoco_engine.symmetry import copies
from provoco_engine.values import PASS
from tools.self_play import play_out

Puzzle = dict[str, Any]

FOLDER = Path(__file__).parents[1] / "assets/provoco_assets/puzzles"
# Games whose puzzles are played to the end, with the options to draw from.
ENDINGS: dict[str, dict[str, Sequence[int | str]]] = {
    "unmergo": {
        "size": (3, 4, 5, 5, 5, 5, 5, 5),
        "relocation": ("optional",),
    }
}
# In the other games, a position with more occupied points than this is harder to take in.
UNCROWDED = {"differo": 12, "impedio": 24}
GRADES = range(1, 6)
FEWEST_MOVES = 10
MOST_ANSWERS = 3
MOST_ANSWERS_WITH_ONE_IDEA = 6
LARGEST_WINNING_SHARE = 0.2
MANY_DECOYS = 3
MOVES_BACK = 10  # from the end of a game
# These keep mining cheap, and judging an answer quick.
NODES_TO_FIND_A_WIN = 6_000
NODES_FOR_A_PUZZLE = 40_000
NODES_FOR_AN_ENDING = (60, 150, 400, 1_200, 4_000)  # One is drawn, so that some endings are short.


def mine(game: str, seed: int) -> Puzzle | None:
    """The puzzle in one game of self-play, if it has one. Two would be too much alike."""
    rng = random.Random(f"{game} {seed}")
    options = {name: rng.choice(values) for name, values in ENDINGS.get(game, {}).items()}
    opening = start(game, **options)
    if game not in ENDINGS and rng.random() < 0.5:
        opening = _thinned(opening, rng)
    played = play_out(opening, rng, keep_close=game in ENDINGS)
    last_first = [each for each in played[::-1] if not must_pass(each)][:MOVES_BACK]
    if game in ENDINGS:
        found = _ending(last_first, rng.choice(NODES_FOR_AN_ENDING))
    else:
        found = _combination(last_first, longest=rng.choice((1, 2, 2, 3, 3, 4)))
    return found and found | {"seed": seed}


def _thinned(opening: Position, rng: random.Random) -> Position:
    """With a third to a half of each side's pieces or piles, for easier puzzles."""
    setup = opening.variant.rules.unpack(opening.state)
    usual = len(setup.points(Side.WHITE))
    count = rng.randint(usual // 3, usual // 2)
    kept = [point for side in Side for point in rng.sample(sorted(setup.points(side)), count)]
    return opening.with_setup(Setup({point: setup.pieces[point] for point in kept}))


def _ending(last_first: Sequence[Position], most_nodes: int) -> Puzzle | None:
    """The earliest that is within the budget."""
    found = None
    with suppress(OutOfNodes):
        for position in last_first:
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
    """With their lengths. A long win is looked for only just before one nearly as long."""
    lengths: dict[int, int] = {}
    for back, position in enumerate(last_first):
        solver = Solver(position, position.turn, NODES_TO_FIND_A_WIN)
        deepest = min(longest, max(2, lengths.get(back - 2, 0) + 1))
        with suppress(OutOfNodes):
            lengths[back] = next(
                (n for n in range(1, deepest + 1) if solver.is_won(position, n)), 0
            )
            if lengths[back]:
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
    """From 1 to 5: how far one must see, among how many pieces, and past what temptations."""
    moves_to_see = len(solution) if win_in else sum(move != PASS for move in solution)
    crowding = len(position.pieces) > UNCROWDED.get(position.variant.name, math.inf)
    limits = (2, 4, 6) if win_in else (2, 3, 4)  # An ending's moves have two steps each.
    for_length = 1 + sum(moves_to_see > limit for limit in limits)
    if for_length == 1:  # One's own move is the last that one makes.
        return 1 + crowding
    moves = by_promise(position)
    look_better = next(n for n, move in enumerate(moves) if move.text in answers)
    threatening = {move.text for move in moves if not move.after.outcome and threat(move.after)}
    decoys = max(look_better, len(threatening - set(answers)))
    # A win in so many is hidden if it threatens nothing yet. In an ending, hardly any move does.
    is_hidden = look_better > 0 if win_in is None else threatening.isdisjoint(answers)
    return min(GRADES[-1], for_length + crowding + (decoys >= MANY_DECOYS or is_hidden))


def position_of(game: str, puzzle: Puzzle) -> Position:
    return restore(game, puzzle["options"], puzzle["position"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--count", type=int, default=60, help="how many each grade should have")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    game, file = arguments.game, arguments.folder / f"{arguments.game}.jsonl"
    file.touch()
    book = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    for each in book:
        details = position_of(game, each), each["win_in"], each["answers"], each["solution"]
        each["grade"] = grade(*details)
    _top_up(game, book, arguments.count)
    file.write_text("".join(f"{json.dumps(each)}\n" for each in book), "utf-8")


def _top_up(game: str, book: list[Puzzle], enough: int) -> None:
    wanted = Counter(dict.fromkeys(GRADES, enough)) - Counter(each["grade"] for each in book)
    seen = {min(copies(position_of(game, puzzle))) for puzzle in book}
    seeds = count(max((each.get("seed", -1) for each in book), default=-1) + 1)
    with tqdm(total=wanted.total(), unit="puzzle", disable=None) as bar:
        while wanted.total():
            puzzle = mine(game, next(seeds))
            if puzzle is None or not wanted[puzzle["grade"]]:
                continue
            if (shape := min(copies(position_of(game, puzzle)))) not in seen:
                seen.add(shape)
                book.append(puzzle)
                wanted[puzzle["grade"]] -= 1
                bar.update()


if __name__ == "__main__":
    main()
