"""Draws the manual's boards: `python -m tools.boards`.

docs/boards.png has a position from each game, and docs/handicaps.png has each game's steps.
"""

import random
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from provoco.render.picture import draw
from provoco.render.scene import Scene
from provoco_engine import start
from provoco_engine.handicaps import openings
from provoco_engine.moves import whole_moves
from provoco_engine.values import Mark, Shape

SEED = 3
MOVES = {"differo": 11, "impedio": 24, "unmergo": 36}
DOCS = Path(__file__).parent.parent / "docs"


def middle_of(game: str, moves: int) -> Scene:
    """Random play, since the computer's depends on the speed of the machine."""
    chance, position = random.Random(SEED), start(game)
    for _ in range(moves):
        move = chance.choice(sorted(whole_moves(position), key=lambda each: each.text))
        position = move.after
    return Scene.in_replay(position, moves, move.text)


def handicaps_of(game: str) -> list[Scene]:
    usual, *steps = openings(start(game).variant)
    scenes = []
    for opening in steps:
        changed = {point for point, _ in opening.pieces.items() ^ usual.pieces.items()}
        scenes.append(Scene(opening, (Mark(Shape.NAMED, tuple(sorted(changed))),)))
    return scenes


def sheet(rows: Sequence[Sequence[Scene]]) -> Image.Image:
    boards = {(x, y): draw(scene) for y, row in enumerate(rows) for x, scene in enumerate(row)}
    width, height = map(max, zip(*(board.size for board in boards.values()), strict=True))
    # Cropping keeps the palette, and pads with its paper.
    whole = boards[0, 0].crop((0, 0, width * len(rows[0]), height * len(rows)))
    for (x, y), board in boards.items():
        whole.paste(board, (x * width, y * height))
    return whole


def main() -> None:
    sheet([[middle_of(*each) for each in MOVES.items()]]).save(DOCS / "boards.png", optimize=True)
    steps_down = list(zip(*map(handicaps_of, MOVES), strict=True))
    sheet(steps_down).save(DOCS / "handicaps.png", optimize=True)


if __name__ == "__main__":
    main()
