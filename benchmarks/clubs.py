"""How a ladder fares over six months with every setting left alone. See tests/habits.py."""

import argparse
import asyncio
import tempfile
from pathlib import Path

import pytest

from tests import shortcuts
from tests.club import Club
from tests.habits import Months

SIZES = 2, 3, 4, 6, 20


async def figures(size, seed, days):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        shortcuts.take_for_a_club(patch)
        shortcuts.do_without_threads(patch)
        club = Club(Path(folder, "provoco.db"))
        await club.open()
        try:
            months = await Months(club, size, seed).run(days)
            endings = [game.ending for game in months.ended]
            return (
                len(months.games),
                endings.count("rules"),
                endings.count("time"),
                endings.count("no first move"),
                len(months.repeats),
                len(months.given_while_keeping_someone_waiting),
                months.longest_idle,
            )
        finally:
            await club.stop()
            await club.env.shutdown()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=SIZES)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--days", type=int, default=182)
    arguments = parser.parse_args()
    for size in arguments.sizes:
        runs = [asyncio.run(figures(size, seed, arguments.days)) for seed in range(arguments.seeds)]
        *counts, idle = zip(*runs, strict=True)
        begun, on_the_board, on_time, cancelled, repeats, unfair = map(sum, counts)
        print(
            f"{size} members: {begun} games, {on_the_board} ended on the board,",
            f"{on_time} lost on time and {cancelled} never begun by someone who came back,",
            f"{repeats} repeats,",
            f"{unfair} given to someone who kept another waiting;",
            f"the keenest went {max(idle):g} days without a move to make",
            flush=True,
        )
