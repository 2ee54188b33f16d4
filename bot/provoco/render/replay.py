"""A game as an animated GIF."""

from collections.abc import Callable, Sequence
from functools import partial

from PIL import GifImagePlugin, Image, ImageChops

from provoco.render.picture import draw
from provoco.render.scene import Scene

MAX_FRAMES = 300  # keeps the longest game well inside Discord's 10 MiB
UNCHANGED = 255  # a transparent colour beyond the end of every theme's palette
PART = 3  # frames; boards queue behind a part
LAST_FRAME_MS = 4000
END_OF_FILE = b";"


def frames_shown(count: int) -> list[int]:
    """Which of a game's positions a replay shows: all, or an even spread from first to last."""
    shown = min(count, MAX_FRAMES)
    return [frame * (count - 1) // max(shown - 1, 1) for frame in range(shown)]


def gif(scenes: Sequence[Scene]) -> bytes:
    return b"".join(draw_part() for draw_part in gif_parts(scenes))


def gif_parts(scenes: Sequence[Scene]) -> list[Callable[[], bytes]]:
    """Short jobs whose results join into the file, so that other drawing can go between them.

    `Image.save` would do it all at once, with every frame in memory.
    """
    durations = [800 if len(scenes) <= 60 else 500] * (len(scenes) - 1) + [LAST_FRAME_MS]
    frames = list(zip(scenes, durations, strict=True))
    return [
        partial(
            _part, scenes[at - 1] if at else None, frames[at : at + PART], at + PART >= len(frames)
        )
        for at in range(0, len(frames), PART)
    ]


def _part(previous: Scene | None, frames: Sequence[tuple[Scene, int]], last: bool) -> bytes:
    chunks: list[bytes] = []
    before = draw(previous) if previous else None
    for scene, duration in frames:
        frame = draw(scene)
        if before is None:
            chunks += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        patch, corner = (frame, (0, 0)) if before is None else _changes(before, frame)
        chunks += GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=UNCHANGED, disposal=1
        )
        before = frame
    if last:
        chunks.append(END_OF_FILE)
    return b"".join(chunks)


def _changes(before: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels that differ, and where they start."""
    difference = ImageChops.difference(before, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = frame.crop(box)
    same = Image.frombytes("L", patch.size, difference.crop(box).tobytes()).point([255] + [0] * 255)
    patch.paste(UNCHANGED, mask=same)
    return patch, box[:2]
