"""An earlier release, to measure against."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE = "1702a6e"

ANSWER_WITH_MOVES = """
import json, sys
from provoco_engine import start
from provoco_engine.search.player import Strength, think

for line in sys.stdin:
    game, options, texts, budget, seed = json.loads(line)
    seen = [start(game, **options).with_text(text) for text in texts]
    print(think(seen[-1], Strength(**budget), seed, set(seen)).move, flush=True)
"""


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)


class ReleasedComputer:
    """In a process of its own, which ends with ours."""

    def __init__(self, folder):
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", ANSWER_WITH_MOVES],
            cwd=Path(folder, "engine"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def move(self, seen, budget, seed):
        variant = seen[-1].variant
        question = variant.name, variant.options, [each.text for each in seen], budget, seed
        print(json.dumps(question), file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()
