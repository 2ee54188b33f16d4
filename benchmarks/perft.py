"""Checks every one of Ludii's perft counts, including those too slow for the tests."""

import provoco_engine as engine
from tests.games import ludii_perfts, perft

for case in ludii_perfts():
    position = engine.start(case["game"], **case["options"])
    counts = [perft(position, depth + 1) for depth in range(len(case["counts"]))]
    print(case["game"], case["options"], counts)
    assert counts == case["counts"], f"Ludii counted {case['counts']}"
