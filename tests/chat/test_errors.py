"""Our own bugs, and posts that Discord won't take."""

import logging

import pytest

from provoco.base.runtime import scheduler
from provoco.match.actions import play

AUTOMOD = {"status": 400, "code": 200000}
TOO_LARGE = {"status": 413, "code": 40005}


def fail_once(monkeypatch, module, name):
    """Gives the error that the next call will raise."""
    real, errors = getattr(module, name), [RuntimeError("internal detail")]

    async def failing(*arguments, **keywords):
        if errors:
            raise errors.pop()
        return await real(*arguments, **keywords)

    monkeypatch.setattr(module, name, failing)
    return errors[0]


def take_logged_error(caplog):
    """The one error in the log. Left there, it would fail the test."""
    [record] = [each for each in caplog.records if each.levelno >= logging.ERROR]
    caplog.clear()
    return record


@pytest.mark.parametrize("way", ["command", "button"])
async def test_an_unexpected_error_is_logged_and_answered_plainly(club, caplog, monkeypatch, way):
    async def move():
        if way == "command":
            return await club.say(club.ann, "move", game.channel, move="c2-c3")
        return club.answer(await club.use_id(club.ann, "confirm:m.1.1.0.c2-c3"))

    game = await club.start()
    error = fail_once(monkeypatch, play, "move")
    answer = await move()
    assert "Something broke" in answer and "internal detail" not in answer
    record = take_logged_error(caplog)
    assert record.exc_info[1] is error and "#1" in record.getMessage()
    assert len(game.posts) == 1

    assert "Played" in await move() and len(game.posts) == 2


async def test_the_timer_carries_on_after_an_error(club, caplog, monkeypatch):
    game = await club.start(clock="live")
    await game.play("c2-c3", "f6-f5")
    error = fail_once(monkeypatch, scheduler, "_soonest")
    # Nobody acts from here on, so only the loop itself can bring the timer back.
    await club.let_pass(hours=1)
    assert take_logged_error(caplog).exc_info[1] is error
    assert "ann ran out of time" in game.last


@pytest.mark.parametrize("refusal", [AUTOMOD, TOO_LARGE])
async def test_a_refused_board_is_sent_again_without_names_or_files(club, refusal):
    rude = club.member("rudeword")
    game = await club.start(white=rude)
    club.env.inject_error("POST", f"/channels/{game.channel.id}/messages", **refusal)
    await game.play("c2-c3")

    _, bare = game.posts
    assert "new board" in bare and "rudeword" not in bare and not bare.files
    assert bare.pinged == {"bo"}
    assert "c2 to c3" in await club.press(club.bo, bare, "Look")
    # It counts as delivered, so bo's clock runs.
    assert club.sql("SELECT holds, running_since IS NOT NULL FROM matches") == [("", 1)]
    await game.play("f6-f5")
    assert game.last.files


async def test_the_game_is_held_if_even_the_bare_board_is_refused(club):
    game = await club.start()
    club.env.inject_error("POST", f"/channels/{game.channel.id}/messages", times=2, **AUTOMOD)
    await game.play("c2-c3")
    assert len(game.posts) == 1 and club.last(club.lobby).pinged == {"ann", "bo"}
    assert club.sql("SELECT running_since FROM matches") == [(None,)]

    await club.let_pass(hours=7)
    assert "c2 to c3" in game.last and game.last.pinged == {"bo"}
