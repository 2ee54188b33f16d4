import asyncio

import pytest

from provoco.match.actions import play
from tests.club import DAY


async def test_silence_gives_one_reminder_and_one_loss_on_time(club):
    game = await club.start(clock="3 days")
    await game.play("c2-c3", "f6-f5")
    await club.let_pass(days=2, hours=9)
    assert not game.saying("left to move")
    await club.let_pass(hours=14)
    [reminder] = game.saying("14 hours 24 minutes left to move")
    assert reminder.pinged == {"ann"} and game.last.text == reminder.text
    await club.let_pass(days=10)
    assert len(game.saying("left to move")) == len(game.saying("bo wins: ann ran out of time")) == 1


async def test_running_out_before_both_have_moved_only_cancels(club):
    game = await club.start(clock="2m+0")
    await club.let_pass(hours=1)
    assert "No result: cancelled, as ann ran out of time for their first move" in game.last
    assert not game.saying("left to move")


async def test_a_late_move_is_refused_before_the_timer_ends_the_game(club):
    game = await club.start(clock="10m+0")
    await game.play("c2-c3", "f6-f5")
    await club.let_pass(seconds=599)
    await game.play("b2-b5")
    await club.let_pass(seconds=601)
    assert "Time ran out" in await club.say(club.bo, "move", game.channel, move="g8-g7")
    await club.let_pass(seconds=90)
    assert "ann wins: bo ran out of time" in game.last


async def test_an_untimed_game_closes_after_ninety_silent_days_with_a_warning(club):
    game = await club.start(clock="none", rated=False)
    assert "After 90 days without a move, the game closes with no result" in game.last
    await game.play("c2-c3", "f6-f5")
    assert "must move by" not in game.last
    await club.let_pass(days=89)
    assert "will close in 18 days" in game.last
    await club.let_pass(days=2)
    assert "No result: nobody moved for 90 days" in game.last


async def test_a_game_survives_a_restart_at_every_stage(club):
    card = await club.challenge()
    await club.restart()
    await club.press(club.bo, card, "Accept")
    game = club.game_on(card, club.lobby, club.ann, club.bo)
    await game.play("c2-c3")
    await club.restart()
    await game.play("f6-f5")
    await club.draw(club.ann, game.channel)
    await club.restart()
    await club.press_and_confirm(club.bo, game.last, "Accept draw")
    assert "Draw: both players agreed" in game.last


@pytest.mark.parametrize("down_for", [0, 30 * DAY])
async def test_downtime_is_charged_to_nobody_and_refills_nothing(club, down_for):
    game = await club.start(clock="3 days")
    await game.play("c2-c3", "f6-f5")
    await club.let_pass(days=1)
    await club.restart(down_for)
    assert "**ann** · 2 days\n" in await club.say(club.ann, "board", game.channel)
    await club.let_pass(days=2, seconds=100)
    assert "ann ran out of time" in game.last


async def test_the_clock_waits_for_its_board(club):
    game = await club.start(clock="10m+0")
    await game.play("c2-c3")
    club.env.inject_error("POST", f"/channels/{game.channel.id}/messages", status=503, times=10)
    await game.play("f6-f5")
    await club.let_pass(seconds=1623)  # ten pauses: 2, 4, … 512, 600
    assert "**ann** · 10 minutes" in game.last and game.last.pinged == {"ann"}


async def test_the_timer_outlives_a_match_that_it_cannot_read(club, caplog):
    await club.start(clock="10m+0")
    game = await club.start("impedio", clock="20m+0")
    club.sql("UPDATE matches SET position = 'nonsense' WHERE id = 1")
    await club.let_pass(seconds=1500)
    assert "cancelled" in game.last
    assert "Game #1 can't take a move" in caplog.text
    caplog.clear()


async def test_nobody_else_can_cut_short_the_grace_of_a_move_on_its_way(club, monkeypatch):
    game = await club.start(clock="10m+0")
    await game.play("c2-c3", "f6-f5")
    gate, real = asyncio.Event(), play.move

    async def slow(*arguments):
        await club.env.external_wait(gate.wait(), reason="slow")
        return await real(*arguments)

    monkeypatch.setattr(play, "move", slow)
    await club.let_pass(seconds=599)
    await club.ann.slash(game.channel, "move", move="b2-b5")
    await club.let_pass(seconds=3)
    assert "Wait a minute" in await club.draw(club.bo, game.channel)
    for who in (club.bo, club.cy):
        assert "Wait a minute" in await club.say(who, "takeback", game.channel)
    gate.set()
    await club.env.settle()
    assert "Move 3" in game.last and "over" not in game.last
