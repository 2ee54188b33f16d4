import discord
import pytest

from provoco.base.store.database import Reader
from provoco.features.guessing.screens import at_many_moves
from provoco.match.store.guesses import Score
from tests.games import moves_of, shortest_game


async def guess(club, who, game, move):
    viewer = await club.say(who, "board", number=game.number)
    return await club.tap(who, await club.press(who, viewer, "Guess the move"), move)


async def take_back(club, game):
    await club.say(club.ann, "takeback", game.channel)
    await club.press(club.bo, game.last, "Accept takeback")
    game.moves_played = 0


async def test_guesses_are_secret_then_counted_and_the_best_guesser_is_named(club):
    game, di = await club.start(), club.member("di")
    before = [post.text for post in game.posts]
    assert "Guess the move" not in game.last.buttons
    panel = await club.tap(club.cy, await club.tap(club.cy, game.last, "b2-b5"), "c2-c3")
    assert "Your guess for move 1 is **c2-c3**" in panel
    assert "c2-c3" not in await guess(club, di, game, "b2-b5")
    assert [post.text for post in game.posts] == before
    await club.restart()

    await game.play("c2-c3")
    board = game.last
    assert "1 of 2 onlookers saw it coming" in board and board.pinged == {"bo"}
    await club.press(club.ann, await club.press(club.ann, board, "More"), "Give time")
    [refreshed] = game.saying("1 of 2 onlookers")
    assert refreshed.text != board.text
    await game.play("f6-f5")
    await club.let_pass(seconds=60)
    [tidied] = game.saying("saw it coming")
    assert "Move 1:" in tidied and not tidied.buttons

    await game.resign(club.bo)
    assert "Best guesser: cy, with 1 right in 1 guess." in game.last
    assert game.last.pinged == {"ann"}
    mod = club.moderator("mo")
    await club.press(mod, await club.say(mod, "admin annul", number=game.number), "Annul game")
    assert "annulled" in game.last and "👀" not in game.last


@pytest.mark.parametrize("name", ["differo", "impedio", "unmergo"])
async def test_every_chosen_move_of_a_game_can_be_guessed(club, name):
    trace = shortest_game(name)
    game, moves = await club.start(name, **trace["options"]), moves_of(trace)
    for move in moves:
        if move != "pass":
            await guess(club, club.cy, game, move)
        await game.play(move)
    chosen = len(moves) - moves.count("pass")
    assert f"cy, with {chosen} right in {chosen} guesses" in game.last
    assert len(game.saying("1 of 1 onlooker saw")) == chosen


async def test_players_outsiders_and_latecomers_cannot_guess(club):
    hide = discord.PermissionOverwrite(view_channel=False)
    secret = club.guild.create_text_channel("secret", overwrites={club.cy: hide})
    game, di = await club.start(channel=secret), club.member("di")
    panel = await club.press(di, await club.press(di, game.last, "Look"), "Guess the move")
    assert "for onlookers" in club.answer(await club.use_id(club.bo, "guess:1", on=game.last))
    assert "can't find" in club.answer(await club.use_id(club.cy, f"guess:{game.number}"))
    await game.play("c2-c3")
    assert "came too late" in await club.tap(di, panel, "c2-c3")
    assert club.sql("SELECT * FROM guesses") == []


async def test_a_takeback_voids_guesses_and_cannot_be_farmed(club):
    game = await club.start()
    await guess(club, club.cy, game, "c2-c3")
    await game.play("c2-c3")
    await guess(club, club.cy, game, "f6-f5")
    await take_back(club, game)
    assert "Trying a line" in await club.tap(club.cy, game.last, "c2-c3")
    assert "after move 1" in club.answer(await club.use_id(club.cy, "guess:1"))
    await game.play("c2-c3")
    assert "👀" not in game.last
    assert "Your guess for" not in club.answer(await club.use_id(club.cy, "guess:1"))
    await game.play("f6-f5")
    await game.resign(club.bo)
    assert "👀" not in game.last


async def test_a_count_stays_by_its_move_through_plans_and_collapsed_boards(club):
    game = await club.start()
    panel = await club.press(club.bo, await club.say(club.bo, "board", number=1), "Plan replies")
    await club.press(club.bo, await club.tap(club.bo, panel, "c2-c3,f6-f5"), "Save plan")
    await guess(club, club.cy, game, "c2-c3")
    club.env.inject_error("POST", f"/channels/{game.channel.id}/messages", status=503, times=2)
    await game.play("c2-c3", "pass")
    await guess(club, club.cy, game, "b3-b6")
    await game.play("b2-b5")
    await club.let_pass(seconds=60)
    told = [line[:8] for line in game.last.text.splitlines() if line.startswith(("Move", "👀"))]
    assert told == ["Move 1: ", "👀 1 of 1", "Move 2: ", "Move 3: ", "👀 0 of 1"]


