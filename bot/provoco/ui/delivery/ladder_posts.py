"""Delivers a ladder's posts: its card, its membership checks and its announcements."""

from dataclasses import replace
from functools import partial

from provoco.core.competition_posts import (
    Announcement,
    CompetitionClosed,
    MembershipCheck,
    PlayerRemoved,
)
from provoco.core.events import Post
from provoco.core.ladder_posts import TakenOff, WeekInReview
from provoco.core.ladders import Ladder, LadderCompetition
from provoco.core.match_posts import Card, CheckChannel, Refresh
from provoco.core.posted import Match
from provoco.host import ladders
from provoco.store import ladders as stored
from provoco.store import matches, players
from provoco.ui.delivery import competition_cards, venues, week_posts
from provoco.ui.delivery import news_posts as news
from provoco.ui.delivery.deliverers import Delivery, delivers
from provoco.ui.delivery.for_match import delivers_for_match
from provoco.ui.delivery.match_posts import send_notice
from provoco.ui.messages import ladder_cards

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
    shown = await matches.with_ids(db, playing[: ladder_cards.MOST_GAMES])
    rungs, wall = await stored.standings(db, ladder), api.host.now().wall
    card, name = (
        ladder_cards.card(ladder, rungs, shown, len(playing), wall),
        ladder_cards.title(ladder),
    )
    await competition_cards.show(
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
        for pair in await ladders.next_pairs(host.db, ladder, host.now())
        for player in pair
    ]
    await ladders.roll_called(host, ladder.id, answers)


@delivers(LADDER, PlayerRemoved, CompetitionClosed)
async def tell_members(delivery: Delivery[Announcement]) -> None:
    db, post, ladder = delivery.db, delivery.post, await _ladder(delivery)
    told = news.wanting_news(await players.people(db, post.player_ids))
    screen = ladder_cards.closed if isinstance(post, CompetitionClosed) else ladder_cards.removed
    by, place = (
        await news.actor_name(db, post.by_id),
        replace(ladder.place, card_channel_id=post.channel_id),
    )
    await news.tell(delivery.api, told, place, partial(screen, ladder, by), delivery.nonce)


@delivers(LADDER, WeekInReview)
async def post_week(delivery: Delivery[WeekInReview]) -> None:
    await week_posts.post(delivery.api, await _ladder(delivery), delivery.entry)


@delivers_for_match(TakenOff)
async def tell_of_taking_off(delivery: Delivery[TakenOff], match: Match) -> None:
    await send_notice(delivery, match, ladder_cards.taken_off(match, delivery.post.side))


async def _ladder(delivery: Delivery[Post]) -> Ladder:
    return await stored.get(delivery.db, delivery.entry.subject.id)
