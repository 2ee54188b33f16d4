"""Checks that one particular game can take a move, and holds a game that can't.

A damaged page or an unreadable row spoils some games and not others. The move that is tried is our
own, so nothing that a player sends can bring about a hold.
"""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.base.rules.times import MINUTE
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.store import players
from provoco.base.store.errors import Damaged, NotSaved
from provoco.match.actions.editing import Edit, editing
from provoco.match.rules import deadlines, play
from provoco.match.rules.state import Hold, Status
from provoco.match.store import matches, moves
from provoco_engine.moves import whole_moves

TRY_AGAIN_AFTER = 5 * MINUTE
GAME = Work("Game #{} can't take a move, and is held")


async def require_playable(host: Host, match_id: int) -> None:
    """Read the game and save a move in it, as a player's move would, then take that back."""
    async with host.transaction(trial=True) as db:
        match, now = await matches.get(db, match_id), host.now()
        if match.status is Status.PLAYING:
            await moves.of_match(db, match)
            move = next(whole_moves(match.position)).text
            change = play.move(replace(match, plans=()), match.mover, move, match.serial, now)
            await Edit(db, match, now).save(change)


@contextlib.asynccontextmanager
async def holding_on_failure(host: Host, match_id: int) -> AsyncIterator[None]:
    """Hold the game if the block fails. It may have broken earlier, so the turn is refunded."""
    try:
        yield
    except NotSaved:
        raise  # All the clocks have stopped.
    except Exception:
        with contextlib.suppress(Damaged):  # Even its own row may be beyond writing.
            async with host.transaction() as db:
                await matches.hold_unplayable(db, match_id, host.now().after(TRY_AGAIN_AFTER))
        raise


async def release_if_playable(host: Host, match_id: int) -> None:
    await require_playable(host, match_id)
    async with editing(host, match_id, urgent=False) as edit:
        if Hold.FAULT in edit.match.holds:
            await edit.save(deadlines.clear_fault(edit.match, edit.now))


async def after_failure(host: Host, person: Player) -> None:
    """After a handler fails for this person, hold whichever games they can't now move in."""
    player = players.recognise(host.db, person)
    for match_id in await matches.waiting_for(host.db, player):
        with contextlib.suppress(NotSaved), host.retries.guard(GAME, match_id):
            async with holding_on_failure(host, match_id):
                await require_playable(host, match_id)
