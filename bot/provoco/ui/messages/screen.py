"""A message before it is laid out for Discord."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any

import discord
from discord import ui

from provoco.core.players import Player
from provoco.render.graph import Graph, graph_png
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco.ui.messages.drawing_pool import DrawingPool

Control = ui.Button[Any] | ui.Select[Any]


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
    """Jobs whose results join into the file. They must pickle, to go to another process."""
    alt_text: str | None = None
    spoiler: bool = False

    @staticmethod
    def of(scene: Scene, spoiler: bool = False) -> "Attachment":
        return Attachment("board.png", [partial(png, scene)], scene.alt_text(), spoiler=spoiler)

    @staticmethod
    def of_graph(graph: Graph, alt_text: str) -> "Attachment":
        return Attachment("graph.png", [partial(graph_png, graph)], alt_text)

    async def file(self, drawing: DrawingPool) -> discord.File:
        data = await drawing.draw(self.parts)
        return discord.File(
            io.BytesIO(data), self.name, description=self.alt_text, spoiler=self.spoiler
        )


@dataclass(frozen=True, slots=True)
class Screen:
    text: str = ""
    attachments: Sequence[Attachment] = ()
    rows: Sequence[Sequence[Control]] = ()
    tone: Tone = Tone.PLAIN
    headline: str = ""
    """For a public post: the plain line that a phone shows as the notification."""
    pings: Sequence[Player] = ()

    async def files(self, drawing: DrawingPool) -> list[discord.File]:
        return [await attachment.file(drawing) for attachment in self.attachments]

    def as_post(self) -> dict[str, Any]:
        """A public message, less its files. A ping inside a V2 layout would notify with no text."""
        view = ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for control in row:
                control.row = number
                view.add_item(control)
        users = [discord.Object(player.user_id) for player in self.pings if player.user_id]
        return {
            "content": self.headline or None,
            "embeds": [discord.Embed(description=self.text, colour=self.tone)] if self.text else [],
            "view": _stopped(view),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users
            ),
        }

    def as_panel(self, files: Sequence[discord.File]) -> ui.LayoutView:
        """A private message with controls. A V2 layout has room for the largest board's selects."""
        box: ui.Container[Any] = ui.Container(ui.TextDisplay(self.text), accent_colour=self.tone)
        if files:
            items = (discord.MediaGalleryItem(file, description=file.description) for file in files)
            box.add_item(ui.MediaGallery(*items))
        for row in filter(None, self.rows):
            box.add_item(ui.ActionRow(*row))
        view = ui.LayoutView(timeout=None).add_item(box)
        _stopped(view)
        return view


def _stopped(view: ui.View | ui.LayoutView) -> ui.View | ui.LayoutView:
    # discord.py would keep a live view in memory. Every click is routed by its id instead.
    view.stop()
    return view
