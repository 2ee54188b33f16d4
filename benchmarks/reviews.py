"""How much a game's boards and its review can explain, in games between levels 1 and 2."""

import argparse
import asyncio
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from types import SimpleNamespace

import provoco_engine as engine
from provoco.features.review import actions as review_actions
from provoco.features.review.actions import REVIEW
from provoco.features.review.rules.reasons import reason_for, win_allowed
from provoco.features.review.rules.story import story_of
from provoco.match.rules.state import Ending, Result
from provoco_engine.facts import commentary
from provoco_engine.games import GAMES
from provoco_engine.search.player import strength_of, think

LONGEST_GAME = 100


def casual_game(game, seed):
    rng, seen, played = random.Random(seed), [engine.start(game)], []
    while not seen[-1].outcome and len(played) < LONGEST_GAME:
        level = strength_of(1 + (len(played) + seed) % 2, seen[-1].variant)
        played.append(think(seen[-1], level, rng.getrandbits(32), set(seen)).move)
        seen.append(seen[-1].play(played[-1]))
    return dict(enumerate(seen)), played


async def run(job):
    return job()


def timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def measure(game, seed):
    positions, played = casual_game(game, seed)
    said = [timed(commentary, positions[number], move) for number, move in enumerate(played)]
    opinions, seconds = timed(
        asyncio.run, review_actions.opinions_of(positions, played, REVIEW, run)
    )
    outcome = positions[len(played)].outcome
    result = outcome and Result(Ending.RULES, outcome.winner)
    story = story_of(
        SimpleNamespace(result=result, side_of_move=engine.Side.of_move), opinions, played
    )
    explained = [
        bool(win_allowed(each, start) or reason_for(each, start))
        for each in story.moments
        if (start := positions[each.number - 1])
    ]
    return [(bool(fact), cost) for fact, cost in said], explained, story, seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="games of each")
    parser.add_argument("--jobs", type=int, help="games at a time (default: one a core)")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for game in GAMES:
            games = list(pool.map(partial(measure, game), range(arguments.count)))
            told, costs = zip(*(move for said, *_ in games for move in said), strict=True)
            points = [each for _, explained, *_ in games for each in explained]
            seconds = sum(each for *_, each in games)
            print(
                f"{game}: {statistics.mean(told):.0%} of {len(told)} moves get a sentence,",
                f"in {statistics.median(costs) * 1000:.2f} ms (at most {max(costs) * 1000:.0f});",
                f"{sum(bool(story.turn) for *_, story, _ in games)} games have a turning point",
                f"and {sum(bool(story.last_chance) for *_, story, _ in games)} a last chance;",
                f"{sum(points)} of {len(points)} moments have a reason;",
                f"a review takes {50 * seconds / len(told):.1f} s for 50 moves",
                flush=True,
            )
