"""Making, accepting and turning down challenges."""

from dataclasses import dataclass, replace

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY, MINUTE, Now
from provoco.match.rules.changes import Change, Played, new_board
from provoco.match.rules.clocks import Clock, TimeControl
from provoco.match.rules.kinds import BetweenPeople
from provoco.match.rules.match import Match
from provoco.match.rules.post_kinds import Card, ChallengeClosed
from provoco.match.rules.state import Ending, Result, Status
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.moves import after_passes
from provoco_engine.text import Text

MAX_GAMES = 50
MAX_CHALLENGES = 10

_ALREADY = {
    Ending.DECLINED: Text("That challenge is already declined. Make a new one with /challenge."),
    Ending.WITHDRAWN: Text("That challenge is already withdrawn. Make a new one with /challenge."),
    Ending.LAPSED: Text("That challenge has lapsed. Make a new one with /challenge."),
}


@dataclass(frozen=True, slots=True)
class Terms:
    opening: Position
    control: TimeControl
    colour: Side
    """The challenger's colour."""
    colours_drawn: bool = False
    rated: bool = False
    rematch_of: int | None = None
    commentary: bool = True
    auto_handicap: bool = False


@dataclass(frozen=True, slots=True)
class ChallengeRequest:
    """What a challenger has asked for. None: they didn't say."""

    opening: Position
    control: TimeControl | None
    colour: Side | None
    rated: bool | None
    opponent: Player | None = None
    commentary: bool | None = None
    auto_handicap: bool = False

    def is_met_by(self, waiting: Match) -> bool:
        # A drawn colour is secret, so it must not decide what is offered.
        colour = None if waiting.colours_drawn else waiting.challenger.other
        return (
            waiting.has_auto_handicap == self.auto_handicap
            and (self.auto_handicap or waiting.opening == self.opening)
            and (self.opponent is None or self.opponent.id == waiting.player(waiting.challenger).id)
            and self.control in (None, waiting.clock.control)
            and self.colour in (None, colour)
            and self.rated in (None, waiting.meant_to_be_rated)
            and self.commentary in (None, waiting.kind.has_commentary)
        )


def may_be_rated(opening: Position, asked: bool | None = None) -> bool:
    """A game under standard options is rated unless its challenger says otherwise."""
    standard = not opening.variant.unusual_options
    if asked and not standard:
        raise Refusal(
            Text("Only the standard options can be rated. Leave out rated, or those options.")
        )
    return standard and asked is not False


def opening_at(position: Position) -> Position:
    """Where a game set up from this position begins: after any pass, since nobody plays those."""
    position = after_passes(position)
    if position.outcome:
        raise Refusal(Text("Nothing is left to play there. Pick an earlier position."))
    return position


def propose(
    challenger: Player, opponent: Player | None, terms: Terms, place: Place | None, now: Now
) -> Match:
    """A challenge that has no id yet. With no opponent, anyone may accept it."""
    if opponent and opponent.id == challenger.id:
        raise Refusal(
            Text("You can't challenge yourself. Pick a friend, or leave the opponent out.")
        )
    seats = {terms.colour: challenger, terms.colour.other: opponent}
    control = terms.control
    return Match(
        id=0,
        kind=BetweenPeople(
            terms.rated,
            rematch_of=terms.rematch_of,
            commentary=terms.commentary,
            auto_handicap=terms.auto_handicap,
        ),
        status=Status.CHALLENGE,
        opening=terms.opening,
        position=terms.opening,
        clock=Clock(control, control.start, control.start, terms.opening.turn),
        white=seats[Side.WHITE],
        black=seats[Side.BLACK],
        challenger=terms.colour,
        colours_drawn=terms.colours_drawn,
        place=place,
        created_at=now.wall,
        active_at=now.wall,
        expires_at=now.after(30 * MINUTE if control.is_live else 7 * DAY),
    )


def require_able_to_accept(match: Match, player: Player) -> None:
    _require_open(match, player)
    side = match.challenger.other
    invited = match.seat(side)
    if match.side_of(player) is match.challenger:
        raise Refusal(Text("That's your own challenge. Wait for an answer, or press Withdraw."))
    if invited and invited.id != player.id:
        raise Refusal(
            Text(
                "That challenge is for {player}. Make your own with /challenge.",
                player=match.name_of(side),
            )
        )


