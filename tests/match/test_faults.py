"""Outages, lost channels and a database that can't be written."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite

from provoco.base.store import database
from provoco.match.store import moves
from tests.club import DAY

pytestmark = pytest.mark.usefixtures("real_threads")

OPENING = ["c2-c3", "f6-f5"]


@pytest.fixture
async def game(club):
    game = await club.start(clock="3 days")
    await game.play(*OPENING)
    return game


async def change_thread(club, game, **flags):
    backend = club.env.backend
    for name, value in flags.items():
        setattr(backend.get_channel(game.channel.id).thread_metadata, name, value)
    backend.edit_channel(game.channel.id, {})
    await club.env.settle()


async def delete(club, channel):
    club.env.backend.delete_channel(channel.id)
    await club.env.settle()


async def continue_here(club, who, channel=None, **options):
    return await club.press(
        who, await club.say(who, "games", channel, **options), "Continue #1 here"
    )


async def test_the_next_board_says_once_how_much_time_was_given_back(club, game):
    await club.restart(down_for=240)
    await game.play("b2-b5")
    assert "offline" not in game.last
    posts = len(game.posts)
    await club.restart(down_for=2 * 3600)
    assert len(game.posts) == posts
    await club.let_pass(days=2, hours=12)
    assert "left to move" in game.last and "offline for 2 hours" in game.last
    await game.play("g8-g7")
    assert "offline" not in game.last


@pytest.mark.parametrize("club", [{"shards": 2}], indirect=True)
async def test_one_shard_down_stops_every_clock(club, game):
    await club.dispatch("shard_disconnect", 1)
    await club.let_pass(days=9)
    await club.dispatch("shard_resumed", 1)
    assert "**ann** · 3 days" in await game.look()


async def test_an_unavailable_server_stops_its_clocks(club, game):
    guild = club.env.bot.get_guild(club.guild.id)
    guild.unavailable = True
    await club.dispatch("guild_unavailable", guild)
    await club.let_pass(days=9)
    guild.unavailable = False
    await club.dispatch("guild_available", guild)
    await club.let_pass(days=1)
    assert "**ann** · 2 days" in await game.look()


@pytest.mark.parametrize("step", [-400 * DAY, 400 * DAY])
async def test_a_step_of_the_system_clock_forfeits_no_one(club, game, step):
    uptime = club.env.bot.host.uptime
    wall = uptime._wall
    uptime._wall = lambda: wall() + step
    await club.let_pass(days=1, hours=1)
    await game.play("b2-b5")
    assert "**bo** · 3 days" in game.last


async def test_a_deleted_board_is_no_obstacle(club, game):
    club.env.backend.delete_message(game.channel.id, game.last.message.id)
    await club.draw(club.ann, game.channel)
    assert game.last.files and "Accept draw" in game.last.buttons


async def test_an_archived_thread_that_cannot_be_reopened_holds_no_game(club, game):
    club.env.inject_error("PATCH", f"/channels/{game.channel.id}", status=403, code=50013)
    await change_thread(club, game, archived=True)
    assert not club.saying("on hold")
    await club.say(club.ann, "move", move="b2-b5", number=game.number)
    assert "Move 3" in game.last


@pytest.mark.parametrize("while_offline", [False, True])
async def test_a_game_outlives_its_deleted_thread(club, game, while_offline):
    if while_offline:
        await club.stop()
    await delete(club, game.channel)
    await club.restart()
    assert [post.pinged for post in club.saying("is on hold")] == [{"ann", "bo"}]
    await club.let_pass(days=29)
    other = club.guild.create_text_channel("other")
    await club.env.settle()
    assert "not playing" in await continue_here(club, club.cy, other, player=club.ann)
    await continue_here(club, club.bo, other)
    assert club.last(other).pinged == {"ann"} and "has a new channel" in club.last(other)
    assert club.saying("has moved")
    board = club.last(other.threads[0])
    assert board.pinged == {"ann"} and "**ann** · 3 days" in board and "f6 to f5" in board
    await club.let_pass(days=4)
    assert "ann ran out of time" in club.last(other.threads[0])


async def test_a_game_cannot_be_carried_out_of_the_opponents_sight(club, game):
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={club.ann: discord.PermissionOverwrite(view_channel=False)}
    )
    await delete(club, game.channel)
    assert "ann can't see this channel" in await continue_here(club, club.bo, hidden)
    club.env.backend.remove_member(club.guild.id, club.ann.id)
    assert "on again" in await continue_here(club, club.bo, hidden)


async def test_a_lock_holds_the_game_until_it_is_lifted_or_a_player_moves_it(club, game):
    await change_thread(club, game, locked=True)
    await club.let_pass(days=5)
    assert "Continue it from /games" in club.last(club.lobby)
    await change_thread(club, game, locked=False)
    assert "**ann** · 3 days" in game.last and len(game.posts) == 4
    await change_thread(club, game, locked=True)
    assert "on again" in await continue_here(club, club.ann)
    await club.let_pass(days=3, seconds=100)
    assert "ann ran out of time" in await game.look()


async def test_losing_a_permission_holds_the_game_until_it_is_back(club, game):
    async def deny(permissions):
        overwrite = Overwrite(club.env.bot.user.id, 1, 0, permissions.value)
        club.env.backend.set_overwrite(club.lobby.id, overwrite)
        await club.env.settle()

    await deny(discord.Permissions(send_messages_in_threads=True))
    await club.let_pass(days=5)
    assert len(club.saying("is on hold")) == 1
    await deny(discord.Permissions.none())
    assert "**ann** · 3 days" in game.last and game.last.pinged == {"ann"}


async def test_thirty_days_without_a_channel_close_the_game(club, game):
    await delete(club, game.channel)
    await club.let_pass(days=31)
    assert "No result: the game was left without a channel" in club.last(club.lobby)
    assert (await club.say(club.ann, "export", number=1)).files


@pytest.mark.parametrize("while_offline", [False, True])
async def test_removing_the_bot_closes_its_games_and_they_stay_exportable(
    club, game, while_offline
):
    if while_offline:
        await club.stop()
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart()
    answer = club.answer(await club.ann.user.slash("export", number=1))
    assert b'[Termination "bot removed"]' in await answer.files[0].read()


async def test_another_bots_token_closes_no_game(club, game):
    await club.stop()
    club.sql("UPDATE servers SET bot_id = 1")
    club.env.backend.remove_guild(club.guild.id)
    await club.restart()
    assert club.sql("SELECT status, running_since FROM matches") == [("playing", None)]


async def test_a_stuck_channel_delays_no_other_and_its_backlog_collapses(club, game):
    other = await club.start()
    club.env.inject_error("POST", f"/channels/{game.channel.id}/messages", status=429, times=3)
    await game.play("b2-b5", "g8-g7")
    await other.play("c2-c3")
    assert (len(game.posts), len(other.posts)) == (3, 2)
    await club.let_pass(seconds=60)
    assert len(game.posts) == 4 and "Move 4" in game.last


async def test_an_undeliverable_notice_does_not_block_the_boards(club, game):
    club.env.inject_error("POST", f"/channels/{game.channel.id}/messages", status=400, code=200000)
    await club.draw(club.ann, game.channel)
    await game.play("b2-b5")
    assert "Move 3" in game.last and club.sql("SELECT * FROM outbox") == []


async def test_a_locked_database_refuses_the_move_and_stops_the_clocks(club, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    await club.restart()
    game = await club.start(clock="10m+0")
    with closing(sqlite3.connect(club.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        answer = await club.say(club.ann, "move", game.channel, move="c2-c3")
        assert "couldn't save that (database is locked)" in answer
        await club.let_pass(hours=1)
    await game.play("c2-c3")
    assert "**ann** · 10 minutes" in game.last


async def test_a_full_disk_refuses_the_move_that_does_not_fit(club):
    game = await club.start()
    await club.env.bot.host.database._writer.executescript("VACUUM; PRAGMA max_page_count = 1")
    for played, move in enumerate(["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 25):
        answer = await club.say(game.players[played % 2], "move", game.channel, move=move)
        if "Played" not in answer:
            break
    assert "disk is full" in answer
    assert club.sql("SELECT max(number), moves_played FROM moves, matches") == [(played, played)]


async def test_a_lock_after_the_deadline_saves_nobody(club, game):
    await club.let_pass(days=3, seconds=60)
    await change_thread(club, game, locked=True)
    await club.let_pass(seconds=60)
    assert "ann ran out of time" in await game.look()


async def test_a_game_is_not_continued_in_a_private_thread_that_the_opponent_is_not_in(club, game):
    await delete(club, game.channel)
    thread = await club.env.bot.get_channel(club.lobby.id).create_thread(name="secret")
    await thread.add_user(discord.Object(club.bo.id))
    assert "ann isn't in this private thread" in await continue_here(
        club, club.bo, club.lobby.threads[-1]
    )


async def test_a_failing_edit_does_not_hold_back_the_reminder(club):
    game = await club.start(clock="fast")
    await game.play(*OPENING)
    club.env.inject_error(
        "PATCH", f"/channels/{game.channel.id}/messages/*", status=503, times=None
    )
    await club.let_pass(hours=20)
    await club.draw(club.bo, game.channel)
    await club.let_pass(hours=6)
    assert "left to move" in game.last


async def test_the_wait_for_a_failing_database_is_given_back(club, monkeypatch):
    game = await club.start(clock="10m+0")
    await game.play(*OPENING)
    gate = asyncio.Event()

    async def fail(*_):
        await club.env.external_wait(gate.wait(), reason="locked")
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = sqlite3.SQLITE_BUSY
        raise error

    await club.let_pass(seconds=599)
    with monkeypatch.context() as patch:
        patch.setattr(moves, "add", fail)
        await club.ann.slash(game.channel, "move", move="b2-b5")
        await club.let_pass(seconds=2)
        gate.set()
        await club.env.settle()
    await game.play("b2-b5")
    assert "Move 3" in game.last
