import discord
import pytest

from provoco.match.screens.controls import OPEN_CHALLENGE

PING_ME = "Open challenges on this server: ping me, at most once a day"
HIDE = discord.PermissionOverwrite(view_channel=False)


async def seek(club, who, channel=None, game="differo", **options):
    return await club.say(who, "challenge", channel, game=game, **options)


def pings(club, channel=None):
    return [post.pinged for post in club.posts(channel or club.lobby) if "looking for" in post]


async def test_a_waiting_challenge_is_offered_first_from_any_channel(club):
    other = club.guild.create_text_channel("other")
    await seek(club, club.ann, clock="fast")
    offer = await seek(club, club.bo, other)
    assert "ann is already waiting" in offer and "plus 8 hours" in offer
    assert "Game on" in await club.press(club.bo, offer, "Accept")
    assert len(club.lobby.threads) == 1 and not club.posts(other)


async def test_posting_anyway_keeps_your_terms_and_posts_once(club):
    await seek(club, club.ann, game="unmergo", size=4, clock="live")
    offer = await seek(club, club.bo, game="unmergo", size=4)
    await club.restart()
    assert "is out" in await club.press(club.bo, offer, "Post mine anyway")
    card = club.last(club.lobby)
    assert all(
        words in card for words in ("bo challenges", "size 4", "up to 14 days", "settled at")
    )
    for _ in range(8):  # whichever way the colours are drawn
        assert "already open" in club.answer(
            await club.use_id(club.bo, offer.parts[-1]["custom_id"])
        )


@pytest.mark.parametrize(
    ("theirs", "mine", "fits"),
    [
        ({"colour": "white"}, {"colour": "black", "clock": "relaxed", "rated": True}, True),
        ({"colour": "white"}, {"colour": "white"}, False),
        ({}, {"colour": "white"}, False),
        ({}, {"clock": "live"}, False),
        ({}, {"rated": False}, False),
        ({}, {"game": "impedio"}, False),
        ({"game": "unmergo", "size": 4}, {"game": "unmergo"}, False),
    ],
)
async def test_only_a_challenge_that_fits_is_offered(club, theirs, mine, fits):
    await seek(club, club.ann, **theirs)
    assert ("already waiting" if fits else "is out") in await seek(club, club.bo, **mine)


async def test_a_hidden_or_direct_challenge_is_not_offered(club):
    await seek(club, club.ann, club.guild.create_text_channel("secret", overwrites={club.bo: HIDE}))
    await club.challenge(black=club.cy)
    assert "is out" in await seek(club, club.bo)


@pytest.mark.parametrize("step", [1, -1])
async def test_a_block_either_way_stops_offers_and_pings(club, step):
    blocker, blocked = [club.ann, club.bo][::step]
    await club.say(blocker, "block", player=blocked)
    for who in (club.bo, club.cy):
        await club.choose_setting(who, PING_ME)
    await seek(club, club.ann)
    assert pings(club) == [{"cy"}]
    assert "is out" in await seek(club, club.bo)


async def test_a_ping_comes_once_a_day_until_it_is_stopped(club):
    for who in (club.ann, club.bo):
        await club.choose_setting(who, PING_ME)
    await club.challenge(black=club.cy)
    await seek(club, club.ann)
    await club.restart()
    await club.let_pass(hours=23)
    await seek(club, club.ann, clock="2 days")
    assert pings(club) == [{"bo"}]
    await club.let_pass(hours=1, seconds=60)
    await seek(club, club.ann, clock="3 days")
    assert pings(club) == [{"bo"}] * 2
    await club.press(club.bo, club.last(club.lobby), "Stop these pings")
    await club.let_pass(days=2)
    await seek(club, club.ann, clock="4 days")
    assert len(pings(club)) == 2


async def test_a_ping_is_only_for_its_server_and_a_channel_that_can_be_seen(club):
    await club.choose_setting(club.bo, PING_ME)
    secret = club.guild.create_text_channel("secret", overwrites={club.bo: HIDE})
    guild = club.env.create_guild("elsewhere")
    ann, _ = (guild.add_member(each.user) for each in (club.ann, club.bo))
    far = guild.create_text_channel("games")
    await seek(club, ann, far)
    await seek(club, club.ann, secret)
    await seek(club, club.ann)
    assert (pings(club, far), pings(club, secret), pings(club)) == ([], [], [{"bo"}])
    await club.press(club.bo, await club.say(club.bo, "forget-me"), "Erase my data")
    assert club.sql("SELECT * FROM challenge_pings") == []


async def test_whoever_waits_is_offered_something_to_do(club):
    out = await seek(club, club.ann, game="impedio", clock="live")
    assert out.buttons == ["Solve a puzzle", "Play the computer", "Ping me for open challenges"]
    assert "Your move in Impedio" in await club.press(club.ann, out, "Play the computer")
    await club.let_pass(seconds=1801)
    [lapsed] = club.saying("won't be played")
    assert lapsed.buttons == ["Solve a puzzle", "Play the computer"]


async def test_a_lessons_challenge_button_offers_a_waiting_one_first(club):
    await seek(club, club.ann)
    offer = club.answer(await club.use_id(club.bo, OPEN_CHALLENGE.button("differo").id))
    assert "ann is already waiting" in offer and len(club.posts(club.lobby)) == 1
