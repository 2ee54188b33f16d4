"""An answer is where its player is looking, comes once, stays true, and has a way on."""

import re

import pytest

import provoco_engine as engine
from provoco.chat.screens.languages import catalog_for
from provoco.features.help.commands import HELP
from provoco_engine.record_reader import MAX_SIZE
from tests.club import DAY, Seen
from tests.competing import OPENING, create, games_of, propose
from tests.games import random_game

RECORD = '[Game "Differo"] c2-c3 f6-f5'


def private(club, who, channel):
    return [Seen(club, each) for each in channel.history(viewer=who) if each.flags.ephemeral]


@pytest.fixture
async def game(club):
    game = await club.start()
    await game.play(*OPENING)
    return game


@pytest.mark.parametrize("tapped", [False, True])
async def test_the_answer_to_ones_only_move_is_below_the_board_and_nowhere_else(club, tapped):
    game = await club.start()
    await club.press(club.ann, await club.say(club.ann, "vacation"), "Start vacation")
    if tapped:
        panel = await club.press(club.ann, game.last, "Move")
        await club.confirm(club.ann, await club.tap(club.ann, panel, "c2-c3"))
    else:
        await game.play("c2-c3")
    [answer] = private(club, club.ann, game.channel)
    assert "still on vacation" in answer and "Plan replies" in answer.buttons
    assert club.newest_for(club.ann, game.channel).message.id == answer.message.id


async def test_offering_and_declining_on_ones_own_turn_are_answered_once(club, game):
    await club.draw(club.ann, game.channel)
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Decline")
    answers = private(club, club.ann, game.channel)
    for words in ("You've offered a draw", "Declined."):
        assert sum(words in each for each in answers) == 1


@pytest.mark.parametrize("offer", ["draw", "takeback"])
async def test_an_offer_that_was_accepted_says_so(club, game, offer):
    await club.yes(club.bo, await club.say(club.bo, offer, game.channel))
    await club.press_and_confirm(club.ann, game.last, f"Accept {offer}")
    assert game.saying("That was accepted.") and not game.saying("no longer open")


async def test_a_takeback_of_two_moves_names_both_and_singles_out_neither(club, game):
    await club.say(club.ann, "takeback", game.channel)
    await club.press(club.bo, game.last, "Accept takeback")
    [notice] = game.saying("taken back")
    assert "Moves 1–2 were taken back" in notice


async def test_an_offer_that_has_lapsed_no_longer_reads_as_open(club, game):
    await club.draw(club.bo, game.channel)
    await game.play("b2-b5")
    [notice] = game.saying("bo offered a draw in Differo #1. That is no longer open.")
    assert not notice.buttons and not game.saying("offers a draw")


async def test_an_offer_that_came_by_dm_closes_in_its_readers_language(club, game):
    await club.choose_setting(club.ann, "Turn pings: by DM")
    await club.pick(club.ann, await club.say(club.ann, "settings"), "Language: 日本語")
    await club.draw(club.bo, game.channel)
    await game.resign(club.bo)
    assert any("この提案は終了しています" in each for each in club.dms(club.ann))


async def test_a_gift_gives_the_new_deadline(club, game):
    await club.let_pass(days=3, hours=1)
    [old] = re.findall(r"<t:(\d+):f>", game.last.text)
    await club.press(club.bo, await club.press(club.bo, game.last, "More"), "Give time")
    assert f"White had until <t:{int(old) + DAY}:f>" in game.last


async def test_word_of_a_rematch_stays_true_once_it_is_declined(club, game):
    await game.resign(club.bo)
    result = game.last
    await club.press(club.bo, result, "Rematch")
    await club.press(club.ann, club.last(club.lobby), "Decline")
    assert "bo asked for a rematch" in game.last and not game.last.buttons
    assert "Your rematch challenge is out" in await club.press(club.ann, result, "Rematch")


@pytest.mark.parametrize("winner", list(engine.Side))
async def test_a_typed_move_that_loses_is_confirmed_and_one_that_wins_is_not(club, winner):
    def last_choice(moves):
        return max(at for at, move in enumerate(moves) if move != "pass")

    games = (random_game(engine.start("unmergo", size=3), seed) for seed in range(100))
    moves = next(
        moves
        for played in games
        if last_choice(moves := [move for move, _ in played]) % 2 == 0
        and played[-1][1].outcome.winner is winner
    )
    game, last = await club.start("unmergo", size=3), last_choice(moves)
    await game.play(*moves[:last])
    answer = await club.say(club.ann, "move", game.channel, move=moves[last])
    assert ("is over" in game.last) == (winner is engine.Side.WHITE) == ("Played" in answer)
    if winner is engine.Side.BLACK:
        assert "bo wins" in await club.press(club.ann, answer, "Confirm and end the game")


@pytest.mark.parametrize("command", ["challenge", "tournament"])
async def test_the_same_command_sent_twice_makes_one_card(club, command):
    await club.say(club.ann, command, game="differo")
    assert "already" in await club.say(club.ann, command, game="differo")
    assert len(club.posts(club.lobby)) == 1
    await club.say(club.ann, command, game="differo", clock="slow")
    assert len(club.posts(club.lobby)) == 2


