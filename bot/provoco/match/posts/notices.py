"""Delivers the notices between a match's boards, such as offers, gifts of time and vacations."""

from provoco.base.rules.posts import Post
from provoco.chat.delivery.deliverers import Delivery
from provoco.chat.delivery.discord_api import Sent
from provoco.chat.screens.screen import Screen
from provoco.match.actions.receipts import Receipt
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules import offers
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.post_kinds import (
    BoardByDm,
    NoRoomForThread,
    OfferClosed,
    OfferDeclined,
    OfferMade,
    TakenBack,
    TimeGiven,
    VacationEnded,
    VacationStarted,
)
from provoco.match.rules.state import Hold, Status
from provoco.match.screens import notices
from provoco.match.store import moves


@delivers_for_match(BoardByDm)
async def send_board_by_dm(delivery: Delivery[BoardByDm], match: Match) -> None:
    if match.status is Status.PLAYING and delivery.post.serial == match.serial:
        db, told = delivery.db, match.board.moves
        told = await (
            moves.with_positions(db, match, told) if told.moves else moves.latest(db, match)
        )
        call = notices.your_move(match, delivery.host.now())
        await send_notice(delivery, match, call, by_dm=notices.with_board(match, call, told))


@delivers_for_match(OfferMade)
async def post_offer(delivery: Delivery[OfferMade], match: Match) -> Receipt | None:
    offer = match.offer(delivery.post.offer_id)
    if offer is None or offer.declined:
        return None
    sent = await send_notice(delivery, match, notices.offer_made(match, offer))
    return (lambda latest, _: offers.posted(latest, offer, *sent)) if sent else None


@delivers_for_match(OfferDeclined)
async def tell_of_declining(delivery: Delivery[OfferDeclined], match: Match) -> None:
    if offer := match.offer(delivery.post.offer_id):
        await send_notice(delivery, match, notices.offer_declined(match, offer))


@delivers_for_match(OfferClosed)
async def close_offer(delivery: Delivery[OfferClosed], match: Match) -> None:
    post, place = delivery.post, place_of(match)
    sent, screen = Sent(post.channel_id, post.message_id), notices.closed_offer(match, post)
    if sent.channel_id == place.channel_id:
        await delivery.api.edit(place, *sent, screen)
    else:
        await delivery.api.edit_dm(match.player(post.side.other), place, sent, screen)


@delivers_for_match(TakenBack)
async def tell_of_takeback(delivery: Delivery[TakenBack], match: Match) -> Receipt:
    """Posted even after the game ends, or the result's moves would not follow from earlier ones."""
    await send_notice(delivery, match, notices.taken_back(match, delivery.post))
    # A board that was on its way during the takeback may have told of the moves undone.
    return lambda latest, _: Change(latest.rewound(delivery.post.moves_kept))


@delivers_for_match(TimeGiven)
async def tell_of_gift(delivery: Delivery[TimeGiven], match: Match) -> None:
    if match.status is Status.PLAYING:
        await send_notice(delivery, match, notices.gift(match, delivery.post, delivery.host.now()))


@delivers_for_match(VacationStarted)
async def tell_of_vacation(delivery: Delivery[VacationStarted], match: Match) -> None:
    if Hold.away(delivery.post.side) in match.holds:
        await send_notice(delivery, match, notices.vacation_started(match, delivery.post.side))


@delivers_for_match(VacationEnded)
async def tell_of_return(delivery: Delivery[VacationEnded], match: Match) -> None:
    """Tell of a vacation's end, unless a newer board has shown the clocks."""
    post, is_held = delivery.post, match.holds & {Hold.WHITE_AWAY, Hold.BLACK_AWAY}
    if match.status is Status.PLAYING and post.serial == match.serial and not is_held:
        screen = notices.vacation_ended(match, post.side, delivery.host.now())
        await send_notice(delivery, match, screen)


@delivers_for_match(NoRoomForThread)
async def tell_of_thread_cap(delivery: Delivery[NoRoomForThread], match: Match) -> None:
    if match.status is Status.PLAYING:
        await send_notice(delivery, match, notices.no_thread(match))


async def send_notice(
    delivery: Delivery[Post], match: Match, screen: Screen, by_dm: Screen | None = None
) -> Sent | None:
    """Post in the game's channel, or by DM if whoever it pings has chosen that."""
    api, place = delivery.api, place_of(match)
    if not place.channel_id or place.problem:
        return None
    for player in screen.pings:
        wants_dm = player.settings.pings == "dm"
        if wants_dm and (
            sent := await api.send_privately(player, place, by_dm or screen, delivery.nonce)
        ):
            return sent
    return Sent(place.channel_id, await api.send(place, place.channel_id, screen, delivery.nonce))
