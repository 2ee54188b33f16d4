"""How a ladder fares with every setting left alone. See tests/habits.py.

`sizes` runs six months of equal members. `unequal` follows the weakest of five.
"""

import argparse
import asyncio
import tempfile
from contextlib import asynccontextmanager
from itertools import groupby
from pathlib import Path

import pytest

from provoco.chat.screens import screen
from provoco.render import gallery, replay
from provoco_engine.games import GAMES
from provoco_engine.search.player import Strength
from tests import shortcuts
from tests.club import Club
from tests.habits import Months

SIZES = 2, 3, 4, 6, 20
# The weakest first. They are not the members with whom the steps' worth was measured.
STRENGTHS = [
    Strength(nodes=500, moves_ahead=2, misjudgement=each) for each in (800, 500, 300, 180, 90)
]
WEAKEST_PLAYS = 35


@asynccontextmanager
async def new_club():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        shortcuts.take_for_a_club(patch)
        shortcuts.do_without_threads(patch)
        for module, name in (screen, "png"), (gallery, "png"), (replay, "_part"):
            patch.setattr(module, name, lambda *_: b"Nobody looks at these pictures.")
        club = Club(Path(folder, "provoco.db"))
        await club.open()
        try:
            yield club
        finally:
            await club.stop()
            await club.env.shutdown()


async def six_months(size, seed):
    async with new_club() as club:
        months = await Months(club, size, seed).run(days=182)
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


def sizes(arguments):
    for size in SIZES:
        runs = [asyncio.run(six_months(size, seed)) for seed in range(arguments.seeds)]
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


class UnequalMonths(Months):
    """Nobody vanishes, and it goes on until the weakest has had enough games."""

    def __init__(self, club, game, seed):
        super().__init__(club, len(STRENGTHS), seed)
        self.game, self.vanisher = game, None
        self.by_strength = self.rng.sample(self.members, len(self.members))
        self.strengths = dict(zip(self.by_strength, STRENGTHS, strict=True))

    def is_done(self):
        return len(self.weakest_won()) >= WEAKEST_PLAYS

    def weakest_won(self):
        """For each of their games that somebody won, in the order of their endings."""
        rows = self.club.sql(
            "SELECT players.id = iif(winner = 'white', white_id, black_id) FROM matches, players"
            " WHERE user_id = ? AND players.id IN (white_id, black_id) AND winner IS NOT NULL"
            " ORDER BY active_at",
            self.by_strength[0].id,
        )
        return [won for (won,) in rows]

    def ratings(self):
        sql = "SELECT round(value) FROM ratings JOIN players ON id = player_id WHERE user_id = ?"
        return [int(self.club.sql(sql, each.id)[0][0]) for each in self.by_strength]


async def follow_the_weakest(game, seed, options):
    async with new_club() as club:
        months = await UnequalMonths(club, game, seed).run(days=3650, **options)
        won = months.weakest_won()
        losses = max(len([*run]) for is_win, run in groupby(won) if not is_win)
        print(
            f"{game}: the weakest won {sum(won)} of {len(won)}, losing at most {losses} in a row.",
            f"Ratings from the weakest up: {months.ratings()}",
            flush=True,
        )


def unequal(arguments):
    options = {"handicap": False} if arguments.even else {}
    for game in arguments.games:
        for seed in range(arguments.seeds):
            asyncio.run(follow_the_weakest(game, seed, options))


if __name__ == "__main__":
    parts = {"sizes": sizes, "unequal": unequal}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--games", nargs="+", default=GAMES)
    parser.add_argument("--even", action="store_true", help="turn the ladder's handicaps off")
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments)
