"""Tells people what has become of their challenge or game, when no board can tell them.

Discord's policy is against DMs that nobody asked for. So news goes beside the card, unless its
reader chose DMs or that channel is out of reach.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from provoco.core.events import Event, Kind
from provoco.core.match import Match, Place, Status
from provoco.core.places import NoChannel, place_of
from provoco.core.players import Player
from provoco.host.host import Host
from provoco.store import followers, history, players
from provoco.store.database import Reader
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import is_final
from provoco.ui.messages import crowd_boards, notices
from provoco.ui.messages.screen import Screen
from provoco_engine import Side
from provoco_engine.text import Text, Words

News = Callable[[Sequence[Player]], Screen]
"""Takes those whom it is for."""


class NewsPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api

    async def of_game(self, match: Match, entry: OutboxEntry) -> None:
        kind, side, place = entry.event.kind, entry.event.side, place_of(match)
        people = [match.player(each) for each in Side if side in (None, each)]
        playing = match.status is Status.PLAYING
        if match.kind.takes_votes:
            if kind is Kind.HELD and playing and place.problem:
                pinged = await followers.of_match(self._host.db, match.id)
                await self.post(place, crowd_boards.held(match, pinged), entry.nonce)
        elif kind is Kind.MOVED and playing:  # Whatever their settings, since a clock will run.
            await self.tell(people, place, partial(notices.moved, match), entry.nonce)
        elif kind is Kind.HELD and playing and place.problem:
            await self.tell(willing(people), place, partial(notices.held, match), entry.nonce)
        elif kind is Kind.ENDED:
            in_full = self._api.audiences(place.guild_id).card_may_tell_of(place)
            await self.tell(
                willing(people), place, partial(notices.ended, match, in_full), entry.nonce
            )

    async def of_challenge(self, match: Match, entry: OutboxEntry) -> None:
        challenger, place = match.player(match.challenger), place_of(match)
        if entry.event.kind is Kind.UNPOSTED:
            screen = notices.unposted(match)
        else:
            screen = notices.unplayed(match)
            # A run of challenges to one person must not put a run of notices in their channel.
            if await history.is_repeated(self._host.db, match, match.created_at):
                if _chose_dms(challenger) and willing([challenger]):
                    await self._api.send_privately(challenger, place, screen, entry.nonce)
                return
        await self.tell(willing([challenger]), place, lambda _: screen, entry.nonce)

    async def of_competition(
        self, people: Sequence[Player], place: Place, news: News, nonce: str, public: bool = False
    ) -> int | None:
        """As `tell`, but with no DM for anyone who may no longer see it."""
        may_see = partial(self._api.audiences(place.guild_id).player_may_see, place=place)
        return await self.tell(people, place, news, nonce, public, may_see)

    async def tell(
        self,
        people: Sequence[Player],
        place: Place,
        news: News,
        nonce: str,
        public: bool = False,
        may_dm: Callable[[Player], Awaitable[bool]] | None = None,
    ) -> int | None:
        """Gives the id of any post. What is `public` is posted even if they all get it by DM."""

        async def by_dm(player: Player) -> bool:
            if may_dm and not await may_dm(player):
                return False
            # Discord drops a repeated nonce, so each message needs its own.
            own_nonce = f"{player.id}-{nonce}"[: len(nonce)]
            return bool(await self._api.send_privately(player, place, news([player]), own_nonce))

        untold = [each for each in people if not (_chose_dms(each) and await by_dm(each))]
        if (untold or public) and (posted := await self.post(place, news(untold), nonce)):
            return posted
        for player in untold:
            if player.settings.news == "anywhere" and not _chose_dms(player):
                await by_dm(player)
        return None

    async def post(self, place: Place, screen: Screen, nonce: str) -> int | None:
        """Beside the card. Gives its id, unless Discord refused it."""
        try:
            # With Manage Threads, we would get past a lock.
            if place.card_channel_id != place.parent_id:
                await self._api.require_open(place.card_channel_id)
            return await self._api.send(place, place.card_channel_id, screen, nonce)
        except (discord.HTTPException, NoChannel) as error:
            if not is_final(error):
                raise
            return None


def willing(people: Sequence[Player]) -> list[Player]:
    return [each for each in people if each.user_id and each.settings.news != "off"]


async def doer(db: Reader, event: Event) -> Words:
    """Who removed, closed or annulled."""
    return (await players.get(db, event.by_id)).label if event.by_id else Text("a moderator")


def _chose_dms(player: Player) -> bool:
    return player.settings.pings == "dm" and player.settings.news != "channel"
