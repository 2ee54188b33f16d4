"""Several boards in one picture, to be read at a phone's width."""

import math
from collections.abc import Sequence

from provoco.render import picture
from provoco.render.canvas import Canvas
from provoco.render.scene import Scene

MOST, COLUMNS = 6, 2


def png(scenes: Sequence[Scene]) -> bytes:
    if len(scenes) == 1:
        return picture.png(scenes[0])
    tiles = [picture.thumbnail(scene).image for scene in scenes]
    width, height = max(tile.width for tile in tiles), max(tile.height for tile in tiles)
    sheet = Canvas.blank((COLUMNS * width, math.ceil(len(tiles) / COLUMNS) * height))
    for number, tile in enumerate(tiles):
        row, column = divmod(number, COLUMNS)
        sheet.image.paste(tile, (column * width + (width - tile.width) // 2, row * height))
    return sheet.png(scenes[0].theme)
