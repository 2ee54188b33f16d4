import pytest
from hypothesis import given
from hypothesis import strategies as st

import provoco_engine as engine
from provoco_engine.notation import plain
from provoco_engine.record_numbers import Numbering
from provoco_engine.record_tokens import Kind, scan
from provoco_engine.records import LeftOut
from tests.games import OPENINGS, moves_of, random_game, shortest_game

TAGS = """\
[Game "Unmergo"]
[Size "5"]
[Relocation "optional"]
[White "ann"]
[Black "bo"]
[Result "*"]
"""
CLEAN = f"{TAGS}\n1. e5 2. d3,e5-e6 3. c3 4. f5 *\n"
DIFFERO = '[Game "Differo"]\n'
names = st.text(st.characters(exclude_characters="\r\n", exclude_categories=["Cs"]), max_size=20)


@given(
    st.sampled_from(OPENINGS),
    st.integers(0, 2**32),
    st.integers(1, 150),
    names | st.text('"\\{}[] “1.'),
)
def test_records_round_trip(opening, seed, length, name):
    moves, positions = zip(*random_game(opening, seed, length), strict=True)
    text = engine.write_record(engine.Record({"White": name}, moves, positions[-1]))
    record = engine.read_record(text.encode())
    assert (record.moves, record.position, record.tags["White"]) == (moves, positions[-1], name)
    assert engine.write_record(record) == text


def test_a_bare_placement_is_a_whole_move():
    record = engine.read_record(CLEAN)
    assert record.moves == ("e5,skip", "d3,e5-e6", "c3,skip", "f5,skip")
    assert engine.write_record(record) == CLEAN


FORMS = [
    *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
    f"\ufeff{CLEAN}",
    CLEAN.replace("\n", "\r\n"),
    CLEAN.replace("\n", "\r"),
    CLEAN.replace("\n", "\n\n \n"),
    CLEAN.upper().replace("ANN", "ann").replace("BO", "bo"),
    CLEAN.lower(),
    CLEAN.replace(' "', " “").replace('"]', "”]"),
    f"Club final 2026, game 1: the e5 opening\n{CLEAN}",
    f'{TAGS}1. e5 {{bold,\n2. a1 [Size "3"]}} 2. d3 {{then}} e5-e6! 3. c3 4. f5',
    f"{TAGS}e5 d3,e5-e6 c3 f5",
    f"{TAGS}e5, d3 e5 e6, c3, f5",
    f"{TAGS}e5\nd3 e5e6\nc3 skip\nf5",
    f"{TAGS}1.E5 2)D3 e5 to e6 3 c3,skip 4.ｆ５",
    f"{TAGS}1. e5 d3, e5–e6 3. c3 f5",
    f"{TAGS}1. e5 d3,e5-e6 2. c3 f5",
    f"{TAGS}1. e5 1... d3,e5-e6 2. c3 {{hm}} 2. … f5",
    f"{TAGS}1. e5 2. d3,e5-e6 ; c3!?\n; 3. a1 {{\n3. c3; good (or a1\n4. f5 ；g7",
    f"{TAGS}1. e5 $1 d3,e5-e6 !? (1... a1 {{)}} (1... b2)\n2. a2) 2. c3 (see move 2) f5 +-",
    f"{TAGS}% 1. a1\n`1.` ｅ５ `2.` d3、e5ーe6 （a1） **3.** c3 4. f5.",
    f"Look at this :(\n```pgn\n{CLEAN}```\n",
    f"```{CLEAN.strip()}```",
    "".join(f"> {line}\n" for line in CLEAN.splitlines()),
]


@pytest.mark.parametrize("form", FORMS)
def test_a_record_is_read_as_people_save_and_type_it(form):
    assert engine.read_record(form) == engine.read_record(CLEAN)


