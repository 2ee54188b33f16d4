import re

import pytest

import provoco_engine as engine
from provoco_engine.games import GAMES
from provoco_engine.handicaps import openings
from tests.competing import card_of, create, games_of, open_ladder, play_out

STEPS = GAMES["differo"].handicaps
WITH_ONE = "Rematch with a handicap"


def says(step, player):
    return f"Handicap {step}, in {player}'s favour. {STEPS[step - 1].words}"


async def ask(club, who, **options):
    assert "is out" in await club.say(who, "challenge", **{"game": "differo", **options})
    return club.last(club.lobby)


async def start(club, step=2):
    """ann gives bo a handicap."""
    card = await ask(club, club.ann, opponent=club.bo, handicap=f"give {step}")
    assert "You play White" in await club.press(club.bo, card, "Accept")
    return club.game_on(card, club.lobby, club.bo, club.ann)


async def far_apart(club, gap, games=3):
    """ann is rated so much above bo."""
    for _ in range(games):
        await club.beat(club.ann, club.bo)
    await club.let_pass(days=1)
    rate(club, gap)


def rate(club, gap):
    for who, value in (club.ann, 1500 + gap), (club.bo, 1500):
        whose = "player_id = (SELECT id FROM players WHERE user_id = ?)"
        club.sql(f"UPDATE ratings SET value = ? WHERE {whose}", value, who.id)


@pytest.mark.parametrize("game", GAMES.values())
def test_each_step_is_another_playable_position_and_is_worth_more(game):
    starts = openings(engine.start(game.name).variant)
    leads = [game.whites_lead, *(each.whites_lead for each in game.handicaps)]
    assert len(set(starts)) == len(leads) and leads == sorted(set(leads))
    assert all(each.turn is engine.Side.WHITE and not each.outcome for each in starts)


@pytest.mark.parametrize(("asked", "gets"), [("give 2", "bo"), ("get 2", "ann")])
async def test_the_card_the_first_board_and_the_record_say_who_gets_what(club, asked, gets):
    card = await ask(club, club.ann, opponent=club.bo, handicap=asked)
    assert says(2, gets) in card and "Rated game" in card and "set position" not in card
    assert f"handicap 2 in {gets}'s favour" in await club.say(club.bo, "games")
    await club.restart()
    await club.press(club.bo, card, "Accept")
    game = club.game_on(card, club.lobby, club.ann, club.bo)
    assert says(2, gets) in game.last and f"⚪ White: **{gets}**" in game.last
    [file] = (await club.say(club.ann, "export", number=1)).files
    record = (await file.read()).decode()
    assert f'[Handicap "2, in White\'s favour. {STEPS[1].words}"]' in record
    assert f'[White "{gets}"]' in record
    assert "(handicap 2)" in await club.say(club.cy, "import", text=record.replace("\n", " "))


async def test_an_open_challenge_names_the_colour_that_gets_it(club):
    assert says(1, "White") in await ask(club, club.ann, handicap="give 1")
    assert "already waiting" in await club.say(
        club.bo, "challenge", game="differo", handicap="get 1"
    )
    for other in "give 1", "get 2", "auto", "none":
        await ask(club, club.bo, handicap=other)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"handicap": "give 1", "colour": "white"}, "Whoever gets a handicap plays White"),
        ({"handicap": "get 1", "colour": "black"}, "Whoever gets a handicap plays White"),
        ({"handicap": "auto", "colour": "white"}, "Whoever gets a handicap plays White"),
        ({"handicap": "get 1", "game": "unmergo", "size": 4}, "Only the standard options"),
        ({"handicap": "auto", "game": "unmergo", "size": 4}, "Only the standard options"),
    ],
)
async def test_one_that_cannot_be_had_is_refused(club, options, why):
    assert why in await club.say(club.ann, "challenge", **{"game": "differo", **options})
    assert not club.sql("SELECT 1 FROM matches")


async def test_a_game_with_no_steps_has_none(club, monkeypatch):
    monkeypatch.setattr(GAMES["differo"], "handicaps", ())
    for command, handicap in ("challenge", "auto"), ("ladder", True):
        answer = await club.say(club.ann, command, game="differo", handicap=handicap)
        assert "Differo has no handicaps" in answer
    assert "Handicaps" not in await open_ladder(club, [])


@pytest.mark.parametrize("asker", ["ann", "bo"])
@pytest.mark.parametrize(("over", "step"), [(0, 2), (1, 3)])
async def test_auto_leaves_the_stronger_player_the_favourite(club, asker, over, step):
    await far_apart(club, STEPS[2].whites_lead + over)
    who, other = (club.ann, club.bo) if asker == "ann" else (club.bo, club.ann)
    card = await ask(club, who, opponent=other, handicap="auto")
    assert says(step, "bo") in card
    rate(club, -900)  # The card is what was agreed to.
    await club.press(other, card, "Accept")
    assert says(step, "bo") in club.game_on(card, club.lobby, who, other).last


@pytest.mark.parametrize(("gap", "games"), [(900, 2), (20, 3)])
async def test_auto_gives_none_to_newcomers_or_equals(club, gap, games):
    await far_apart(club, gap, games)
    card = await ask(club, club.ann, opponent=club.bo, handicap="auto")
    assert "No handicap yet" in card
    assert "You play White" in await club.press(club.bo, card, "Accept")  # It is his turn to.
    assert "andicap" not in club.game_on(card, club.lobby, club.bo, club.ann).last


