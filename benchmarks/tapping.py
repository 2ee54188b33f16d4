"""A player who makes a move by tapping, on the stand-in."""

import asyncio
import json
import re

from tests.club import parts
from tests.loopback import payloads

EPHEMERAL_LAYOUT = 64 | 1 << 15
THINKING_SECONDS = 0.3


async def tap_move(discord, game):
    """Gives the seconds that each panel took, and the exchange of the last tap."""
    number, user, thread, move = game
    button = {"type": 2, "style": 1, "label": "Move", "custom_id": f"move:{number}"}
    message = payloads.message(thread, {"components": [{"type": 1, "components": [button]}]})
    seconds = []
    for wanted in ["Move", *re.split("[,-]", move.replace("skip", "Skip")), "Confirm"]:
        data = _choose(message, wanted)
        if data is None:
            assert wanted == "Skip", (wanted, message)
            continue
        await asyncio.sleep(THINKING_SECONDS if seconds else 0)
        exchange = await discord.use(user, message, data)
        answer = await exchange.answer
        seconds.append(exchange.answered_at - exchange.sent_at)
        message = _as_discord_returns_it(thread, json.loads(answer))
    assert "Played" in answer
    return seconds, exchange


def _choose(message, wanted):
    for part in (part for row in message["components"] for part in parts(row)):
        label = part.get("label", "")
        if label.split(" ×")[0] == wanted or label == f"{wanted} and end the game":
            return {"custom_id": part["custom_id"], "component_type": 2}
        for option in part.get("options", []):
            if option["label"].split(" ×")[0] == wanted:
                return {
                    "custom_id": part["custom_id"],
                    "component_type": 3,
                    "values": [option["value"]],
                }
    return None


def _as_discord_returns_it(thread, body):
    """A click brings the whole panel back with it, and the bot pays for reading that."""
    return payloads.message(thread, {}) | {
        "components": body["components"],
        "flags": EPHEMERAL_LAYOUT,
    }
