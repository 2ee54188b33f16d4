"""Every fact of every move of some seeded games, checked the slow way against the rules."""

import re
from collections import Counter
from functools import cache

import pytest

from provoco_engine import Side, start
from provoco_engine.facts import commentary, facts_of
from provoco_engine.games import differo, impedio, unmergo
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.search.player import LEVELS, think
from provoco_engine.search.solver import with_turn_skipped
from tests.games import FUJIIS_OPENINGS, OPENINGS, label, random_game

POINT = re.compile(r"\b[a-m]\d+\b")
FEW_EMPTY_POINTS = 24  # With more, trying all of Unmergo's moves takes too long.


@cache
def moves_of(opening):
    """Each with the position before it."""
    found, size = [], len(opening.variant.board.index)
    for seed in range(6 if size < 40 else 2 if size < 70 else 1):
        position = opening
        for move, after in random_game(opening, seed, limit=200):
            found.append((position, move))
            position = after
    for seed in range(0 if opening.variant.options else 6):  # These defend, as chance doesn't.
        position, seen = opening, []
        while position.legal_steps() and len(seen) < 80:
            seen.append(position)
            found.append((position, think(position, LEVELS[2], seed, set(seen)).move))
            position = position.play(found[-1][1])
    return found


def winning_points(position):
    def wins(after):
        while must_pass(after):
            after = after.play("pass")
        return after.outcome and after.outcome.winner is position.turn

    moves = [
        each.text for each in whole_moves(position) if each.text != "pass" and wins(each.after)
    ]
    return {POINT.findall(move.split(",")[0])[-1] for move in moves}


def threatened_points(position):
    is_quiet = must_pass(position) or position.outcome
    return set() if is_quiet else winning_points(with_turn_skipped(position))


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
def test_a_threat_is_told_exactly_when_there_is_one_and_no_other_win_is(opening):
    for before, move in moves_of(opening):
        after, fact = before.play(move), commentary(before, move)
        empty = len(opening.variant.board.index) - len(after.pieces)
        if move == "pass" or (opening.variant.options and empty > FEW_EMPTY_POINTS):
            assert not fact or fact.kind not in ("threat", "stop") or empty < 2 * FEW_EMPTY_POINTS
            continue
        told = set(POINT.findall(str(fact.words))) if fact and fact.kind == "threat" else set()
        assert told == threatened_points(after), (before, move)
        goes_on = after
        while must_pass(goes_on):
            goes_on = goes_on.play("pass")
        stops = threatened_points(before) and goes_on.legal_steps() and not winning_points(after)
        assert bool(stops) == any(each.kind == "stop" for each in facts_of(before, move))
        if fact:
            assert fact.favours is before.turn and not goes_on.outcome
            assert f"{after.turn.label} threatens" not in str(fact.words)


def held(position, side):
    return {point for point, piece in position.pieces.items() if piece.side is side}


def empty(position):
    return position.variant.board.index.keys() - position.pieces.keys()


@cache
def beside(board, point):
    x, y = board.coordinates[point]
    near = [(x + a, y + b) for a, b in ((1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1))]
    return {name for name, at in board.coordinates.items() if at in near}


def groups(position, side):
    found = []
    for point in held(position, side):
        touching = [each for each in found if each & beside(position.variant.board, point)]
        found = [each for each in found if each not in touching] + [{point}.union(*touching)]
    return found


def steps(position, side):
    turned = position if position.turn is side else with_turn_skipped(position)
    return [step for step in turned.legal_steps() if step.points]


def line(board, first, last):
    direction, _ = board.route(first, last)
    return {first, *(board.name[each] for each in board.ray(board.index[first], direction))}


def count_on(position, side, points):
    return len(held(position, side) & points), len(held(position, side.other) & points)


def rows_left(side, point):
    return 9 - int(point[1:]) if side is Side.WHITE else int(point[1:]) - 1


