"""A game as an animated GIF."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from PIL import GifImagePlugin, Image, ImageChops

from provoco.render.picture import draw
from provoco.render.scene import Scene

MAX_FRAMES = 300  # keeps the longest game well inside Discord's 10 MiB
UNCHANGED = 255  # a transparent colour beyond the end of every theme's palette
LAST_FRAME_MS = 4000
END_OF_FILE = b";"


def frames_shown(count: int) -> list[int]:
    """Which of a game's positions a replay shows: all, or an even spread from first to last."""
    shown = min(count, MAX_FRAMES)
    return [frame * (count - 1) // max(shown - 1, 1) for frame in range(shown)]


def gif(scenes: Sequence[Scene]) -> bytes:
    return b"".join(draw_part() for draw_part in gif_parts(scenes))


def gif_parts(scenes: Sequence[Scene]) -> list[Callable[[], bytes]]:
    """A job for each frame, whose results join into the file, so that boards can go between.

    `Image.save` would do it all at once, with every frame in memory.
    """
    duration = 800 if len(scenes) <= 60 else 500
    return [
        partial(_part, scenes[at - 1] if at else None, scene, duration, at == len(scenes) - 1)
        for at, scene in enumerate(scenes)
    ]


# Each part needs the frame that the part before it drew.
_frame = lru_cache(maxsize=2)(draw)


def _part(previous: Scene | None, scene: Scene, duration: int, last: bool) -> bytes:
    header: list[bytes] = []
    if previous:
        patch, corner = _changes(_frame(previous), _frame(scene))
    else:
        patch, corner = draw(scene), (0, 0)
        header = GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})[0]
    data = GifImagePlugin.getdata(
        patch,
        corner,
        duration=LAST_FRAME_MS if last else duration,
        transparency=UNCHANGED,
        disposal=1,
    )
    return b"".join([*header, *data, END_OF_FILE if last else b""])


def _changes(before: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels that differ, and where they start."""
    difference = ImageChops.difference(before, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = frame.crop(box)
    same = Image.frombytes("L", patch.size, difference.crop(box).tobytes()).point([255] + [0] * 255)
    patch.paste(UNCHANGED, mask=same)
    return patch, box[:2]
