"""Permissions, names and applications as real servers have them, and /admin selftest."""

import asyncio
import json
import re
import sqlite3

import discord
import pytest
from simcord.backend.models import Overwrite

from provoco.base.store import files, schema
from provoco.base.store.errors import BadDatabase
from provoco.chat.delivery.discord_api import DiscordApi

REVERSE = "\N{RIGHT-TO-LEFT OVERRIDE}"


async def deny(club, **permissions):
    denied = discord.Permissions(**permissions).value
    club.env.backend.set_overwrite(club.lobby.id, Overwrite(club.env.bot.user.id, 1, 0, denied))
    await club.env.settle()


def syncs(club):
    requests = club.env.http_requests
    return [each.json for each in requests if each.method == "PUT" and "commands" in each.path]


async def test_threads_work_under_a_channel_that_denies_send_messages(club):
    game = await club.start()
    await deny(club, send_messages=True)
    await club.restart()
    assert not club.dms(club.ann)
    await game.play("c2-c3", "f6-f5")
    await game.resign(club.ann)
    di = club.moderator()
    assert "every permission" in await club.say(di, "admin status", game.channel)
    assert "I lack Send Messages, as its own" in await club.say(di, "admin status")
    assert "Accept" in (await club.challenge(channel=game.channel)).buttons


async def test_a_private_thread_takes_challenges_once_the_bot_is_in_it(club):
    backend, bot = club.env.backend, club.env.bot
    await bot.get_channel(club.lobby.id).create_thread(name="secret")
    [thread] = club.lobby.threads
    for who in (club.ann, club.bo):
        backend.add_thread_member(thread.id, who.id)
    backend.remove_thread_member(thread.id, bot.user.id)
    await deny(club, manage_threads=True)
    assert "Mention me" in await club.say(club.ann, "challenge", thread, game="differo")
    assert club.sql("SELECT * FROM matches") == []
    backend.add_thread_member(thread.id, bot.user.id)
    assert "Accept" in (await club.challenge(channel=thread)).buttons


async def test_no_direction_override_reaches_discord(club):
    eve = club.member(f"e{REVERSE}ve")
    game = await club.start(white=eve)
    await club.say(eve, "move", game.channel, move=REVERSE)
    await club.say(eve, "challenge", game="differo", clock=f"{REVERSE}soon")
    await club.say(eve, "tournament", game="differo", starts=f"{REVERSE}soon")
    await club.say(eve, "tournament", game="differo", name=f"{REVERSE}Cup")
    hide = discord.PermissionOverwrite(view_channel=False)
    hidden = club.guild.create_text_channel("hidden", overwrites={eve: hide})
    refusal = await club.say(club.ann, "challenge", hidden, game="differo", opponent=eve)
    assert "eve can't see" in refusal
    for command in ("games", "tournament"):
        assert (await club.say(eve, command)).options
    assert REVERSE not in json.dumps([e.json for e in club.env.http_requests], ensure_ascii=False)


@pytest.mark.parametrize("blank", ["\u3164\u2800", "\u200b \u200b", "\ufe0f"])
async def test_a_name_with_nothing_to_see_is_replaced(club, blank):
    await club.say(club.member(blank), "tournament", game="differo", name=blank)
    assert "Differo tournament, organised by Player" in club.last(club.lobby)


@pytest.mark.parametrize("name", ["https://a.example", "discordapp.com/invite/a", "discord.gg/a"])
async def test_a_name_is_never_a_link_or_inside_one(club, name):
    await club.say(club.ann, "tournament", game="differo", name=name)
    listing = await club.say(club.ann, "tournament")
    assert name not in listing and name in listing.text.replace("\u200b", "")
    assert re.findall(r"\[(.*?)\]\(", listing.text) == ["Differo tournament"]


async def test_commands_are_for_server_installs_and_still_work_in_dms(club):
    [synced] = syncs(club)
    assert {tuple(each["integration_types"]) for each in synced} == {(0,)}
    assert next(each for each in synced if each["name"] == "games")["contexts"] == [0, 1]
    assert club.answer(await club.ann.user.slash("games"))


