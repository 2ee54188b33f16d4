"""Delivers a tournament's posts: its card, its membership checks and its announcements."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

import discord

from provoco.base.rules.players import Player
from provoco.base.rules.posts import Post
from provoco.base.store import players
from provoco.chat.delivery import news
from provoco.chat.delivery.audiences import member_of
from provoco.chat.delivery.deliverers import Delivery, delivers
from provoco.chat.screens.screen import Screen
from provoco.competition import posts as competition_posts
from provoco.competition.post_kinds import (
    Announcement,
    CompetitionClosed,
    MembershipCheck,
    PlayerRemoved,
)
from provoco.features.tournament import screens, store
from provoco.features.tournament.actions import announced, open_games
from provoco.features.tournament.post_kinds import Correction, NoShows, Started, Winners
from provoco.features.tournament.rules.tournaments import Tournament, TournamentCompetition
from provoco.match.rules.post_kinds import Card, CheckChannel, Refresh

TOURNAMENT = TournamentCompetition.topic


@delivers(TOURNAMENT, Card, Refresh)
async def show_card(delivery: Delivery[Post]) -> None:
    await _show(delivery, await _tournament(delivery), delivery.nonce)


async def _show(delivery: Delivery[Post], tournament: Tournament, nonce: str) -> None:
    card, name = screens.card(tournament), screens.post_name(tournament)
    where = tournament.competition, nonce, tournament.place
    await competition_posts.show_card(
        delivery.api, *where, card, name, tournament.opening.variant.name
    )


@delivers(TOURNAMENT, CheckChannel)
async def keep_open(delivery: Delivery[CheckChannel]) -> None:
    await delivery.api.keep_open((await _tournament(delivery)).place.card_channel_id)


@delivers(TOURNAMENT, MembershipCheck)
async def check_members(delivery: Delivery[MembershipCheck]) -> None:
    tournament = await _tournament(delivery)
    guild = delivery.api.guild(tournament.place.guild_id)
    left = {each.id for each in tournament.still_in if not await member_of(guild, each)}
    await open_games(delivery.host, tournament.id, left)


@delivers(TOURNAMENT, Started)
async def tell_of_start(delivery: Delivery[Started]) -> None:
    tournament = await _tournament(delivery)
    await _tell(delivery, tournament, news.wanting_news(tournament.still_in), screens.started)


@delivers(TOURNAMENT, PlayerRemoved)
async def tell_of_removal(delivery: Delivery[PlayerRemoved]) -> None:
    """Tell a removed player. Once the tournament has started, the post is public."""
    tournament, post = await _tournament(delivery), delivery.post
    by = await news.actor_name(delivery.db, post.by_id)
    for player in await players.people(delivery.db, post.player_ids):
        screen, told = partial(screens.removed, player, by), news.wanting_news([player])
        await _tell(delivery, tournament, told, screen, public=bool(tournament.pairings))


@delivers(TOURNAMENT, NoShows)
async def tell_no_shows(delivery: Delivery[NoShows]) -> None:
    tournament = await _tournament(delivery)
    told = news.wanting_news(_concerned(tournament, delivery.post))
    await _tell(delivery, tournament, told, screens.no_shows)


@delivers(TOURNAMENT, Winners)
async def announce_winners(delivery: Delivery[Winners]) -> None:
    tournament = await _tournament(delivery)
    told = _told_of_end(tournament)
    if posted := await _tell(delivery, tournament, told, screens.announcement, public=True):
        await announced(delivery.host, tournament.id, posted)


@delivers(TOURNAMENT, Correction)
async def correct(delivery: Delivery[Correction]) -> None:
    """Edit the winners' announcement, and post as well, since an edit notifies nobody."""
    api, post, tournament = delivery.api, delivery.post, await _tournament(delivery)
    place, told = tournament.place, _concerned(tournament, post)
    if message_id := tournament.announcement_id:
        corrected = screens.announcement(tournament, _told_of_end(tournament))
        with contextlib.suppress(discord.NotFound):
            await api.edit(place, place.card_channel_id, message_id, corrected)
    by = await news.actor_name(delivery.db, post.by_id)
    screen = screens.correction(tournament, post.match_id, by, told)
    await api.send(place, place.card_channel_id, screen, delivery.nonce)


@delivers(TOURNAMENT, CompetitionClosed)
async def tell_of_calling_off(delivery: Delivery[CompetitionClosed]) -> None:
    tournament = await _tournament(delivery)
    told = _concerned(tournament, delivery.post)
    await _tell(delivery, tournament, told, screens.called_off)


async def _tournament(delivery: Delivery[Post]) -> Tournament:
    """As it stands, with a place to post in if one can be found."""
    load = partial(store.get, delivery.db, delivery.entry.subject.id)
    tournament = await load()
    if await competition_posts.move_home_if_lost(
        delivery.api, tournament.competition, tournament.place
    ):
        # Discord drops a repeated nonce, and the delivery's own post may come next.
        await _show(delivery, await load(), f"card-{delivery.nonce}"[: len(delivery.nonce)])
        return await load()
    return tournament


async def _tell(
    delivery: Delivery[Post],
    tournament: Tournament,
    told: Sequence[Player],
    screen: Callable[[Tournament, Sequence[Player]], Screen],
    public: bool = False,
) -> int | None:
    """Send a tournament's news, with no DM to anyone who may no longer see it."""
    api, place = delivery.api, tournament.place
    may_see = partial(api.audiences(place.guild_id).player_may_see, place=place)
    return await news.tell(
        api, told, place, partial(screen, tournament), delivery.nonce, public, may_see
    )


def _concerned(tournament: Tournament, post: Announcement) -> list[Player]:
    people = {each.id: each for each in (tournament.organiser, *tournament.entrants)}
    return [each for each in people.values() if each.user_id and each.id in post.player_ids]


def _told_of_end(tournament: Tournament) -> list[Player]:
    told = [*tournament.winners, *news.wanting_news(tournament.still_in)]
    return list({each.id: each for each in told if each.user_id}.values())
