"""A game's thread read from the top, its offers' buttons, and what a player is sent."""

import re

import pytest

from provoco.match.screens import board_text
from tests.games import moves_of, shortest_game

OPENING = ["c2-c3", "f6-f5"]


def told(game):
    """The numbers of the moves that the thread tells of, in order."""
    text = "\n".join(post.text for post in game.posts)
    return [int(a or b) for a, b in re.findall(r"Move (\d+):|`(\d+)\.`", text)]


def introductions(game):
    return [post for post in game.saying("Goal: ") if "Clock: " in post and "⚪" in post]


async def delete_thread(club, game):
    club.env.backend.delete_channel(game.channel.id)
    await club.env.settle()


@pytest.mark.parametrize("name", ["differo", "impedio", "unmergo"])
async def test_a_thread_introduces_its_game_and_tells_each_move_once(club, name):
    trace = shortest_game(name)
    game, moves = await club.start(name, **trace["options"]), moves_of(trace)
    await game.play(*moves)
    di = club.moderator()
    await club.press(di, await club.say(di, "admin annul", game.channel), "Annul game")
    assert told(game) == list(range(1, len(moves) + 1))
    [first] = introductions(game)
    assert first.text == game.posts[0].text and "⚪ ann vs ⚫ bo" in first and not first.buttons
    [(kept,)] = club.sql("SELECT last_moves FROM matches")
    assert [move for move in moves if move != "pass"][-1] in kept.split()


async def test_planned_moves_takebacks_and_a_resignation(club):
    game = await club.start()
    await game.play(*OPENING, "b2-b5")
    panel = await club.press(club.ann, await game.look(), "Plan replies")
    await club.press(club.ann, await club.tap(club.ann, panel, "g8-g7,b3-b6"), "Save plan")
    await game.play("g8-g7")
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Accept takeback")
    assert game.saying("Moves 4–5 were taken back")
    await club.say(club.bo, "move", game.channel, move="g8-g7")
    await game.resign(club.ann)
    assert told(game) == [1, 2, 3, 4, 5, 4]
    assert not any("Accept takeback" in post.buttons for post in game.posts)


@pytest.mark.parametrize(("most", "expected"), [(120, [1, 2, 3, 4]), (3, [2, 3, 4])])
async def test_a_backlog_is_told_by_one_board(club, monkeypatch, most, expected):
    monkeypatch.setattr(board_text, "MOST_IN_WORDS", 2)
    monkeypatch.setattr(board_text, "MOST_IN_NOTATION", most)
    game = await club.start()
    path = f"/channels/{game.channel.id}/messages"
    club.env.inject_error("POST", path, status=503, times=4)
    await game.play(*OPENING, "b2-b5", "g8-g7")
    await club.let_pass(seconds=60)
    assert told(game) == expected and len(game.posts) == 2
    assert ("/export" in game.last) == (most == 3)


async def test_a_deleted_board_and_a_deleted_thread_are_told_again(club):
    game = await club.start()
    await game.play(*OPENING, "b2-b5", "g8-g7")
    club.env.backend.delete_message(game.channel.id, game.last.message.id)
    await club.draw(club.ann, game.channel)
    assert told(game) == [1, 2, 3, 4]
    await delete_thread(club, game)
    await club.press(club.ann, await club.say(club.ann, "games"), "Continue #1 here")
    [(channel_id,)] = club.sql("SELECT channel_id FROM matches")
    [game.channel] = [each for each in [club.lobby, *club.lobby.threads] if each.id == channel_id]
    assert told(game) == [1, 2, 3, 4] and "Goal: " in game.last


async def test_a_first_post_that_may_not_have_names_still_says_who_plays(club):
    game = await club.start()
    path = f"/channels/{game.channel.id}/messages/*"
    club.env.inject_error("PATCH", path, status=400, code=200000)
    await game.play("c2-c3")
    [first] = introductions(game)
    assert f"⚪ <@{club.ann.id}>" in first and "ann" not in first and not first.buttons


async def test_a_tournaments_game_names_and_links_it(club):
    await club.say(club.ann, "tournament", game="differo", name="Cup")
    card = club.last(club.lobby)
    for player in (club.ann, club.bo, club.cy):
        await club.press(player, card, "Join")
    await club.press_and_confirm(club.ann, card, "Start")
    first = club.posts(club.lobby.threads[0])[0]
    assert "Cup · [Differo tournament](" in first and f"/{card.message.id}>)" in first


@pytest.mark.parametrize("by_dm", [False, True])
@pytest.mark.parametrize("closed_by", ["Decline", "Accept draw", "move", "resignation"])
async def test_a_closed_offer_loses_its_buttons(club, closed_by, by_dm):
    if by_dm:
        await club.choose_setting(club.ann, "Turn pings: by DM")
    game = await club.start()
    await game.play(*OPENING)
    await club.draw(club.bo, game.channel)
    channel = club.ann.user.dm_channel if by_dm else game.channel
    assert "Accept draw" in club.last(channel).buttons
    if closed_by == "move":
        await game.play("b2-b5")
    elif closed_by == "resignation":
        await game.resign(club.bo)
    else:
        await club.press_and_confirm(club.ann, game.last, closed_by)
    [notice] = [post for post in club.posts(channel) if "offered a draw in" in post]
    assert not notice.buttons


async def test_a_turns_dm_has_the_move_and_the_board(club):
    await club.choose_setting(club.bo, "Turn pings: by DM")
    await (await club.start()).play("c2-c3")
    [dm] = club.dms(club.bo)
    assert "Move 1: White" in dm and len(dm.files) == 1


async def three_games_close_together_and_one_later(club):
    games = []
    for pause in (0, 600, 5 * 3600, 0):
        games.append(await club.start(clock="3 days"))
        await club.let_pass(seconds=pause)
    await club.let_pass(days=2, hours=6)
    return games


async def test_reminders_that_fall_due_together_are_one_dm(club):
    await club.choose_setting(club.ann, "Turn pings: by DM")
    games = await three_games_close_together_and_one_later(club)
    [dm] = [each for each in club.dms(club.ann) if "your move as" not in each]
    assert dm.buttons == ["Differo #1", "Differo #2", "Differo #3"]
    await club.restart()
    await club.let_pass(hours=5)
    [later] = [each for each in club.dms(club.ann) if "left to move" in each]
    assert "#4" in later and not any(game.saying("left to move") for game in games)


async def test_reminders_in_threads_share_one_ping_and_name_no_other_game(club):
    games = await three_games_close_together_and_one_later(club)
    posts = [post for game in games for post in game.saying("left to move")]
    assert [set(re.findall(r"#(\d+)", post.text)) for post in posts] == [{"1"}, {"2"}, {"3"}]
    [pinging] = [post for post in posts if post.pinged]
    assert "2 more of your games" in pinging


async def test_a_reminder_that_shares_a_ping_still_holds_its_game_if_it_fails(club):
    first, second = await club.start(clock="3 days"), await club.start(clock="3 days")
    path = f"/channels/{second.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50001, times=None)
    await club.let_pass(days=2, hours=12)
    assert first.last.pinged == {"ann"} and "left to move" in first.last
    assert club.sql("SELECT problem FROM matches ORDER BY id") == [(None,), ("shut out",)]
