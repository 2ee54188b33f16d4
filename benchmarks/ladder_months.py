"""How a ladder fares over half a year, in many simulated clubs."""

import argparse
import asyncio
import statistics
import tempfile
from pathlib import Path

from tqdm import trange

from provoco.core.times import HOUR
from tests.host.ladder_club import LadderClub


async def main(seeds):
    for size in (20, 3, 2):
        with tempfile.TemporaryDirectory() as folder:
            clubs = [
                await LadderClub(Path(folder, f"{seed}.db"), size, seed).run(upsets=size > 3)
                for seed in trange(seeds, leave=False, disable=None)
            ]
        agreement = [club.rank_correlation for club in clubs]
        print(f"{seeds} clubs of {size}:")
        print(f"  games: {statistics.mean(club.whites.total() for club in clubs):.0f} on average")
        print(f"  longest wait: {max(club.longest_wait for club in clubs) / HOUR:.1f} hours")
        print(f"  widest gap in a pair's colours: {max(club.widest_colour_gap for club in clubs)}")
        print(
            f"  absentees given a second round: {sum(len(x.given_a_second_round) for x in clubs)}"
        )
        print(
            f"  rank correlation with strength: {statistics.mean(agreement):.2f} on average,",
            f"and {min(agreement):.2f} at least",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    asyncio.run(main(parser.parse_args().seeds))
