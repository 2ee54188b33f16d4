"""The colours of a picture, and the fixed palette that keeps its file small."""

from dataclasses import dataclass
from functools import cache
from itertools import product

from PIL import Image, ImageColor

import provoco_assets
from provoco_engine import Side

SHADES = 6  # between two colours that meet at a smooth edge


@dataclass(frozen=True, eq=False)
class Theme:
    paper: str
    lattice: str
    ink: str
    white: str
    black: str
    white_rim: str
    black_rim: str
    move: str
    option: str
    refused: str
    band: str

    def fill(self, side: Side) -> str:
        return self.white if side is Side.WHITE else self.black

    def rim(self, side: Side) -> str:
        return self.white_rim if side is Side.WHITE else self.black_rim


THEMES = {name: Theme(**colours) for name, colours in provoco_assets.load("themes").items()}


@cache
def palette(theme: Theme) -> Image.Image:
    """Every colour of the theme, and the blends between those that touch."""
    grounds = (theme.paper, theme.white, theme.black, theme.band)
    figures = (theme.ink, theme.white, theme.black, theme.move, theme.option, theme.refused)
    pairs = [*product(grounds, figures), (theme.paper, theme.lattice), (theme.paper, theme.band)]
    pairs += [(theme.paper, theme.black_rim), (theme.black, theme.black_rim)]
    colours = dict.fromkeys(
        tuple(
            round(one + (other - one) * shade / SHADES)
            for one, other in zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
        )
        for first, second in pairs
        for shade in range(SHADES + 1)
    )
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image
