"""Moves tournaments along, and keeps each one's card up to date."""

import asyncio
import logging
from dataclasses import replace

import discord

from provoco.core.match import Place
from provoco.core.times import MINUTE
from provoco.core.tournaments import Stage, Tournament
from provoco.host.host import Host
from provoco.host.tournaments import advance, next_look
from provoco.store import tournaments
from provoco.store.errors import NotSaved
from provoco.ui.delivery.discord_api import DiscordApi, NotYet
from provoco.ui.delivery.failures import DISCORD_ERRORS, UNKNOWN_MESSAGE, describe, is_final
from provoco.ui.messages import tournament_cards
from provoco.ui.messages.screen import Screen

log = logging.getLogger(__name__)

AT_ONCE = 8
RETRY_AFTER = MINUTE


class TournamentPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api

    async def run_due(self) -> float | None:
        while soonest := await tournaments.next_due(self._host.db, AT_ONCE):
            wall = self._host.now().wall
            due = [tournament_id for tournament_id, due_at in soonest if due_at <= wall]
            if not due:
                return soonest[0][1] - wall + 0.001
            # Whatever goes wrong from here on, including a crash, they come round again.
            async with self._host.transaction() as db:
                for tournament_id in due:
                    await tournaments.set_due(db, tournament_id, wall + RETRY_AFTER)
            await asyncio.gather(*map(self._attend_to, due))
        return None

    async def _attend_to(self, tournament_id: int) -> None:
        host = self._host
        try:
            async with host.transaction() as db:
                tournament = await advance(db, tournament_id, host.now())
                await tournaments.set_due(db, tournament_id, host.now().wall + RETRY_AFTER)
            try:
                await self._publish(tournament)
            except discord.HTTPException as error:
                if not is_final(error):
                    raise
                log.warning("Tournament %s can't be shown: %s", tournament_id, describe(error))
            async with host.transaction() as db:
                await tournaments.rest_until(db, tournament_id, next_look(tournament, host.now()))
        except (*DISCORD_ERRORS, NotYet, NotSaved) as error:
            log.warning("Tournament %s must wait: %s", tournament_id, describe(error))
        except Exception:  # One broken tournament must not stop the others.
            log.exception("Tournament %s can't be advanced", tournament_id)

    async def _publish(self, tournament: Tournament) -> None:
        place, card = tournament.place, tournament_cards.card(tournament)
        nonce = await tournaments.nonce(self._host.db, tournament.id)
        if not await self._edited(place, card):
            # Each replacement for a deleted card needs a nonce of its own.
            card_id = await self._api.send(
                place.home_id, card, f"{place.card_id or ''}{nonce}"[:25]
            )
            tournament = replace(tournament, place=replace(place, card_id=card_id))
            async with self._host.transaction() as db:
                await tournaments.set_card(db, tournament.id, card_id)
        if tournament.stage is Stage.OVER and not tournament.announced:
            await self._api.send(
                place.home_id, tournament_cards.announcement(tournament), f"{nonce}w"
            )
            async with self._host.transaction() as db:
                await tournaments.set_announced(db, tournament.id)

    async def _edited(self, place: Place, card: Screen) -> bool:
        if place.card_id is None:
            return False
        try:
            await self._api.edit(place.home_id, place.card_id, card)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return False
        return True
