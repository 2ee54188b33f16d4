"""Draws docs/boards.png, a position from each game side by side: `python -m tools.boards`."""

import random
from pathlib import Path

from provoco.render.picture import draw
from provoco.render.scene import Scene
from provoco_engine import start
from provoco_engine.moves import whole_moves

SEED = 3
MOVES = {"differo": 11, "impedio": 24, "unmergo": 36}
FILE = Path(__file__).parent.parent / "docs" / "boards.png"


def middle_of(game: str, moves: int) -> Scene:
    """Random play, since the computer's depends on the speed of the machine."""
    chance, position = random.Random(SEED), start(game)
    for _ in range(moves):
        move = chance.choice(sorted(whole_moves(position), key=lambda each: each.text))
        position = move.after
    return Scene.in_replay(position, moves, move.text)


def main() -> None:
    boards = [draw(middle_of(game, moves)) for game, moves in MOVES.items()]
    size = sum(board.width for board in boards), max(board.height for board in boards)
    sheet = boards[0].crop((0, 0, *size))  # This keeps the palette, and pads with its paper.
    left = 0
    for board in boards:
        sheet.paste(board, (left, 0))
        left += board.width
    sheet.save(FILE, optimize=True)


if __name__ == "__main__":
    main()
