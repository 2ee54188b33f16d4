"""Posts a match's card, keeps it up to date, and opens the game's thread on it."""

import discord

from provoco.core.match import Loss, Match, Status
from provoco.core.places import place_of
from provoco.core.times import DAY
from provoco.core.tournaments import Tournament
from provoco.host import deliveries
from provoco.host.deliveries import Receipt
from provoco.host.host import Host
from provoco.store import history, ratings, tournaments
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import is_final, loss_from
from provoco.ui.messages import cards
from provoco.ui.messages.screen import Screen


class CardPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api

    async def show(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        if place.card_id:
            await self._api.edit(place, place.home_id, place.card_id, await self._card_of(match))
        elif match.status is Status.CHALLENGE:
            await self._post(match, entry.nonce)
        return None

    async def find_channel(self, match: Match, nonce: str) -> Match:
        """Open a thread on the card, or else settle for the card's own channel."""
        if place_of(match).card_id is None:
            match = await self._post(match, nonce)
        place = place_of(match)
        assert place.card_id is not None
        try:
            await self._api.open_thread(match, place.card_id)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            capped = loss_from(error) is Loss.THREAD_CAP
            return await deliveries.channel_found(self._host, match, place.home_id, capped)
        return await deliveries.channel_found(self._host, match, place.card_id)

    async def tournament_of(self, match: Match) -> Tournament | None:
        if match.tournament_id is None:
            return None
        return await tournaments.get(self._host.db, match.tournament_id)

    async def _card_of(self, match: Match) -> Screen:
        changes = await ratings.changes_in(self._host.db, match.id)
        return cards.card(match, self._host.now(), changes, await self.tournament_of(match))

    async def _post(self, match: Match, nonce: str) -> Match:
        card, yesterday = await self._card_of(match), self._host.now().wall - DAY
        if card.pings and await history.is_repeated(self._host.db, match, yesterday):
            card = cards.challenge(match, self._host.now(), ping=False)
        card_id = await self._api.send(place_of(match), place_of(match).home_id, card, f"{nonce}c")
        return await deliveries.card_posted(self._host, match, card_id)
