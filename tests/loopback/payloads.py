"""The least that discord.py accepts of Discord's objects."""

import itertools
import time

BOT_ID = 1000
EVERYTHING_BUT_ADMINISTRATOR = str((1 << 53) - 1 - 8)
TEXT, THREAD, FORUM = 0, 11, 15
STAMP = "2026-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake():
    return int(time.time() * 1000 - 1420070400000) << 22 | next(_serial) % (1 << 22)


def user(user_id):
    details = {"discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}
    return {"id": str(user_id), "username": f"user{user_id}", **details}


def member(user_id):
    details = {"roles": [], "flags": 0, "joined_at": STAMP}
    return {"user": user(user_id), "permissions": EVERYTHING_BUT_ADMINISTRATOR, **details}


def application():
    texts = dict.fromkeys(["name", "description", "verify_key"], "Provoco")
    flags = dict.fromkeys(["bot_public", "bot_require_code_grant"], False)
    return {"id": str(BOT_ID), "icon": None, "owner": user(1), **texts, **flags}


def channel(guild_id, channel_id, kind=TEXT):
    ids = {"id": str(channel_id), "guild_id": str(guild_id)}
    return {**ids, "type": kind, "name": "games", "position": 0, "permission_overwrites": []}


def thread(guild_id, parent_id, thread_id, name="game"):
    state = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": STAMP}
    ids = {"id": str(thread_id), "guild_id": str(guild_id), "parent_id": str(parent_id)}
    counts = {"message_count": 0, "member_count": 2}
    return {
        **ids,
        **counts,
        "type": THREAD,
        "name": name,
        "owner_id": str(BOT_ID),
        "thread_metadata": state,
    }


def guild(guild_id, channels, permissions):
    return {
        "id": str(guild_id),
        "name": f"server{guild_id}",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": permissions}],
        "members": [member(BOT_ID)],
        "channels": [each for each in channels if each["type"] != THREAD],
        "threads": [each for each in channels if each["type"] == THREAD],
    }


def message(channel_id, body, message_id=None):
    lists = {name: [] for name in ("attachments", "mentions", "mention_roles")}
    flags = dict.fromkeys(["tts", "mention_everyone", "pinned"], False)
    return {
        "id": str(message_id or snowflake()),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "timestamp": STAMP,
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "embeds": body.get("embeds", []),
        "components": [] if body.get("flags") else body.get("components", []),
        **lists,
        **flags,
    }


def interaction(user_id, channel, kind, data):
    interaction_id = str(snowflake())
    return {
        "id": interaction_id,
        "token": f"secret{interaction_id}",
        "application_id": str(BOT_ID),
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": channel["guild_id"],
        "channel": channel,
        "channel_id": channel["id"],
        "member": member(user_id),
        "app_permissions": EVERYTHING_BUT_ADMINISTRATOR,
        "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {},
    }