def check_differo(kind, side, before, after, move, points, numbers):
    board = before.variant.board

    def movers(position, side):
        along = line(board, *points[:2])
        return {step.source for step in steps(position, side) if set(step.points) <= along}

    if kind == "count":
        own, other = count_on(before, side, line(board, *points[:2]))
        return numbers == [own, other, board.route(*move.split("-"))[1]]
    if kind == "advances":
        return numbers == [rows_left(side, points[0])] and move.endswith(points[0])
    if kind == "one short":
        direction, distance = board.route(*points)
        own, other = count_on(
            after, side, set(board.names(board.line(board.index[points[0]], abs(direction))))
        )
        is_free = points[1] in empty(after) and not rows_left(side, points[1])
        return is_free and points[0] in held(after, side) and own + 1 - other == distance

    def is_shown_as_usable(position, side):
        own, other = count_on(position, side, line(board, *points[:2]))
        return own > other

    if kind == "opens":
        return not is_shown_as_usable(before, side) and movers(after, side) == set(points[2:])
    if kind == "closes":
        return set(points[2:]) <= movers(before, side.other) and not is_shown_as_usable(
            after, side.other
        )
    could, can = ({step.source for step in steps(each, side.other)} for each in (before, after))
    return set(points) == (could - can) & held(after, side.other)


def points_needed(position, side, sides):
    board, own, need = position.variant.board, held(position, side), {}
    start, end = (set(board.names(board.sides[name])) for name in sides)
    for _ in board.index:
        for point in own | empty(position):
            before = (
                [0] if point in start else [need.get(each, 99) for each in beside(board, point)]
            )
            need[point] = min(before) + (point not in own)
    return min(need.get(point, 99) for point in end)


def check_impedio(kind, side, before, after, move, points, numbers, sides):
    def least(position, side):
        ways = ("N", "S"), ("NE", "SW"), ("SE", "NW")
        return min(points_needed(position, side, each) for each in ways)

    [point], board = points, before.variant.board
    [group] = [each for each in groups(after, side) if point in each]
    if kind == "nearer":
        return (
            [points_needed(after, side, sides)]
            == numbers
            == [least(after, side)]
            < [least(before, side)]
        )
    if kind == "cuts":
        now, was = least(after, side.other), least(before, side.other)
        is_so = was < 99 and (numbers == [now, was] if numbers else now >= 99) and now > was
        return is_so and not after.outcome
    if kind == "joins":
        return numbers == [sum(each <= group for each in groups(before, side))] > [1]
    return all(group & set(board.names(board.sides[name])) == {point} for name in sides)


def room(position, side):
    board = position.variant.board
    free = [each for each in empty(position) if not beside(board, each) & held(position, side)]
    choices, most = [()], 0
    while choices := [
        (*chosen, point)
        for chosen in choices
        for point in free
        if all(point > each and point not in beside(board, each) for each in chosen)
    ]:
        most += 1
    return most


def check_unmergo(kind, side, before, after, move, points, numbers):
    was, now = ({step.target for step in steps(each, side.other)} for each in (before, after))
    if kind == "room":
        ground = [len(groups(at, each)) + room(at, each) for each in Side for at in (before, after)]
        has_white_gained = ground[1] - ground[0] > ground[3] - ground[2]
        return numbers == ground and has_white_gained == (side is Side.WHITE)
    if kind == "closes":
        return set(points) == (was - now) & empty(after)
    if kind == "corners":
        return set(points) == now
    counts = [len(groups(each, after.turn)) for each in (before, after)]
    return numbers == counts and (counts[1] < counts[0]) == (side is before.turn) == (
        kind == "merges"
    )


@pytest.mark.parametrize("opening", FUJIIS_OPENINGS, ids=label)
def test_every_other_fact_is_so(opening):
    seen, name = Counter(), opening.variant.name
    for before, move in moves_of(opening):
        for fact in facts_of(before, move):
            seen[fact.kind] += 1
            if fact.kind in ("threat", "stop") or seen[fact.kind] > 25 + 200 * (name == "differo"):
                continue
            words = str(fact.words)
            said = [POINT.findall(words), [int(each) for each in re.findall(r"\b\d+\b", words)]]
            said += [re.findall(r"\b[NS][EW]?\b", words)] if name == "impedio" else []
            check = CHECKS[name]
            assert check(fact.kind, fact.favours, before, before.play(move), move, *said), (
                before,
                move,
                words,
            )
    if not opening.variant.unusual_options:
        assert set(seen) - {"threat", "stop"} == set(KINDS[name])
        assert seen["threat"] and (seen["stop"] or name == "unmergo")


CHECKS = {"differo": check_differo, "impedio": check_impedio, "unmergo": check_unmergo}
KINDS = {
    "differo": differo.facts.Kind,
    "impedio": impedio.facts.Kind,
    "unmergo": unmergo.facts.Kind,
}


