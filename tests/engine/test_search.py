"""The computer's play, on node budgets so that a slow machine gives the same answers."""

import math
import random
from collections import Counter
from functools import cache

import pytest

import provoco_engine as engine
from provoco_engine.evaluation import Evaluation
from provoco_engine.games import GAMES
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.search.alphabeta import Tree
from provoco_engine.search.deepening import best_step
from provoco_engine.search.node import Node
from provoco_engine.search.player import LEVELS, Strength, is_proven, strength_of, think
from provoco_engine.search.scores import DECIDED, PROVEN, WIN
from provoco_engine.search.solver import Solver, threat, win_in_one
from provoco_engine.symmetry import copies
from tests.games import FUJIIS_OPENINGS, OPENINGS, label, random_game

NODES = 4000  # a small part of what level 4 gets
SMALL = [engine.start("differo"), engine.start("impedio"), engine.start("unmergo", size=3)]


def winner(position):
    while must_pass(position):
        position = position.play("pass")
    return position.outcome and position.outcome.winner


def wins_at_once(position):
    return any(winner(move.after) is position.turn for move in whole_moves(position))


def late_positions(opening, games, last):
    for seed in range(games):
        game = random_game(opening, seed, limit=100)
        if game[-1][1].outcome:
            yield from (position for _, position in game[-last:] if len(position.legal_steps()) > 1)


@pytest.mark.parametrize("opening", SMALL, ids=label)
def test_every_win_in_one_is_taken(opening):
    positions = list(filter(wins_at_once, late_positions(opening, 100, 7)))
    assert len(positions) >= 10
    for position in positions:
        assert (
            winner(position.play(engine.best_move(position, nodes=NODES, seed=1))) is position.turn
        )


@pytest.mark.parametrize("opening", SMALL, ids=label)
def test_every_avoidable_loss_in_one_is_avoided(opening):
    def loses(position, after):
        return winner(after) is position.turn.other or (not winner(after) and wins_at_once(after))

    tested = 0
    for position in late_positions(opening, 20, 7):
        if {loses(position, move.after) for move in whole_moves(position)} == {True, False}:
            tested += 1
            assert not loses(
                position, position.play(engine.best_move(position, nodes=NODES, seed=1))
            )
    assert tested >= 10


@cache
def value(position):
    """For White, by exhaustive search."""
    if outcome := position.outcome:
        return {"white": 1, "black": -1, None: 0}[outcome.winner]
    best = max if position.turn == "white" else min
    return best(value(position.play(step)) for step in position.legal_steps())


def small_endings(**options):
    opening = engine.start("unmergo", size=3, **options)
    for seed in range(15):
        game = (after for _, after in random_game(opening, seed))
        position = next(each for each in game if len(each.pieces) >= 15 or each.outcome)
        if not position.outcome:
            yield position


def result_proved(position, score):
    """For White, and 0 if the score proves nothing."""
    return is_proven(score) * (1 if (score > 0) == (position.turn == "white") else -1)


@pytest.mark.parametrize("relocation", ["optional", "mandatory"])
def test_small_endings_agree_with_exhaustive_search(relocation):
    for seed, position in enumerate(small_endings(relocation=relocation)):
        thought = think(position, Strength(nodes=200_000), seed)
        assert value(position.play(thought.move)) == value(position)
        assert result_proved(position, thought.score) == value(position)


class Blinkered(Evaluation):
    def promising(self, state, steps):
        return steps[-1:]


def test_nothing_is_proved_by_leaving_out_a_defence():
    proofs = 0
    for position in small_endings():
        tree = Tree(Blinkered(position.variant.rules, []).root(), 1000)
        tree.begin(position.state, 1000, math.inf)
        score = best_step(tree, dict.fromkeys(position.legal_steps(), 0)).score
        proofs += is_proven(score)
        assert result_proved(position, score) in (0, value(position)), position
    assert proofs >= 5


def forces_a_win(position, side, moves):
    if position.outcome or not moves:
        return bool(position.outcome) and position.outcome.winner is side
    results = (
        forces_a_win(position.play(step), side, moves - 1) for step in position.legal_steps()
    )
    return any(results) if position.turn is side else all(results)


