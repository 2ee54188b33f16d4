"""Gathers and posts a channel's week: only what its readers may see, and who is still there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from provoco.core.crowd import is_voting
from provoco.core.ladder_pairing import Wait
from provoco.core.ladders import Ladder
from provoco.core.match import Match, Place, Status
from provoco.core.players import Player
from provoco.host import crowd
from provoco.host.host import Host
from provoco.host.ladders import pairings
from provoco.store import ladders, matches, moves
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.audiences import member_of
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.news_posts import NewsPosts
from provoco.ui.messages import weeks
from provoco.ui.messages.weeks import MOST_LISTED, Week

LACKS_AN_OPPONENT = (Wait.ALONE, Wait.NOBODY_FREE)


class WeekPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api, self._news = host, api, NewsPosts(host, api)

    async def post(self, ladder: Ladder, entry: OutboxEntry) -> None:
        db, place = self._host.db, ladder.place
        ended = self._visible(
            place, await matches.places_of_results(db, place.guild_id, entry.event.since)
        )
        playing = self._visible(
            place, await matches.places_on_server(db, place.guild_id, Status.PLAYING)
        )
        here = await ladders.beside(db, ladder)
        if here and await moves.any_since(db, [*ended, *playing], entry.event.since):
            games = [await matches.with_ids(db, ids[:MOST_LISTED]) for ids in (ended, playing)]
            crowds = await crowd.under_way(db, place.guild_id)
            has_vote = crowds is not None and crowds.id in playing and is_voting(crowds)
            in_all = len(ended), len(playing)
            week = Week(here, games[0], games[1], in_all, await self._idle(here), has_vote)
            await self._news.post(place, weeks.post(await self._without_leavers(week)), entry.nonce)

    def _visible(self, here: Place, games: Mapping[int, Place]) -> list[int]:
        may_see = partial(self._api.audiences(here.guild_id).channel_may_see, here.room_id)
        return [number for number, place in games.items() if may_see(place)]

    async def _idle(self, here: Sequence[Ladder]) -> list[Player]:
        idle = {}
        for ladder in here:
            members, found = await pairings(self._host.db, ladder, self._host.now())
            for member in members:
                if not member.here and found.waits.get(member.player.id) in LACKS_AN_OPPONENT:
                    idle[member.player.id] = member.player
        return [*idle.values()][:MOST_LISTED]

    async def _without_leavers(self, week: Week) -> Week:
        guild = self._api.guild(week.ladders[0].place.guild_id)
        seated = [player for game in (*week.ended, *week.under_way) for player in game.players]
        named = {each.id: each for each in (*seated, *week.looking)}
        left = {key for key, each in named.items() if not await member_of(guild, each)}

        def unnamed(game: Match) -> Match:
            white, black = (
                Player(each.id, None, "") if each.id in left else each for each in game.players
            )
            return replace(game, white=white, black=black)

        return week._replace(
            ended=[*map(unnamed, week.ended)],
            under_way=[*map(unnamed, week.under_way)],
            looking=[each for each in week.looking if each.id not in left],
        )
