"""Delivers a tournament's events: its card, and the announcement of its winners."""

import discord

from provoco.core.events import Kind
from provoco.core.tournaments import Tournament
from provoco.host import deliveries
from provoco.host.host import Host
from provoco.store import tournaments
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import UNKNOWN_MESSAGE
from provoco.ui.messages import tournament_cards


class TournamentPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api

    async def deliver(self, entry: OutboxEntry) -> None:
        tournament = await tournaments.get(self._host.db, entry.subject.id)
        if entry.event.kind is Kind.WINNERS:
            announcement = tournament_cards.announcement(tournament)
            await self._api.send(
                tournament.place, tournament.place.home_id, announcement, entry.nonce
            )
        else:
            await self._show_card(tournament, entry.nonce)
        await deliveries.done(self._host, entry)

    async def _show_card(self, tournament: Tournament, nonce: str) -> None:
        """Edit the card, or post one if there is none yet or it has been deleted."""
        place, card = tournament.place, tournament_cards.card(tournament)
        if place.card_id:
            try:
                await self._api.edit(place, place.home_id, place.card_id, card)
                return
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        card_id = await self._api.send(place, place.home_id, card, nonce)
        await deliveries.tournament_card_posted(self._host, tournament.id, card_id)