@pytest.mark.parametrize("name", ["differo", "impedio"])
def test_wins_in_two_are_found_and_proved(name):
    positions = [
        each for each in late_positions(engine.start(name), 25, 8) if not wins_at_once(each)
    ]
    wins = [each for each in positions[:40] if forces_a_win(each, each.turn, 3)]
    assert wins
    for position in wins:
        thought = think(position, Strength(nodes=60_000), seed=1)
        assert is_proven(thought.score) and forces_a_win(
            position.play(thought.move), position.turn, 2
        )


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
def test_a_move_is_whole_and_repeats_with_its_seed(opening):
    position = random_game(opening, seed=1)[5][1]
    for nodes in (0, 1500):
        move = engine.best_move(position, nodes=nodes, seed=7)
        assert move == engine.best_move(position, seconds=0, nodes=nodes, seed=7)
        assert position.play(move).turn is position.turn.other


def test_half_a_move_is_finished_and_a_finished_game_is_refused():
    position = engine.start("unmergo").play("e5,skip").play("a1")
    assert not position.play(engine.best_move(position, nodes=100)).mid_move
    with pytest.raises(engine.IllegalMove, match="is over"):
        engine.best_move(random_game(engine.start("differo"), 1)[-1][1])
    with pytest.raises(ValueError, match="budget"):
        engine.best_move(position, seconds=float("nan"))


@pytest.mark.parametrize("name", GAMES)
def test_the_lowest_level_varies_and_finishes_its_games(name):
    games = set()
    for seed in range(4):
        rng, seen = random.Random(seed), [engine.start(name)]
        while not seen[-1].outcome:
            seen.append(seen[-1].play(think(seen[-1], LEVELS[1], rng.random(), set(seen)).move))
            assert len(seen) < 200
        games.add(seen[-1])
    assert len(games) == 4


def test_a_restraint_holds_back_every_level_but_the_highest(monkeypatch):
    position = random_game(engine.start("differo"), seed=1)[3][1]
    monkeypatch.setattr(position.variant.evaluation, "restraints", (5, 1, 1, 10))
    assert 1200 <= think(position, strength_of(4, position.variant), seed=1).nodes < 1500
    assert strength_of(1, position.variant).misjudgement == 5 * LEVELS[1].misjudgement
    assert strength_of(5, position.variant) == LEVELS[5]


def test_a_game_with_no_evaluation_still_gets_an_opponent(monkeypatch):
    variant = engine.start("differo").variant
    monkeypatch.setattr(variant, "evaluation", Evaluation(variant.rules, []))
    wins = 0
    for seed in range(8):
        rng, position = random.Random(seed), engine.start("differo")
        while not position.outcome:
            computer = position.turn == "black"
            position = position.play(
                engine.best_move(position, nodes=2000, seed=seed)
                if computer
                else rng.choice(position.legal_steps())
            )
        wins += position.outcome.winner == "black"
    assert wins >= 7


@pytest.mark.parametrize("opening", SMALL, ids=label)
def test_the_lowest_level_often_overlooks_a_threat(opening):
    overlooked = []
    for seed, position in enumerate(late_positions(opening, 120, 7)):
        in_danger = threat(position) and not wins_at_once(position)
        if in_danger and not all(win_in_one(each.after) for each in whole_moves(position)):
            after = position.play(think(position, strength_of(1, opening.variant), seed).move)
            overlooked.append(win_in_one(after) is not None)
    assert len(overlooked) >= 5 and sum(overlooked) >= len(overlooked) / 2


def test_a_search_that_is_cut_short_claims_no_loss_that_can_be_avoided():
    for position in late_positions(engine.start("differo"), 12, 6):
        if not forces_a_win(position, position.turn.other, 2):
            for nodes in range(20, 200, 10):
                assert think(position, Strength(nodes=nodes, moves_ahead=3), 1).score > -PROVEN


