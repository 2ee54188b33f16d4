"""What needs the opponent's consent."""

from dataclasses import replace

from provoco.core.changes import Change, Event, Kind, finish
from provoco.core.match import Ending, Match, Offer, OfferKind, Result
from provoco.core.play import both_have_moved
from provoco.core.players import Player
from provoco.core.times import Now
from provoco_engine import Side
from provoco_engine.errors import Refusal

REPETITIONS = 3


def draw(match: Match, player: Player, times_seen: int, now: Now) -> Change:
    """Claim a draw if the position has come up often enough, else agree to one or offer one."""
    side = match.acting_side(player)
    if times_seen >= REPETITIONS:
        return finish(match, Result(Ending.REPETITION), now, by=side)
    standing = match.open_offer(OfferKind.DRAW)
    if standing and standing.by is not side:
        return agree_draw(match, side, now)
    if not both_have_moved(match):
        raise Refusal("A draw needs a move from each side first. To cancel the game, use /resign.")
    return make(match, OfferKind.DRAW, side)


def agree_draw(match: Match, side: Side, now: Now) -> Change:
    return finish(match, Result(Ending.AGREEMENT), now, by=side)


def make(match: Match, kind: OfferKind, side: Side) -> Change:
    for earlier in match.offers:
        if earlier.kind is kind and earlier.by is side:
            if earlier.declined:
                raise Refusal(f"Your {kind} offer was declined. You can ask again after a move.")
            raise Refusal(f"You've already asked for a {kind}. Wait for the answer.")
    offer = Offer(match.offers_made + 1, kind, side)
    match = replace(match, offers=(*match.offers, offer), offers_made=offer.id)
    return Change(match, (Event(Kind.OFFER, offer.id, side), Event(Kind.REFRESH)))


def to_answer(match: Match, player: Player, offer_id: int) -> Offer:
    """The offer with this id, if it still stands and is this player's to answer."""
    side = match.acting_side(player)
    offer = next((each for each in match.offers if each.id == offer_id), None)
    if offer is None or offer.declined:
        raise Refusal("That offer no longer stands. Play on from the newest board.")
    if offer.by is side:
        raise Refusal("That's your own offer. Wait for the answer.")
    return offer


def decline(match: Match, offer: Offer) -> Change:
    offers = (replace(each, declined=True) if each == offer else each for each in match.offers)
    events = Event(Kind.DECLINED, offer.id, offer.by.other), Event(Kind.REFRESH)
    return Change(replace(match, offers=tuple(offers)), events)
