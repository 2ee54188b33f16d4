"""Going through the games that wait for you, and the notes that you keep on them."""

import pytest

from provoco.match.posts import boards
from tests.chat.test_one_persons_load import hold


async def three_games(club):
    """The most urgent first."""
    return [await club.start(clock=clock) for clock in ("fast", "daily", "slow")]


async def play(club, panel, confirm):
    return await club.press(club.ann, await club.tap(club.ann, panel, "c2-c3"), confirm)


def is_at_the_foot(club, seen, game):
    return club.newest_for(club.ann, game.channel).message.id == seen.message.id


async def test_each_panel_of_a_round_is_the_last_thing_in_the_thread(club):
    first, *_ = await three_games(club)
    panel = await club.press(club.ann, first.last, "Move")
    for number, confirm in ((2, "Confirm and next (2)"), (3, "Confirm and next (1)")):
        panel = await play(club, panel, confirm)
        assert f"Your move in Differo #{number}" in panel and is_at_the_foot(club, panel, first)
    end = await play(club, panel, "Confirm")
    assert "That's all for now" in end and is_at_the_foot(club, end, first)


@pytest.mark.parametrize("deed", ["type", "confirm", "resign", "decline", "plan"])
async def test_next_game_comes_below_whatever_one_has_just_posted(club, deed):
    game, other = await club.start(), await club.start()
    await game.play("b3-e3", "d7-g7")
    panel = await club.press(club.ann, game.last, "Move")
    if deed == "type":
        answer = await club.say(club.ann, "move", game.channel, move="c2-c3")
    elif deed == "confirm":
        answer = await play(club, panel, "Confirm")
    elif deed == "resign":
        question = await club.say(club.ann, "resign", game.channel)
        answer = await club.press(club.ann, question, "Resign")
    elif deed == "decline":
        await game.play("c2-c3")
        await club.say(club.bo, "takeback", game.channel)
        answer = await club.press(club.ann, game.last, "Decline")
    else:
        viewer = await club.press(club.ann, panel, "Look")
        line = await club.tap(
            club.ann, await club.press(club.ann, viewer, "Try a move"), "c2-c3,f6-f5,d2-a2"
        )
        answer = await club.press(club.ann, line, "Play c2-c3 and plan the rest")
    assert is_at_the_foot(club, answer, game)
    assert f"#{other.number}" in await club.press(club.ann, answer, "Next game (1 waiting)")


async def test_a_board_that_is_slow_or_refused_holds_up_the_round_only_briefly(club, monkeypatch):
    first, second, _ = await three_games(club)
    club.env.inject_error("POST", f"/channels/{first.channel.id}/messages", status=503, times=None)
    panel = await play(club, await club.press(club.ann, first.last, "Move"), "Confirm and next (2)")
    assert "Your move in Differo #2" in panel

    panel = await club.tap(club.ann, await club.press(club.ann, second.last, "Move"), "c2-c3")
    release = hold(club, monkeypatch, boards, "_send")
    result = await club.ann.click(panel.message, label="Confirm and next (1)")
    assert (
        "Played" in club.answer(result) and "Next game (1 waiting)" in club.answer(result).buttons
    )
    await club.let_pass(seconds=11)
    assert "Your move in Differo #3" in club.answer(result)
    await release()


async def test_later_lasts_for_the_round_and_its_end_says_so(club):
    first, *_ = await three_games(club)
    panel = await club.press(club.ann, await club.press(club.ann, first.last, "Move"), "Later")
    await club.restart()
    panel = await play(club, panel, "Confirm and next (1)")
    assert "Your move in Differo #3" in panel and "Later" not in panel.buttons
    end = await play(club, panel, "Confirm")
    assert "round is over,** apart from 1 game that you left for later" in end
    assert "Your move in Differo #1" in await club.press(club.ann, end, "Next game (1 waiting)")


