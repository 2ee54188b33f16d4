"""How many taps moving takes, and what someone who only taps can find out."""

import re

import pytest

from provoco_engine.obstacles import closed_points, why_closed
from tests.games import (
    FUJIIS_OPENINGS,
    OPENINGS,
    club_game,
    label,
    moves_of,
    random_game,
    shortest_game,
)


async def count_taps(club, who, seen, move):
    """A button is one tap and a select is two."""
    taps = 0
    for step in move.split(","):
        for choice in (step.partition("-")[0] + "-", step):
            if label := seen.choices.get(choice):
                taps += 2 if label in seen.options else 1
                seen = await club.pick(who, seen, label)
    return taps, seen


@pytest.mark.parametrize(("setting", "most"), [("confirm first", 40), ("play at once", 28)])
async def test_a_round_of_twelve_games(club, setting, most):
    await club.choose_setting(club.ann, f"Tapped moves: {setting}")
    games, due = [], {}
    for seed, name in enumerate(["differo", "impedio", "unmergo"] * 4):
        games.append(await club.start(name))
        opening = next(
            each
            for each in OPENINGS
            if label(each) in (name, "unmergo-5-optional") and each.variant.name == name
        )
        *played, due[games[-1].number] = (move for move, _ in random_game(opening, seed, limit=5))
        await games[-1].play(*played)

    taps, panel = 1, await club.press(club.ann, games[0].last, "Move")
    while found := re.search(r"Your move in \w+ #(\d+)", panel.text):
        more, panel = await count_taps(club, club.ann, panel, due[int(found[1])])
        taps += more
        if setting == "confirm first":
            taps, panel = taps + 1, await club.confirm(club.ann, panel)
        assert "Played" in panel
    assert dict(club.sql("SELECT match_id, text FROM moves WHERE number = 5")) == due
    assert taps <= most


@pytest.mark.parametrize(("name", "most"), [("differo", 2.1), ("impedio", 3.1), ("unmergo", 4)])
async def test_whole_games_are_played_from_the_board_in_few_taps(club, name, most):
    counts = []
    for seed in range(2):
        game, moves = await club.start(name), club_game(name, seed)
        for number, move in enumerate(moves):
            if move != "pass":
                who = game.players[number % 2]
                taps, panel = await count_taps(club, who, game.last, move)
                assert "not played yet" in panel
                assert "Played" in await club.confirm(who, panel)
                counts.append(taps + 1)
        assert "is over" in game.last
        played = club.sql("SELECT text FROM moves WHERE match_id = ? AND number", game.number)
        assert [text for (text,) in played] == moves
    assert sum(counts) / len(counts) <= most


async def test_buttons_stand_as_on_the_players_board_and_say_how_many_go(club):
    game = await club.start("impedio")
    panel = await club.press(club.ann, game.last, "Move")
    assert panel.points == ["f9", "i8", "b6", "h4", "a2", "d1"]
    assert {"b2 ×4", "c2 ×3", "e2 ×1"} <= set((await club.pick(club.ann, panel, "a2")).buttons)
    await club.choose_setting(club.ann, "Board: flipped, Black at the bottom")
    assert (await club.press(club.ann, game.last, "Move")).points == panel.points[::-1]


async def test_a_bare_move_opens_the_most_urgent_game_unless_it_is_in_one(club):
    slow, _ = await club.start(clock="slow"), await club.start("impedio", clock="fast")
    assert "Your move in Impedio #2" in await club.say(club.ann, "move")
    assert "Your move in Differo #1" in await club.say(club.ann, "move", slow.channel)


async def test_move_is_offered_when_it_is_your_move_again(club):
    game = await club.start()
    panel = await club.press(
        club.bo, await club.say(club.bo, "board", game.channel), "Plan replies"
    )
    await club.press(club.bo, await club.tap(club.bo, panel, "c2-c3,f6-f5"), "Save plan")
    answer = await club.say(club.ann, "move", game.channel, move="c2-c3")
    assert answer.buttons == ["Move"]


async def test_why_not_gives_the_reason_that_typing_gives(club):
    game = await club.start("unmergo")
    await game.play("d4", "a1,skip", "f6,skip", "i9,skip")
    why = await club.press(club.ann, await club.press(club.ann, game.last, "Move"), "Why not…?")
    assert why.text == (await club.say(club.ann, "move", game.channel, move="e5")).text
    assert "Your move" in await club.press(club.ann, why, "Carry on")

    game = await club.start()
    pieces = await club.press(club.ann, await club.press(club.ann, game.last, "Move"), "Why not…?")
    why = await club.pick(club.ann, await club.pick(club.ann, pieces, "b2"), "b6")
    assert "moves exactly 3" in why
    assert "where b2 goes" in await club.press(club.ann, why, "Carry on")


@pytest.mark.parametrize("opening", FUJIIS_OPENINGS, ids=label)
def test_everything_that_is_closed_has_a_reason_of_its_games_own(opening):
    reasons = set()
    for _, whole in random_game(opening, seed=2, limit=60):
        for position in [whole, *map(whole.play, whole.legal_steps()[:1])]:
            steps = position.legal_steps()
            for source in {None, *(step.source for step in steps[:1])}:
                for point in closed_points(position, source):
                    assert (f"{source}-{point}" if source else point) not in steps
                    reasons.add(str(why_closed(position, source, point)))
    assert reasons and not any("has no legal move" in reason for reason in reasons)


async def test_line_counts_stay_on_until_they_are_hidden(club):
    game = await club.start()
    plain = await club.press(club.ann, game.last, "Move")
    without = await plain.files[0].read()
    counted = await club.press(club.ann, plain, "Line counts")
    assert await counted.files[0].read() != without
    picked = await club.pick(club.ann, counted, "b2 ↖")
    hidden = await club.press(club.ann, await club.press(club.ann, picked, "Back"), "Hide counts")
    assert await hidden.files[0].read() == without


async def test_the_panel_shows_an_offer_and_what_would_end_the_game(club):
    game = await club.start()
    await club.choose_setting(club.bo, "Tapped moves: play at once")
    *played, last = moves_of(shortest_game("differo"))
    await game.play(*played)
    await club.draw(club.ann, game.channel)
    panel = await club.say(club.bo, "move", game.channel)
    assert "ann offers a draw" in panel and "Accept draw" in panel.buttons
    assert "Accept draw" in club.answer(await club.use_id(club.bo, "more:1")).buttons
    panel = await club.tap(club.bo, panel, last)
    assert "**You win**" in panel
    assert "bo wins" in await club.press(club.bo, panel, "Confirm and end the game")
