"""The edge: puts a screen into one language, and into discord.py's objects."""

import io
from collections.abc import Sequence
from typing import Any, TypeVar

import discord
from discord import ui

from provoco.base.runtime.workers import Workers
from provoco.chat.screens import limits
from provoco.chat.screens.controls import Button, Control, Form, MemberSelect
from provoco.chat.screens.markdown import escape, undirected
from provoco.chat.screens.screen import Screen
from provoco_engine.text import Catalog, Text, say

View = TypeVar("View", ui.View, ui.LayoutView, ui.Modal)


def markdown(text: Text | None, catalog: Catalog) -> str:
    return text.say(catalog, escape) if text else ""


async def files(screen: Screen, catalog: Catalog, workers: Workers) -> list[discord.File]:
    return [
        discord.File(
            io.BytesIO(b"".join(await workers.run_short(each.parts))),
            each.name,
            description=_alt_text(each.alt_text, catalog) if each.alt_text else None,
            spoiler=each.spoiler,
        )
        for each in screen.attachments
    ]


def post(screen: Screen, catalog: Catalog) -> dict[str, Any]:
    """A public message, less its files. A ping inside a V2 layout would notify with no text."""
    view = ui.View(timeout=None)
    for number, row in enumerate(limits.ON_A_POST.fitted(screen.rows)):
        for control in row:
            item = _item(control, catalog)
            item.row = number
            view.add_item(item)
    users = [discord.Object(player.user_id) for player in screen.pings if player.user_id]
    text = limits.shortened(markdown(screen.text, catalog), limits.MAX_EMBED_LENGTH)
    headline = limits.shortened(markdown(screen.headline, catalog), limits.MAX_CONTENT_LENGTH)
    embed = discord.Embed(description=text, colour=screen.tone)
    if screen.picture_last and screen.attachments:
        embed.set_image(url=f"attachment://{screen.attachments[0].name}")
    return {
        "content": headline or None,
        "embeds": [embed] if text else [],
        "view": _stopped(view),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=users
        ),
    }


def panel(screen: Screen, catalog: Catalog, pictures: Sequence[discord.File]) -> ui.LayoutView:
    """A private message with controls. A V2 layout has room for the largest board's selects."""
    news = limits.shortened(markdown(screen.news, catalog), limits.MAX_PANEL_LENGTH // 2)
    words = limits.shortened(markdown(screen.text, catalog), limits.MAX_PANEL_LENGTH - len(news))
    text: ui.TextDisplay[Any] = ui.TextDisplay(words)
    box: ui.Container[Any] = ui.Container(text, accent_colour=screen.tone)
    if pictures:
        items = (discord.MediaGalleryItem(each, description=each.description) for each in pictures)
        box.add_item(ui.MediaGallery(*items))
    if news:
        box.add_item(ui.TextDisplay(news))
    view = ui.LayoutView(timeout=None).add_item(box)
    # Below the box, since inside it a phone has room for one button fewer in each line.
    for row in limits.IN_A_PANEL.fitted(screen.rows):
        view.add_item(ui.ActionRow(*(_item(control, catalog) for control in row)))
    return _stopped(view)


def form(asked: Form, catalog: Catalog) -> ui.Modal:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=asked.id,
        style=discord.TextStyle.paragraph,
        default=asked.text or None,
        required=False,
        max_length=asked.max_length,
    )
    modal = ui.Modal(title=asked.title.say(catalog), custom_id=asked.id)
    return _stopped(modal.add_item(ui.Label(text=asked.label.say(catalog), component=box)))


def _alt_text(text: Text, catalog: Catalog) -> str:
    return text.say(catalog, undirected).replace("\n", " ")[: limits.MAX_ALT_TEXT_LENGTH]


def _item(control: Control, catalog: Catalog) -> ui.Item[Any]:
    label = say(control.label, catalog, undirected)[: limits.MAX_BUTTON_LENGTH]
    if isinstance(control, Button):
        return ui.Button(
            label=label, style=control.style, disabled=control.disabled, custom_id=control.id
        )
    if isinstance(control, MemberSelect):
        chosen = [discord.Object(control.chosen, type=discord.User)] if control.chosen else []
        return ui.UserSelect(placeholder=label, default_values=chosen, custom_id=control.id)
    options = [
        discord.SelectOption(
            label=say(each.label, catalog, undirected)[: limits.MAX_LABEL_LENGTH],
            value=each.value,
            default=each.chosen,
        )
        for each in control.options[: limits.MAX_OPTIONS]
    ]
    return ui.Select(placeholder=label, options=options, custom_id=control.id)


def _stopped(view: View) -> View:
    # discord.py would keep a live view in memory. Every click is routed by its id instead.
    view.stop()
    return view
