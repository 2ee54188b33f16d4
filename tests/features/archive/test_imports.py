import threading

import discord
import pytest

import provoco_engine as engine
from provoco.features.archive import actions as archive_actions
from provoco.features.archive import rules as archive_rules

OPEN = '[Game "Differo"] [White "ann"] [Black "bo"] 1. c2-c3 2. f6-f5'


async def test_an_import_is_its_importers_alone_and_outlives_a_restart(club):
    await club.beat(club.ann, club.bo)
    seen = await club.say(club.cy, "import", text=f"{OPEN} 1-0")
    assert "ann wins: the record says so." in seen and "Review" in seen.buttons
    assert "can't find game #2" in await club.say(club.ann, "board", number=2)
    assert "#2" not in await club.say(club.ann, "games")
    await club.use_id(club.ann, "delete-import", "2")

    await club.restart()
    listing = await club.say(club.cy, "import")
    seen = await club.pick(club.cy, listing, "Differo #2: ann vs bo (imported)")
    assert "Move 1: White moved c2 to c3" in await club.press(club.cy, seen, "Back")


@pytest.mark.parametrize(
    ("result", "termination", "verdict"),
    [
        ("0-1", "time", "bo wins: ann ran out of time."),
        ("1/2-1/2", "", "Draw: the record says so."),
        ("*", "annulled", "No result: the game was annulled."),
        ("*", "", "No result: the record stops here."),
    ],
)
async def test_an_imported_file_exports_as_it_came(club, result, termination, verdict):
    tags = {"Position": ".../..../..w../..../... black", "White": "ann", "Black": "bo"}
    tags |= {"Date": "2020.02.03", "Result": result}
    tags |= {"Termination": termination} if termination else {}
    end = engine.start("unmergo", size=3).with_text(tags["Position"]).play("a1,c3-c4")
    record = engine.write_record(engine.Record(tags, ["a1,c3-c4"], end)).encode()
    seen = await club.say(club.cy, "import", file=("game.txt", record))
    assert verdict in seen and "Move 1: Black placed a1" in seen
    assert await (await club.say(club.cy, "export", number=1)).files[0].read() == record


async def test_an_unfinished_import_has_no_review(club):
    seen = await club.say(club.cy, "import", text=OPEN)
    assert "Review" not in seen.buttons
    assert "isn't over" in await club.press_id(club.cy, seen, "review:1:0")


async def test_what_cannot_be_imported_is_refused_with_its_cause(club, monkeypatch):
    bad = ("game.txt", b'[Game "Differo"]\n\n1. c2-c3\n2. c3-c4')
    assert "Line 4, move 2" in await club.say(club.cy, "import", file=bad)
    assert "either" in await club.say(club.cy, "import", file=bad, text=OPEN)
    assert "line breaks" in await club.say(club.cy, "import", text=f"{OPEN} ; bold 3. b2-b5")
    endless = b'[Game "Differo"] ' + b"b3-e3 d7-g7 e3-b3 g7-d7 " * 626
    assert "2,500 moves" in await club.say(club.cy, "import", file=("long.txt", endless))
    monkeypatch.delattr(discord.Attachment, "read")
    assert "512 KB" in await club.say(club.cy, "import", file=("big.txt", b" " * 600_000))
    assert "nothing stored" in await club.say(club.cy, "forget-me")


async def test_a_record_is_read_off_the_event_loop(club, real_threads, monkeypatch):
    threads = []

    def read(source):
        threads.append(threading.current_thread())
        return engine.read_record(source)

    monkeypatch.setattr(archive_rules, "read_record", read)
    await club.say(club.cy, "import", text=OPEN)
    assert threads and threading.current_thread() not in threads


async def test_a_records_names_can_neither_format_nor_ping(club):
    names = f'[White "@everyone **x**"] [Black "{"y" * 5000}"]'
    seen = await club.say(club.cy, "import", text=f'[Game "Differo"] {names}')
    assert "@everyone" not in seen and r"\*\*x\*\*" in seen and "y" * 33 not in seen


