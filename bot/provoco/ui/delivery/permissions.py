"""The permissions that the bot needs."""

import discord

TO_POST = discord.Permissions(view_channel=True, embed_links=True, attach_files=True)
TO_OPEN_THREADS = discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
WANTED = TO_POST | TO_OPEN_THREADS | discord.Permissions(send_messages=True)


def needed_to_post(in_thread: bool) -> discord.Permissions:
    sending = discord.Permissions(send_messages=not in_thread, send_messages_in_threads=in_thread)
    return TO_POST | sending


def missing(rights: discord.Permissions, needed: discord.Permissions) -> list[str]:
    """The permissions that are lacking, as Discord's settings name them."""
    names = [name for name, lacking in needed & ~rights if lacking and not rights.administrator]
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names
    ]