async def test_a_guess_adds_no_request_and_no_trip_to_a_move(club, monkeypatch):
    game, trips, on_the_thread = await club.start(), [], Reader.all
    monkeypatch.setattr(Reader, "all", lambda *each: trips.append(each[1]) or on_the_thread(*each))

    async def cost(move):
        trips.clear()
        before = len(club.env.http_requests)
        await game.play(move)
        assert not any("guesses" in sql for sql in trips)
        return len(club.env.http_requests) - before

    await game.play("c2-c3")
    plain = await cost("f6-f5")
    await guess(club, club.cy, game, "b2-b5")
    assert await cost("b2-b5") == plain


@pytest.mark.parametrize("gone", ["blocked", "erased"])
async def test_a_blocked_or_erased_guesser_is_not_named(club, gone):
    game = await club.start()
    await guess(club, club.cy, game, "c2-c3")
    await game.play("c2-c3", "f6-f5")
    if gone == "blocked":
        await club.say(club.ann, "block", player=club.cy)
    else:
        await club.press(club.cy, await club.say(club.cy, "forget-me"), "Erase my data")
        assert club.sql("SELECT count(*) FROM players WHERE id > 0") == [(2,)]
    await game.resign(club.bo)
    assert ("Best guesser: an onlooker" in game.last) == (gone == "blocked")
    assert "cy" not in game.last


async def test_erasing_a_server_erases_its_guessers_and_those_it_pings(club):
    await guess(club, club.cy, await club.start(), "c2-c3")
    await club.use_id(club.member("di"), "challenge-pings:1")
    assert club.sql("SELECT count(*) FROM players WHERE id > 0") == [(4,)]
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.let_pass(days=32)
    for table in ("guesses", "challenge_pings", "players WHERE id > 0"):
        assert club.sql(f"SELECT * FROM {table}") == []


async def test_nothing_is_kept_of_someone_whose_guess_or_pings_are_gone(club):
    game, di = await club.start(), club.member("di")
    await guess(club, club.cy, game, "c2-c3")
    await game.play("b2-b5")
    await take_back(club, game)
    for wanted in (1, 0):
        await club.use_id(di, f"challenge-pings:{wanted}")
    assert club.sql("SELECT name FROM players WHERE id > 0 ORDER BY name") == [("ann",), ("bo",)]


async def test_follow_says_that_others_can_see_it(club):
    await club.start()
    card = club.last(club.lobby)
    assert "others can see" in card
    assert "Others can see" in await club.press(club.cy, card, "Follow")


@pytest.mark.parametrize(
    ("by_cy", "by_di", "named"),
    [
        (["c2-c3", "g8-g7"], [None, "f6-f5"], "Best guesser: di, with 1 right in 1 guess."),
        (["b2-b5", "f6-f5"], ["c2-c3", "g8-g7"], "Best guesser: di, with 1 right in 2 guesses."),
        (["b2-b5", None], [None, "g8-g7"], None),
    ],
    ids=["fewest guesses", "soonest", "nobody was right"],
)
async def test_who_is_the_best_guesser(club, by_cy, by_di, named):
    game, di = await club.start(), club.member("di")
    for move, *guessed in zip(["c2-c3", "f6-f5"], by_cy, by_di, strict=True):
        for who, each in zip([club.cy, di], guessed, strict=True):
            if each:
                await guess(club, who, game, each)
        await game.play(move)
    await game.resign(club.bo)
    assert named in game.last if named else "Best guesser" not in game.last


async def test_a_player_cannot_guess_with_an_onlookers_button(club):
    await club.start()
    panel = club.answer(await club.use_id(club.cy, "guess:1"))
    [button] = [part["custom_id"] for part in panel.parts if part.get("label") == "c2 ↖"]
    assert "for onlookers" in club.answer(await club.use_id(club.ann, button))
    assert club.sql("SELECT * FROM guesses") == []


def test_guesses_at_many_moves_are_added_up():
    assert "3 of 7" in str(at_many_moves([Score(1, 3), Score(2, 4)]))