async def test_imports_are_limited_and_can_be_deleted_or_forgotten(club, monkeypatch):
    monkeypatch.setattr(archive_actions, "MAX_IMPORTS", 1)
    for _ in range(2):
        assert "Differo #1" in await club.say(club.cy, "import", text=OPEN)
    full = await club.say(club.cy, "import", text=f"{OPEN} 0-1")
    assert "the limit" in full
    question = await club.pick(club.cy, full, "Differo #1: ann vs bo")
    assert "0 of" in await club.press(club.cy, question, "Delete it")
    assert "Differo #2" in await club.say(club.cy, "import", text=f"{OPEN} 0-1")

    await club.press(club.cy, await club.say(club.cy, "forget-me"), "Erase my data")
    assert club.sql("SELECT * FROM matches") == club.sql("SELECT * FROM moves") == []
    assert club.sql("SELECT * FROM players WHERE id > 0") == []


ANNOTATED = """A title
[Event "The "Winter" Cup"] [Site "?"] [Round "3"] [Date "2024-05-03"]
[Game "Differo"] [White "?"] [Black "?"]
{A **quiet** start} 1. c2-c3! {@everyone agrees} (1. b2-b5) 2. f6-f5 ; as usual
1-0"""


async def test_an_import_keeps_its_tags_and_comments_and_says_what_it_left_out(club):
    seen = await club.say(club.cy, "import", file=("game.txt", ANNOTATED.encode()))
    assert "variations, marks such as ! and $1 and the text above the tags" in seen
    assert 'Event: The "Winter" Cup · Round: 3 · Date: 2024.05.03\n' in seen
    assert "Anonymous (White) wins" in seen and "as usual" in seen
    await club.restart()
    seen = await club.press(club.cy, seen, "Back")
    assert "everyone agrees" in seen and "@everyone" not in seen and "as usual" not in seen
    assert r"A \*\*quiet\*\* start" in await club.press(club.cy, seen, "Back")

    exported = await (await club.say(club.cy, "export", number=1)).files[0].read()
    given, got = engine.read_record(ANNOTATED), engine.read_record(exported)
    assert (got.tags, got.comments) == (given.tags | {"Date": "2024.05.03"}, given.comments)
    again = await club.say(club.cy, "import", file=("game.txt", exported))
    assert "Differo #1" in again and "Left out" not in again
    assert "Differo #2" in await club.say(
        club.cy, "import", file=("game.txt", exported.replace(b"usual", b"ever"))
    )


@pytest.mark.parametrize("date", ["", "03/05/2024", "2024.??.??", "1899.01.01"])
async def test_no_date_is_made_up(club, date):
    await club.say(club.cy, "import", text=f'[Date "{date}"] {OPEN}' if date else OPEN)
    exported = await (await club.say(club.cy, "export", number=1)).files[0].read()
    assert engine.read_record(exported).tags.get("Date", "") == date


async def test_long_tags_and_comments_fit_the_viewer_and_are_exported_whole(club):
    await club.choose_setting(club.cy, "Text board: on, for screen readers")
    record = f'[Game "Unmergo"] [Size "7"] [Event "{"*" * 9000}"] a1 {{{"_" * 9000}}}'
    assert "Press Export for the rest" in await club.say(
        club.cy, "import", file=("a.txt", record.encode())
    )
    assert b"_" * 9000 in await (await club.say(club.cy, "export", number=1)).files[0].read()


async def test_our_own_zip_and_gif_are_named_for_what_they_are(club):
    await club.beat(club.ann, club.bo)
    zipped = await club.press(club.ann, await club.say(club.ann, "history"), "Download")
    gif = await club.say(club.ann, "export", number=1, format="gif")
    for seen, cause in ((zipped, "a zip. Unpack it"), (gif, "a picture")):
        assert cause in await club.say(club.ann, "import", file=("x", await seen.files[0].read()))
    assert "a zip" in await club.say(club.ann, "import", file=("games.zip", b" " * 600_000))


async def test_deleting_an_import_asks_first(club):
    await club.say(club.cy, "import", text=OPEN)
    question = await club.pick(club.cy, await club.say(club.cy, "import"), "Differo #1: ann vs bo")
    assert "can't be undone" in question and "1 of" in await club.press(
        club.cy, question, "Keep it"
    )
    await club.use_id(club.ann, "delete-import-now:1")
    assert club.sql("SELECT id FROM matches") == [(1,)]