@pytest.mark.parametrize("asker", ["ann", "bo"])
async def test_an_open_auto_challenge_is_settled_when_it_is_accepted(club, asker):
    await far_apart(club, 2000)
    who, other = (club.ann, club.bo) if asker == "ann" else (club.bo, club.ann)
    card = await ask(club, who, handicap="auto")
    assert "settled by your ratings" in card
    await club.press(other, card, "Accept")
    game = club.game_on(card, club.lobby, club.bo, club.ann)
    assert says(5, "bo") in game.last
    await game.play(openings(engine.start("differo").variant)[5].legal_steps()[0])
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Accept takeback")
    opening = openings(engine.start("differo").variant)[5].text
    assert club.sql("SELECT position FROM matches WHERE status = 'playing'") == [(opening,)]


async def test_posting_an_auto_challenge_anyway_keeps_it_auto(club):
    await far_apart(club, 2000)
    await ask(club, club.ann, opponent=club.bo, handicap="auto")
    offer = await club.say(club.bo, "challenge", game="differo", handicap="auto")
    assert says(5, "bo") in offer
    await club.press(club.bo, offer, "Post mine anyway")
    assert "settled by your ratings" in club.last(club.lobby)


async def test_a_win_with_a_larger_handicap_earns_less(club):
    gains = []
    for step in range(1, 6):
        game = await start(club, step)
        await play_out(game, club.ann)
        gains.append(int(re.search(r"bo \d+\? \(\+(\d+)", game.last.text)[1]))
        club.sql("DELETE FROM ratings")
    assert gains == sorted(set(gains), reverse=True)
    assert "0–0–0 as White, 0–0–0 as Black, 5–0–0 in handicap games" in await club.say(
        club.bo, "profile"
    )


@pytest.mark.parametrize("asker", [0, 1])
async def test_a_rematch_keeps_the_handicap_with_its_player(club, asker):
    game = await start(club)
    await play_out(game, club.ann)
    result, who, other = game.last, game.players[asker], game.players[1 - asker]
    assert WITH_ONE not in result.buttons
    await club.press(who, result, "Rematch")
    assert says(2, "bo") in club.last(club.lobby)
    assert "already asked" in await club.press(who, result, "Rematch")
    assert "Game on" in await club.press(other, result, "Rematch")


async def test_a_result_offers_a_handicap_only_to_a_pair_who_are_far_apart(club):
    results = [(await club.beat(club.ann, club.bo)).last for _ in range(3)]
    assert [WITH_ONE in each.buttons for each in results] == [False, False, True]
    rate(club, 0)
    club.sql("UPDATE ratings SET deviation = 40")
    assert WITH_ONE not in (await club.beat(club.ann, club.bo)).last.buttons


async def test_nobody_accepts_a_handicap_by_pressing_rematch(club):
    await far_apart(club, 0, games=2)
    game = await club.beat(club.ann, club.bo)
    result = game.last
    await club.press(club.ann, result, WITH_ONE)
    assert "a rematch with a handicap, as game #4" in await club.press(club.bo, result, "Rematch")
    assert "Game on" in await club.press(club.bo, result, WITH_ONE)


async def test_a_rematch_of_an_auto_game_follows_the_ratings(club):
    await far_apart(club, 2000)
    card = await ask(club, club.ann, opponent=club.bo, handicap="auto")
    await club.press(club.bo, card, "Accept")
    game = club.game_on(card, club.lobby, club.bo, club.ann)
    await play_out(game, club.ann)
    rate(club, -STEPS[0].whites_lead - 1)
    await club.press(club.bo, game.last, "Rematch")
    assert says(1, "ann") in club.last(club.lobby)


async def test_a_new_ladder_gives_handicaps_until_that_is_turned_off(club):
    await far_apart(club, 2000)
    pair = [club.ann, club.bo]
    assert "Handicaps keep games close" in await open_ladder(club, pair)
    [game] = games_of(club, pair)
    assert says(5, "bo") in game.last
    turn_off = {"game": "differo", "handicap": False}
    assert "stays as it is" in await club.say(club.bo, "ladder", **turn_off)
    assert "changed" in await club.say(club.moderator(), "ladder", **turn_off)
    await play_out(game, club.bo)
    await club.let_pass(hours=1)
    [game] = games_of(club, pair)
    assert "andicap" not in game.last and "andicap" not in card_of(club, "ladders")


async def test_a_tournament_stays_even(club):
    await far_apart(club, 2000)
    everyone = [club.ann, club.bo, club.cy]
    await club.press_and_confirm(club.ann, await create(club, everyone), "Start")
    games = games_of(club, everyone)
    assert len(games) == 3 and not any("andicap" in game.last for game in games)


async def test_practice_keeps_a_handicap_and_gets_help_while_people_are_at_its_start(club):
    old = await start(club)
    await play_out(old, club.ann)
    await start(club)
    viewer = await club.say(club.bo, "board", number=old.number, at=0)
    panel = await club.press(club.bo, viewer, "Play the computer from here")
    assert "I'd play" in await club.press(club.bo, panel, "Hint")
    await club.press(club.bo, await club.say(club.bo, "resign", number=3), "Cancel game")
    await club.press(club.bo, await club.say(club.bo, "board", number=3), "Play again")
    assert club.sql("SELECT challenger FROM matches WHERE id > 2") == [("white",), ("white",)]