def accept(match: Match, player: Player, now: Now) -> Change[Match]:
    require_able_to_accept(match, player)
    side = match.challenger.other
    match = replace(match, white=player) if side is Side.WHITE else replace(match, black=player)
    match = replace(match, status=Status.PLAYING, expires_at=None, created_at=now.wall)
    match = replace(match, downtime_told=now.downtime)
    change = new_board(match, now).and_post(Card())
    return replace(change, moves=(Played.last_of(change.match, ""),))


def with_colours_in_turn(challenge: Match, last: Match | None) -> Match:
    """Colours that nobody named alternate. `last` is the pair's latest game from this opening."""
    challenger, side = challenge.player(challenge.challenger), challenge.challenger
    had_it_last = last and last.side_of(challenger) is side
    return (
        challenge.with_colours_swapped() if challenge.colours_drawn and had_it_last else challenge
    )


def decline(match: Match, player: Player) -> Change[Match]:
    _require_open(match, player)
    side = match.side_of(player)
    if side is None:
        raise Refusal(Text("That challenge isn't yours to decline. Make your own with /challenge."))
    return close(match, Ending.WITHDRAWN if side is match.challenger else Ending.DECLINED)


def withdraw(match: Match, player: Player) -> Change[Match]:
    _require_open(match, player)
    if match.side_of(player) is not match.challenger:
        raise Refusal(
            Text(
                "Only {player} can withdraw that challenge.",
                player=match.name_of(match.challenger),
            )
        )
    return close(match, Ending.WITHDRAWN)


def close(match: Match, ending: Ending) -> Change[Match]:
    match = replace(match, status=Status.UNPLAYED, result=Result(ending), expires_at=None)
    change = Change(match, (Card(),))
    # An edit to the card notifies nobody.
    is_told = ending in (Ending.DECLINED, Ending.LAPSED, Ending.MODERATOR, Ending.CHANNEL_TAKEN)
    return change.and_post(ChallengeClosed()) if is_told else change


def is_twin(one: Match, other: Match) -> bool:
    """Whether two challenges offer the same game to the same people in the same channel."""

    def terms(match: Match) -> tuple[object, ...]:
        # Two draws for colours may fall differently, and are the same offer all the same.
        first = match.challenger if match.colours_drawn else Side.WHITE
        seats = [seat and seat.id for seat in (match.seat(first), match.seat(first.other))]
        return (
            match.opening,
            match.clock.control,
            seats,
            match.colours_drawn,
            match.meant_to_be_rated,
            match.kind.has_commentary,
            match.has_auto_handicap,
            match.place and match.place.card_channel_id,
        )

    return terms(one) == terms(other)


def is_open_to_anyone(match: Match) -> bool:
    return match.status is Status.CHALLENGE and match.seat(match.challenger.other) is None


def require_able_to_rematch(old: Match, player: Player) -> Side:
    """Refuse a player who can't ask for a rematch, or give the side that they had."""
    side = old.side_of(player)
    if side is None:
        raise Refusal(
            Text("Only its players can ask for a rematch. Start your own with /challenge.")
        )
    if old.player(side.other).user_id is None:
        raise Refusal(Text("Your opponent has left Provoco. Find another with /challenge."))
    return side


def rematch_terms(old: Match, side: Side, with_handicap: bool) -> Terms:
    """For whoever played `side`. Colours swap, unless that would hand over a handicap."""
    is_auto = with_handicap or old.has_auto_handicap
    return Terms(
        old.opening.usual_opening if is_auto else old.opening,
        old.clock.control,
        side if old.handicap and not is_auto else side.other,
        rated=old.meant_to_be_rated,
        rematch_of=old.id,
        commentary=old.between_people.commentary in (None, True),
        auto_handicap=is_auto,
    )


def _require_open(match: Match, player: Player) -> None:
    """Refuse a closed challenge, saying what became of it, since this may be a second press."""
    if match.status is Status.CHALLENGE:
        return
    if match.status is Status.UNPLAYED:
        assert match.result is not None
        closed = Text("That challenge has already closed. Make a new one with /challenge.")
        raise Refusal(_ALREADY.get(match.result.ending, closed))
    side = match.side_of(player)
    if side is None:
        raise Refusal(
            Text("Someone else has accepted that challenge. Make your own with /challenge.")
        )
    match.acting_side(player)
    raise Refusal(
        Text(
            "Game #{number} has already started, and you play {side}. Find it in /games.",
            number=match.id,
            side=side.noun,
        )
    )
