"""`plans` takes a line's legality on trust, so most of these use letters for moves."""

import pytest

from provoco.match.rules import plans
from provoco.match.rules.changes import Change
from provoco.match.rules.post_kinds import NewBoard
from provoco.match.rules.state import Plan
from provoco_engine import Side
from provoco_engine.errors import Refusal
from tests.match.rules.matches import ANN, BO, CY, OPENING, finished, game, move, told


def planned(*lines):
    """It is bo's turn, and ann has saved these lines."""
    match = game(*OPENING, "b2-b5")
    for line in lines:
        match = plans.add(match, ANN, line.split()).match
    return match


def lines_of(match):
    return [" ".join(plan.moves) for plan in match.plans]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("", ""),
        ("a", ""),
        ("a b", "a b"),
        ("a b c", "a b"),
        ("a pass", ""),
        ("a b c pass", "a b"),
        ("a pass c d", "a pass c d"),
        ("a b pass d", "a b pass d"),
    ],
)
def test_a_line_is_trimmed_to_its_last_chosen_reply(line, kept):
    assert plans.trimmed(line.split()) == tuple(kept.split())


def test_a_plan_is_secret():
    change = plans.add(planned(), ANN, ["a", "b", "c"])
    assert change.posts == ()
    assert plans.of(change.match, ANN) == [Plan(Side.WHITE, ("a", "b"))]
    assert plans.of(change.match, BO) == plans.of(change.match, CY) == []


@pytest.mark.parametrize(
    ("saved", "kept"),
    [
        (["a b", "c d"], ["a b", "c d"]),
        (["a b", "a b"], ["a b"]),
        (["a b", "a x"], ["a x"]),
        (["a b", "a b c d"], ["a b c d"]),
        (["a b c d", "a b"], ["a b c d"]),
        (["a b c d", "a b e f"], ["a b c d", "a b e f"]),
        (["a b c d", "a b c x"], ["a b c x"]),
        (["a b c d", "a b e f", "g h", "a x"], ["g h", "a x"]),
    ],
)
def test_a_position_never_has_two_replies(saved, kept):
    assert lines_of(planned(*saved)) == kept


@pytest.mark.parametrize(
    ("match", "player", "line", "cause"),
    [
        (planned(), BO, "a b", "your move now"),
        (planned(), CY, "a b", "not playing"),
        (finished(), BO, "a b", "is over"),
        (planned(), ANN, "a", "their move and your reply"),
        (planned(), ANN, "a pass", "their move and your reply"),
        (planned(), ANN, "a b " * 11, "at most 20"),
    ],
)
def test_what_a_plan_needs(match, player, line, cause):
    with pytest.raises(Refusal, match=cause):
        plans.add(match, player, line.split())


def test_the_length_limit_counts_only_what_is_kept():
    [plan] = planned("a b " * 10 + "c").plans
    assert len(plan.moves) == 20


def test_at_the_limit_a_plan_can_still_be_repeated_or_replaced():
    full = planned(*(f"a{number} b" for number in range(10)))
    with pytest.raises(Refusal, match="10 plans"):
        plans.add(full, ANN, ["new", "b"])
    assert plans.add(full, ANN, ["a0", "b"]) == Change(full)
    replaced = lines_of(plans.add(full, ANN, ["a0", "x"]).match)
    assert len(replaced) == 10 and "a0 x" in replaced and "a0 b" not in replaced


def test_only_its_owner_removes_a_plan():
    match = planned("a b", "c d")
    key = plans.key(match.plans[0])
    assert lines_of(plans.remove(match, ANN, key).match) == ["c d"]
    for player, wrong in ((BO, key), (ANN, "stale")):
        with pytest.raises(plans.NoSuchPlan):
            plans.remove(match, player, wrong)
    with pytest.raises(Refusal, match="not playing"):
        plans.remove(match, CY, key)


def test_the_longest_plan_has_a_key_that_fits_a_menu():
    assert len(plans.key(Plan(Side.WHITE, ("k10,k11-k12",) * 20))) <= 100


def test_a_move_shortens_the_plans_that_it_follows_and_drops_the_rest():
    left = plans.after(planned("a b", "c d e f").plans, "c")
    assert left == (Plan(Side.WHITE, ("d", "e", "f")),)
    assert plans.after((Plan(Side.WHITE, ("f",)),), "f") == ()


def test_a_plan_never_moves_for_the_opponent():
    assert plans.reply(planned("g8-g7 b3-b6")) is None


def test_a_reply_is_played_at_once_with_one_board_for_both_moves():
    change = move(planned("g8-g7 b3-b6 a b", "x y"), "g8-g7")
    assert [each.text for each in change.moves] == ["g8-g7", "b3-b6"]
    assert told(change) == [(NewBoard, None)] and lines_of(change.match) == ["a b"]


def test_another_move_gets_no_reply():
    change = move(planned("x b3-b6"), "g8-g7")
    assert [each.text for each in change.moves] == ["g8-g7"] and change.match.plans == ()
