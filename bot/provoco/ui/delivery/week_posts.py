"""Gathers and posts a channel's week: only what its readers may see, and who is still there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from provoco.core.ladder_pairing import Wait
from provoco.core.ladder_posts import WeekInReview
from provoco.core.ladders import Ladder
from provoco.core.match import Status
from provoco.core.place import Place
from provoco.core.players import Player
from provoco.core.posted import Match
from provoco.host.ladders import pairings
from provoco.store import ladders, matches, moves
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery import news_posts as news
from provoco.ui.delivery.audiences import member_of
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.features.competition_games import WEEKS_BUTTON
from provoco.ui.messages import weeks
from provoco.ui.messages.weeks import MOST_LISTED, Week

LACKS_AN_OPPONENT = (Wait.ALONE, Wait.NOBODY_FREE)


async def post(api: DiscordApi, ladder: Ladder, entry: OutboxEntry[WeekInReview]) -> None:
    db, place = api.host.db, ladder.place
    ended = _visible(
        api, place, await matches.places_of_results(db, place.guild_id, entry.post.since)
    )
    playing = _visible(
        api, place, await matches.places_on_server(db, place.guild_id, Status.PLAYING)
    )
    here = await ladders.beside(db, ladder)
    if here and await moves.any_since(db, [*ended, *playing], entry.post.since):
        games = [await matches.with_ids(db, ids[:MOST_LISTED]) for ids in (ended, playing)]
        added = [await button(db, place.guild_id, playing) for button in db.hooks[WEEKS_BUTTON]]
        in_all = len(ended), len(playing)
        week = Week(
            here, games[0], games[1], in_all, await _idle(api, here), [*filter(None, added)]
        )
        await news.post(api, place, weeks.post(await _without_leavers(api, week)), entry.nonce)


def _visible(api: DiscordApi, here: Place, games: Mapping[int, Place]) -> list[int]:
    may_see = partial(api.audiences(here.guild_id).channel_may_see, here.room_id)
    return [number for number, place in games.items() if may_see(place)]


async def _idle(api: DiscordApi, here: Sequence[Ladder]) -> list[Player]:
    idle = {}
    for ladder in here:
        members, found = await pairings(api.host.db, ladder, api.host.now())
        for member in members:
            if not member.here and found.waits.get(member.player.id) in LACKS_AN_OPPONENT:
                idle[member.player.id] = member.player
    return [*idle.values()][:MOST_LISTED]


async def _without_leavers(api: DiscordApi, week: Week) -> Week:
    guild = api.guild(week.ladders[0].place.guild_id)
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
