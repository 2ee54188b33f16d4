"""Exact answers to "does this win by force?". An evaluation orders moves, and decides nothing.

`within` counts the winner's own moves. Only forced passes may follow the last of them, and those
are not counted. `None` means to the end of the game, which suits only an ending with few
moves left in it. A draw is not a win, and nor is play that goes on for ever.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from provoco_engine.errors import IllegalMove
from provoco_engine.moves import Move, must_pass, whole_moves
from provoco_engine.position import Position
from provoco_engine.text import Text
from provoco_engine.values import PASS, Side, Step

DEFENCES_COMPARED = 3  # of those that last equally long, when comparing them takes a search


class OutOfNodes(Exception):
    """The budget ran out before there was a proof either way."""


def wins(position: Position, move: str, within: int | None) -> bool:
    """Whether this whole move wins by force. It is the first of the `within`."""
    return Solver(position, position.turn).wins(position, move, within)


def winning_moves(position: Position, within: int | None) -> list[str]:
    return [move.text for move in Solver(position, position.turn).winning_moves(position, within)]


def wins_in_one(position: Position) -> Iterator[str]:
    """A whole move for each first step that wins at once."""
    if must_pass(position):
        return
    solver, rules = Solver(position, position.turn), position.variant.rules
    for step in rules.steps_that_may_win(position.state, position.legal_steps()):
        if solver.wins(position, step, 1):
            after = position.play(step)
            yield f"{step},{win_in_one(after)}" if after.mid_move else str(step)


def win_in_one(position: Position) -> str | None:
    return next(wins_in_one(position), None)


def threat(position: Position) -> str | None:
    """The move with which the side that is waiting would win, if it were their turn."""
    return win_in_one(with_turn_skipped(position))


def with_turn_skipped(position: Position) -> Position:
    setup = position.variant.rules.unpack(position.state)
    return position.with_setup(replace(setup, turn=setup.turn.other))


def best_defence(position: Position, within: int | None) -> str:
    """The most stubborn whole move, when the other side has `within` moves left to win."""
    return Solver(position, position.turn.other).best_defence(position, within).text


def by_promise(position: Position) -> list[Move]:
    """Every whole move, with those that look best at a glance first."""
    evaluate = position.variant.evaluation.score
    return sorted(whole_moves(position), key=lambda move: evaluate(move.after.state))


class Solver:
    """Proves wins for `attacker` in the variant of `position`, and remembers what it proved."""

    def __init__(self, position: Position, attacker: Side, most_nodes: float = math.inf) -> None:
        self._rules, self._evaluate = position.variant.rules, position.variant.evaluation.score
        self._attacker = attacker
        self.nodes, self.most_nodes = 0, most_nodes
        self._known: dict[tuple[Hashable, float], bool] = {}
        self._path: set[Hashable] = set()
        self._repetitions = 0
        # Steps that have worked for their side: how often, and the latest at each stage.
        self._merit: dict[Side, dict[Step, int]] = {side: defaultdict(int) for side in Side}
        self._killers: dict[tuple[Side, float, bool], Step] = {}

    def is_won(self, position: Position, within: int | None) -> bool:
        """Whether the attacker wins by force from here, whoever is to move."""
        self._path.clear()  # of what a search that ran out of nodes left behind
        return self._is_won(position.state, math.inf if within is None else within)

    def wins(self, position: Position, move: str, within: int | None) -> bool:
        after = position.play(move)
        if within is None:
            return self.is_won(after, None)
        return within > 0 and self.is_won(after, within if after.mid_move else within - 1)

    def winning_moves(self, position: Position, within: int | None) -> Iterator[Move]:
        return (move for move in whole_moves(position) if self.wins(position, move.text, within))

    def best_defence(self, position: Position, within: int | None) -> Move:
        """A move that escapes, or else lasts longest and leaves the fewest ways to go on."""
        moves = by_promise(position)
        if not moves:
            raise IllegalMove(Text("This game is over, so there is nothing left to play."))
        if len(moves) == 1:
            return moves[0]
        if escape := next(self._surviving(moves, within), None):
            return escape
        while within and not any(self._surviving(moves, within - 1)):
            within -= 1
        if within != 1:
            longest = self._surviving(moves, within - 1) if within else moves
            moves = list(islice(longest, DEFENCES_COMPARED))
        return min(moves, key=lambda move: self._share_that_wins(move.after, within))

    def _surviving(self, moves: Sequence[Move], within: int | None) -> Iterator[Move]:
        return (move for move in moves if not self.is_won(move.after, within))

    def _share_that_wins(self, position: Position, within: int | None) -> float:
        every = len(list(whole_moves(position)))
        return len(list(self.winning_moves(position, within))) / every if every else math.inf

    def _is_won(self, state: Hashable, left: float) -> bool:
        if (known := self._known.get((state, left))) is not None:
            return known
        if state in self._path and left == math.inf:
            self._repetitions += 1
            return False
        self.nodes += 1
        if self.nodes > self.most_nodes:
            raise OutOfNodes
        repetitions = self._repetitions
        self._path.add(state)
        won = self._search(state, left)
        self._path.discard(state)
        # A failure that rests on a repetition holds only for the way by which we came.
        if won or repetitions == self._repetitions:
            self._known[state, left] = won
        return won

    def _search(self, state: Hashable, left: float) -> bool:
        rules = self._rules
        steps = rules.steps(state)
        if not steps:
            return rules.winner(state) is self._attacker
        side = rules.turn(state)
        attacking = side is self._attacker
        if steps[0] == PASS:
            spent = 1 if attacking and left else 0
            return self._is_won(rules.apply(state, steps[0]), left - spent)
        if left == 0:
            return False
        if attacking and left == 1:
            steps = rules.steps_that_may_win(state, steps)
        stage = side, left, rules.mid_move(state)
        for step in self._ordered(state, steps, stage):
            child = rules.apply(state, step)
            spent = 1 if attacking and not rules.mid_move(child) else 0
            if self._is_won(child, left - spent) is attacking:
                self._killers[stage] = step
                self._merit[side][step] += 1
                return attacking
        return not attacking

    def _ordered(
        self, state: Hashable, steps: Sequence[Step], stage: tuple[Side, float, bool]
    ) -> Iterator[Step]:
        """What worked last time usually works again, and then nothing need be sorted."""
        side, left, _ = stage
        rules, killer = self._rules, self._killers.get(stage)
        if killer in steps:
            yield steps[steps.index(killer)]

        def danger(step: Step) -> int:
            child = rules.apply(state, step)
            return -self._evaluate(child) if rules.turn(child) is side else self._evaluate(child)

        # Near the horizon, trying a step costs less than evaluating it.
        if left > (2 if side is self._attacker else 1) and len(steps) > 2:
            ordered = sorted(steps, key=danger)
        else:
            ordered = sorted(steps, key=self._merit[side].__getitem__, reverse=True)
        yield from (step for step in ordered if step != killer)
