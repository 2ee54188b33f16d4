"""The permissions that the bot needs."""

from functools import reduce
from operator import or_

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
_NAMES_IN_A_FORUM = _NAMES | {
    "send_messages": Text("Create Posts"),
    "send_messages_in_threads": Text("Send Messages in Posts"),
}


def needed_to_post(in_thread: bool) -> discord.Permissions:
    sending = discord.Permissions(send_messages=not in_thread, send_messages_in_threads=in_thread)
    return TO_POST | sending


def needed_in(channel: object, threads_are_on: bool) -> discord.Permissions:
    """All the permissions that games need in this channel."""
    if threads_are_on and isinstance(channel, discord.TextChannel):
        return WANTED
    return needed_to_post(isinstance(channel, discord.Thread | discord.ForumChannel))


def granted_in(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """What the bot's roles and the overwrites give it in a channel, and so in its threads.

    A channel's own `permissions_for` drops files and embeds along with Send Messages, though they
    still work in its threads.
    """
    return discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)


def missing(
    rights: discord.Permissions, needed: discord.Permissions, channel: object = None
) -> list[Text]:
    """The permissions that are lacking, as this channel's settings or a role's name them."""
    if rights.administrator:
        return []
    names = _NAMES_IN_A_FORUM if isinstance(_ruling(channel), discord.ForumChannel) else _NAMES
    return [names[name] for name, lacking in needed & ~rights if lacking]


def lack_in(
    channel: discord.abc.Snowflake, granted: discord.Permissions, needed: discord.Permissions
) -> Text | None:
    """Say what the bot lacks and where to grant it. A channel's denial beats any role."""
    ruling = _ruling(channel)
    if not (lacking := missing(granted, needed, channel)):
        return None
    if isinstance(ruling, discord.abc.GuildChannel) and missing(
        granted, needed & _denied_in(ruling)
    ):
        return Text(
            "⚠️ In <#{channel}> I lack {permissions}, as its own settings deny that. "
            "Allow it for me there, under Edit Channel, Permissions.",
            channel=ruling.id,
            permissions=all_of(lacking),
        )
    return Text(
        "⚠️ In <#{channel}> I lack {permissions}. Add that to my role.",
        channel=channel.id,
        permissions=all_of(missing(granted, needed)),
    )


def _ruling(channel: object) -> object:
    return channel.parent if isinstance(channel, discord.Thread) else channel


def _denied_in(channel: discord.abc.GuildChannel) -> discord.Permissions:
    targets: list[discord.Member | discord.Role] = [channel.guild.me, *channel.guild.me.roles]
    return reduce(or_, (channel.overwrites_for(each).pair()[1] for each in targets))
