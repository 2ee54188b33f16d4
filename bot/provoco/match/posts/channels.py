"""Looks after a match's channel, and tells its people what no board can."""

from functools import partial

from provoco.base.rules.posts import Post
from provoco.chat.delivery import news
from provoco.chat.delivery.deliverers import Delivery
from provoco.match.actions.receipts import Receipt
from provoco.match.posts import lost_homes
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules import places
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.post_kinds import (
    ArchiveThread,
    ChallengeClosed,
    ChallengeNotPosted,
    ChannelChanged,
    ChannelLost,
    CheckChannel,
    EndedWithoutChannel,
)
from provoco.match.rules.state import Status
from provoco.match.screens import notices
from provoco.match.screens.extras import presenter_for
from provoco.match.store import history, matches
from provoco_engine import Side


@delivers_for_match(CheckChannel)
async def check_channel(delivery: Delivery[CheckChannel], match: Match) -> Receipt | None:
    channel_id = place_of(match).channel_id
    if match.status is not Status.PLAYING or channel_id is None:
        return None
    await delivery.api.keep_open(channel_id)
    return lambda latest, _: places.try_again(latest)


@delivers_for_match(ArchiveThread)
async def archive_thread(delivery: Delivery[ArchiveThread], match: Match) -> None:
    channel_id = place_of(match).channel_id
    assert channel_id is not None
    latest = await matches.latest_in(delivery.db, channel_id)
    if latest and latest.id == match.id:  # Otherwise a later game has taken over the thread.
        await delivery.api.archive(channel_id)


@delivers_for_match(ChannelLost)
async def rehome_or_tell(delivery: Delivery[ChannelLost], match: Match) -> None:
    api, place = delivery.api, place_of(match)
    if await lost_homes.rehome(api.host, api.guild(place.guild_id), match):
        return
    if match.status is not Status.PLAYING or not place.problem:
        return
    if presenter := presenter_for(api.host.hooks, match):
        await news.post(
            api, place, await presenter.channel_lost(delivery.db, match), delivery.nonce
        )
    else:
        told = news.wanting_news(match.players)
        await news.tell(api, told, place, partial(notices.held, match), delivery.nonce)


@delivers_for_match(ChannelChanged)
async def tell_of_new_channel(delivery: Delivery[ChannelChanged], match: Match) -> None:
    """Tell players where the game goes on, whatever their settings, since a clock will run."""
    if match.status is Status.PLAYING:
        told = [match.player(each) for each in Side if delivery.post.side in (None, each)]
        screen = partial(notices.moved, match)
        await news.tell(delivery.api, told, place_of(match), screen, delivery.nonce)


@delivers_for_match(EndedWithoutChannel)
async def tell_of_ending(delivery: Delivery[EndedWithoutChannel], match: Match) -> None:
    api, place = delivery.api, place_of(match)
    screen = partial(notices.ended, match, api.audiences(place.guild_id).card_may_tell_of(place))
    await news.tell(api, news.wanting_news(match.players), place, screen, delivery.nonce)


@delivers_for_match(ChallengeNotPosted, ChallengeClosed)
async def tell_challenger(delivery: Delivery[Post], match: Match) -> None:
    api, place, challenger = delivery.api, place_of(match), match.player(match.challenger)
    told, was_posted = news.wanting_news([challenger]), isinstance(delivery.post, ChallengeClosed)
    screen = notices.unplayed(match) if was_posted else notices.unposted(match)
    # A run of challenges to one person must not put a run of notices in their channel.
    if not (was_posted and await history.is_repeated(delivery.db, match, match.created_at)):
        await news.tell(api, told, place, lambda _: screen, delivery.nonce)
    elif told and news.chose_dms(challenger):
        await api.send_privately(challenger, place, screen, delivery.nonce)