@pytest.mark.parametrize("opening", SMALL, ids=label)
def test_the_solver_confirms_each_forced_win_or_loss_that_the_search_claims(opening):
    claims = 0
    for position in late_positions(opening, 12, 8):
        thought = think(position, Strength(nodes=20_000), seed=0)
        steps = WIN - abs(thought.score)
        if is_proven(thought.score) and (steps <= 5 or opening.variant.name == "unmergo"):
            claims += 1
            winner = position.turn if thought.score > 0 else position.turn.other
            solver, within = Solver(position, winner), (steps + 1) // 2
            assert solver.is_won(position, within), position
            assert thought.score < 0 or solver.wins(position, thought.move, within), position
    assert claims >= 10


@pytest.mark.parametrize("name", GAMES)
def test_it_opens_in_many_ways(name):
    opening = engine.start(name)
    moves = [engine.best_move(opening, nodes=1000, seed=seed) for seed in range(35)]
    shapes = Counter(min(copies(opening.play(move))) for move in moves)
    assert len(shapes) >= 3 and max(shapes.values()) < 30


@pytest.mark.parametrize("opening", FUJIIS_OPENINGS, ids=label)
def test_a_score_is_the_sum_of_its_features_under_weights_of_its_own(opening):
    evaluation = opening.variant.evaluation
    assert evaluation.weights == evaluation.fitted()[opening.variant.label]
    for _, position in random_game(opening, seed=1, limit=40):
        if abs(score := evaluation.score(position.state)) < DECIDED:
            features = list(evaluation.features(position.state))
            total = sum(evaluation.weights[index] * times for index, times in features)
            # Unmergo rounds each weight that it reads off between two.
            is_blended = opening.variant.name == "unmergo"
            assert abs(score - total) <= is_blended * sum(abs(times) for _, times in features) / 2


def test_level_1_overlooks_threats_but_not_a_move_that_loses_on_the_spot(monkeypatch):
    """None of Fujii's games has such a move, so Differo's rules are given some."""
    opening = engine.start("differo")
    variant, (safe, *fatal) = opening.variant, opening.legal_steps()
    lost, steps = {opening.play(step).state for step in fatal}, variant.rules.steps
    monkeypatch.setattr(variant, "evaluation", Evaluation(variant.rules, []))
    monkeypatch.setattr(variant.rules, "steps", lambda state: () if state in lost else steps(state))
    monkeypatch.setattr(variant.rules, "winner", lambda state: engine.Side.BLACK)
    assert {think(opening, LEVELS[1], seed).move for seed in range(10)} == {safe}


def test_a_node_may_be_written_with_no_pxd():
    class OneStepWins(Node):
        def child(self):
            return OneStepWins()

        def load(self, state):
            self.turn = 0

        def follow(self, step):
            self.turn = 1
            self.toggle(step % 8192)

        def list_steps(self, found):
            if not self.turn:
                found.add(1)

        def result(self):
            return -1

    tree = Tree(OneStepWins(), 10)
    tree.begin(None, 10, math.inf)
    assert tree.score(SMALL[0].legal_steps()[0], 1, -WIN, WIN) == WIN - 1


@pytest.mark.parametrize("level", [2, 3])
@pytest.mark.parametrize("opening", SMALL[:2], ids=label)
def test_with_no_evaluation_it_blocks_a_win_in_one_from_level_2(monkeypatch, opening, level):
    variant, tested = opening.variant, 0
    monkeypatch.setattr(variant, "evaluation", Evaluation(variant.rules, []))
    for seed, position in enumerate(late_positions(opening, 30, 4)):
        in_danger = threat(position) and not wins_at_once(position)
        if in_danger and not all(win_in_one(each.after) for each in whole_moves(position)):
            tested += 1
            for strength in strength_of(level, variant), Strength(nodes=0):
                assert not win_in_one(position.play(think(position, strength, seed).move))
    assert tested >= 3


@pytest.mark.parametrize("name", GAMES)
def test_a_full_table_and_a_deadline_leave_a_legal_step(name):
    position = random_game(engine.start(name), seed=1)[6][1]
    evaluation, steps = position.variant.evaluation, position.legal_steps()
    for last_node, seconds in ((evaluation.nodes_a_second() / 10, math.inf), (math.inf, 0.01)):
        tree = Tree(evaluation.root(), most_nodes=0)
        tree.begin(position.state, last_node, seconds)
        assert best_step(tree, dict.fromkeys(steps, 0)).step in steps
