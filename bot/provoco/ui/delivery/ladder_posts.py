"""Delivers a ladder's events: its card, its roll calls and its announcements."""

from dataclasses import replace
from functools import partial

from provoco.core.events import Kind
from provoco.core.ladders import Ladder
from provoco.host import deliveries, ladders
from provoco.host.host import Host
from provoco.store import ladders as stored
from provoco.store import matches, players
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery import venues
from provoco.ui.delivery.competition_cards import CompetitionCards
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.news_posts import NewsPosts, doer, willing
from provoco.ui.delivery.week_posts import WeekPosts
from provoco.ui.messages import ladder_cards


class LadderPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self._cards, self._news = CompetitionCards(host, api), NewsPosts(host, api)
        self.handlers = {
            Kind.CARD: self._show_card,
            Kind.REFRESH: self._show_card,
            Kind.CHECK: self._keep_open,
            Kind.ROLL_CALL: self._call_the_roll,
            Kind.WEEK: WeekPosts(host, api).post,
            Kind.TAKEN_OUT: self._tell_members,
            Kind.CALLED_OFF: self._tell_members,
        }

    async def deliver(self, entry: OutboxEntry) -> None:
        ladder = await stored.get(self._host.db, entry.subject.id)
        await self.handlers[entry.event.kind](ladder, entry)
        await deliveries.done(self._host, entry)

    async def _keep_open(self, ladder: Ladder, _: OutboxEntry) -> None:
        await self._api.keep_open(ladder.place.card_channel_id)

    async def _call_the_roll(self, ladder: Ladder, _: OutboxEntry) -> None:
        host, guild = self._host, self._api.guild(ladder.place.guild_id)
        choices = await venues.for_games(host.db, guild, ladder.place)
        answers = [
            (player, await venues.presence_in_any(choices, player))
            for pair in await ladders.next_pairs(host.db, ladder, host.now())
            for player in pair
        ]
        await ladders.roll_called(host, ladder.id, answers)

    async def _tell_members(self, ladder: Ladder, entry: OutboxEntry) -> None:
        db, event = self._host.db, entry.event
        told = willing(await players.people(db, event.player_ids))
        by = await doer(db, event)
        word = ladder_cards.closed if event.kind is Kind.CALLED_OFF else ladder_cards.removed
        place = replace(ladder.place, card_channel_id=event.channel_id)
        await self._news.tell(told, place, partial(word, ladder, by), entry.nonce)

    async def _show_card(self, ladder: Ladder, entry: OutboxEntry) -> None:
        db, audiences = self._host.db, self._api.audiences(ladder.place.guild_id)
        playing = [
            number
            for number, place in (await matches.places_under_way(db, ladder.id)).items()
            if place.channel_id and audiences.channel_may_see(ladder.place.room_id, place)
        ]
        shown = await matches.with_ids(db, playing[: ladder_cards.MOST_GAMES])
        rungs, wall = await stored.standings(db, ladder), self._host.now().wall
        card = ladder_cards.card(ladder, rungs, shown, len(playing), wall)
        await self._cards.show(entry, ladder.place, card, ladder_cards.title(ladder), ladder.game)
