"""Typed moves, options, and the reasons given for refusing them."""

import pytest

import provoco_engine as engine
from tests.games import arranged

DIFFERO, IMPEDIO = engine.start("differo"), engine.start("impedio")
UNMERGO = arranged("unmergo", white="d4 f6", black="d3 c3")
MANDATORY = arranged("unmergo", white="d4 f6", black="d3 c3", relocation="mandatory")


@pytest.mark.parametrize(
    "text", ["B2 B4", "b2b4", "b2–b4", "b2 to b4", "b2>b4", "b2 -> b4", "ｂ２ｂ４", " b2 - b4 "]
)
def test_a_movement_is_read_generously(text):
    position = arranged("impedio", white="b2:3", black="e9:2")
    assert position.play(text) == position.play("b2-b4")


@pytest.mark.parametrize("text", ["h5 d3-e3", "H5, D3 E3", "h5 d3 e3", "h5d3e3", "h5;d3 to e3"])
def test_two_steps_are_read_generously(text):
    assert UNMERGO.play(text) == UNMERGO.play("h5").play("d3-e3")


@pytest.mark.parametrize(
    "text",
    [
        *("ｈ５、ｄ３ーｅ３", "h5 d3ｰe3。", "`h5,d3-e3`", "```h5 d3-e3```", "**h5** ||d3-e3||"),
        *("`12.` h5,d3-e3", "h5, then d3 to e3.", '"h5 d3=>e3!"', "h\u200b5 d3➡\ufe0fe3"),
    ],
)
def test_a_move_is_read_as_a_chat_or_a_japanese_keyboard_gives_it(text):
    assert UNMERGO.play(text) == UNMERGO.play("h5").play("d3-e3")


@pytest.mark.parametrize("text", ["", "hello", "b2-", "b2-b3-b4", "b234", "5e", "b2" + " " * 99])
def test_what_is_not_notation_is_unreadable(text):
    with pytest.raises(engine.UnreadableMove):
        DIFFERO.play(text)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (DIFFERO, "z9-b2", "z9 is not on this board"),
        (DIFFERO, "e5-e6", "e5 is empty"),
        (DIFFERO, "c6-c5", "c6 holds a black piece"),
        (DIFFERO, "b2-c4", "not on one line"),
        (DIFFERO, "b2-b1", "goes backward"),
        (DIFFERO, "b2-b6", "3 of yours and 0 of theirs, so b2 moves exactly 3 along it"),
        (DIFFERO, "e4-e5", "2 of yours and 2 of theirs, so e4 can't move along it"),
        (DIFFERO, "c2-c3,c3-c4", "complete after c2-c3"),
        (DIFFERO, "pass", "can't pass"),
        (arranged("differo", white="a1 c1"), "a1-c1", "c1 is taken"),
        (IMPEDIO, "a2-f2", "holds only 5. It can go 4 at most"),
        (IMPEDIO, "a2-a4", "a4 holds a black pile"),
        (IMPEDIO, "pass", "while you can move"),
        (arranged("impedio", white="a1 c1:2"), "a1-a2", "single piece"),
        (arranged("impedio", white="a1", black="c1:2"), "a1-a2", "must pass"),
        (UNMERGO, "e5", "e5 would join your groups at d4 and f6"),
        (UNMERGO, "d4", "d4 is taken"),
        (UNMERGO, "d3-e3", "Place a piece first"),
        (UNMERGO, "h5,d4-d5", "d4 holds a white piece"),
        (UNMERGO, "h5,d3-f3", "f3 is not next to d3"),
        (UNMERGO, "h5,d3-c3", "c3 is taken"),
        (UNMERGO, "h5,a1", "You have placed your piece"),
        (MANDATORY, "h5,skip", "you must now relocate"),
    ],
)
def test_each_refusal_has_its_own_reason(position, move, reason):
    with pytest.raises(engine.IllegalMove, match=reason):
        position.play(move)


def test_skip_is_harmless_where_a_move_has_no_second_step():
    opening = engine.start("unmergo", relocation="mandatory")
    assert opening.play("e5,skip") == opening.play("e5")


def test_positions_forget_their_history():
    opening = engine.start("unmergo", relocation="mandatory")
    assert opening.play("a1").play("e5").play("i9") == opening.play("i9").play("e5").play("a1")
    assert opening != engine.start("unmergo")
    stuck = arranged("impedio", white="a1", black="c1:2")
    assert stuck.play("pass") == arranged("impedio", white="a1", black="c1:2", turn="black")


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("chess", {}, "chess"),
        ("differo", {"size": 5}, "size"),
        ("unmergo", {"size": 8}, "size"),
        ("unmergo", {"size": 5.0}, "size"),
        ("unmergo", {"relocation": "never"}, "relocation"),
    ],
)
def test_a_bad_option_is_named(game, options, named):
    with pytest.raises(ValueError, match=named):
        engine.start(game, **options)
