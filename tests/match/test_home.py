"""/admin home: the forum or text channel in which a server's games open."""

from types import SimpleNamespace

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from provoco.cli.demo.forums import let_posts_share_their_starters_id
from provoco.match.actions import receipts
from tests import puzzling
from tests.channels import delete
from tests.competing import (
    OPENING,
    card_of,
    create,
    handle,
    one_at_a_time,
    open_ladder,
    play_out,
    under_way,
)
from tests.match.test_faults import change_thread

HIDDEN = discord.PermissionOverwrite(view_channel=False)


@pytest.fixture(autouse=True)
def posts_share_their_starters_id(club):
    let_posts_share_their_starters_id(club.env)


@pytest.fixture
def di(club):
    return club.moderator()


@pytest.fixture
async def forum(club, di):
    return await set_home(club, di, club.guild.create_forum_channel("boards"))


@pytest.fixture(params=["forum", "text"])
async def home(request, club, di):
    create_channel = getattr(club.guild, f"create_{request.param}_channel")
    return await set_home(club, di, create_channel("boards"))


async def set_home(club, di, channel):
    await club.env.settle()
    assert f"Home: <#{channel.id}>, for games" in await club.say(di, "admin home", channel=channel)
    return channel


async def start(club, channel=None):
    await club.start(channel=channel)
    return under_way(club, [club.ann, club.bo])["ab"]


async def chat_in(club, forum):
    chat = await club.env.bot.get_channel(forum.id).create_thread(name="Chat", content="Hello")
    return handle(club, chat.thread.id)


def parent(club, game):
    return club.env.backend.get_channel(game.channel.id).parent_id


async def deny(club, channel, target_id, is_member=False, **rights):
    denied = discord.Permissions(**rights).value
    club.env.backend.set_overwrite(channel.id, Overwrite(target_id, int(is_member), 0, denied))
    await club.env.settle()


async def require_a_tag(club, forum, monkeypatch, *tags):
    """simcord has no channel flags."""
    payload = serializers.channel_payload
    monkeypatch.setattr(
        serializers, "channel_payload", lambda *each: payload(*each) | {"flags": 16}
    )
    available = [
        {"id": str(number), "name": name, "moderated": name == "Staff", "emoji_name": None}
        for number, name in enumerate(tags, 1)
    ]
    club.env.backend.edit_channel(forum.id, {"available_tags": available})
    await club.env.settle()


async def test_the_card_stays_and_links_to_a_game_in_the_home(club, home):
    card = await club.challenge()
    answer = await club.press(club.bo, card, "Accept")
    [thread], [card] = home.threads, club.posts(club.lobby)
    assert f"<#{thread.id}>" in answer and f"/{thread.id}" in card and not club.lobby.threads
    game = under_way(club, [club.ann, club.bo])["ab"]
    assert thread.name == "Differo #1: ann vs bo" and game.last.pinged == {"ann"}
    await play_out(game, club.bo)
    assert "is over" in club.last(club.lobby)

    await club.press(club.bo, game.saying("resigned")[0], "Rematch")
    await club.press(club.ann, club.last(club.lobby), "Accept")
    assert len(home.threads) == 2


async def test_with_the_home_unset_games_open_at_their_cards_again(club, di, home):
    assert "Home: none" in await club.say(di, "admin home")
    assert parent(club, await start(club)) == club.lobby.id


async def test_nothing_moves_to_a_wider_audience(club, home):
    private = club.guild.create_text_channel("staff", overwrites={club.cy: HIDDEN})
    await club.env.settle()
    game = await start(club, private)
    await game.resign(club.ann)
    await open_ladder(club, [club.ann, club.bo], private)
    assert len(private.threads) == 2 and not home.threads and not club.posts(home)


async def test_a_game_stays_if_a_player_cannot_write_in_the_home(club, home):
    await deny(club, home, club.bo.id, is_member=True, send_messages_in_threads=True)
    assert parent(club, await start(club)) == club.lobby.id


async def test_a_home_that_is_closed_to_the_bot_is_reported_and_passed_over(club, di, home):
    await deny(club, home, club.guild.me.id, is_member=True, send_messages=True)
    assert "I can't open games there" in await club.say(di, "admin status")
    assert "❌ A game's thread in the home" in await club.say(di, "admin selftest")
    assert "I lack" in await club.say(di, "admin home", channel=home)
    assert parent(club, await start(club)) == club.lobby.id