async def test_a_letter_names_one_move_for_a_whole_vote(club):
    async def vote(who, move):
        await club.use_id(who, f"vote-for:1:1:{move}")
        return [each for each in (await club.say(who, "crowd")).buttons if ": " in each]

    await club.say(club.ann, "crowd", game="differo")
    await vote(club.ann, "b2-b5")
    assert await vote(club.bo, "c2-c3") == ["A: b2-b5", "B: c2-c3"]
    await vote(club.bo, "b2-b5")
    await club.restart()
    assert await vote(club.cy, "b3-e3") == ["A: b2-b5", "C: b3-e3"]
    assert await vote(club.bo, "c2-c3") == ["A: b2-b5", "B: c2-c3", "C: b3-e3"]


async def test_notes_keep_their_indents_and_blank_lines(club, game):
    notes, more = "Ideas:\n  b2-b5\n\n    then  c3", await club.press(club.ann, game.last, "More")
    panel = await club.write(club.ann, more, "Notes", notes)
    assert "> \u200b  b2-b5\n> \u200b\n> \u200b    then  c3" in panel
    assert club.sql("SELECT text FROM notes") == [(notes,)]


async def test_an_import_keeps_what_is_for_programs_unshown_and_can_be_exported(club, game):
    await club.say(club.cy, "practice", game="impedio", colour="white")
    await club.let_pass(seconds=60)
    comment = "[%clk 0:09:58] [%eval 0.2] Bold.\n\n> Or so I thought."
    viewer = await club.say(club.cy, "import", file=("a.txt", f"{RECORD} {{{comment}}}".encode()))
    assert "> \u200bBold.\n> \u200b\n> \u200b\\> Or so" in viewer and "%" not in viewer
    for sent in (await club.press(club.cy, viewer, "Export"), await club.say(club.cy, "export")):
        assert engine.read_record(await sent.files[0].read()).comments == {2: comment}


async def test_no_record_is_taken_whose_export_would_be_too_large_to_take(club):
    def filled_to(size):
        return ("a.txt", f"{RECORD} {{".ljust(size - 1, "x").encode() + b"}")

    assert "512 KB" in await club.say(club.cy, "import", file=filled_to(MAX_SIZE))
    for size in (MAX_SIZE // 2, MAX_SIZE - 50):
        await club.say(club.cy, "import", file=filled_to(size))
        exported = await (await club.say(club.cy, "export")).files[0].read()
        assert len(exported) > size
        assert "Imported" in await club.say(club.bo, "import", file=("b.txt", exported))


async def test_word_that_the_game_has_moved_on_comes_with_a_button(club, game):
    question = await club.say(club.bo, "resign", game.channel)
    await game.play("b2-b5")
    answer = await club.press(club.bo, question, "Resign")
    assert "Your move in" in await club.press(club.bo, answer, "Back to the game")


async def test_a_move_typed_in_the_lobby_finds_ones_only_game_and_asks_first(club):
    game = await club.start()
    await club.say(club.ann, "practice", game="impedio", colour="white")
    await club.press(club.ann, await club.say(club.ann, "resign"), "Cancel game")
    question = await club.say(club.ann, "move", move="c2-c3")
    assert "Differo #1" in question and len(game.posts) == 1
    assert "Played" in await club.confirm(club.ann, question)
    await club.start(white=club.bo, black=club.cy)
    assert "Use /games" in await club.say(club.bo, "move", move="f6-f5")


async def test_a_draw_typed_in_the_lobby_ends_no_game_unasked(club, game):
    await club.draw(club.ann, game.channel)
    assert "End Differo #1 in a draw?" in await club.say(club.bo, "draw")
    assert club.sql("SELECT status FROM matches") == [("playing",)]


async def test_a_bare_export_prefers_this_channels_game_and_newer_practice_to_an_import(club, game):
    await club.say(club.ann, "import", text=RECORD)
    assert "#1" in await club.say(club.ann, "export", game.channel)
    await club.let_pass(seconds=60)
    await club.say(club.ann, "practice", game="impedio", colour="white")
    assert "#3" in await club.say(club.ann, "export")


async def test_a_tournament_in_two_days_is_not_posted_again_a_minute_later(club):
    for words in ("on its way", "already have"):
        assert words in await propose(club, club.ann, game="differo", starts="2 days")
        await club.let_pass(seconds=70)


async def test_someone_withdrawn_for_two_no_shows_is_told(club):
    four = [club.ann, club.bo, club.cy, club.member("ed")]
    await club.press_and_confirm(club.ann, await create(club, four, clock="1 day"), "Start")
    for game in games_of(club, four):
        if game.players[0] is not club.bo:
            await game.play(*OPENING[: 1 if club.bo in game.players else 2])
    await club.let_pass(hours=25)
    [notice] = club.saying("I've withdrawn you")
    assert notice.pinged == {"bo"} and notice.buttons


async def test_the_bot_cannot_be_blocked(club):
    bot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "Bots never challenge" in await club.say(club.ann, "block", player=bot)
    assert not club.sql("SELECT * FROM blocks")


def test_japanese_lists_are_not_made_as_english_ones_are():
    assert "Differo、Impedio、Unmergo" in HELP.say(catalog_for("ja"))
