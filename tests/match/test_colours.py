import re

import pytest


async def with_no_colour(club, challenger, **options):
    """The name of whoever gets White, and the game."""
    other = club.bo if challenger is club.ann else club.ann
    card = await club.challenge("differo", challenger, other, colour="random", **options)
    is_white = "You play White" in await club.press(other, card, "Accept")
    players = (other, challenger) if is_white else (challenger, other)
    return players[0].name, club.game_on(card, club.lobby, *players)


async def test_a_pair_alternates_whoever_challenges(club):
    whites = []
    for challenger in (club.ann, club.ann, club.bo, club.ann, club.bo, club.bo):
        white, game = await with_no_colour(club, challenger)
        await game.play("c2-c3", "f6-f5")
        await game.resign(club.bo)
        whites.append(white)
    assert whites == whites[:2] * 3 and whites[0] != whites[1]


async def test_cancelling_dodges_no_colour(club):
    await club.beat(club.ann, club.bo)
    for _ in range(4):
        white, game = await with_no_colour(club, club.ann)
        await game.resign(club.ann)
        assert white == "bo"


async def test_two_friends_with_two_games_going_swap_colours_and_get_their_rematches(club):
    (white, first), (other, second) = [await with_no_colour(club, club.ann) for _ in range(2)]
    assert white != other
    await first.play("c2-c3", "f6-f5")
    await first.resign(club.bo)
    result = first.last
    assert "is out" in await club.press(club.ann, result, "Rematch")
    assert "Game on" in await club.press(club.bo, result, "Rematch")
    assert "already started, as game #3" in await club.press(club.bo, result, "Rematch")
    await second.play("c2-c3")


async def test_named_colours_are_never_refused(club):
    await club.start()
    await club.start(white=club.bo, black=club.ann)
    assert len(club.sql("SELECT 1 FROM matches WHERE status = 'playing' AND rated")) == 2


async def test_a_results_figures_add_up(club):
    ratings = {"ann": 1500, "bo": 1500}
    for players in [(club.ann, club.bo), (club.bo, club.ann), (club.bo, club.ann)] * 3:
        result = (await club.beat(*players)).last.text
        for name, value, gain in re.findall(r"(ann|bo) (\d+)\?? \(([+-]\d+)\)", result):
            assert ratings[name] + int(gain) == int(value)
            ratings[name] = int(value)
        await club.let_pass(days=1)
    assert ratings["ann"] != 1500


@pytest.mark.parametrize(("winner", "is_small"), [("ann", True), ("bo", False)])
async def test_a_win_with_the_better_colour_counts_for_less(club, winner, is_small):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    await game.resign(club.bo if winner == "ann" else club.ann)
    gain, between_equals = int(re.search(rf"{winner} \d+\? \(\+(\d+)", game.last.text)[1]), 162
    assert gain < between_equals if is_small else gain > between_equals