@pytest.mark.parametrize("while_offline", [False, True])
async def test_a_deleted_homes_games_carry_on_where_new_ones_would(club, di, home, while_offline):
    await (await start(club)).play(*OPENING)
    await open_ladder(club, [club.bo, club.cy])
    await club.say(club.cy, "crowd", game="impedio")
    if while_offline:
        await club.stop()
    await delete(club, home)
    await club.restart()
    assert "Home: gone" in await club.say(di, "admin status")
    assert "The home is gone" in await club.say(di, "admin selftest")
    board = under_way(club, [club.ann, club.bo])["ab"].last
    assert "f6 to f5" in board and board.pinged == {"ann"} and not club.saying("on hold")
    assert club.saying("Differo #1 has a new channel")[0].pinged == {"bo"}
    assert club.sql("SELECT DISTINCT parent_id, holds FROM matches") == [(club.lobby.id, "")]


async def test_a_deleted_homes_game_waits_for_a_place_that_shows_it_to_nobody_new(club, di, home):
    staff = club.guild.create_role("staff")
    await deny(club, home, staff.id, view_channel=True)
    await (await start(club)).play(*OPENING)
    await delete(club, home)
    [notice] = club.saying("is on hold")
    assert notice.pinged == {"ann", "bo"}
    public = await set_home(club, di, club.guild.create_text_channel("public"))
    assert not club.lobby.threads and not public.threads
    alike = club.guild.create_text_channel("alike", overwrites={staff: HIDDEN})
    theirs = await set_home(club, di, alike)
    assert "f6 to f5" in club.last(theirs.threads[0])


async def test_a_game_whose_post_alone_is_deleted_waits_for_its_players(club, home):
    await delete(club, (await start(club)).channel)
    assert club.saying("is on hold") and not home.threads


async def test_a_game_from_the_deleted_home_itself_goes_on_in_the_next(club, di, forum):
    await (await start(club, await chat_in(club, forum))).play(*OPENING)
    await delete(club, forum)
    second = await set_home(club, di, club.guild.create_forum_channel("more"))
    assert "f6 to f5" in club.last(second.threads[0])


@pytest.mark.parametrize("while_offline", [False, True])
async def test_what_is_live_is_kept_open_and_nothing_else(club, forum, while_offline):
    post = await chat_in(club, forum)
    await play_out(await start(club), club.bo)
    await start(club)
    await open_ladder(club, [], post)
    await create(club, [], post, name="Cup")
    if while_offline:
        await club.stop()
    threads = forum.threads
    for each in threads:
        await change_thread(club, SimpleNamespace(channel=each), archived=True)
    if while_offline:
        await club.restart()
    stored = (club.env.backend.get_channel(each.id) for each in threads)
    closed = [each.name for each in stored if each.thread_metadata.archived]
    assert closed == ["Chat", "Differo #1: ann vs bo"] and len(threads) == 5


async def test_a_pinned_post_is_not_archived(club, forum, monkeypatch):
    await play_out(await start(club), club.bo)
    monkeypatch.setattr(discord.Thread, "flags", discord.ChannelFlags(pinned=True))
    await club.let_pass(days=2)
    assert not [each for each in club.env.http_requests if each.json == {"archived": True}]


async def test_a_forums_own_denial_is_named_in_its_own_words(club, di, forum):
    await deny(club, forum, club.guild.id, send_messages=True)
    for command, options in (("home", {"channel": forum}), ("selftest", {}), ("status", {})):
        answer = await club.say(di, f"admin {command}", **options)
        assert "I lack Create Posts, as its own settings deny" in answer
        assert "my role" not in answer


async def test_no_game_gets_anothers_tag(club, di, forum, monkeypatch):
    post = await chat_in(club, forum)
    await require_a_tag(club, forum, monkeypatch, "🔷 Differo", "🔶 Impedio")
    for game in ("impedio", "differo", "unmergo"):
        await club.start(game)
    tags = [club.env.backend.get_channel(each.id).applied_tags for each in forum.threads]
    assert tags[1:] == [[2], [1]] and club.lobby.threads[0].name.startswith("Unmergo")
    assert "none that I may use for Unmergo" in await club.say(di, "admin status")
    assert "requires a tag" in await club.say(di, "admin puzzles", channel=forum)
    assert "for Unmergo" in await club.say(di, "ladder", post, game="unmergo")


async def test_the_selftest_opens_a_thread_in_the_home(club, di, home):
    assert "✅ A game's thread in the home" in await club.say(di, "admin selftest")


async def test_a_forum_that_requires_a_tag_gets_the_games_own_or_the_first(
    club, di, forum, monkeypatch
):
    await require_a_tag(club, forum, monkeypatch, "Staff")
    assert "requires a tag" in await club.say(di, "admin status")
    await require_a_tag(club, forum, monkeypatch, "Staff", "Games", "Impedio")
    for game in ("differo", "impedio"):
        await club.start(game)
    tags = [club.env.backend.get_channel(each.id).applied_tags for each in forum.threads]
    assert tags == [[2], [3]]


async def test_at_the_cap_on_threads_a_game_is_played_beside_its_card(club, forum):
    club.env.inject_error("POST", f"/channels/{forum.id}/threads", status=400, code=160006)
    game = await start(club)
    assert game.channel.id == club.lobby.id and club.saying("Move 1") == []
    await game.play(*OPENING)
    assert "Move 2" in game.last


