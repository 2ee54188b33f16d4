"""Half a year of a ladder, with the real host and database, and members of known strengths.

The club keeps its own account of who could be paired, and asks the host only what it has posted.
"""

import heapq
import random
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import combinations, count
from statistics import correlation

import provoco_engine as engine
from provoco.core import places
from provoco.core.clocks import TimeControl
from provoco.core.competitions import Presence
from provoco.core.events import Kind, Lane, Subject, Topic
from provoco.core.match import Place, Status
from provoco.core.players import guest
from provoco.core.powers import Actor, Role
from provoco.core.times import DAY
from provoco.host import deliveries, ladders, play, players, scheduler, timer, vacations
from provoco.host.host import Host
from provoco.host.uptime import API, GATEWAY
from provoco.store import ladders as stored
from provoco.store import matches, outbox
from provoco.store.database import Queue

HALF_A_YEAR = 183 * DAY
FIRST_MOVE_IS_WORTH = 100  # rating points
# Only a game's first moves are played, so one turn stands for its one to three weeks.
CLOCK = TimeControl(23 * DAY, 0, 23 * DAY)
STARTER = Actor(guest(10**6, "someone"), Role.ANYONE)
MOVES = ["c2-c3", "f6-f5", "b2-b5"]


@dataclass(eq=False)
class Person:
    user_id: int
    strength: float
    at_once: int
    player: object = None
    on_ladder: bool = False
    away: bool = False
    vanished: bool = False
    games_while_absent: int = 0


