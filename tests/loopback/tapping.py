"""A player who makes a move by tapping, on the stand-in."""

import asyncio
import json
import re

from tests.club import parts
from tests.loopback import payloads

EPHEMERAL_LAYOUT = 64 | 1 << 15
BUSY = "too busy"


def board_of(number, thread):
    """As much of a game's board as it takes to press Move."""
    button = {"type": 2, "style": 1, "label": "Move", "custom_id": f"move:{number}"}
    return payloads.message(thread, {"components": [{"type": 1, "components": [button]}]})


async def tap_move(discord, user, board, move, thinking=0):
    """Gives the exchange of each tap. It stops at the first if the bot is too busy."""
    message, exchanges, panel_id = board, [], payloads.snowflake()
    for wanted in ["Move", *re.split("[,-]", move.replace("skip", "Skip")), "Confirm"]:
        data = choose(message, wanted)
        if data is None:
            assert wanted == "Skip", (wanted, message)
            continue
        await asyncio.sleep(thinking if exchanges else 0)
        exchanges.append(await discord.use(user, message, data))
        answer = await asyncio.wait_for(exchanges[-1].answer, 120)
        if BUSY in answer and wanted == "Move":
            return exchanges
        message = as_discord_returns_it(board["channel_id"], json.loads(answer), user, panel_id)
    assert "Played" in answer, answer
    return exchanges


def choose(message, wanted):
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


def as_discord_returns_it(thread, body, user, panel_id):
    """A click brings the whole panel back with it, and the bot pays for reading that."""
    origin = {"id": str(panel_id), "type": 3, "user": payloads.user(user)}
    return payloads.message(thread, {}) | {
        "components": body.get("components", []),
        "flags": EPHEMERAL_LAYOUT,
        "interaction_metadata": origin | {"authorizing_integration_owners": {}},
    }
