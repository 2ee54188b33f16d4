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


async def test_games_at_once_have_the_same_colours(club):
    assert len({(await with_no_colour(club, club.ann))[0] for _ in range(5)}) == 1


@pytest.mark.parametrize("posted", ["before", "after"])
async def test_opposite_colours_never_run_at_once(club, posted):
    card = await club.challenge(white=club.bo, black=club.ann) if posted == "before" else None
    await club.start(clock="slow")
    if card:
        answer = await club.press(club.ann, card, "Accept")
    else:
        answer = await club.say(
            club.bo, "challenge", game="differo", opponent=club.ann, colour="white"
        )
    assert "could be copied" in answer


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
