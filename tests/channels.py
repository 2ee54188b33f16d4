"""Channels that not everyone can see."""

import json

import discord
from simcord.backend.models import Overwrite

from provoco.chat.delivery.hidden_channels import HIDDEN
from tests.competing import handle

VIEW = discord.Permissions(view_channel=True).value
ROLE, MEMBER = 0, 1


async def hidden_channel(club, *people, name="staff"):
    """Only these people and the bot can view it."""
    rules = dict.fromkeys([*people, club.guild.me], discord.PermissionOverwrite(view_channel=True))
    rules[club.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    channel = club.guild.create_text_channel(name, overwrites=rules)
    await club.env.settle()
    return channel


async def private_thread(club, *people):
    thread = await club.env.bot.get_channel(club.lobby.id).create_thread(name="secret")
    for who in people:
        club.env.backend.add_thread_member(thread.id, who.id)
    await club.env.settle()
    return handle(club, thread.id)


async def shut_out(club, channel, *people):
    for who in people:
        club.env.backend.set_overwrite(channel.id, Overwrite(who.id, MEMBER, 0, VIEW))
    await club.env.settle()


async def delete(club, channel):
    """Its threads go too, with no word of that. simcord would keep them."""
    backend = club.env.backend
    for thread in channel.threads:
        del backend.channels[thread.id]
        backend.get_guild(club.guild.id).thread_ids.remove(thread.id)
    backend.delete_channel(channel.id)
    await club.env.settle()


async def obscure(club, channel):
    """As Discord tells of a channel that the bot can't view: flagged, and closed to everyone."""
    event = {"op": 0, "t": "CHANNEL_UPDATE", "d": {"id": str(channel.id), "flags": HIDDEN}}
    await club.dispatch("socket_raw_receive", json.dumps(event))  # simcord has no flags.
    club.env.backend.get_channel(channel.id).overwrites = []
    club.env.backend.set_overwrite(channel.id, Overwrite(club.guild.id, ROLE, 0, VIEW))
    await club.env.settle()


async def set_home(club, channel):
    await club.env.settle()
    owner = club.moderator("owner", administrator=True)
    assert f"Home: <#{channel.id}>" in await club.say(owner, "admin home", channel=channel)
    return channel
