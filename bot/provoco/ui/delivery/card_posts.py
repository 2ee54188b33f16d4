"""Posts a match's card, and keeps it up to date."""

from provoco.core.challenges import is_open_to_anyone
from provoco.core.changes import Change
from provoco.core.events import Event, Kind
from provoco.core.match import Match, Place, Status
from provoco.core.places import ARCHIVE_AFTER, place_of
from provoco.host import deliveries, opponents
from provoco.host.deliveries import Receipt
from provoco.host.host import Host
from provoco.store import challenge_pings, competitions, history, matches, ratings
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.messages import cards, notices
from provoco.ui.messages.screen import Screen


class CardPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api

    async def show(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        if place.card_id:
            await self._api.edit(
                place, place.card_channel_id, place.card_id, await self._card_of(match)
            )
        elif match.status is Status.CHALLENGE:
            await self._post(match, entry.nonce)
        if await self._has_people_to_ping(match):
            return lambda latest, _: Change(latest, (Event(Kind.WANTED),))
        return None

    async def ping_for(self, match: Match, entry: OutboxEntry) -> None:
        """Tell of an open challenge. It follows the card, which must not wait for its requests."""
        if not await self._has_people_to_ping(match):
            return
        place, host = place_of(match), self._host
        due, audiences = (
            await opponents.due_a_ping(host, match),
            self._api.audiences(place.guild_id),
        )
        able = [each for each in due if await audiences.player_may_see(each, place)]
        match = await matches.get(host.db, match.id)  # It may have been accepted meanwhile.
        if is_open_to_anyone(match) and (pinged := await opponents.claim_pings(host, match, able)):
            await self._api.send(
                place, place.card_channel_id, notices.wanted(match, pinged), entry.nonce
            )

    async def tell_of_rematch(self, match: Match, entry: OutboxEntry) -> None:
        """Its players are in the earlier game's thread, while that is open, and not at the card."""
        assert match.between_people.rematch_of is not None
        old, wall = (
            await matches.get(self._host.db, match.between_people.rematch_of),
            self._host.now().wall,
        )
        was = place_of(old)
        if (
            match.status is Status.CHALLENGE
            and was.channel_id
            and was.channel_id != place_of(match).card_channel_id
            and wall < old.active_at + ARCHIVE_AFTER
            and self._api.audiences(was.guild_id).channel_may_see(was.room_id, place_of(match))
            and not await history.is_repeated(self._host.db, match, wall)
        ):
            await self._api.require_open(was.channel_id)
            await self._api.send(was, was.channel_id, notices.rematch(match, old), entry.nonce)

    async def with_card(self, match: Match, nonce: str) -> Match:
        """A competition's game needs none, since the competition's card leads to it."""
        return (
            match
            if match.competition or place_of(match).card_id
            else await self._post(match, nonce)
        )

    async def competition_place(self, match: Match) -> Place | None:
        if match.competition is None:
            return None
        return await competitions.place(self._host.db, match.competition.subject)

    async def _has_people_to_ping(self, match: Match) -> bool:
        place, host = place_of(match), self._host
        # A mention would let its reader into a private thread.
        return (
            is_open_to_anyone(match)
            and not place.private
            and await challenge_pings.any_due(host.db, place.guild_id, match.id, host.now().wall)
        )

    async def _card_of(self, match: Match) -> Screen:
        place = place_of(match)
        has_thread = place.channel_id not in (None, place.card_channel_id)
        if has_thread and not self._api.audiences(place.guild_id).card_may_tell_of(place):
            return cards.out_of_sight(match)
        changes = await ratings.changes_in(self._host.db, match.id)
        return cards.card(match, self._host.now(), changes, await self.competition_place(match))

    async def _post(self, match: Match, nonce: str) -> Match:
        card = await self._card_of(match)
        if card.pings and await history.is_repeated(self._host.db, match, self._host.now().wall):
            card = cards.challenge(match, self._host.now(), ping=False)
        card_id = await self._api.send(
            place_of(match), place_of(match).card_channel_id, card, f"{nonce}c"
        )
        return await deliveries.card_posted(self._host, match, card_id)
