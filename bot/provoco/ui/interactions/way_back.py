"""Offers the way back to someone who was taken off a ladder, until they take it or decline."""

from dataclasses import replace

import discord

from provoco.core.players import Player
from provoco.store import ladders
from provoco.store.database import Reader
from provoco.ui.delivery.audiences import Audiences
from provoco.ui.messages import controls, ladder_cards
from provoco.ui.messages.markdown import lines
from provoco.ui.messages.screen import Screen
from provoco_engine.text import Text


async def added_to(
    screen: Screen, db: Reader, player: Player, interaction: discord.Interaction
) -> Screen:
    member, ids = interaction.user, {control.id for row in screen.rows for control in row}
    if not isinstance(member, discord.Member) or (screen.attachments and not screen.has_picture):
        return screen
    for ladder in await ladders.dropped_from(db, player):
        join = controls.JOIN_LADDER.labelled(Text("Join again")).button(ladder.id)
        may_see = Audiences(db, member.guild).member_may_see(
            member, ladder.place, interaction.channel
        )
        if may_see and join.id not in ids:
            offer = Text(
                "🪜 A game wasn't played out, so I took you off the {ladder}. Come back?",
                ladder=ladder_cards.title(ladder),
            )
            decline = controls.STAY_OFF.button(ladder.id)
            return replace(
                screen, text=lines(screen.text, offer), rows=[*screen.rows, [join, decline]]
            )
    return screen
