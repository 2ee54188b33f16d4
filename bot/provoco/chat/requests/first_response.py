"""The one response that Discord must have within three seconds, or else the interaction fails.

A quick answer in words alone serves as that response. Any other follows a bare acknowledgement,
so that no drawing and no upload can make it late.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from provoco.base.rules.times import MINUTE
from provoco.chat.delivery.failures import DISCORD_ERRORS, describe

log = logging.getLogger(__name__)

ALREADY_MADE, TOO_LATE = 40060, 10062
QUICK = 0.5  # seconds since Discord received the interaction
TOKEN_LASTS = 14 * MINUTE  # of 15, since Discord counts each 401 against the bot


class DeadToken(Exception):
    """Nothing more can be said in answer to this interaction."""


class FirstResponse:
    def __init__(
        self,
        interaction: discord.Interaction,
        lag: float,
        thinking: bool,
        on_failure: Callable[[], Awaitable[None]],
    ) -> None:
        """`lag` is the interaction's age in seconds. `thinking` shows a placeholder."""
        self._defer = partial(interaction.response.defer, ephemeral=True, thinking=thinking)
        self._on_failure = on_failure
        self._expires_at = time.monotonic() - lag + TOKEN_LASTS
        self._timer = asyncio.get_running_loop().call_later(max(QUICK - lag, 0), self.begin)
        self._is_begun = self._is_made = False
        self._acknowledging: asyncio.Task[bool] | None = None

    def begin(self) -> None:
        """Acknowledge in the background, so that a move is saved however long Discord takes."""
        if self._claim():
            self._acknowledging = asyncio.create_task(self._attempt(self._defer))

    async def make_with(self, answer: Callable[[], Awaitable[object]]) -> bool:
        """Use this answer as the response if there is none yet, and say whether that worked."""
        return self._claim() and await self._attempt(answer)

    async def finish(self) -> None:
        self.begin()
        if self._acknowledging:
            await self._acknowledging

    async def require_made(self) -> None:
        """Afterwards the interaction's token can be used."""
        await self.finish()
        if not self._is_made and time.monotonic() < self._expires_at:
            await self._attempt(self._defer)
        if not self._is_made or time.monotonic() >= self._expires_at:
            raise DeadToken

    def _claim(self) -> bool:
        self._timer.cancel()
        was_begun, self._is_begun = self._is_begun, True
        return not was_begun

    async def _attempt(self, respond: Callable[[], Awaitable[object]]) -> bool:
        try:
            await respond()
        except DISCORD_ERRORS as error:
            code = getattr(error, "code", None)
            if code == ALREADY_MADE:  # An attempt that seemed to fail was taken after all.
                self._is_made = True
                return False
            if code == TOO_LATE:
                self._expires_at = 0
            log.warning("Could not acknowledge an interaction: %s", describe(error))
            await self._on_failure()
            return False
        self._is_made = True
        return True
