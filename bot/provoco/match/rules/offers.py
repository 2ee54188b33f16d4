"""What needs the opponent's consent."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.match.rules import pauses
from provoco.match.rules.changes import Change, Played, finish, new_board, offers_closed
from provoco.match.rules.clocks import LONGEST, Clock
from provoco.match.rules.play import both_have_moved
from provoco.match.rules.post_kinds import OfferDeclined, OfferMade, Refresh, TakenBack
from provoco.match.rules.state import Ending, MatchState, Offer, OfferKind, Result, State
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text
from provoco_engine.values import PASS

REPETITIONS = 3

_DECLINED = {
    OfferKind.DRAW: Text("Your draw offer was declined. You can ask again after a move."),
    OfferKind.TAKEBACK: Text("Your takeback offer was declined. You can ask again after a move."),
}
_ASKED = {
    OfferKind.DRAW: Text("You've already asked for a draw. Wait for the answer."),
    OfferKind.TAKEBACK: Text("You've already asked for a takeback. Wait for the answer."),
}


def draw(match: State, player: Player, times_seen: int, now: Now) -> Change[State]:
    """Claim a draw if the position has come up often enough, else agree to one or offer one."""
    side = match.acting_side(player)
    if times_seen >= REPETITIONS:
        return finish(match, Result(Ending.REPETITION), now, by=side)
    if match.kind.gives_help:
        raise Refusal(Text("The computer plays to the end. Play on, or /resign."))
    standing = match.open_offer(OfferKind.DRAW)
    if standing and standing.by is not side:
        return finish(match, Result(Ending.AGREEMENT), now, by=side)
    if not both_have_moved(match):
        raise Refusal(
            Text("A draw needs a move from each side first. To cancel the game, use /resign.")
        )
    return make(match, OfferKind.DRAW, side)


def ask_takeback(match: State, player: Player, played: Sequence[str]) -> Change[State]:
    """Ask to go back to before the last move that this player chose."""
    side = match.acting_side(player)
    standing = match.open_offer(OfferKind.TAKEBACK)
    if standing and standing.by is not side:
        raise Refusal(
            Text("Your opponent has asked for a takeback. Answer that first, on the board.")
        )
    own = [n for n, move in enumerate(played, 1) if match.side_of_move(n) is side and move != PASS]
    if not own:
        raise Refusal(Text("You haven't moved yet, so there's nothing to take back. Play on."))
    return make(match, OfferKind.TAKEBACK, side, keep=own[-1] - 1)


def take_back(match: State, latest_kept: Sequence[Played], now: Now) -> Change[State]:
    """Rewind the board and the clocks. `latest_kept` are the last two moves that stay."""
    then = latest_kept[-1]
    position = match.position.with_text(then.position)
    white, black = min(then.white_left, LONGEST), min(then.black_left, LONGEST)
    undone = match.moves_played - then.number
    notice = TakenBack(moves_kept=then.number, moves_undone=undone)
    closed = offers_closed(match.offers, accepted=OfferKind.TAKEBACK)
    match = replace(
        pauses.end(match, now.uptime),
        position=position,
        clock=Clock(match.clock.control, white, black, position.turn),
        moves_played=then.number,
        furthest_undone=max(match.furthest_undone, match.moves_played),
        last_moves=tuple(move.text for move in latest_kept if move.number),
        offers=(),
        plans=(),
    )
    told = Change(match, (notice, *closed))
    return told.then(lambda match: new_board(match, now))


def make(match: State, kind: OfferKind, side: Side, keep: int = 0) -> Change[State]:
    for earlier in match.offers:
        if earlier.kind is kind and earlier.by is side:
            raise Refusal((_DECLINED if earlier.declined else _ASKED)[kind])
    offer = Offer(match.offers_made + 1, kind, side, keep=keep)
    match = replace(match, offers=(*match.offers, offer), offers_made=offer.id)
    return Change(match, (OfferMade(offer.id), Refresh()))


def posted(match: State, offer: Offer, channel_id: int, message_id: int) -> Change[State]:
    """An offer's notice has arrived. The offer may have been closed while that was on its way."""
    shown = replace(offer, channel_id=channel_id, message_id=message_id)
    if offer not in match.offers:
        return Change(match, offers_closed([shown]))
    offers = (shown if each == offer else each for each in match.offers)
    return Change(replace(match, offers=tuple(offers)))


def to_answer(match: MatchState, player: Player, offer_id: int) -> Offer:
    """The offer with this id, if it still stands and is this player's to answer."""
    side = match.acting_side(player)
    offer = match.offer(offer_id)
    if offer is None:
        raise Refusal(
            Text(
                "That offer no longer stands: it was already answered, or the game moved on. "
                "Play on from the newest board."
            )
        )
    if offer.declined:
        raise Refusal(Text("That offer no longer stands: it is already declined. Play on."))
    if offer.by is side:
        raise Refusal(Text("That's your own offer. Wait for the answer."))
    return offer


def decline(match: State, offer: Offer) -> Change[State]:
    offers = (replace(each, declined=True) if each == offer else each for each in match.offers)
    posts = OfferDeclined(offer.by.other, offer_id=offer.id), Refresh()
    return Change(replace(match, offers=tuple(offers)), posts + offers_closed([offer]))
