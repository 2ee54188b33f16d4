"""A player who makes a move by tapping, on the stand-in."""

import asyncio
import json
from functools import partial

from provoco.chat.screens.limits import in_rows
from provoco.match.rules.lines import Line
from provoco.match.screens.controls import CHOOSE
from tests.club import parts
from tests.loopback import payloads

EPHEMERAL_LAYOUT = 64 | 1 << 15
BUSY = "too busy"


def board_of(number, thread, match):
    """A board's choices, as buttons. The bot pays for reading what a click brings back."""
    choose = partial(CHOOSE.id, number, match.serial, match.moves_played)
    buttons = [
        {"type": 2, "style": 1, "label": choice, "custom_id": choose(choice)}
        for choice in Line(match.position).choices()
    ]
    rows = [{"type": 1, "components": row} for row in in_rows(buttons)]
    return payloads.message(thread, {"components": rows})


async def tap_move(discord, user, board, move, thinking=0):
    """Gives the exchange of each tap. It stops at the first if the bot is too busy."""
    message, exchanges, panel_id = board, [], payloads.snowflake()
    choices = [each for step in move.split(",") for each in (step.split("-")[0] + "-", step)]
    for wanted in [*choices, "Confirm"]:
        if not (data := choose(message, wanted)):
            continue  # One tap picks both a piece and its way, or a step is the only one.
        await asyncio.sleep(thinking if exchanges else 0)
        exchanges.append(await discord.use(user, message, data))
        answer = await asyncio.wait_for(exchanges[-1].answer, 120)
        if BUSY in answer and message is board:
            return exchanges
        message = as_discord_returns_it(board["channel_id"], json.loads(answer), user, panel_id)
    assert "Played" in answer, answer
    return exchanges


def choose(message, wanted):
    for part in (part for row in message["components"] for part in parts(row)):
        custom_id = part.get("custom_id", "")
        if wanted in [option["value"] for option in part.get("options", [])]:
            return {"custom_id": custom_id, "component_type": 3, "values": [wanted]}
        if custom_id.endswith(f":{wanted}") or custom_id.startswith(f"{wanted.lower()}:"):
            return {"custom_id": custom_id, "component_type": 2}
    return None


def as_discord_returns_it(thread, body, user, panel_id):
    """A click brings the whole panel back with it, and the bot pays for reading that."""
    origin = {"id": str(panel_id), "type": 3, "user": payloads.user(user)}
    return payloads.message(thread, {}) | {
        "components": body.get("components", []),
        "flags": EPHEMERAL_LAYOUT,
        "interaction_metadata": origin | {"authorizing_integration_owners": {}},
    }
