"""What an operator does, with the real commands."""

import asyncio
import os
import shutil

import discord

from tests.loopback.process import ANN, BO
from tests.loopback.stand_in import until


async def test_check_says_what_to_mend(bot):
    status, output = await bot.finish("check")
    assert status == 0 and "will be created" in output and not bot.database.exists()

    bot.discord.permissions = str(
        int(bot.discord.permissions) - discord.Permissions.attach_files.flag
    )
    bot.database.write_text("not a database" * 20)
    status, output = await bot.finish("check")
    assert status == 1 and "In server1 it lacks Attach Files" in output and "2 things" in output
    assert "MEND Discord refused the token" in (await bot.finish("check", token="wrong"))[1]
    assert bot.discord.calls["identify"] == bot.discord.calls["sync"] == 0


async def test_a_backup_of_the_running_bot_is_restored_as_documented(bot):
    assert "Can't use the database" in (await bot.finish("backup", "copy.db"))[1]
    thread, _ = await bot.start_game()
    await bot.move(ANN, thread, "c2-c3")
    assert (await bot.finish("backup", "copy.db"))[0] == 0
    assert "exists" in (await bot.finish("backup", "copy.db"))[1]
    assert "Can't copy" in (await bot.finish("backup", "absent/copy.db"))[1]
    await bot.move(BO, thread, "f6-f5")
    await bot.kill()

    for file in bot.folder.glob("provoco.db*"):
        file.rename(file.with_name(f"old-{file.name}"))
    shutil.copy(bot.folder / "copy.db", bot.database)
    assert "is sound, in format" in (await bot.finish("check"))[1]
    await bot.start()
    await bot.move(BO, thread, "g8-g7")
    assert bot.sql("SELECT text FROM moves WHERE number") == [("c2-c3",), ("g8-g7",)]


async def test_health_follows_the_gateway_and_a_silent_bot(bot):
    report = bot.folder / "provoco.db.health"
    assert await bot.finish("health") == (1, f"No bot is running on {bot.database}.\n")
    await bot.start()
    await until(lambda: report.exists() and "Healthy" in report.read_text())
    assert (await bot.finish("health"))[0] == 0

    bot.discord.accepts_sockets = False
    await bot.discord.sockets[0].close(code=4000)
    await until(lambda: "gateway" in report.read_text())
    await bot.kill()
    assert await bot.finish("health") == (1, "The clocks are stopped, for want of the gateway.\n")
    os.utime(report, (0, 0))
    assert "hasn't reported" in (await bot.finish("health"))[1]


async def test_commands_sync_only_when_they_have_changed(bot):
    async def syncs_after_a_start():
        await bot.start()
        await bot.kill()
        return bot.discord.calls["sync"]

    assert [await syncs_after_a_start() for _ in range(2)] == [1, 1]
    bot.sql("UPDATE host SET commands = 'of an older release'")
    assert await syncs_after_a_start() == 2
    bot.discord.commands.pop()
    assert await syncs_after_a_start() == 3


async def test_a_start_waits_when_few_connections_are_left(bot):
    bot.discord.connections_left = 20
    bot.process = await bot.launch("run")
    await until(
        lambda: (
            "Only 20 connections are left for today, so this one waits 360" in bot.log.read_text()
        )
    )
    assert bot.discord.calls["identify"] == 0
    bot.process.terminate()
    assert await asyncio.wait_for(bot.process.wait(), 5) == 0