def test_loose_movements_need_no_numbers():
    record = engine.read_record(f"{DIFFERO}C2 C3 f6f5 b2>b5 g8 – g7 ½–½")
    assert record.moves == ("c2-c3", "f6-f5", "b2-b5", "g8-g7")
    assert record.tags["Result"] == "1/2-1/2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1: the record has no tags"),
        ('[White "ann"]', "Line 1: no tag names the game"),
        ('\n[Game "Chess"]', "Line 2: I don't know the game"),
        ('[Game "Unmergo"]\n[Size "9"]', "Line 2: The size can't be"),
        ('[Size 3]\n[Game "Unmergo"]', "Line 1: I can't read that tag"),
        (f'{DIFFERO}[White "ann]', "Line 2: I can't read that tag"),
        (f'{DIFFERO}[game "Impedio"]', "Line 2: there are two different Game tags"),
        (f"1. c2-c3\n{DIFFERO}", "Line 1: there are moves above the tags"),
        (f"{DIFFERO}1. c2-c3 {{\n}}\n2. f6-f2", "Line 4, move 2: That line holds"),
        (f"{TAGS}1. e5 d3 2. c3 3. f5", r"move 4: this move is numbered 3, but 2\.\.\. comes"),
        (f"{TAGS}1. e5 2. d3 c3 3. f5", "move 4: this move is numbered 3, but 4 comes"),
        (f"{TAGS}1. e5 1. d3", "move 2: this move is numbered 1, but 2 comes"),
        (f"{TAGS}1... e5", "move 1: .* it is White's turn"),
        (f"{TAGS}1. e5; 2. d3", "Line 7: a semicolon begins a comment"),
        (f"{TAGS}e5 ; d3 ; c3", "Line 7: a semicolon begins a comment"),
        (f"{TAGS}1. e5 2. d3 (e5-e6)", "move 2: .* a variation or part of this move"),
        (f"[Size='3']\n{TAGS}", "Line 1: I can't read that tag"),
        (f"Size: 3\n{TAGS}", "Line 1: I can't read that tag"),
        (f"My game\n1. c2-c3 wow\n{DIFFERO}", "Line 2: there are moves above the tags"),
        (f"{DIFFERO}1. c2-c3 2. 3. b2-b5", "move 2: there is a number but no move"),
        (f"{DIFFERO}1. c2-c3 (b2-b5\nf6-f5", "Line 2: a variation is never closed"),
        (f"{DIFFERO}1. c2-c3 {{oops 2. f6-f5", "move 2: a comment is never closed"),
        (f"{TAGS}1. e5 2. e5", "Line 7, move 2: e5 is taken"),
        (f"{TAGS}e5 d3 e5", "move 3: e5 is taken"),
        (TAGS.replace("optional", "mandatory") + "a1 c3 e5 g7", "move 4: .* must now relocate"),
        (f'{DIFFERO}[Result "1-0"]\nc2-c3 0-1', "Line 3: the result is 0-1, but the tag says 1-0"),
        (f'{DIFFERO}[Result "won"]', "isn't a result"),
        (CLEAN * 2, "Line 9: more follows the result"),
        (f'{DIFFERO}[White "Zoë"]'.encode("cp1252"), "Line 2: .* Save the file as UTF-8"),
        pytest.param(CLEAN + " " * 512 * 1024, "at most 512 KB", id="huge"),
    ],
)
def test_a_fault_is_refused_with_its_line_move_and_cause(text, message):
    with pytest.raises(engine.BadRecord, match=message):
        engine.read_record(text)


def test_a_comment_is_never_played():
    assert engine.read_record(f"{TAGS}1. e5 2. d3 ; c3!?").moves == ("e5,skip", "d3,skip")


@pytest.mark.parametrize(
    ("typed", "result"),
    [("1 - 0", "1-0"), ("0:1", "0-1"), ("１ー０", "1-0"), ("0.5 - 0.5", "1/2-1/2")],
)
def test_a_result_is_read_as_typed(typed, result):
    assert engine.read_record(f"{TAGS}1. e5 2. d3 {typed}").tags["Result"] == result


@pytest.mark.parametrize("text", ["1... e5 2. d3 c3 3. f5", "1. e5 2. d3 3. c3 4. f5"])
def test_numbers_follow_black_moving_first(text):
    numbering, move = Numbering(engine.Side.BLACK, starts_anywhere=False), 1
    for token in scan(text).tokens:
        if token.kind is Kind.NUMBER:
            numbering.check(token, move)
        else:
            move += 1
    with pytest.raises(engine.BadRecord, match="numbered 9"):
        numbering.check(scan("9.").tokens[0], move)


def test_an_annulled_record_that_was_exported_with_a_result_has_none():
    won = engine.read_record(DIFFERO + " ".join(moves_of(shortest_game("differo"))))
    record = engine.read_record('[Termination "annulled"]\n' + engine.write_record(won))
    assert won.tags["Result"] != record.tags["Result"] == "*" and record.moves == won.moves


def test_a_result_must_agree_with_the_board():
    text = DIFFERO + " ".join(moves_of(shortest_game("differo")))
    with pytest.raises(engine.BadRecord, match="but the moves give"):
        engine.read_record(f"{text} 1/2-1/2")


@given(st.binary(max_size=40) | st.text('[]{}"\\ \nae15.-*();$`', max_size=40).map(TAGS.__add__))
def test_anything_is_read_or_refused(source):
    try:
        assert engine.read_record(source).tags["Game"] == "Unmergo"
    except engine.BadRecord as refusal:
        assert str(refusal).startswith("Line ")


def test_a_long_run_of_combining_marks_is_refused_without_being_sorted():
    marks = "\u0301" * 64_000 + "\u0316" * 64_000
    assert plain("Ｘ" + marks) == "x" + marks
    with pytest.raises(engine.BadRecord, match="can't read"):
        engine.read_record(f'[Game "Differo"]\nx{marks}')


SMALL, SET = '[Game "Unmergo"] [Size "3"]', ".../..../..w../..../... black"


