"""Works out why a line in a puzzle wins, or doesn't. It runs in a worker process."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from provoco.features.puzzles.rules.puzzles import Puzzle
from provoco_engine import Position
from provoco_engine.facts import Kind, facts_of, kinds_of
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.search import solver
from provoco_engine.search.solver import OutOfNodes, Solver, best_defence, with_turn_skipped
from provoco_engine.values import Fact, Weight

MOST_NODES = 20_000  # A threat that takes more to find is too deep to explain.
MOST_THREATS = 3


class Threat(NamedTuple):
    """What a move would follow up with, if the other side did nothing."""

    moves: Sequence[str]
    """Empty if it is proved that nothing would win in time."""
    within: int
    stopped: Sequence[str]
    """Those of them that no longer win as soon after the reply."""


class Idea(NamedTuple):
    position: Position
    line: Sequence[str]
    """The move in question, the reply, and the way to any end that is in sight."""
    threat: Threat | None
    parry: Sequence[str] = ()
    """If the reply lets a threat stand: a move that would stop it, and what would win then."""
    counter: str | None = None
    """The move with which the reply threatens to win at once."""
    point: Fact | None = None
    """What a key move does that no wrong move would."""


def key_idea(puzzle: Puzzle, line: Sequence[str]) -> Idea:
    """Of a line that solves it."""
    position = puzzle.position
    wrong = (each.text for each in whole_moves(position) if each.text not in puzzle.answers)
    shared, wins = kinds_of(position, wrong), position.play(line[0]).outcome
    points = (
        fact
        for fact in gains(position, line[0])
        if (fact.kind, fact.favours) not in shared or (wins and fact.weight is Weight.DETAIL)
    )
    return idea_of(position, line, puzzle.win_in)._replace(point=next(points, None))


def gains(position: Position, move: str) -> list[Fact]:
    """What it did for its side, however small. The solver tells of threats, and looks further."""
    own = (each for each in facts_of(position, move) if each.favours is position.turn)
    return [each for each in own if not isinstance(each.kind, Kind)]


def idea_of(position: Position, line: Sequence[str], moves_left: int | None) -> Idea:
    """`moves_left` counts the line's first move, and is None for an ending."""
    if moves_left is None:
        return Idea(position, _played_out(position, line), None)
    try:
        threat = _threat(position, line, moves_left - 1)
        ignored = threat and threat.moves and not threat.stopped
        parry = _parry(position.play(line[0]), threat, moves_left - 1) if threat and ignored else ()
    except OutOfNodes:
        threat, parry = None, ()
    answered = reduce(Position.play, line[:2], position)
    counter = solver.threat(answered) if len(line) == 2 and not answered.outcome else None
    return Idea(position, line, threat, parry, counter)


def _played_out(position: Position, line: Sequence[str]) -> list[str]:
    moves = list(line)
    for move in line:
        position = position.play(move)
    while position.legal_steps():
        moves.append(best_defence(position, None))
        position = position.play(moves[-1])
    return moves


def _threat(position: Position, line: Sequence[str], moves_left: int) -> Threat | None:
    after = position.play(line[0])
    if len(line) < 2 or must_pass(after) or must_pass(again := with_turn_skipped(after)):
        return None
    prover, answered = Solver(position, position.turn, MOST_NODES), after.play(line[1])
    for within in range(1, moves_left + 1):
        found = [
            move.text for move in islice(prover.winning_moves(again, within), MOST_THREATS + 1)
        ]
        if found:
            stopped = [each for each in found if not _still_wins(prover, answered, each, within)]
            # Of too many to name, those that the reply leaves are the ones to keep.
            named = sorted(found, key=stopped.__contains__)[:MOST_THREATS]
            return Threat(sorted(named), within, [each for each in stopped if each in named])
    return Threat([], moves_left, [])


def _parry(position: Position, threat: Threat, moves_left: int) -> Sequence[str]:
    prover = Solver(position, position.turn.other, MOST_NODES)
    for defence in whole_moves(position):
        if not any(
            _still_wins(prover, defence.after, each, threat.within) for each in threat.moves
        ):
            win = next(prover.winning_moves(defence.after, moves_left), None)
            return (defence.text, win.text) if win else ()
    return ()


def _still_wins(prover: Solver, position: Position, move: str, within: int) -> bool:
    return move in position.legal_steps() and prover.wins(position, move, within)
