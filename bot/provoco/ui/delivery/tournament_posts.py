"""Delivers a tournament's events: its card, its roll calls and its announcements."""

import contextlib
from functools import partial

import discord

from provoco.core.events import Kind
from provoco.core.players import Player
from provoco.core.tournaments import Tournament
from provoco.host import deliveries
from provoco.host.host import Host
from provoco.host.tournaments import announced, roll_called
from provoco.store import players, tournaments
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.audiences import member_of
from provoco.ui.delivery.competition_cards import CompetitionCards
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.news_posts import NewsPosts, doer, willing
from provoco.ui.messages import tournament_cards


class TournamentPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self._cards, self._news = CompetitionCards(host, api), NewsPosts(host, api)
        self.handlers = {
            Kind.CARD: self._show_card,
            Kind.REFRESH: self._show_card,
            Kind.CHECK: self._keep_open,
            Kind.ROLL_CALL: self._call_the_roll,
            Kind.STARTED: self._tell_of_start,
            Kind.TAKEN_OUT: self._tell_of_removal,
            Kind.NO_SHOWS: self._tell_no_shows,
            Kind.WINNERS: self._announce,
            Kind.CORRECTED: self._correct,
            Kind.CALLED_OFF: self._call_off,
        }

    async def deliver(self, entry: OutboxEntry) -> None:
        tournament = await tournaments.get(self._host.db, entry.subject.id)
        await self.handlers[entry.event.kind](tournament, entry)
        await deliveries.done(self._host, entry)

    async def _keep_open(self, tournament: Tournament, _: OutboxEntry) -> None:
        await self._api.keep_open(tournament.place.card_channel_id)

    async def _call_the_roll(self, tournament: Tournament, _: OutboxEntry) -> None:
        guild = self._api.guild(tournament.place.guild_id)
        left = {each.id for each in tournament.still_in if not await member_of(guild, each)}
        await roll_called(self._host, tournament.id, left)

    async def _tell_of_start(self, tournament: Tournament, entry: OutboxEntry) -> None:
        told, news = willing(tournament.still_in), partial(tournament_cards.started, tournament)
        await self._news.of_competition(told, tournament.place, news, entry.nonce)

    async def _tell_of_removal(self, tournament: Tournament, entry: OutboxEntry) -> None:
        """Once it has started, everyone learns who did it."""
        db, event = self._host.db, entry.event
        by = await doer(db, event)
        for player in await players.people(db, event.player_ids):
            news = partial(tournament_cards.removed, tournament, player, by)
            await self._news.of_competition(
                willing([player]), tournament.place, news, entry.nonce, bool(tournament.pairings)
            )

    async def _tell_no_shows(self, tournament: Tournament, entry: OutboxEntry) -> None:
        told = willing(_concerned(tournament, entry))
        news = partial(tournament_cards.no_shows, tournament)
        await self._news.of_competition(told, tournament.place, news, entry.nonce)

    async def _announce(self, tournament: Tournament, entry: OutboxEntry) -> None:
        told, news = _told_of_end(tournament), partial(tournament_cards.announcement, tournament)
        if posted := await self._news.of_competition(
            told, tournament.place, news, entry.nonce, public=True
        ):
            await announced(self._host, tournament.id, posted)

    async def _correct(self, tournament: Tournament, entry: OutboxEntry) -> None:
        """An edit tells nobody, so there is a new post as well."""
        place, told = tournament.place, _concerned(tournament, entry)
        if message_id := tournament.announcement_id:
            mended = tournament_cards.announcement(tournament, _told_of_end(tournament))
            with contextlib.suppress(discord.NotFound):
                await self._api.edit(place, place.card_channel_id, message_id, mended)
        by = await doer(self._host.db, entry.event)
        screen = tournament_cards.correction(tournament, entry.event.match_id, by, told)
        await self._api.send(place, place.card_channel_id, screen, entry.nonce)

    async def _call_off(self, tournament: Tournament, entry: OutboxEntry) -> None:
        told, news = _concerned(tournament, entry), partial(tournament_cards.called_off, tournament)
        await self._news.of_competition(told, tournament.place, news, entry.nonce)

    async def _show_card(self, tournament: Tournament, entry: OutboxEntry) -> None:
        card, name = tournament_cards.card(tournament), tournament_cards.post_name(tournament)
        await self._cards.show(entry, tournament.place, card, name, tournament.opening.variant.name)


def _told_of_end(tournament: Tournament) -> list[Player]:
    told = [*tournament.winners, *willing(tournament.still_in)]
    return list({each.id: each for each in told if each.user_id}.values())


def _concerned(tournament: Tournament, entry: OutboxEntry) -> list[Player]:
    people = {each.id: each for each in (tournament.organiser, *tournament.entrants)}
    return [each for each in people.values() if each.user_id and each.id in entry.event.player_ids]