async def test_games_that_were_all_put_off_make_a_whole_round_again(club):
    await three_games(club)
    for number in (1, 2, 3):
        end = club.answer(await club.use_id(club.ann, f"next-game:{number}"))
    panel = await club.press(club.ann, end, "Next game (3 waiting)")
    assert "Your move in Differo #2" in await play(club, panel, "Confirm and next (2)")


async def test_nobody_is_told_to_walk_away_from_a_live_game(club):
    game = await club.start(clock="10m+5s")
    assert "for now" not in await club.say(club.ann, "move", game.channel, move="c2-c3")


async def test_a_game_that_was_put_off_is_back_in_the_next_round(club):
    first, *_ = await three_games(club)
    await club.press(club.ann, await club.press(club.ann, first.last, "Move"), "Later")
    await club.use_id(club.bo, "next-game:2")  # It isn't his to put off.
    assert "Your move in Differo #2" in await club.say(club.ann, "move")
    await club.let_pass(hours=2)
    assert "Your move in Differo #1" in await club.say(club.ann, "move")


async def test_a_bare_move_with_nothing_waiting_says_so(club):
    finished, theirs = await club.beat(club.cy, club.bo), await club.start()
    for channel in (club.lobby, finished.channel, theirs.channel):
        answer = await club.say(club.cy, "move", channel)
        assert "no game is waiting for your move" in answer and "My games" in answer.buttons
    await club.start(white=club.bo, black=club.cy)
    assert "Next game (1 waiting)" in (await club.say(club.bo, "move", theirs.channel)).buttons


async def write_notes(club, who, game, text):
    return await club.write(who, await club.press(who, game.last, "More"), "Notes", text)


async def test_notes_are_private_and_come_back_in_the_move_panel(club):
    game = await club.start()
    played = await club.say(club.ann, "move", game.channel, move="c2-c3")
    assert "then b2-b5" in await club.write(club.ann, played, "Notes", "Wait,\n\nthen b2-b5")
    for other in (club.bo, club.cy):
        assert "b2-b5" not in await club.press(other, game.last, "Look")
    assert "own games" in club.answer(await club.use_id(club.cy, "notes:1"))
    await club.restart()
    await club.say(club.bo, "move", game.channel, move="f6-f5")
    assert "Wait,\n> \u200b\n> \u200bthen b2-b5" in await club.press(club.ann, game.last, "Move")
    form = await club.ann.click(
        (await club.press(club.ann, game.last, "More")).message, label="Notes"
    )
    assert "then b2-b5" in str(form.modal) and "500" in str(form.modal)
    assert "📝" not in await club.fill_in(club.ann, form, " ")
    assert club.sql("SELECT * FROM notes") == []


async def test_notes_stay_text_fit_the_largest_panel_and_go_with_forget_me(club):
    game = await club.start("unmergo", size=7)
    await club.choose_setting(club.ann, "Text board: on, for screen readers")
    panel = await write_notes(club, club.ann, game, "# @everyone <@1> ||x||\u202e https://a.b/c")
    assert not any(each in panel for each in ("@everyone", " <@1>", "||x", "\u202e", "://"))
    assert "Your move" in await write_notes(club, club.ann, game, "*\n" * 250)
    await write_notes(club, club.bo, game, "mine")
    await club.press(club.ann, await club.say(club.ann, "forget-me"), "Erase my data")
    assert club.sql("SELECT text FROM notes") == [("mine",)]


async def test_notes_past_the_limit_are_refused_and_the_old_ones_kept(club):
    game = await club.start()
    await write_notes(club, club.ann, game, "old")
    form = await club.ann.click(
        (await club.press(club.ann, game.last, "More")).message, label="Notes"
    )
    form._interaction.modal["components"][0]["component"]["max_length"] = 4000  # an altered client
    assert "at most 500" in await club.fill_in(club.ann, form, "x" * 501)
    assert club.sql("SELECT text FROM notes") == [("old",)]
