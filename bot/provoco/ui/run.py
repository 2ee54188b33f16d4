"""`provoco run`: the bot on real Discord, until it is told to stop."""

import asyncio
import contextlib
import signal
from pathlib import Path

import discord

import provoco
from provoco.config import Failure
from provoco.ui.request import DISCORD_ERRORS, describe

REFUSED = "Discord refused the token. Reset it in the developer portal, then set DISCORD_TOKEN."
AUTHENTICATION_FAILED = 4004


async def run(token: str, database: Path) -> None:
    bot = provoco.create_bot(database)
    async with bot:
        await bot.host.open()
        # Cancelled, because `close` can't end a `start` that is still trying to connect.
        running = asyncio.create_task(bot.start(token))
        for number in (signal.SIGINT, signal.SIGTERM):
            with contextlib.suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(number, running.cancel)
        try:
            await running
        except asyncio.CancelledError:
            pass
        except discord.LoginFailure:
            raise Failure(REFUSED) from None
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection with code {error.code}. Start the bot again."
            raise Failure(REFUSED if error.code == AUTHENTICATION_FAILED else closed) from None
        except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
            raise Failure(f"Can't reach Discord ({describe(error)}). Check the network.") from None
