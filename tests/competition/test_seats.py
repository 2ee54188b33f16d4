"""Who is given a game by a ladder or a tournament, and who is told why not."""

from collections import Counter

import pytest

from tests.club import DAY
from tests.competing import OPENING, card_of, create, games_of, open_ladder, play_out, under_way


@pytest.fixture
def four(club):
    return [club.ann, club.bo, club.cy, club.member("di")]


async def go_on_vacation(club, who):
    await club.press(who, await club.say(who, "vacation"), "Start vacation")


async def choose(club, who, label):
    await club.pick(who, await club.say(who, "ladder"), label)


async def test_everyone_gets_two_games_and_a_third_for_someone_with_none(club, four):
    card = await open_ladder(club, four[:3])
    assert set(under_way(club, four)) == {"ab", "ac", "bc"}
    await club.press(four[3], card, "Join")
    assert len([pair for pair in under_way(club, four) if "d" in pair]) == 1


async def test_whoever_chose_two_gets_no_third(club, four):
    card = await open_ladder(club, four[:3])
    for who in four[:3]:
        await choose(club, who, "2 games at a time")
    assert "nobody is free" in await club.press(four[3], card, "Join")
    assert len(under_way(club, four)) == 3


async def test_a_spare_seat_waits_a_fortnight_for_someone_fresh(club, four):
    await open_ladder(club, four[:3], clock="60 days")
    games = under_way(club, four)
    await play_out(games.pop("ab"), club.ann)
    for moves in (OPENING[:1], OPENING[1:], ["b2-b5"], ["f5-f4"]):
        assert "ab" not in under_way(club, four)
        await club.let_pass(days=3, hours=18)
        for game in games.values():
            await game.play(*moves) if "ab" not in under_way(club, four) else None
        if moves == OPENING[1:]:
            assert "up to a fortnight" in await club.say(club.ann, "ladder")
    assert "ab" in under_way(club, four)


@pytest.mark.parametrize("how", ["slow", "on vacation"])
async def test_a_game_that_waits_for_the_opponent_takes_no_seat(club, four, how):
    card = await open_ladder(club, four[:2], one_each=True)
    await club.press(club.cy, card, "Join")
    assert set(under_way(club, four)) == {"ab"}
    if how == "on vacation":
        await go_on_vacation(club, club.ann)
    else:
        await club.let_pass(days=5, hours=7)
    assert set(under_way(club, four)) == {"ab", "bc"}


async def test_keeping_anyone_waiting_stops_new_games_until_one_moves(club, four):
    friendly = await club.start("differo", club.ann, club.cy)
    await club.let_pass(days=5, hours=1)
    await open_ladder(club, four[:2])
    assert "waited 5 days for your move" in await club.say(club.ann, "ladder")
    assert set(under_way(club, four)) == {"ac"}
    await friendly.play("c2-c3")
    assert "ab" in under_way(club, four)


async def test_a_tournament_goes_on_around_someone_who_is_slow(club, four):
    await club.press_and_confirm(
        club.ann, await create(club, four, at_once=1, clock="30 days"), "Start"
    )
    slow, quick = games_of(club, four)
    await play_out(quick, quick.players[0])
    assert len(games_of(club, four)) == 1
    await club.let_pass(days=5, hours=7)
    [_, new] = games_of(club, four)
    assert slow.players[1] in new.players and slow.players[0] not in new.players


async def test_the_ladder_says_what_one_is_waiting_for(club, four):
    card = await open_ladder(club, [club.ann])
    assert "Nobody else is on it" in await club.say(club.ann, "ladder")
    await club.press(club.bo, card, "Join")
    assert "You're playing everyone else" in await club.say(club.ann, "ladder")
    await club.say(club.cy, "block", player=club.ann)
    await club.say(club.cy, "block", player=club.bo)
    assert "nobody is free" in await club.press(club.cy, card, "Join")
    to_ann = await club.say(club.ann, "ladder")
    assert "nobody is free" in to_ann and "block" not in to_ann


async def test_its_clock_changes_for_later_games_and_it_keeps_its_members(club, four):
    await open_ladder(club, four[:2], clock="daily")
    assert "stays as it is" in await club.say(club.ann, "ladder", game="differo", clock="slow")
    eve = club.moderator("eve")
    assert "24 hours or more" in await club.say(eve, "ladder", game="differo", clock="live")
    assert "changed for its later" in await club.say(eve, "ladder", game="differo", clock="slow")
    card = card_of(club, "ladders")
    await club.press(club.cy, card, "Join")
    games = under_way(club, four)
    assert "10 days each" in card and "10 days each" in games["ac"].posts[0]
    assert "3 days" in await games["ab"].look()


async def test_someone_who_was_taken_off_hears_of_it_once_and_can_still_move(club, four):
    await open_ladder(club, four[:3])
    games = games_of(club, [club.ann, club.bo]) + games_of(club, [club.ann, club.cy])
    unmergo = await club.start("unmergo", size=4)
    await unmergo.play("a1,skip", "g7,skip", "d1,skip", "d7,skip", "a4,skip", "g4,skip")
    for game in games:
        await game.resign(club.ann)
    assert sum(len(game.saying("off the /ladder")) for game in games) == 1
    panel = await club.press(club.ann, unmergo.last, "Move")
    assert len(panel.points) > 20 and "ladder" not in panel


async def test_our_own_downtime_keeps_nobody_waiting(club, four):
    await club.start("differo", club.ann, club.cy)
    await club.restart(down_for=6 * DAY)
    await open_ladder(club, four[:2])
    assert "ab" in under_way(club, four)


async def test_at_discords_cap_on_threads_nobody_gets_more_than_their_games(club):
    club.env.inject_error(
        "POST", "/channels/*/messages/*/threads", status=400, code=160006, times=None
    )
    await open_ladder(club, [club.member(f"m{number}") for number in range(10)])
    await club.let_pass(days=2)
    assert 9 <= len(club.sql("SELECT 1 FROM matches")) <= 11


async def test_every_game_that_an_opponent_holds_up_frees_its_seat(club):
    keen, *others = [club.member(f"m{number}") for number in range(7)]
    card = await open_ladder(club, [keen], one_each=True)
    for other in others:
        await club.press(other, card, "Join")
        await go_on_vacation(club, other)
    assert len(games_of(club, [keen, *others])) == len(others)


async def test_three_who_each_want_one_game_take_turns(club, four):
    await open_ladder(club, four[:3], one_each=True)
    played = Counter()
    for _ in range(9):
        [game] = games_of(club, four)
        played.update(each.name for each in game.players)
        await club.let_pass(days=3)
        await play_out(game, game.players[0])
    assert max(played.values()) - min(played.values()) <= 2


async def test_a_card_promises_no_more_games_once_all_are_open(club, four):
    await club.press_and_confirm(club.ann, await create(club, four[:3]), "Start")
    assert "0 of 3" in card_of(club, "tournaments") and "More open" not in card_of(
        club, "tournaments"
    )
