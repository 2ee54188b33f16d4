"""A message as data: what it says, shows and offers, in no language yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from provoco.base.rules.players import Player
from provoco.chat.screens.controls import Rows
from provoco.render.graph import Graph, graph_png
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco_engine.text import Text


class Tone(IntEnum):
    """The colour of a message's edge."""

    PLAIN = 0x8E9297
    PLAY = 0xD9590B
    LOOK = 0x1462C4
    DONE = 0x2E9E5B


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    parts: Sequence[Callable[[], bytes]]
    """Jobs whose results join into the file."""
    alt_text: Text | None = None
    spoiler: bool = False

    @staticmethod
    def of(scene: Scene, spoiler: bool = False) -> "Attachment":
        return Attachment("board.png", [partial(png, scene)], scene.in_words(), spoiler=spoiler)

    @staticmethod
    def of_graph(graph: Graph, alt_text: Text) -> "Attachment":
        return Attachment("graph.png", [partial(graph_png, graph)], alt_text)


@dataclass(frozen=True, slots=True)
class Screen:
    text: Text | None = None
    attachments: Sequence[Attachment] = ()
    rows: Rows = ()
    tone: Tone = Tone.PLAIN
    headline: Text | None = None
    """For a public post: the plain line that a phone shows as the notification."""
    pings: Sequence[Player] = ()
    news: Text | None = None
    """For a panel: it goes under the picture, since a phone shows a long panel's foot."""
    picture_last: bool = False
    """For a public post: its picture goes under the text, next to the buttons that refer to it."""

    @property
    def has_picture(self) -> bool:
        """Not a replay or a download, which may well be slow."""
        return any(each.name.endswith(".png") for each in self.attachments)
