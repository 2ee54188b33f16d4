"""Moving and resigning."""

from dataclasses import replace

from provoco.core.changes import Change, Played, finish, new_board
from provoco.core.match import Ending, Match, Result
from provoco.core.players import Player
from provoco.core.times import Now
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.moves import Move, must_pass, read_move

MOVE_LIMIT = 2500


class MovedOn(Refusal):
    """The action was meant for a position that is no longer on the board."""

    def __init__(self, match: Match) -> None:
        super().__init__(f"Game #{match.id} has moved on since then. Look at the new position.")
        self.match = match


def require_turn(match: Match, player: Player) -> Side:
    side = match.acting_side(player)
    if side is not match.position.turn:
        mover = match.player(side.other).name
        raise Refusal(f"It's {mover}'s turn in game #{match.id}. Wait for their move.")
    return side


def move(match: Match, player: Player, text: str, serial: int, now: Now) -> Change:
    """Play a whole move that was chosen for the board with this serial, and any forced passes."""
    if match.side_of(player) and serial != match.serial:
        raise MovedOn(match)
    side = require_turn(match, player)
    chosen = read_move(match.position, text)
    if chosen.after.mid_move:
        prompt = match.position.variant.game.prompt(chosen.after.state)
        raise Refusal(f"That move isn't complete. {prompt}")
    change = _play(match, chosen, now)
    while (result := _result(change.match)) is None:
        if not must_pass(change.match.position):
            return change.then(lambda match: new_board(match, now))
        change = change.then(lambda match: _play(match, read_move(match.position, "pass"), now))
    return change.then(lambda match: finish(match, result, now, by=side))


def resign(match: Match, player: Player, now: Now) -> Change:
    side = match.acting_side(player)
    return finish(match, forfeit(match, side, Ending.RESIGNATION), now, by=side)


def both_have_moved(match: Match) -> bool:
    return match.moves_played >= 2


def forfeit(match: Match, loser: Side, ending: Ending) -> Result:
    return Result(ending, loser.other) if both_have_moved(match) else Result(Ending.CANCELLED)


def _play(match: Match, move: Move, now: Now) -> Change:
    mover = match.position.turn
    # A draw offer outlasts its maker's own move, and a pass that nobody chose answers nothing.
    offers = [
        offer
        for offer in match.offers
        if not offer.declined and (offer.by is mover or must_pass(match.position))
    ]
    match = replace(
        match,
        position=move.after,
        clock=match.clock.pressed(now.uptime),
        moves_played=match.moves_played + 1,
        last_moves=(*match.last_moves[-1:], move.text),
        offers=tuple(offers),
        active_at=now.wall,
    )
    return Change(match, moves=(Played.last_of(match, move.text),))


def _result(match: Match) -> Result | None:
    if outcome := match.position.outcome:
        return Result(Ending.RULES, outcome.winner)
    return Result(Ending.MOVE_LIMIT) if match.moves_played >= MOVE_LIMIT else None
