"""The bot as a real process, connected to the stand-in."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.loopback.stand_in import TOKEN, until

ROOT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, Path(folder)
        self.database, self.log = self.folder / "provoco.db", self.folder / "log.txt"
        self.process = None

    async def launch(self, *arguments, token=TOKEN):
        settings = {
            "DISCORD_TOKEN": token,
            "PROVOCO_DATABASE": str(self.database),
            "PYTHONPATH": str(ROOT),
        }
        command = [
            sys.executable,
            "-m",
            "tests.loopback.launch",
            str(self.discord.port),
            *arguments,
        ]
        with self.log.open("a") as log:
            return await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=os.environ | settings, stdout=log, stderr=log
            )

    async def finish(self, *arguments, token=TOKEN):
        """Run a command to its end, and give its status and what it printed."""
        before = len(self.log.read_text()) if self.log.exists() else 0
        status = await (await self.launch(*arguments, token=token)).wait()
        return status, self.log.read_text()[before:]

    async def start(self):
        connected = self.discord.calls["identify"] + self.discord.shards
        self.process = await self.launch("run")
        await until(lambda: self.discord.calls["identify"] >= connected)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(statement, values).fetchall()
