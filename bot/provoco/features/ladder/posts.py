"""Delivers a ladder's posts: its card, its membership checks and its announcements."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.posts import Post
from provoco.base.store import players
from provoco.base.store.outbox import OutboxEntry
from provoco.chat.delivery import news, venues
from provoco.chat.delivery.audiences import member_of
from provoco.chat.delivery.deliverers import Delivery, delivers
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.competition import posts as competition_posts
from provoco.competition.hooks import WEEKS_BUTTON
from provoco.competition.post_kinds import (
    Announcement,
    CompetitionClosed,
    MembershipCheck,
    PlayerRemoved,
)
from provoco.features.ladder import actions, screens, store
from provoco.features.ladder.actions import pairings
from provoco.features.ladder.post_kinds import TakenOff, WeekInReview
from provoco.features.ladder.rules import Ladder, LadderCompetition, Wait
from provoco.features.ladder.screens import MOST_IN_A_WEEK, Week
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.posts.notices import send_notice
from provoco.match.rules.match import Match
from provoco.match.rules.post_kinds import Card, CheckChannel, Refresh
from provoco.match.rules.state import Status
from provoco.match.store import matches, moves

LADDER = LadderCompetition.topic


@delivers(LADDER, Card, Refresh)
async def show_card(delivery: Delivery[Post]) -> None:
    api, db, ladder = delivery.api, delivery.db, await _ladder(delivery)
    audiences = api.audiences(ladder.place.guild_id)
    playing = [
        number
        for number, place in (await matches.places_under_way(db, ladder.competition)).items()
        if place.channel_id and audiences.channel_may_see(ladder.place.room_id, place)
    ]
    shown = await matches.with_ids(db, playing[: screens.MOST_GAMES])
    table, wall = await store.standings(db, ladder), api.host.now().wall
    card, name = (
        screens.card(ladder, table, shown, len(playing), wall),
        screens.title(ladder),
    )
    await competition_posts.show_card(
        api, ladder.competition, delivery.nonce, ladder.place, card, name, ladder.game
    )


@delivers(LADDER, CheckChannel)
async def keep_open(delivery: Delivery[CheckChannel]) -> None:
    await delivery.api.keep_open((await _ladder(delivery)).place.card_channel_id)


@delivers(LADDER, MembershipCheck)
async def check_members(delivery: Delivery[MembershipCheck]) -> None:
    host, ladder = delivery.host, await _ladder(delivery)
    choices = await venues.for_games(
        host.db, delivery.api.guild(ladder.place.guild_id), ladder.place
    )
    answers = [
        (player, await venues.presence_in_any(choices, player))
        for pair in await actions.next_pairs(host.db, ladder, host.now())
        for player in pair
    ]
    await actions.open_games(host, ladder.id, answers)


@delivers(LADDER, PlayerRemoved, CompetitionClosed)
async def tell_members(delivery: Delivery[Announcement]) -> None:
    db, post, ladder = delivery.db, delivery.post, await _ladder(delivery)
    told = news.wanting_news(await players.people(db, post.player_ids))
    screen = screens.closed if isinstance(post, CompetitionClosed) else screens.removed
    by, place = (
        await news.actor_name(db, post.by_id),
        replace(ladder.place, card_channel_id=post.channel_id),
    )
    await news.tell(delivery.api, told, place, partial(screen, ladder, by), delivery.nonce)


@delivers(LADDER, WeekInReview)
async def post_week(delivery: Delivery[WeekInReview]) -> None:
    await _post_week(delivery.api, await _ladder(delivery), delivery.entry)


@delivers_for_match(TakenOff)
async def tell_of_taking_off(delivery: Delivery[TakenOff], match: Match) -> None:
    await send_notice(delivery, match, screens.taken_off(match, delivery.post.side))


async def _ladder(delivery: Delivery[Post]) -> Ladder:
    return await store.get(delivery.db, delivery.entry.subject.id)


LACKS_AN_OPPONENT = (Wait.ALONE, Wait.NOBODY_FREE)


async def _post_week(api: DiscordApi, ladder: Ladder, entry: OutboxEntry[WeekInReview]) -> None:
    db, place = api.host.db, ladder.place
    ended = _visible(
        api, place, await matches.places_of_results(db, place.guild_id, entry.post.since)
    )
    playing = _visible(
        api, place, await matches.places_on_server(db, place.guild_id, Status.PLAYING)
    )
    here = await store.beside(db, ladder)
    if here and await moves.any_since(db, [*ended, *playing], entry.post.since):
        games = [await matches.with_ids(db, ids[:MOST_IN_A_WEEK]) for ids in (ended, playing)]
        added = [await button(db, place.guild_id, playing) for button in db.hooks[WEEKS_BUTTON]]
        in_all = len(ended), len(playing)
        week = Week(
            here, games[0], games[1], in_all, await _idle(api, here), [*filter(None, added)]
        )
        await news.post(
            api, place, screens.week_post(await _without_leavers(api, week)), entry.nonce
        )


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
    return [*idle.values()][:MOST_IN_A_WEEK]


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
