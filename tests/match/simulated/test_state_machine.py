"""Mixes all that can happen to two games, on a real database, and checks it against a ledger."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import provoco_engine as engine
from provoco.app import FEATURES
from provoco.base.rules.place import Place
from provoco.base.rules.players import guest
from provoco.base.runtime import scheduler
from provoco.base.runtime.host import Host
from provoco.base.runtime.uptime import API, GATEWAY
from provoco.base.store.database import Queue
from provoco.chat.feature import hooks_of
from provoco.match.actions import answers, challenges, play, vacations
from provoco.match.actions.editing import editing
from provoco.match.rules import places
from provoco.match.rules.challenges import Terms
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.state import Ending, OfferKind
from provoco.match.store import matches
from provoco.match.store.vacations import get
from provoco_engine.errors import Refusal
from tests.match.simulated.ledger import DAY, Account, Ledger

# Time passes in ticks, and pauses in five minutes. Clocks hold an odd 150 seconds, so that no
# check falls in the timer's grace.
TICK = 3600
CLOCKS = [
    (60 * TICK + 150, 8 * TICK, 70 * TICK + 150),
    (20 * TICK + 150, 5 * TICK, 30 * TICK + 150),
]
SHUFFLE = ["b3-e3", "d7-g7", "e3-b3", "g7-d7"]
either = st.sampled_from([0, 1])
online = precondition(lambda self: self.ledger.online)


class Correspondence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = contextlib.ExitStack()
        self.path = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory()), "provoco.db")
        self.run = self.cleanup.enter_context(asyncio.Runner()).run
        self.time, self.endings = 0.0, {}
        self.ledger = Ledger(*(Account(*clock) for clock in CLOCKS))
        self.boot()
        self.cleanup.callback(lambda: self.run(self.host.close()))
        for clock in CLOCKS:
            terms = Terms(engine.start("differo"), TimeControl(*clock), engine.Side.WHITE)
            made = self.run(
                challenges.propose(self.host, guest(1, "ann"), None, terms, Place(1, 1, 1))
            )
            self.run(
                challenges.accept(self.host, made.id, guest(2, "bo"), 1, None, self.host.now())
            )
        self.players = [self.match(0).white, self.match(0).black]

    def boot(self):
        self.host = Host(
            self.path, hooks_of(FEATURES), lambda: 0.0, heartbeat=1e9, monotonic=lambda: self.time
        )
        self.host.checks[API] = self.reach_discord
        self.run(self.host.open())
        self.host.uptime.resume(GATEWAY)
        self.unanswered = set()
        self.ledger.faults -= {"gateway", "disk"}

    async def reach_discord(self):
        if "http" in self.ledger.faults:
            raise OSError

    def match(self, game):
        return self.run(matches.get(self.host.db, game + 1))

    def act(self, use_case, game, player, *details):
        """The match afterwards, or None if it was refused."""
        with contextlib.suppress(Refusal):
            return self.run(
                use_case(self.host, game + 1, self.players[player], *details, self.host.now())
            )
        return None

    @online
    @rule(game=either, deliver=st.booleans())
    def move(self, game, deliver):
        account = self.ledger.accounts[game]
        moved = self.act(
            play.move, game, account.turn, SHUFFLE[account.moves % 4], self.match(game).serial
        )
        assert bool(moved) != account.over
        if moved:
            account.move()
        if deliver:
            self.deliver_board(game)

    @online
    @rule(game=either)
    def move_with_a_slow_acknowledgement(self, game):
        """It is saved an hour after Discord received it, maybe past its deadline."""
        account, received = self.ledger.accounts[game], self.host.now()
        if not account.over:
            move, serial = SHUFFLE[account.moves % 4], self.match(game).serial
            self.time += TICK
            self.run(
                play.move(self.host, game + 1, self.players[account.turn], move, serial, received)
            )
            self.run(scheduler.run_due(self.host, Queue.TIMER))
            account.move()
            self.ledger.tick(TICK)

    @rule(fault=st.sampled_from(["http", "disk"]), broken=st.booleans())
    def break_or_mend_unannounced(self, fault, broken):
        """The bot is told nothing. Its heartbeat comes just before a break and after a mending."""
        self.run(self.host.health.check())
        (self.ledger.faults.add if broken else self.ledger.faults.discard)(fault)
        if fault == "disk":
            self.run(self.set_read_only(broken))
        if not broken:
            self.run(self.host.health.check())

    async def set_read_only(self, read_only):
        await self.host.database._writer.executescript(f"PRAGMA query_only = {read_only}")

    @precondition(lambda self: "disk" not in self.ledger.faults)
    @rule(game=either)
    def deliver_board(self, game):
        async def deliver():
            async with editing(self.host, game + 1) as edit:
                await edit.save(places.board_delivered(edit.match, edit.match, 1, edit.now))

        self.run(deliver())
        self.ledger.accounts[game].board_shown = True

    @online
    @rule(game=either, player=either, agreed=st.sampled_from([None, False, True]))
    def offer_draw(self, game, player, agreed):
        account, match = self.ledger.accounts[game], self.act(play.draw, game, player)
        if match and match.result:
            account.over = True
        elif match and agreed:
            assert self.act(play.draw, game, 1 - player).result
            account.over = True
        elif match and agreed is False:
            offer = match.open_offer(OfferKind.DRAW)
            assert self.act(play.decline, game, 1 - player, offer.id)

    @online
    @rule(game=either, player=either, agreed=st.sampled_from([True, False, None]))
    def ask_takeback(self, game, player, agreed):
        account, match = self.ledger.accounts[game], self.act(play.ask_takeback, game, player)
        if match and agreed is not None:
            answer = play.grant_takeback if agreed else play.decline
            assert self.act(answer, game, 1 - player, match.open_offer(OfferKind.TAKEBACK).id)
            if agreed:
                account.rewind(account.moves - (2 if account.turn == player else 1))

    @online
    @rule(game=either, player=either)
    def give_time(self, game, player):
        if self.act(play.give_time, game, player):
            self.ledger.accounts[game].give(1 - player, (DAY, 3600)[game])

    @online
    @rule(player=either, away=st.booleans())
    def vacation(self, player, away):
        with contextlib.suppress(Refusal):
            self.run(vacations.set_away(self.host, self.players[player], away, self.host.now()))
        self.ledger.away[player] = away and self.ledger.vacation_left[player] > 0
        if self.ledger.away[player]:
            self.ledger.accounts[0].end_pause()

    @online
    @rule(player=either, times=st.sampled_from([1, 8]))
    def answers_fail(self, player, times):
        """To one player, an hour apart."""
        for attempt in range(times):
            if attempt:
                self.let_pass(1)
            self.run(answers.failed(self.host, self.players[player], self.host.now().uptime))
            self.unanswered.add(player)
            for account in self.ledger.waiting_for(player):
                account.answer_failed()

    @online
    @rule(player=either)
    def answer_arrives(self, player):
        self.run(answers.arrived(self.host, self.players[player]))
        for account in self.ledger.waiting_for(player) if player in self.unanswered else ():
            account.end_pause()
        self.unanswered.discard(player)

    @rule(connected=st.booleans())
    def connection(self, connected):
        (self.host.uptime.resume if connected else self.host.uptime.stop)(GATEWAY)
        (self.ledger.faults.discard if connected else self.ledger.faults.add)("gateway")

    @rule(hours=st.integers(0, 1000))
    def restart(self, hours):
        self.run(self.set_read_only(False))
        self.run(self.host.close())
        self.time += hours * TICK
        self.boot()

    @rule(hours=st.integers(1, 12) | st.sampled_from([1, 2, 3, 400]))
    def let_pass(self, hours):
        until = self.time + hours * TICK
        if not self.ledger.online:  # It is up to the next heartbeat to notice.
            self.time += 30
            self.run(self.host.health.check())
        while self.time < until:
            pause = self.run(scheduler.run_due(self.host, Queue.TIMER))
            self.time = until if pause is None else min(self.time + pause, until)
        self.run(scheduler.run_due(self.host, Queue.TIMER))
        for _ in range(hours):
            self.ledger.tick(TICK)

    @invariant()
    def the_clocks_agree_with_the_ledger_and_a_game_ends_once(self):
        for game, account in enumerate(self.ledger.accounts):
            match = self.match(game)
            left = [match.clock.left(side, self.host.now().uptime) for side in engine.Side]
            assert left == pytest.approx([max(each, 0) for each in account.left], abs=1)
            assert (match.moves_played, match.result is not None) == (account.moves, account.over)
            if account.over:
                ending = match.result, match.serial
                assert self.endings.setdefault(game, ending) == ending
            if account.flagged and account.moves >= 2:
                assert (match.result.ending, match.result.winner) == (
                    Ending.TIME,
                    match.position.turn.other,
                )

    @invariant()
    def vacations_drain_as_they_are_used(self):
        stored = [self.run(get(self.host.db, player)) for player in self.players]
        left = [vacation.left(self.host.now()) for vacation in stored]
        assert left == pytest.approx(self.ledger.vacation_left, abs=1)

    def teardown(self):
        """Whatever came before, silence ends both games."""
        with self.cleanup:
            self.connection(True)
            for fault in ("http", "disk"):
                self.break_or_mend_unannounced(fault, broken=False)
            self.deliver_board(0)
            self.deliver_board(1)
            self.let_pass(150 * 24)
            self.the_clocks_agree_with_the_ledger_and_a_game_ends_once()
            assert len(self.endings) == 2


TestCorrespondence = Correspondence.TestCase
TestCorrespondence.settings = settings(max_examples=40, stateful_step_count=50)
