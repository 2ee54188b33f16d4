"""Players' records hold the ids of the puzzles that they have met."""

import hashlib

import pytest

from provoco_assets import puzzles

DIGESTS = {"differo": "2077bcec27ce", "impedio": "75dc610fb8bc", "unmergo": "cbb62bb99fb9"}


@pytest.mark.parametrize("game", DIGESTS)
def test_the_first_two_hundred_stay(game):
    ids = " ".join(each["id"] for each in puzzles(game)[:200])
    assert hashlib.sha256(ids.encode()).hexdigest().startswith(DIGESTS[game])
