"""What boards, the viewer, reviews and puzzles say that a move did."""

import io
import re

import pytest
from PIL import Image

from tests.competing import create, games_of

# White threatens e9 with the last of these.
TO_A_THREAT = [
    *["f4-g5", "f7-i7", "b3-b6", "i7-f7", "b2-b5", "f8-e7", "d2-e3", "f6-e5", "c4-c5", "g8-d8"],
    *["f3-c3", "h7-h4", "c5-c7", "d6-d5", "c3-c5", "e6-b3", "b5-a5"],
]
THREAT = "White threatens to win at e9."


async def picture(seen):
    return await seen.files[0].read()


async def test_a_board_tells_and_marks_a_threat_unless_the_challenge_says_not(club):
    told, silent = await club.start(), await club.start(commentary=False)
    for game in (told, silent):
        await game.play(*TO_A_THREAT)
    assert THREAT in told.last and THREAT in await club.press(club.bo, told.last, "Move")
    assert THREAT in await club.press(club.cy, told.last, "Look")
    assert told.saying("That opens the line a5–e9 for White's b6.") and not told.posts[3].buttons
    for screen in (
        *silent.posts,
        await silent.look(),
        await club.press(club.bo, silent.last, "Move"),
    ):
        assert "threatens" not in screen and "the line" not in screen
    assert "No commentary" in club.last(club.lobby) and "No commentary" not in told.posts[0]
    boards = [Image.open(io.BytesIO(await picture(each.last))) for each in (told, silent)]
    [marked, plain] = [each.crop((0, 80, *each.size)).tobytes() for each in boards]
    assert marked != plain


async def test_nothing_tells_the_player_to_move_of_their_own_win(club):
    game = await club.start()
    await game.play(*TO_A_THREAT[:-1])
    await game.play(TO_A_THREAT[-1], "f7-c4")
    earlier = await club.say(club.ann, "board", number=1, at=len(TO_A_THREAT))
    for screen in (game.last, earlier, await club.press(club.ann, game.last, "Move")):
        assert "e9" not in screen
    await game.resign(club.ann)
    assert THREAT in await club.say(club.cy, "board", number=1, at=len(TO_A_THREAT))


async def test_importing_a_game_without_commentary_gets_none(club):
    await (await club.start(commentary=False)).play(*TO_A_THREAT)
    record = f'[Game "Differo"] {" ".join(TO_A_THREAT)} 1-0'
    assert "threatens" not in await club.say(club.bo, "import", text=record)


@pytest.mark.parametrize(
    "options", [{}, {"commentary": False}, {"commentary": False, "starts": "2 days"}]
)
async def test_a_tournament_passes_its_choice_on(club, options):
    three = [club.ann, club.bo, club.cy]
    card = await create(club, three, **options)
    await club.press_and_confirm(club.ann, card, "Start")
    for post in (card, games_of(club, three)[0].posts[0]):
        assert ("No commentary" in post) == bool(options)


@pytest.mark.parametrize(("stored", "is_off"), [(0, True), (None, False)])
async def test_a_rematch_goes_without_only_if_that_was_chosen(club, stored, is_off):
    game = await club.beat(club.ann, club.bo)
    club.sql("UPDATE matches SET commentary = ?", stored)
    await club.press(club.bo, game.last, "Rematch")
    assert ("No commentary" in club.last(club.lobby)) == is_off


async def test_impedio_says_how_many_pieces_went(club):
    game = await club.start("impedio")
    await game.play("a2-c4", "h9-d5")
    assert game.saying("a2 onto c4, moving 3 pieces") and "h9 onto d5, moving 1 piece." in game.last


async def test_watching_shows_the_boards_and_the_viewer_can_follow(club):
    for _ in range(7):
        await club.start()
    listing = await club.say(club.cy, "watch")
    [boards] = listing.files
    assert boards.description.count("Differo #") == 6
    viewer = await club.pick(club.cy, listing, "Differo #1: ann vs bo")
    assert "You're following" in await club.press(club.cy, viewer, "Follow")


async def test_a_replay_is_labelled_and_opens_on_the_last_position(club):
    game = await club.start()
    await game.play(*TO_A_THREAT[:4])
    await game.resign(club.ann)
    replay = Image.open(io.BytesIO(await game.last.files[1].read()))
    first = replay.convert("RGB").tobytes()
    replay.seek(replay.n_frames - 1)
    assert "is a replay" in game.last and replay.convert("RGB").tobytes() == first


async def test_a_threat_that_a_takeback_brings_back_is_told_again(club):
    game = await club.start()
    await game.play(*TO_A_THREAT, "f7-c4")
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Accept takeback")
    assert THREAT in game.last and "Move" in game.last.buttons


async def test_practice_says_what_both_moves_did_and_a_hint_says_why(club):
    record = f'[Game "Differo"] {" ".join(TO_A_THREAT[:-1])}'
    viewer = await club.say(club.ann, "import", text=record)
    await club.press(club.ann, viewer, "Play the computer from here")
    panel = await club.say(club.ann, "move", move=TO_A_THREAT[-1])
    assert re.search(f"Move 1: .*\n{THREAT}\nMove 2: .*\n\\w.*\n\\*\\*Pick", panel.text)
    ignored = "e2-a2 d7-g7 f3-c3 h8-h5 b3-b6 f7-f5 a2-e2 g8-d8 d2-e3 h7-f7 d4-e5 f5-f2"
    viewer = await club.say(club.bo, "import", text=f'[Game "Differo"] {ignored}')
    panel = await club.press(club.bo, viewer, "Play the computer from here")
    assert re.search(
        r"I'd play \S+ That stops Black's threat", (await club.press(club.bo, panel, "Hint")).text
    )
