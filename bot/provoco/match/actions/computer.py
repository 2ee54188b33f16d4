"""The computer as an opponent."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

from provoco.base.rules.players import COMPUTER, Player
from provoco.base.rules.times import MINUTE, Now
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.runtime.workers import Busy
from provoco.base.store import players
from provoco.base.store.database import Queue, Writer
from provoco.match.actions import fair_play, play
from provoco.match.actions.challenges import require_room
from provoco.match.actions.editing import Edit
from provoco.match.rules import practice
from provoco.match.rules.challenges import accept
from provoco.match.rules.fair_play import NoHelp
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn, require_turn
from provoco.match.rules.state import Status
from provoco.match.store import matches, moves
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.search.player import Strength, strength_of, think
from provoco_engine.text import Text

HINT = Strength(effort=1, varies=False)
POSITIONS_REMEMBERED = 100
WORK = Work("The computer can't move in game #{}")


async def begin(host: Host, player: Player, opening: Position, colour: Side, level: int) -> Match:
    async with host.transaction() as db:
        player, now = await players.enrol(db, player), host.now()
        await require_room(db, player)
        match = await matches.add(db, practice.propose(player, opening, colour, level, now))
        return await Edit(db, match, now).save(accept(match, COMPUTER, now))


async def begin_once(
    host: Host, player: Player, opening: Position, colour: Side, level: int
) -> Match:
    """Begin a game, or reuse an identical one not yet moved in, as after a double press."""
    for match in await matches.of_player(host.db, player, Status.PLAYING):
        is_alike = (match.opening, match.challenger, match.level) == (opening, colour, level)
        if is_alike and match.moves_played <= (0 if opening.turn is colour else 1):
            return match
    return await begin(host, player, opening, colour, level)


async def reply(
    host: Host, match: Match, require_allowed: Callable[[Position], Awaitable[None]]
) -> Match:
    """Move for as long as it is the computer's turn, and give the game as it then stands."""
    while match.waits_for(COMPUTER):
        await require_allowed(match.position)  # Its move would be a hint.
        try:
            await asyncio.shield(host.once((match.id, match.serial), partial(_move, host, match)))
        except Refusal:
            host.alarms[Queue.COMPUTER].event.set()
            raise
        match = await matches.get(host.db, match.id)
    return match


async def catch_up(host: Host) -> float | None:
    """Take the turns that nobody is waiting on, and those that a restart or a full queue left."""
    backing_off = host.retries.backing_off(WORK)
    for match_id in await matches.waiting_for_the_computer(host.db):
        if match_id not in backing_off:
            with host.retries.guard(WORK, match_id):
                if not await _reply_unasked(host, match_id):
                    host.alarms[Queue.COMPUTER].event.clear()
                    return MINUTE
    return None


async def match_changed(db: Writer, _before: Match, match: Match, _: Now) -> None:
    if match.kind.is_watched and match.waits_for(COMPUTER):  # No click will ask for its move.
        db.wake(Queue.COMPUTER)


async def _reply_unasked(host: Host, match_id: int) -> bool:
    """Make the computer's move with no click waiting. Says whether the workers had room."""

    async def require_allowed(position: Position) -> None:
        if match.kind.gives_help and await fair_play.is_closed_anywhere(
            host, match.player(match.challenger), position
        ):
            raise NoHelp

    # A move that is held back waits for its player's Refresh, which knows what they can see.
    with contextlib.suppress(NoHelp, matches.NoSuchGame):
        match = await matches.get(host.db, match_id)
        try:
            await reply(host, match, require_allowed)
        except Busy:
            return False
    return True


async def hint(host: Host, match: Match, player: Player) -> str:
    if not match.kind.gives_help:
        raise Refusal(
            Text("There are no hints in a game between people. Press Review once it's over.")
        )
    require_turn(match, player)
    return (await host.workers.run(player, partial(think, match.position, HINT))).move


async def _move(host: Host, match: Match) -> None:
    assert match.level is not None
    last = match.moves_played
    earlier = await moves.between(host.db, match.id, last - POSITIONS_REMEMBERED, last)
    job = partial(
        choose,
        match.position,
        strength_of(match.level, match.position.variant),
        [each.position for each in earlier],
    )
    move = await host.workers.run(match.player(match.challenger), job)
    with contextlib.suppress(MovedOn):  # A takeback or a resignation came first.
        await play.move(host, match.id, COMPUTER, move, match.serial, host.now())


def choose(position: Position, strength: Strength, earlier: list[str]) -> str:
    return think(position, strength, seen=set(map(position.with_text, earlier))).move
