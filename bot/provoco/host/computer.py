"""The computer as an opponent and as a reviewer."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from functools import partial
from typing import Any

from provoco.core import practice
from provoco.core.challenges import accept
from provoco.core.fair_play import NoHelp
from provoco.core.match import Match, Status
from provoco.core.play import MovedOn, require_turn
from provoco.core.players import COMPUTER, Player
from provoco.core.reviews import MOST_POSITIONS, Opinion
from provoco.core.times import MINUTE
from provoco.host import analysis, fair_play, play, reviewing
from provoco.host.challenges import require_room
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.host.retries import Work
from provoco.host.workers import Busy
from provoco.store import matches, moves, players, reviews
from provoco.store.database import Queue
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.search.player import Strength, strength_of, think
from provoco_engine.text import Text

HINT = Strength(effort=1, varies=False)
REVIEW = Strength(effort=0.06, varies=False)  # for each position
POSITIONS_REMEMBERED = 100


class Computer:
    def __init__(self, host: Host) -> None:
        self._host, self._workers = host, host.workers
        self.owed = host.alarms[Queue.COMPUTER].event
        """Set when a turn has been left untaken."""
        self.tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._jobs_begun: Counter[int] = Counter()
        """By the match that is being reviewed."""

    async def begin(self, player: Player, opening: Position, colour: Side, level: int) -> Match:
        async with self._host.transaction() as db:
            player, now = await players.enrol(db, player), self._host.now()
            await require_room(db, player)
            match = await matches.add(db, practice.propose(player, opening, colour, level, now))
            return await Edit(db, match, now).save(accept(match, COMPUTER, now))

    async def begin_once(
        self, player: Player, opening: Position, colour: Side, level: int
    ) -> Match:
        """For a button, which may be pressed twice: a like game will do, until they move in it."""
        for match in await matches.of_player(self._host.db, player, Status.PLAYING):
            is_alike = (match.opening, match.challenger, match.level) == (opening, colour, level)
            if is_alike and match.moves_played <= (0 if opening.turn is colour else 1):
                return match
        return await self.begin(player, opening, colour, level)

    async def reply(
        self, match: Match, require_allowed: Callable[[Position], Awaitable[None]]
    ) -> Match:
        """Move for as long as it is the computer's turn, and give the game as it then stands."""
        while match.waits_for(COMPUTER):
            await require_allowed(match.position)  # Its move would be a hint.
            try:
                await asyncio.shield(
                    self._once((match.id, match.serial), partial(self._move, match))
                )
            except Refusal:
                self.owed.set()
                raise
            match = await matches.get(self._host.db, match.id)
        return match

    async def catch_up(self) -> float | None:
        """Answer the crowds, and take the turns that a restart or a full queue has left."""
        host = self._host
        backing_off = host.retries.backing_off(Work.PRACTICE)
        for match_id in await matches.waiting_for_the_computer(host.db):
            if match_id not in backing_off:
                with host.retries.guard(Work.PRACTICE, match_id):
                    if not await self._reply_unasked(match_id):
                        self.owed.clear()
                        return MINUTE
        return None

    async def _reply_unasked(self, match_id: int) -> bool:
        """Says whether the queue had room."""

        async def require_allowed(position: Position) -> None:
            if match.kind.gives_help and await fair_play.is_closed_anywhere(
                self._host, match.player(match.challenger), position
            ):
                raise NoHelp

        # A move that is held back waits for its player's Refresh, which knows what they can see.
        with contextlib.suppress(NoHelp, matches.NoSuchGame):
            match = await matches.get(self._host.db, match_id)
            try:
                await self.reply(match, require_allowed)
            except Busy:
                return False
        return True

    async def hint(self, match: Match, player: Player) -> str:
        if not match.kind.gives_help:
            raise Refusal(
                Text("There are no hints in a game between people. Press Review once it's over.")
            )
        require_turn(match, player)
        return (await self._workers.run(player, partial(think, match.position, HINT))).move

    async def advise(self, position: Position, player: Player) -> list[Opinion]:
        return await self._workers.run(player, partial(analysis.advice, position, HINT))

    def review(self, match: Match, player: Player) -> asyncio.Task[None]:
        """The task that reviews a game and stores the result."""
        if not match.is_finished:
            raise Refusal(
                Text("Game #{number} isn't over. Ask for a review once it is.", number=match.id)
            )
        return self._once(match.id, partial(self._review, match, player))

    def progress(self, match: Match) -> float:
        jobs = min(match.moves_played + 1, MOST_POSITIONS) + reviewing.MOST_SEQUELS
        return self._jobs_begun[match.id] / jobs

    def _once(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> asyncio.Task[None]:
        if key not in self.tasks:
            self.tasks[key] = asyncio.create_task(work())
            self.tasks[key].add_done_callback(lambda _: self.tasks.pop(key))
        return self.tasks[key]

    async def _move(self, match: Match) -> None:
        assert match.level is not None
        host, last = self._host, match.moves_played
        earlier = await moves.between(host.db, match.id, last - POSITIONS_REMEMBERED, last)
        job = partial(
            analysis.choose,
            match.position,
            strength_of(match.level, match.position.variant),
            [each.position for each in earlier],
        )
        move = await self._workers.run(match.player(match.challenger), job)
        with contextlib.suppress(MovedOn):  # A takeback or a resignation came first.
            await play.move(host, match.id, COMPUTER, move, match.serial, host.now())

    async def _review(self, match: Match, player: Player) -> None:
        db, last = self._host.db, match.moves_played
        played = await moves.texts(db, match)
        positions = {
            each.number: match.position.with_text(each.position)
            for each in await moves.between(db, match.id, last - MOST_POSITIONS + 1, last)
        }

        async def run(job: Callable[[], Opinion]) -> Opinion:
            self._jobs_begun[match.id] += 1
            return await self._workers.run(player, job)

        try:
            opinions = await reviewing.opinions_of(positions, played, REVIEW, run)
            async with self._host.transaction() as writer:
                current = await matches.get(writer, match.id)  # It may have been erased meanwhile.
                if current.kind.gives_help and current.serial != match.serial:
                    raise MovedOn(current)  # A takeback has reopened it.
                await reviews.save(writer, match.id, opinions)
        finally:
            del self._jobs_begun[match.id]
