import pytest

from tests.games import ludii_games, moves_of, shortest_game


@pytest.mark.parametrize("name", ["differo", "impedio", "unmergo"])
async def test_each_game_is_played_from_challenge_to_result(club, name):
    trace = shortest_game(name)
    game = await club.start(name, **trace["options"])
    await game.play(*moves_of(trace))

    verdict = {"white": "ann wins", "black": "bo wins", "draw": "Draw"}[trace["result"]]
    *boards, result = game.posts
    assert verdict in result and verdict in club.last(club.lobby)
    assert len(boards) == sum(move != "pass" for move in moves_of(trace))
    assert not any(board.buttons or "must move by" in board for board in boards)
    assert all(board.files for board in boards)
    assert "is over" in await club.say(club.ann, "move", game.channel, move="a1")


async def test_a_move_posts_one_board_for_the_player_to_move(club):
    game = await club.start(clock="daily")
    await game.play("C2 to C3")
    _, board = game.posts
    assert board.message.content == f"{club.bo.mention}, your move as Black against ann, Differo #1"
    assert board.pinged == {"bo"}
    assert "White moved c2 to c3" in board
    assert "White: **ann** · 4 days" in board and "Black: **bo** · 3 days" in board
    assert "Black to move. White: b2, d2, e2, b3, c3" in board.files[0].description


async def test_the_host_passes_for_a_player_with_no_move_and_says_so(club):
    trace, cut = next(
        (trace, cut)
        for trace in ludii_games("unmergo")
        for cut, pair in enumerate(zip(moves_of(trace), moves_of(trace)[1:], strict=False))
        if pair[0] == "pass" != pair[1]
    )
    game = await club.start("unmergo", **trace["options"])
    await game.play(*moves_of(trace)[:cut])
    assert "had no legal move and passed" in game.last
    assert game.last.pinged == {game.players[(cut + 1) % 2].name}


async def test_a_placement_alone_plays_nothing_until_it_is_finished(club):
    game = await club.start("unmergo")
    await game.play("e5")  # The first move has nothing to relocate.
    panel = await club.say(club.bo, "move", game.channel, move="a1")
    assert "not played yet" in panel and {"e5 ↗", "Skip"} < set(panel.buttons)
    assert len(game.posts) == 2
    await club.press(club.bo, await club.press(club.bo, panel, "Skip"), "Confirm")
    assert "Black placed a1." in game.last


async def test_bad_input_gets_a_private_answer_and_changes_nothing(club):
    game = await club.start()
    for who, channel, options, answer in [
        (club.bo, game.channel, {"move": "f6-f5"}, "It's ann's turn"),
        (club.cy, game.channel, {"move": "c2-c3"}, "You're not playing"),
        (club.ann, game.channel, {"move": "@everyone"}, "can't read that"),
        (club.ann, game.channel, {"move": "b" * 101}, "at most 100 characters"),
        (club.ann, game.channel, {"move": "b2-b6"}, "moves exactly 3"),
        (club.cy, club.lobby, {"move": "c2-c3"}, "no game in this channel"),
        (club.ann, club.lobby, {"move": "c2-c3", "number": 9}, "can't find game #9"),
    ]:
        assert answer in await club.say(who, "move", channel, **options)
    assert len(game.posts) == 1
    assert "Played" in await club.say(club.ann, "move", move="c2-c3", number=game.number)


async def test_two_racing_moves_give_one_move(club, real_threads):
    game = await club.start()
    answers = await club.race(
        club.ann.slash(game.channel, "move", move="c2-c3"),
        club.ann.slash(game.channel, "move", move="b2-b5"),
    )
    assert sorted("Played" in answer for answer in answers) == [False, True]
    assert len(game.posts) == 2
    assert club.sql("SELECT max(number) FROM moves") == [(1,)]


async def test_autocomplete_offers_legal_moves_to_the_mover_alone(club):
    async def offered(who, typed):
        choices = await who.autocomplete(game.channel, "move", "move", typed)
        return [choice["value"] for choice in choices]

    game = await club.start("unmergo", size=3)
    await game.play("a1")
    assert await offered(club.bo, "E") == ["e3", "e4", "e5"]
    assert await offered(club.bo, "b2 ") == ["b2,skip", "b2,a1-a2", "b2,a1-b1"]
    assert await offered(club.ann, "") == []
    [choice] = await club.ann.autocomplete(club.lobby, "move", "number", "")
    assert (choice["name"], choice["value"]) == ("Unmergo #1: ann vs bo", 1)


async def test_resigning_asks_first(club):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    stale = await club.say(club.bo, "resign", game.channel)
    assert "ann will win" in stale and "over" not in game.last
    await game.play("b2-b5")
    assert "moved on" in await club.press(club.bo, stale, "Resign")
    await club.press(club.bo, await club.say(club.bo, "resign", game.channel), "Resign")
    assert "ann wins: bo resigned." in game.last


async def test_resigning_before_both_have_moved_only_cancels(club):
    game = await club.start()
    await game.play("c2-c3")
    await club.press(club.bo, await club.say(club.bo, "resign", game.channel), "Cancel game")
    assert "No result: cancelled" in game.last


async def test_a_draw_offer_pings_once_and_stands_until_the_opponent_moves(club):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    await club.draw(club.ann, game.channel)
    assert "already asked" in await club.draw(club.ann, game.channel)
    *_, board, offer = game.posts
    assert offer.pinged == {"bo"} and "ann offers a draw" in board
    assert "your own offer" in await club.press_and_confirm(club.ann, offer, "Accept draw")
    assert "not playing" in await club.press_and_confirm(club.cy, offer, "Accept draw")

    await game.play("b2-b5")
    assert "Accept draw" in game.last.buttons
    await game.play("g8-g7")
    assert "no longer stands" in await club.press_id(
        club.bo, game.last, offer.parts[1]["custom_id"]
    )


async def test_a_draw_is_declined_or_agreed(club):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    await club.draw(club.ann, game.channel)
    await club.press(club.bo, game.last, "Decline")
    assert "bo declined the draw" in game.last
    assert "was declined" in await club.draw(club.ann, game.channel)
    await club.draw(club.bo, game.channel)
    await club.draw(club.ann, game.channel)
    assert "Draw: both players agreed." in game.last


async def test_a_threefold_repetition_may_be_claimed(club):
    game = await club.start()
    await game.play(*["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 2)
    assert "may claim a /draw" in game.last
    await club.draw(club.bo, game.channel)
    assert "Draw: the same position came up three times." in game.last


async def test_a_game_is_drawn_at_the_move_limit(club):
    game = await club.start()
    club.sql("UPDATE matches SET moves_played = 2498")
    await game.play("c2-c3", "f6-f5")
    assert "Draw: the game reached 2,500 moves." in game.last


async def test_games_lists_those_waiting_for_you_first(club):
    assert "no games" in await club.say(club.ann, "games")
    await club.start("impedio")
    await (await club.start()).play("c2-c3")
    _, first, second = (await club.say(club.ann, "games")).text.splitlines()
    assert "Impedio #1" in first and "your move" in first and "due <t:" in first
    assert "Differo #2" in second and "Black to move" in second


async def test_a_button_from_another_release_is_still_answered(club):
    game = await club.start()
    assert "out of date" in await club.press_id(club.ann, game.last, "gone:1")