async def test_at_the_cap_a_ladders_second_game_waits_with_its_clock_stopped(club, forum):
    players = [club.ann, club.bo, club.cy, club.member("ed")]
    card = await open_ladder(club, players[:1], clock="1 day")
    club.env.inject_error("POST", f"/channels/{forum.id}/threads", status=400, code=160006, times=5)
    await one_at_a_time(club, players[0])
    for player in players[1:]:
        await club.press(player, card, "Join")
        await one_at_a_time(club, player)
    assert not forum.threads and club.saying("Differo #1 is played here")
    await club.let_pass(days=1, hours=12)
    [thread] = forum.threads
    assert club.posts(thread)[1].pinged == {"cy"} and "ran out" not in club.last(thread)


async def test_a_crash_between_making_a_post_and_recording_it_makes_no_second(
    club, home, monkeypatch, caplog
):
    async def crash(*_):
        raise RuntimeError

    card = await club.challenge()
    with monkeypatch.context() as patch:
        patch.setattr(receipts, "channel_found", crash)
        await club.bo.click(card.message, label="Accept")
        assert len(home.threads) == 1
        await club.stop()
    caplog.clear()
    await club.restart(down_for=3600)
    await club.let_pass(hours=1)
    [thread] = home.threads
    assert [post.pinged for post in club.posts(thread) if post.files] == [{"ann"}]


async def test_twelve_players_put_three_posts_in_the_lobby(club, home):
    players = [club.member(name * 2) for name in "abcdefghijkl"]
    card = await create(club, players)
    await club.press_and_confirm(club.ann, card, "Start")
    assert len(home.threads) == 24
    await play_out(under_way(club, players)["ab"], players[1])
    for player in players[1:]:
        await club.use_id(player, "leave:1:1")
    assert "aa wins" in club.last(club.lobby)
    assert len(club.posts(club.lobby)) == 3 and not club.lobby.threads


async def test_without_a_home_each_game_has_a_one_line_signpost(club):
    await open_ladder(club, [club.ann, club.bo])
    _, signpost = club.posts(club.lobby)
    assert signpost.text == "Differo #1 · Differo ladder" and not signpost.pinged


async def test_a_server_with_only_a_forum_can_use_everything(club, di, forum, monkeypatch):
    puzzling.use_small_book(monkeypatch)
    chat = await chat_in(club, forum)
    club.env.backend.delete_channel(club.lobby.id)
    club.lobby = chat
    await club.env.settle()
    three = [club.ann, club.bo, club.cy]

    await play_out(await start(club), club.bo)
    await club.say(di, "admin puzzles", channel=forum, game="differo")
    await club.let_pass(days=1, seconds=5)
    [puzzles] = [each for each in forum.threads if each.name == "Daily puzzle"]
    assert len(club.saying("Daily puzzle", puzzles)) == 2
    await puzzling.solve(club, club.cy, await club.press(club.cy, club.last(puzzles), "Solve it"))

    await club.press_and_confirm(club.ann, await create(club, three, name="Cup"), "Start")
    for game in under_way(club, three).values():
        await play_out(game, max(game.players, key=lambda each: each.name))
    assert "ann wins" in card_of(club, "tournaments")
    await open_ladder(club, three)
    await play_out(under_way(club, three)["ab"], club.ann)
    assert card_of(club, "ladders").message.channel.name == "Differo ladder"
    assert "⚠️" not in await club.say(di, "admin status")
    assert len(club.posts(club.lobby)) == 2  # its greeting, and the challenge's card


async def test_a_ladders_member_who_is_shut_out_plays_beside_its_card_or_is_told(club, home):
    await deny(club, home, club.bo.id, is_member=True, view_channel=True)
    await open_ladder(club, [club.ann, club.bo])
    assert parent(club, under_way(club, [club.ann, club.bo])["ab"]) == club.lobby.id
    await deny(club, club.lobby, club.bo.id, is_member=True, send_messages_in_threads=True)
    assert "where you can't write" in await club.say(club.bo, "ladder")


async def test_the_status_says_when_this_channels_games_will_stay_here(club, di, forum):
    assert "stay here" not in await club.say(di, "admin status")
    await deny(club, club.lobby, club.cy.id, is_member=True, view_channel=True)
    assert "stay here" in await club.say(di, "admin status")


async def test_a_deleted_homes_game_goes_nowhere_that_its_people_cannot_follow(club, di, home):
    await start(club)
    await club.say(club.cy, "crowd", game="impedio")
    await deny(club, club.lobby, club.bo.id, is_member=True, view_channel=True)
    await delete(club, home)
    assert not club.lobby.threads and len(club.saying("on hold")) == 2
