"""The channels that Discord hides from the bot. Their names and permissions are placeholders.

Only a flag says so, which discord.py drops, so it is read from the gateway's own events.
"""

from typing import Any

HIDDEN = 1 << 17
EVENTS = "GUILD_CREATE", "CHANNEL_CREATE", "CHANNEL_UPDATE"

_ids: set[int] = set()


def note(event: dict[str, Any]) -> None:
    """Take in one of the `EVENTS`."""
    data = event["d"]
    for channel in data.get("channels", []) if event["t"] == "GUILD_CREATE" else [data]:
        (_ids.add if channel.get("flags", 0) & HIDDEN else _ids.discard)(int(channel["id"]))


def includes(channel_id: int) -> bool:
    return channel_id in _ids
