"""A position as one player likes to see it."""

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
    scene = replace(scene, theme=player.settings.theme, flipped=is_flipped(player, own_side))
    text = lines(screen.text, scene.in_words() if player.settings.text_board else None)
    return replace(screen, text=text, attachments=[Attachment.of(scene)])
