"""A position as one player likes to see it."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.chat.screens.markdown import lines
from provoco.chat.screens.screen import Attachment, Screen
from provoco.render.scene import Scene
from provoco_engine import Side


def is_flipped(player: Player, own_side: Side | None) -> bool:
    if player.settings.bottom == "mine":
        return own_side is Side.BLACK
    return player.settings.bottom == Side.BLACK


def with_board(player: Player, screen: Screen, scene: Scene, own_side: Side | None) -> Screen:
    return with_boards(player, screen, [scene], own_side)


def with_boards(
    player: Player, screen: Screen, scenes: Sequence[Scene], own_side: Side | None
) -> Screen:
    theme, flipped = player.settings.theme, is_flipped(player, own_side)
    first, *others = (Attachment.of(replace(each, theme=theme, flipped=flipped)) for each in scenes)
    others = [replace(each, name=f"board-{number}.png") for number, each in enumerate(others, 2)]
    in_words = [scene.in_words() for scene in scenes if player.settings.text_board]
    return replace(screen, text=lines(screen.text, *in_words), attachments=[first, *others])
