"""The colours of a picture, and their places in its palette.

Pictures are drawn straight in palette indexes, which are the same in every theme. That is several
times quicker than drawing in full colour and reducing it, and lets the themes share every cache.
"""

from functools import cache

from PIL import ImageColor

import provoco_assets

THEMES: dict[str, dict[str, str]] = provoco_assets.load("themes")
INDEX = {colour: index for index, colour in enumerate(THEMES["light"])}
STEPS = 5  # from one colour to another, across a smooth edge

# The colours that are drawn on each ground. Any other two meet at a hard edge.
DRAWN_ON = {
    "paper": "text board move",
    "board": "lattice ink white black white_rim black_rim white_goal black_goal move option "
    "refused band sides_1 sides_2 sides_3",
    "white": "white_rim white_name black move option refused",
    "black": "black_rim black_name move option refused",
    "white_goal": "ink lattice white_rim black_rim",
    "black_goal": "ink lattice white_rim black_rim",
    "band": "ink white_rim black_rim move",
    "option": "on_option white_rim black_rim",
}
BLENDS = [(ground, figure) for ground, figures in DRAWN_ON.items() for figure in figures.split()]


@cache
def shades(ground: str, figure: str) -> list[int]:
    """For each coverage of a pixel from 0 to 255, the index of that much figure on this ground."""
    if (ground, figure) in BLENDS:
        first = len(INDEX) + BLENDS.index((ground, figure)) * (STEPS - 1)
        ramp = [INDEX[ground], *range(first, first + STEPS - 1), INDEX[figure]]
    elif (figure, ground) in BLENDS:
        return shades(figure, ground)[::-1]
    else:
        ramp = [INDEX[ground], INDEX[figure]]
    return [ramp[round(coverage * (len(ramp) - 1) / 255)] for coverage in range(256)]


@cache
def palette(theme: str) -> bytes:
    rgb = {colour: ImageColor.getrgb(THEMES[theme][colour]) for colour in INDEX}
    plain = [channel for colour in rgb.values() for channel in colour]
    blended = [
        round(start + (end - start) * step / STEPS)
        for ground, figure in BLENDS
        for step in range(1, STEPS)
        for start, end in zip(rgb[ground], rgb[figure], strict=True)
    ]
    return bytes(plain + blended).ljust(3 * 256, b"\0")
