"""Makes simcord's forums behave as Discord's do."""

from typing import Any

import discord
import simcord


def is_forum(env: simcord.Env, channel_id: int) -> bool:
    return bool(env.backend.get_channel(channel_id).type == discord.ChannelType.forum.value)


def let_posts_share_their_starters_id(env: simcord.Env) -> None:
    backend, commit = env.backend, env.backend.commit_message

    def commit_message(message: Any, **options: Any) -> Any:
        thread = backend.get_channel(message.channel_id)
        if thread.parent_id and is_forum(env, thread.parent_id) and not thread.last_message_id:
            message.id = thread.id
        return commit(message, **options)

    backend.commit_message = commit_message  # type: ignore[method-assign]