class LadderClub:
    def __init__(self, path, size, seed):
        self.path, self.random = path, random.Random(seed)
        self.people = {
            user_id: Person(user_id, self.random.gauss(1500, 250), self.random.choice([1, 1, 2, 3]))
            for user_id in range(1, size + 1)
        }
        self.time, self.agenda, self.turns = 0.0, [], count()
        self.playing, self.blocked, self.pairable_since = {}, set(), {}
        self.whites, self.posts, self.longest_wait = Counter(), Counter(), 0.0

    async def run(self, upsets=True):
        await self._boot()
        try:
            opening, place = engine.start("differo"), Place(1, 1, 1)
            self.ladder = await ladders.start(self.host, place, opening, CLOCK, STARTER)
            self._plan(upsets)
            while self.time < HALF_A_YEAR:
                await self._step()
            self.order = [
                self.people[rung.member.player.user_id]
                for rung in await stored.standings(self.host.db, self.ladder)
            ]
        finally:
            await self.host.close()
        return self

    @property
    def rank_correlation(self):
        by_strength = sorted(self.order, key=lambda each: -each.strength)
        return correlation(range(len(self.order)), [by_strength.index(each) for each in self.order])

    @property
    def widest_colour_gap(self):
        return max(abs(games - self.whites[pair[::-1]]) for pair, games in self.whites.items())

    @property
    def given_a_second_round(self):
        return [each for each in self.people.values() if each.games_while_absent > each.at_once]

    def _plan(self, upsets):
        people, share = list(self.people.values()), len(self.people) // 10
        late = self.random.sample(people, 2 * share)
        for person in people:
            self._within(*(20, 60) if person in late else (0, 2), self._join, person)
        for _ in range(6):
            self._within(0, 183, self._restart)
        if upsets:
            leavers = self.random.sample(people, share + 1 + share // 2)
            for person in leavers[: share + 1]:
                self._within(60, 140, self._vanish, person)
            for person in leavers[share + 1 :]:
                self._within(60, 140, self._forget, person)
            for person in self.random.sample(people, len(people) // 3):
                self._within(60, 170, self._take_a_week_off, person)
            for _ in range(2 * share):
                self._within(60, 120, self._block, *self.random.sample(people, 2))

    def _within(self, earliest, latest, action, *arguments):
        at = self.time + self.random.uniform(earliest, latest) * DAY
        heapq.heappush(self.agenda, (at, next(self.turns), partial(action, *arguments)))

    async def _step(self):
        """Do what is due, and then sleep for as long as the host itself would."""
        self.host.uptime.prove(self.host.now().uptime)  # as a heartbeat would
        while self.agenda and self.agenda[0][0] <= self.time:
            await heapq.heappop(self.agenda)[2]()
        while True:
            waits = [
                await scheduler.run_due(self.host, Queue.TIMER, timer.JOBS),
                await scheduler.run_due(self.host, Queue.CALENDAR, ladders.JOBS),
            ]
            if not await self._deliver() and 0 not in waits:
                break
        self._note_who_could_be_paired()
        waits += [at - self.time for at, *_ in self.agenda[:1]]
        self.time += min(each for each in waits if each is not None) + 1
        waited = (self.time - since for since in self.pairable_since.values())
        self.longest_wait = max([self.longest_wait, *waited])

    def _note_who_could_be_paired(self):
        games = Counter(each for pair in self.playing.values() for each in pair)
        free = [
            each
            for each in self.people.values()
            if each.on_ladder and not each.away and games[each] < each.at_once
        ]
        apart = self.blocked | set(map(frozenset, self.playing.values()))
        self.pairable_since = {
            pair: self.pairable_since.get(pair, self.time)
            for pair in set(map(frozenset, combinations(free, 2))) - apart
        }

    def _start_waiting_afresh(self, pair):
        waits = self.pairable_since.items()
        self.pairable_since = {each: since for each, since in waits if each.isdisjoint(pair)}

    async def _deliver(self):
        host, uptime = self.host, self.host.now().uptime
        sql = "SELECT DISTINCT topic, subject_id, lane FROM outbox WHERE due_at <= ? ORDER BY id"
        due = await host.db.all(sql, uptime)
        for topic, number, lane in due:
            subject = Subject(Topic(topic), number)
            for entry in await outbox.waiting(host.db, subject, uptime, Lane(lane), ()):
                self.posts[entry.event.kind] += 1
                await self._receive(entry)
                await deliveries.done(host, entry)
        return bool(due)

    async def _receive(self, entry):
        host, event = self.host, entry.event
        if event.kind is Kind.ROLL_CALL:
            called = await ladders.about_to_play(host, self.ladder)
            await ladders.roll_called(host, self.ladder.id, [(x, Presence.HERE) for x in called])
        elif event.kind is Kind.TAKEN_OUT:
            dropped = (await matches.get(host.db, entry.subject.id)).player(event.side)
            assert self.people[dropped.user_id].vanished
            self.people[dropped.user_id].on_ladder = False
        elif event.kind is Kind.BOARD:
            match = await matches.get(host.db, entry.subject.id)
            await deliveries.done_for(
                host,
                entry,
                match,
                lambda now_is, now: places.board_delivered(now_is, match, 1, now),
            )
            if match.status is Status.OVER:
                self._ended(match)
            elif match.id not in self.playing:
                self._began(match)

    def _began(self, match):
        pair = white, black = tuple(self.people[each.user_id] for each in match.players)
        self._note_who_could_be_paired()
        assert frozenset(pair) in self.pairable_since
        self.playing[match.id] = pair
        self._start_waiting_afresh(pair)
        white.games_while_absent += white.vanished
        # If White never moves, nothing has been asked of Black.
        black.games_while_absent += black.vanished and not white.vanished
        self._within(0, 0.5, self._play_on, match.id)

    def _ended(self, match):
        pair = self.playing.pop(match.id)
        self._start_waiting_afresh(pair)
        self.whites[pair] += match.result.cancelled_by is None

    async def _play_on(self, match_id):
        if match_id not in self.playing:
            return
        host, pair = self.host, self.playing[match_id]
        match = await matches.get(host.db, match_id)
        played, mover = match.moves_played, pair[match.moves_played % 2]
        if played == 2 and not any(each.vanished for each in pair):
            lead = pair[0].strength + FIRST_MOVE_IS_WORTH - pair[1].strength
            loser = pair[self.random.random() < 1 / (1 + 10 ** (-lead / 400))]
            await play.resign(host, match_id, loser.player, match.serial, host.now())
        elif not mover.vanished:
            await play.move(host, match_id, mover.player, MOVES[played], match.serial, host.now())
            if played < 2:
                self._within(*(7, 21) if played else (0, 0.5), self._play_on, match_id)

    async def _join(self, person):
        await ladders.join(self.host, self.ladder.id, guest(person.user_id, "someone"))
        members = (each.player for each in await stored.members(self.host.db, self.ladder))
        person.player = next(each for each in members if each.user_id == person.user_id)
        await ladders.set_at_once(self.host, self.ladder, person.player, person.at_once)
        person.on_ladder = True

    async def _vanish(self, person):
        person.vanished = True

    async def _forget(self, person):
        await players.forget(self.host, person.player, self.host.now())
        person.on_ladder, person.player = False, None

    async def _take_a_week_off(self, person, away=True):
        if person.player:
            await vacations.set_away(self.host, person.player, away, self.host.now())
            person.away = away
        if away:
            self._within(5, 7, self._take_a_week_off, person, False)

    async def _block(self, person, other):
        if person.player and other.player:
            await players.block(self.host, person.player, other.player)
            self.blocked.add(frozenset((person, other)))

    async def _restart(self):
        await self.host.close()
        await self._boot()

    async def _boot(self):
        async def reach_discord():
            pass

        def wall():
            return 1_800_000_000 + self.time

        self.host = Host(self.path, wall, heartbeat=1e9, monotonic=lambda: self.time)
        self.host.checks[API] = reach_discord
        await self.host.open()
        self.host.uptime.resume(GATEWAY)
