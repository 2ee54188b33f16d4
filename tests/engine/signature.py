"""What the search finds in some seeded positions, down to the number of its nodes.

A change that is meant only to be quicker leaves this as it is. After any other,
`python -m tests.engine.signature > tests/data/signature.txt` records it anew.
"""

from provoco_engine.search.player import Strength, strength_of, think
from tests.games import FUJIIS_OPENINGS, label, random_game


def lines():
    for opening in FUJIIS_OPENINGS:
        game = [position for _, position in random_game(opening, seed=3, limit=150)]
        for position in game[len(game) // 4], game[-8], game[-4]:
            yield line(position, Strength(nodes=1500))
        if not opening.variant.unusual_options:
            yield from (line(game[6], strength_of(each, opening.variant)) for each in (1, 2, 3))
        if opening.variant.name == "impedio":  # Few steps are left, so it goes deep and narrows.
            for seed, moves in (12, 91), (14, 36):
                yield line(random_game(opening, seed, limit=150)[moves][1], Strength(nodes=4000))


def line(position, strength):
    known = {position.play(position.legal_steps()[0]): 50}
    return " ".join(map(str, [label(position), *think(position, strength, seed=1, known=known)]))


if __name__ == "__main__":
    print(*lines(), sep="\n")
