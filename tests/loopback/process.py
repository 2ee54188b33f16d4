"""The bot as a real process, connected to the stand-in."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.loopback.stand_in import TOKEN, until

ROOT = Path(__file__).parents[2]
LOBBY, ANN, BO = 10, 21, 22


class BotProcess:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, Path(folder)
        self.database, self.log = self.folder / "provoco.db", self.folder / "log.txt"
        self.log.touch()
        self.process, self._launched = None, []
        self.paths = [ROOT / each for each in (".", "bot", "engine", "assets")]
        self.shortened = {}  # waits that a test can't sit through, by their dotted names

    async def launch(self, *arguments, token=TOKEN, output=None):
        environment = os.environ | {
            "DISCORD_TOKEN": token,
            "PROVOCO_DATABASE": str(self.database),
            "SHORTENED": json.dumps(self.shortened),
            "PYTHONPATH": os.pathsep.join(map(str, self.paths)),
        }
        command = [
            sys.executable,
            "-m",
            "tests.loopback.launch",
            str(self.discord.port),
            *arguments,
        ]
        with (output or self.log).open("a") as file:
            process = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=environment, stdout=file, stderr=file
            )
        self._launched.append(process)
        return process

    async def finish(self, *arguments, token=TOKEN):
        """Run a command to its end, and give its status and what it printed."""
        output = self.folder / "printed.txt"
        output.unlink(missing_ok=True)
        process = await self.launch(*arguments, token=token, output=output)
        status, printed = await process.wait(), output.read_text("utf-8")
        assert TOKEN not in printed
        return status, printed

    async def start(self):
        connected = self.discord.calls["identify"] + self.discord.shards
        self.process = await self.launch("run")
        await until(lambda: self.discord.calls["identify"] >= connected)

    async def start_game(self):
        """Start, and set up a game. Gives its thread's id and messages."""
        discord = self.discord
        await self.start()
        await discord.slash(ANN, LOBBY, "challenge", game="differo", colour="white", clock="daily")
        [card] = await until(lambda: discord.messages[LOBBY])
        await discord.click(BO, card, "Accept")
        return int(card["id"]), await until(lambda: discord.messages[int(card["id"])])

    async def move(self, who, thread, text):
        exchange = await self.discord.slash(who, thread, "move", move=text)
        assert "Played" in await asyncio.wait_for(exchange.answer, 30)

    async def kill(self):
        for process in self._launched:
            if process.returncode is None:
                process.kill()
                await process.wait()

    def set_home(self, guild_id, channel_id):
        sql = "INSERT INTO servers (guild_id, settings) VALUES (?1, ?2)"
        settings = json.dumps({"home": channel_id})
        self.sql(f"{sql} ON CONFLICT DO UPDATE SET settings = ?2", guild_id, settings)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(statement, values).fetchall()