@pytest.mark.parametrize("tags", ['[SetUp "1"] [FEN "{}"]', '[fen "{}"]', '[Start "{}"]'])
def test_a_position_under_another_name_is_played_from(tags):
    record = engine.read_record(f"{SMALL} {tags.format(SET)} 1. a1")
    assert record.opening.text == SET and record.position.pieces["a1"].side == "black"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[SetUp "1"] a1', "none is given"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"] a1', "can't read that position"),
        ('[Setup ".../..../..w../..../... b"] a1', "can't read that position"),
        ("a1 1-0 Black resigned", "words follow the result"),
        ('[Result "White wins"] a1', "White wins"),
        ('[White "ann" Black "bo"] a1', "can't read that tag"),
        *((f"1. a1 {result}", "1-0, 0-1 or 1/2-1/2") for result in ("draw", "2-0", "White wins")),
    ],
)
def test_what_cannot_be_kept_is_refused_by_name(text, cause):
    with pytest.raises(engine.BadRecord, match=cause):
        engine.read_record(f"{SMALL} {text}")


def test_other_programs_habits_lose_nothing():
    record = engine.read_record(
        """[Event 'Cup'] [Game "Unmergo"] [BoardSize "3"] [Result "?"]\n"""
        "%for a program\n1. a1 (a good move) {50\n% sure}"
    )
    assert (record.tags["Event"], record.tags["Size"], record.tags["Result"]) == ("Cup", "3", "*")
    assert record.comments == {1: "a good move 50\n% sure"} and not record.left_out


@pytest.mark.parametrize(
    "value", ['The "Winter" Cup', '"Winter" Cup', 'Cup "A" and "B"', '第1回"冬"大会', '12" board']
)
def test_a_tag_may_quote_without_escapes_wherever_it_stands(value):
    for text in (f'[Event "{value}"] {SMALL}', f'{SMALL} [Event "{value}"] [Site "x"]'):
        assert engine.read_record(text).tags["Event"] == value


@pytest.mark.parametrize("ending", ["a1 1/2", "a1 ½", '[Result "1/2"] a1', "1. a1 2. e5 1/2"])
def test_a_half_alone_is_a_draw(ending):
    assert engine.read_record(f"{SMALL} {ending}").tags["Result"] == "1/2-1/2"


def test_a_comment_goes_with_the_move_before_it():
    text = "{start} 1. {still} a1 {placed} 2. e5, {between} a1-a2 {moved}\n; and\n* {after}"
    comments = engine.read_record(f"{SMALL} {text}").comments
    assert comments == {0: "start still", 1: "placed", 2: "between moved and after"}


@given(st.text(" ab>%_;()[]*\n", max_size=200))
def test_comments_round_trip(text):
    record = engine.read_record(CLEAN)
    written = engine.write_record(
        engine.Record({}, record.moves, record.position, {0: text, 2: text})
    )
    again, tidy = engine.read_record(written), text.strip()
    assert (again.moves, again.comments) == (record.moves, {0: tidy, 2: tidy} if tidy else {})


@pytest.mark.parametrize(
    "glyph", ["+-", "-+", "+/-", "+=", "⩲", "⩱", "∓", "□", "N", "Δ", "!?N", "$14", "👍"]
)
@pytest.mark.parametrize("gap", ["", " "])
def test_any_annotators_glyph_is_passed_over(glyph, gap):
    record = engine.read_record(f'[Game "Differo"] 1. b4-h4{gap}{glyph} 2. f6-f5 {glyph} 1-0')
    assert record.moves == ("b4-h4", "f6-f5") and record.left_out == {LeftOut.GLYPHS}


@pytest.mark.parametrize("stray", ["d", "W+R", "--", "d3->", "d3 →\nd4", "\ufffd", "no"])
def test_what_may_be_a_broken_move_is_no_glyph(stray):
    with pytest.raises(engine.BadRecord):
        engine.read_record(f'[Game "Unmergo"] e5 {stray} c2')


@pytest.mark.parametrize(
    "comment",
    [
        "One.\n\n  Two.",
        "Said:\n> so\n>> it was",
        "see ```code\nhere```",
        "a\n% b",
        "word " * 40 + "```end",
    ],
)
@pytest.mark.parametrize("quote", ["", "> "])
def test_a_comment_is_kept_as_it_was_written(comment, quote):
    text = f'```pgn\n[Game "Differo"]\nb4-h4 {{{comment}}}\nf6-f5\n```'
    record = engine.read_record("\n".join(quote + line for line in text.split("\n")))
    assert (
        record.comments == engine.read_record(engine.write_record(record)).comments == {1: comment}
    )


@pytest.mark.parametrize(
    "moves", ["12. a1 13. e5 14. c1", "12... a1 13. e5 c1", "1. a1 2. e5 3. c1"]
)
def test_a_set_position_may_start_at_any_number_and_must_count_on_from_it(moves):
    tags = '[Game "Unmergo"] [Size "3"] [Position ".../..../..w../..../... black"]'
    assert len(engine.read_record(f"{tags} {moves}").moves) == 3
    with pytest.raises(engine.BadRecord, match="numbered 20, but"):
        engine.read_record(f"{tags} {moves} 20. e3")
