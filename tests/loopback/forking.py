"""Starts the `provoco` command by forking a process that has already imported it.

Importing is most of a short run's cost. A fork has its own files, sockets and signals, but it skips
the interpreter's start and shutdown. Restarts, and the tests of those two, use a fresh interpreter.
"""

import asyncio
import multiprocessing
import os
import sys

from tests.loopback.launch import launch


class Fork:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, arguments, folder, environment, output):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.loopback.preloaded"])
        self._process = context.Process(target=_run, args=(arguments, folder, environment, output))
        self._process.start()
        self.pid, self.returncode, self._ended = self._process.pid, None, asyncio.Event()
        asyncio.get_running_loop().add_reader(self._process.sentinel, self._note_the_end)

    def _note_the_end(self):
        asyncio.get_running_loop().remove_reader(self._process.sentinel)
        self.returncode = self._process.exitcode
        self._ended.set()

    async def wait(self):
        await self._ended.wait()
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def _run(arguments, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with output.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv[1:] = arguments
    launch()
