import pytest
from hypothesis import given
from hypothesis import strategies as st

import provoco_engine as engine
from provoco.cli.show import show
from tests.games import OPENINGS, arranged, random_game

SMALL = '[Game "Unmergo"]\n[Size "3"]\n[Position "{}"]\n'


@given(st.sampled_from(OPENINGS), st.integers(0, 2**32), st.integers(1, 12) | st.integers(1, 150))
def test_a_record_from_any_position_of_a_game_round_trips(start, seed, left):
    moves, positions = zip(*random_game(start, seed, 150), strict=True)
    at = max(len(moves) - left, 0)
    opening, moves = positions[at], moves[at + 1 :]
    text = engine.write_record(engine.Record({"Position": opening.text}, moves, positions[-1]))
    record = engine.read_record(text)
    assert (record.opening, record.moves, record.position) == (opening, moves, positions[-1])
    assert engine.write_record(record) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "can't read that position"),
        (".../..../..w../..../...", "side to move"),
        (".../..../..w../..../... white mid", "can't read that position"),
        (".../..../... white", "has 5 rows, but the position has 3"),
        ("..../.../..w../..../... white", "row 1 from the top needs 3 points, but has 4"),
        (".../..../..x../..../... white", '"x" in the position\'s row 3'),
        (".../..../..w0../..../... white", '"0"'),
        (".../..../..w2../..../... white", "c3 holds a pile"),
        (".../..../..w../..../... white passed", "both sides must pass"),
    ],
)
def test_a_bad_position_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(engine.BadRecord, match=f"^Line 3: .*{cause}"):
        engine.read_record(SMALL.format(text))


@pytest.mark.parametrize(
    ("game", "white", "black", "cause"),
    [
        ("differo", "e9", "g8", "when White reached e9"),
        ("differo", "b2", "a1 b1", "when Black reached a1"),
        ("differo", "b2", "", "Black has 0 pieces"),
        ("differo", "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 f2 a3 b3 c3", "g8", "White has 14 pieces"),
        ("impedio", "a1:30 b1", "g8", "White has 31 pieces"),
        ("impedio", "e1 e2 e3 e4 e5 e6 e7 e8 e9", "g8", "when White joined"),
    ],
)
def test_each_game_refuses_what_its_rules_cannot_hold(game, white, black, cause):
    with pytest.raises(engine.BadRecord, match=f"impossible.*{cause}"):
        engine.read_record(f'[Game "{game}"] [Position "{arranged(game, white, black).text}"]')


def test_show_draws_a_set_position(tmp_path, capsys):
    path = tmp_path / "set.txt"
    path.write_text(SMALL.format(".../..../..w../..../... black") + "1. a1,c3-c4 2. e5 *")
    show(path, 0, tmp_path / "set.gif")
    shown = capsys.readouterr().out
    assert "Black to move" in shown and "(W)" in shown and "c3" not in shown
