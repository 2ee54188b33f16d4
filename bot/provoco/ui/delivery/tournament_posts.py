"""Delivers a tournament's events: its card, and the announcements of how it ended."""

import contextlib
from functools import partial

import discord

from provoco.core.events import Kind
from provoco.core.players import Player
from provoco.core.tournaments import Tournament
from provoco.host import deliveries
from provoco.host.host import Host
from provoco.host.tournaments import announced
from provoco.store import tournaments
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import UNKNOWN_MESSAGE
from provoco.ui.delivery.news_posts import NewsPosts
from provoco.ui.messages import tournament_cards


class TournamentPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api

    async def deliver(self, entry: OutboxEntry) -> None:
        tournament = await tournaments.get(self._host.db, entry.subject.id)
        send = {
            Kind.WINNERS: self._announce,
            Kind.CORRECTED: self._correct,
            Kind.CALLED_OFF: self._call_off,
        }.get(entry.event.kind, self._show_card)
        await send(tournament, entry)
        await deliveries.done(self._host, entry)

    async def _announce(self, tournament: Tournament, entry: OutboxEntry) -> None:
        place, screen = tournament.place, tournament_cards.announcement(tournament)
        message_id = await self._api.send(place, place.card_channel_id, screen, entry.nonce)
        await announced(self._host, tournament.id, message_id)

    async def _correct(self, tournament: Tournament, entry: OutboxEntry) -> None:
        """An edit tells nobody, so there is a new post as well."""
        place, told = tournament.place, _concerned(tournament, entry)
        if message_id := tournament.announcement_id:
            mended = tournament_cards.announcement(tournament)
            with contextlib.suppress(discord.NotFound):
                await self._api.edit(place, place.card_channel_id, message_id, mended)
        screen = tournament_cards.correction(tournament, entry.event.match_id, told)
        await self._api.send(place, place.card_channel_id, screen, entry.nonce)

    async def _call_off(self, tournament: Tournament, entry: OutboxEntry) -> None:
        told, news = _concerned(tournament, entry), partial(tournament_cards.called_off, tournament)
        await NewsPosts(self._host, self._api).tell(told, tournament.place, news, entry.nonce)

    async def _show_card(self, tournament: Tournament, entry: OutboxEntry) -> None:
        """Edit the card, or post one if there is none yet or it has been deleted."""
        place, card = tournament.place, tournament_cards.card(tournament)
        if place.card_id:
            try:
                await self._api.edit(place, place.card_channel_id, place.card_id, card)
                return
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        card_id = await self._api.send(place, place.card_channel_id, card, entry.nonce)
        await deliveries.tournament_card_posted(self._host, tournament.id, card_id)


def _concerned(tournament: Tournament, entry: OutboxEntry) -> list[Player]:
    people = {each.id: each for each in (tournament.organiser, *tournament.entrants)}
    return [each for each in people.values() if each.user_id and each.id in entry.event.player_ids]