async def test_an_entry_point_command_is_kept_and_causes_no_more_syncs(club):
    bot, launch = club.env.bot, {"name": "launch", "description": "", "type": 4}
    await bot.http.bulk_upsert_global_commands(bot.application_id, [launch])
    club.env.inject_error("PUT", "/applications/*/commands", status=400, code=50240)
    await club.restart()
    assert {"launch", "challenge"} <= {each["name"] for each in syncs(club)[-1]}
    before = len(syncs(club))
    await club.restart()
    assert len(syncs(club)) == before


@pytest.mark.parametrize("use", [schema.prepare, files.examine])
def test_an_old_sqlite_is_named_as_the_cause(use, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(BadDatabase, match=r"SQLite 3\.36\.0, and Provoco needs 3\.37"):
        use(tmp_path / "provoco.db")


async def test_the_selftest_tries_everything_and_leaves_nothing(club):
    di = club.moderator()
    report = await club.say(di, "admin selftest")
    assert report.text.count("✅") == 11 and "❌" not in report
    assert not (club.posts(club.lobby) or club.lobby.threads or club.dms(di))
    tapped = await club.press(di, report, "Try a tap")
    assert tapped.message.id == report.message.id and tapped.files
    assert tapped.text.startswith(report.text) and "✅ A tap" in tapped
    paths = [each.path for each in club.env.http_requests]
    assert any(path.endswith(f"/thread-members/{di.id}") for path in paths)


async def test_the_selftest_asks_for_no_more_than_admin_status_does(club):
    di = club.moderator()
    await club.say(di, "admin threads", on=False)
    await deny(club, create_public_threads=True, manage_threads=True, manage_channels=True)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    assert "every permission" in await club.say(di, "admin status")
    report = await club.say(di, "admin selftest")
    assert "❌" not in report and "Threads are off" in report and "Allow DMs" in report
    await club.say(di, "admin threads", on=True)
    for command in ("admin status", "admin selftest"):
        assert "I lack Create Public Threads" in await club.say(di, command)


async def test_admin_is_declared_for_servers_alone(club):
    [admin] = [each for each in syncs(club)[0] if each["name"] == "admin"]
    assert admin["contexts"] == admin["integration_types"] == [0]


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "finding"),
    [
        ("PATCH", "/webhooks/*", 400, 50035, "a picture: Discord refused (400, code 50035)"),
        ("POST", "/channels/*/messages", 503, 0, "A post: Discord is busy"),
        ("PATCH", "/channels/*/messages/*", 400, 200000, "AutoMod"),
        ("POST", "/channels/*/threads", 400, 160006, "cap on active threads"),
        ("POST", "/webhooks/*", 403, 50013, "Share: Discord refused"),
        ("PUT", "/channels/*/thread-members/*", 403, 50001, "Adding you to the thread: Discord"),
    ],
)
async def test_the_selftest_says_what_to_mend(club, method, path, status, code, finding):
    club.env.inject_error(method, path, status=status, code=code)
    report = await club.say(club.moderator(), "admin selftest")
    assert finding in report and report.text.count("❌") == 1 and not club.posts(club.lobby)


async def test_the_selftest_names_a_missing_permission_and_a_thread_that_it_leaves(club):
    di = club.moderator()
    await deny(club, manage_channels=True, manage_threads=True)
    report = await club.say(di, "admin selftest")
    assert "Give me Manage Threads" in report and f"<#{club.lobby.threads[0].id}>" in report
    await deny(club, embed_links=True)
    assert "I lack Embed Links, as its own" in await club.say(di, "admin selftest")


async def test_a_server_runs_one_selftest_at_a_time(club, monkeypatch):
    gate = asyncio.Event()
    monkeypatch.setattr(
        DiscordApi, "archive", lambda *_: club.env.external_wait(gate.wait(), reason="slow")
    )
    await club.moderator().slash(club.lobby, "admin selftest")
    assert "already running" in await club.say(club.moderator("ed"), "admin selftest")
    gate.set()
    await club.env.settle()