def how_it_was_won(opening, games=12):
    """For each of some won games: its positions, moves, outcome, recap and words."""
    for seed in range(games):
        moves, positions = zip(*random_game(opening, seed), strict=True)
        if (end := positions[-1].outcome) and end.winner:
            positions = [opening, *positions]
            recap = opening.variant.wording.how_won([each.state for each in positions], end.winner)
            yield positions, moves, end, recap, [str(each) for each in recap.words]


def arrivals(sentence):
    return [(point, int(move)) for point, move in re.findall(r"(\w+) \(move (\d+)\)", sentence)]


def test_differos_winning_piece_is_followed_through_the_game():
    games = [each for each in how_it_was_won(start("differo")) if each[2].reason == "goal"]
    assert games
    for positions, moves, _, recap, (way, count, _) in games:
        point, stops = moves[-1].split("-")[1], []
        for number in range(len(moves), 0, -2):
            if moves[number - 1].endswith(point):
                stops.insert(0, (point, number))
                point = moves[number - 1].split("-")[0]
        assert arrivals(way) == stops[-3:]
        assert count in [str(each.words) for each in facts_of(positions[recap.number], moves[-1])]
        line, jump = (mark.points for mark in recap.marks)
        assert "-".join(jump) == moves[-1] and set(jump) <= set(line)


def test_impedios_winning_chain_is_told_by_the_last_gaps_that_it_needed():
    def joins(points):
        board = impedio.rules.BOARD
        held = sum(1 << board.index[each] for each in points)
        return any(map(impedio.rules.connects, board.groups(held)))

    in_reach = set()
    for positions, moves, end, recap, (chain, chance, _) in how_it_was_won(start("impedio"), 24):
        gaps = {point for point, _ in arrivals(chain)}
        held = {point for group in groups(positions[recap.number], end.winner) for point in group}
        assert joins(held | gaps) and not any(joins(held | gaps - {each}) for each in gaps)
        assert len(gaps) == 3 and gaps == set(recap.marks[0].points)
        assert all(moves[number - 1].endswith(point) for point, number in arrivals(chain))
        takes = [
            (number, step)
            for number, position in enumerate(positions[:-1], 1)
            if number > recap.number and position.turn is not end.winner
            for step in position.legal_steps()
            if step.target in gaps
        ]
        in_reach.add(bool(takes))
        if takes:
            number, step = re.search(r"move (\d+), with (\S+)\.", chance).groups()
            assert (int(number), step) in takes and int(number) == takes[-1][0]
        else:
            assert chance.startswith(f"After move {recap.number + 1}, {end.winner.other.label} ")
    assert in_reach == {True, False}


def test_unmergos_lost_groups_are_accounted_for():
    tips = set()
    for positions, moves, end, recap, words in how_it_was_won(start("unmergo", size=4), 40):
        (since, *accounts), (*pushes, tip) = words[:3], words[3:]
        sides, at = (end.winner.other, end.winner), recap.number
        lost, won = ([len(groups(each, side)) for each in positions] for side in sides)
        leads = [own - other for own, other in zip(lost, won, strict=True)]
        assert leads[at] == max(leads) not in leads[at + 1 :] and f"move {at} " in since
        new, pushed = Counter(), []
        for before, move in zip(positions[at:], moves[at:], strict=False):
            if (point := move.split(",")[0]) != "pass":
                new[before.turn] += {point} in map(set, groups(before.play(point), before.turn))
        for side, counts, account in zip(sides, (lost, won), accounts, strict=True):
            was, now, placed, by_pushes = map(int, re.findall(r"-?\d+", account))
            assert account.startswith(side.label) and was + placed + by_pushes == now
            assert (was, now, placed) == (counts[at], counts[-1], new[side])
            pushed.append(by_pushes)
        joins = [
            (move[-2:], n) for n, move in enumerate(moves, 1) if n > at and lost[n] < lost[n - 1]
        ]
        assert [arrivals(each) for each in pushes] == ([joins[-3:]] if joins else [])
        too_few = new[sides[1]] - new[sides[0]]
        assert ("apart" in tip) == (pushed[1] - pushed[0] >= too_few)
        tips.add(tip)
    assert len(tips) == 2
