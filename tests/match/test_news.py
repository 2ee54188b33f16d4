"""Who hears that a challenge has closed or a game is on hold, and where."""

import pytest

from provoco.chat.delivery.discord_api import DMS_NOT_CHOSEN
from tests.match.test_faults import change_thread, delete

NEWS = "Declined, lapsed or held games: "


async def decline(club):
    await club.press(club.bo, await club.challenge(), "Decline")


async def test_news_comes_by_dm_to_those_who_chose_dms(club):
    await club.choose_setting(club.ann, "Turn pings: by DM")
    await decline(club)
    assert "was declined" in club.dms(club.ann)[-1] and not club.saying("won't be played")
    await delete(club, (await club.start()).channel)
    assert "is on hold" in club.dms(club.ann)[-1] and not club.dms(club.bo)
    assert [post.pinged for post in club.saying("is on hold")] == [{"bo"}]


async def test_closed_dms_are_no_obstacle(club):
    await club.choose_setting(club.ann, "Turn pings: by DM")
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await decline(club)
    assert [post.pinged for post in club.saying("won't be played")] == [{"ann"}]


@pytest.mark.parametrize("choice", ["tell me, but not by DM", "don't tell me"])
async def test_with_no_channel_left_it_comes_by_dm_unless_that_is_turned_off(club, choice):
    await club.choose_setting(club.ann, NEWS + choice)
    await decline(club)
    assert bool(club.saying("won't be played")) == ("but" in choice)
    await club.start()
    await delete(club, club.lobby)
    await club.let_pass(days=31)
    held, ended = club.dms(club.bo)
    assert "is on hold" in held and "is over" in ended and not club.dms(club.ann)


async def test_dms_that_nobody_chose_are_paced_and_hold_up_no_result(club):
    other = club.guild.create_text_channel("other")
    await club.env.settle()
    late = await club.start(white=club.cy, channel=other, clock="1m+0")
    for _ in range(DMS_NOT_CHOSEN.at_once + 4):
        await club.start()
    await club.let_pass(seconds=149)
    await delete(club, club.lobby)
    assert len(club.dms(club.ann) + club.dms(club.bo)) == DMS_NOT_CHOSEN.at_once
    await club.let_pass(seconds=2)
    assert "is over" in late.last
    await club.let_pass(seconds=60)
    assert len(club.dms(club.ann)) == len(club.dms(club.bo)) == DMS_NOT_CHOSEN.at_once + 4


async def test_not_by_dm_holds_even_for_someone_whose_turn_pings_come_that_way(club):
    await club.choose_setting(club.ann, "Turn pings: by DM")
    await club.choose_setting(club.ann, NEWS + "tell me, but not by DM")
    await decline(club)
    assert club.saying("won't be played") and not club.dms(club.ann)


async def test_nothing_is_posted_past_a_moderators_lock(club):
    game = await club.beat(club.ann, club.bo)
    await club.challenge(channel=game.channel, clock="live")
    await change_thread(club, game, locked=True)
    await club.let_pass(hours=1)
    assert not game.saying("won't be played") and "lapsed" in club.dms(club.ann)[-1]
