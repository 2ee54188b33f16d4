"""The permissions that the bot needs."""

import discord

from provoco_engine.text import Text
from provoco_engine.words import all_of

TO_POST = discord.Permissions(view_channel=True, embed_links=True, attach_files=True)
TO_OPEN_THREADS = discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
TO_POST_IN_A_FORUM = TO_POST | discord.Permissions(
    send_messages=True, send_messages_in_threads=True
)
WANTED = TO_POST | TO_OPEN_THREADS | discord.Permissions(send_messages=True)

_NAMES = {
    "read_messages": Text("View Channel"),
    "send_messages": Text("Send Messages"),
    "embed_links": Text("Embed Links"),
    "attach_files": Text("Attach Files"),
    "read_message_history": Text("Read Message History"),
    "create_public_threads": Text("Create Public Threads"),
    "send_messages_in_threads": Text("Send Messages in Threads"),
}


def needed_to_post(in_thread: bool) -> discord.Permissions:
    sending = discord.Permissions(send_messages=not in_thread, send_messages_in_threads=in_thread)
    return TO_POST | sending


def needed_in(channel: object, threads_are_on: bool) -> discord.Permissions:
    """All that games need there."""
    if threads_are_on and isinstance(channel, discord.TextChannel):
        return WANTED
    return needed_to_post(isinstance(channel, discord.Thread | discord.ForumChannel))


def granted_in(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """What the bot's roles and the overwrites give it in a channel, and so in its threads.

    A channel's own `permissions_for` drops files and embeds along with Send Messages, though they
    still work in its threads.
    """
    return discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)


def missing(rights: discord.Permissions, needed: discord.Permissions) -> list[Text]:
    """The permissions that are lacking, as Discord's settings name them."""
    if rights.administrator:
        return []
    return [_NAMES[name] for name, lacking in needed & ~rights if lacking]


def lack_in(
    channel_id: int, granted: discord.Permissions, needed: discord.Permissions
) -> Text | None:
    if not (lacking := missing(granted, needed)):
        return None
    return Text(
        "⚠️ In <#{channel}> I lack {permissions}. Add that to my role.",
        channel=channel_id,
        permissions=all_of(lacking),
    )
