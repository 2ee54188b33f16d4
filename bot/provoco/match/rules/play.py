"""Moving and resigning."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY, HOUR, MINUTE, Now, in_words
from provoco.match.rules import pauses, plans
from provoco.match.rules.changes import Change, Played, finish, new_board, offers_closed
from provoco.match.rules.clocks import LONGEST, TimeControl
from provoco.match.rules.post_kinds import Refresh, TimeGiven
from provoco.match.rules.state import Ending, MatchState, OfferKind, Result, State
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.moves import must_pass, read_move
from provoco_engine.text import Text
from provoco_engine.values import PASS

MOVE_LIMIT = 2500


class MovedOn(Refusal):
    """The action was meant for a position that is no longer on the board."""

    def __init__(self, match: MatchState) -> None:
        super().__init__(
            Text(
                "Game #{number} has moved on since then. Look at the new position.", number=match.id
            )
        )
        self.match_id = match.id


def require_turn(match: MatchState, player: Player) -> Side:
    side = match.acting_side(player)
    if side is not match.position.turn:
        mover = match.name_of(side.other)
        raise Refusal(
            Text(
                "It's {mover}'s turn in game #{number}. Wait for their move.",
                mover=mover,
                number=match.id,
            )
        )
    return side


def move(match: State, player: Player, text: str, serial: int, now: Now) -> Change[State]:
    """Play a move chosen for the board with this serial, then any passes and planned replies."""
    if match.side_of(player) and serial != match.serial:
        raise MovedOn(match)
    side = require_turn(match, player)
    chosen = read_move(match.position, text)
    if chosen.after.mid_move:
        prompt = match.position.variant.wording.prompt(chosen.after.state)
        raise Refusal(Text("That move isn't complete. {prompt}", prompt=prompt))
    # Moving answers the opponent's offers. Of the mover's own, only a draw offer outlasts it.
    offer = match.open_offer(OfferKind.DRAW)
    kept = (offer,) if offer and offer.by is side else ()
    closed = offers_closed(each for each in match.offers if each not in kept)
    change = _play(replace(match, offers=kept), chosen.text, now).and_post(*closed)
    while (result := _result(change.match)) is None:
        reply = PASS if must_pass(change.match.position) else plans.reply(change.match)
        if reply is None:
            return change.then(lambda match: new_board(match, now))
        change = change.then(partial(_play, move=reply, now=now))
    return change.then(lambda match: finish(match, result, now, by=side))


def resign(match: State, player: Player, now: Now) -> Change[State]:
    side = match.acting_side(player)
    return finish(match, forfeit(match, side, Ending.RESIGNATION), now, by=side)


def both_have_moved(match: MatchState) -> bool:
    return match.moves_played >= 2


def forfeit(match: MatchState, loser: Side, ending: Ending) -> Result:
    if both_have_moved(match):
        return Result(ending, loser.other)
    by_choice = ending is Ending.RESIGNATION
    return Result(Ending.CANCELLED if by_choice else Ending.NO_FIRST_MOVE, cancelled_by=loser)


def take_out(
    match: State, sides: Sequence[Side], moderator: Player | None, now: Now
) -> Change[State]:
    """End the game of players removed from its competition. It costs what resigning would."""
    result = Result(Ending.REMOVED, moderator=moderator)
    if len(sides) == 1 and both_have_moved(match):
        result = replace(result, winner=sides[0].other)
    elif len(sides) == 1:
        result = replace(result, cancelled_by=sides[0])
    return finish(match, result, now)


def give_time(match: State, player: Player) -> Change[State]:
    side, clock = match.acting_side(player), match.clock
    if not clock.control.timed:
        raise Refusal(Text("This game has no clock, so there's no need. Play on."))
    gift = gift_size(clock.control)
    if clock.banked(side.other) + gift > LONGEST:
        raise Refusal(
            Text("A clock holds {time} at most. Try again later.", time=in_words(LONGEST))
        )
    match = replace(match, clock=clock.with_time(side.other, clock.banked(side.other) + gift))
    return Change(match, (TimeGiven(side, seconds_given=gift), Refresh()))


def gift_size(control: TimeControl) -> int:
    if control.by_correspondence:
        return DAY
    return HOUR if control.start > HOUR else MINUTE


def _play(match: State, move: str, now: Now) -> Change[State]:
    match = pauses.end(match, now.uptime)
    match = replace(
        match,
        position=match.position.play(move),
        clock=match.clock.pressed(now.uptime),
        moves_played=match.moves_played + 1,
        last_moves=(*match.last_moves[-2:], move),
        plans=plans.after(match.plans, move),
        active_at=now.wall,
    )
    return Change(match, moves=(Played.last_of(match, move),))


def _result(match: MatchState) -> Result | None:
    if outcome := match.position.outcome:
        return Result(Ending.RULES, outcome.winner)
    return Result(Ending.MOVE_LIMIT) if match.moves_played >= MOVE_LIMIT else None
