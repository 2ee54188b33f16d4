"""Running a tournament."""

from dataclasses import replace

from provoco.core import play, round_robin, tournaments
from provoco.core.challenges import MAX_GAMES, Terms, may_be_rated
from provoco.core.changes import Change, finish
from provoco.core.events import Event, Kind, Subject, Topic
from provoco.core.match import Ending, Match, Result, Status
from provoco.core.players import Player
from provoco.core.times import DAY, HOUR, Now
from provoco.core.tournaments import MOST_A_SERVER, Stage, Tournament
from provoco.host import competitions
from provoco.host.challenges import arrange
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.host.setbacks import Work
from provoco.store import matches, players
from provoco.store import tournaments as stored
from provoco.store.competitions import set_due
from provoco.store.database import Reader, Writer
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


async def create(host: Host, tournament: Tournament) -> Tournament:
    tournaments.check(tournament)
    async with host.transaction() as db:
        if len(await stored.unfinished_on_server(db, tournament.place.guild_id)) >= MOST_A_SERVER:
            raise Refusal(
                Text(
                    "This server has {limit} tournaments, the limit. Finish one first.",
                    limit=MOST_A_SERVER,
                )
            )
        organiser = await players.enrol(db, tournament.organiser)
        tournament = await stored.add(db, replace(tournament, organiser=organiser))
        await _tell(db, tournament, Event(Kind.CARD), host.now())
        return tournament


async def join(host: Host, tournament_id: int, player: Player) -> None:
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        await stored.save(db, tournaments.join(await stored.get(db, tournament_id), player))


async def make_double(host: Host, tournament_id: int, player: Player) -> None:
    async with host.transaction() as db:
        await stored.save(db, tournaments.doubled(await stored.get(db, tournament_id), player))


async def leave(host: Host, tournament_id: int, player: Player, now: Now) -> None:
    async with host.transaction() as db:
        await withdraw(db, await stored.get(db, tournament_id), player, now)


async def withdraw(db: Writer, tournament: Tournament, player: Player, now: Now) -> None:
    """Games under way are resigned, and those still to come are forfeited."""
    await stored.save(db, tournaments.leave(tournament, player))
    for match in await _under_way(db, tournament):
        if match.side_of(player):
            await Edit(db, match, now).save(play.resign(match, player, now))


async def remove(
    host: Host, tournament_id: int, entrant_id: int, player: Player, manages_server: bool
) -> None:
    async with host.transaction() as db:
        tournament = await stored.get(db, tournament_id)
        entrant = tournaments.to_remove(tournament, entrant_id, player, manages_server)
        await _take_out(db, tournament, {entrant.id}, host.now())
        if entrant.id != player.id:
            await _tell(db, tournament, Event(Kind.TAKEN_OUT, player_ids=[entrant.id]), host.now())


async def start(host: Host, tournament_id: int, player: Player, manages_server: bool) -> None:
    async with host.transaction() as db:
        tournament = tournaments.start(await stored.get(db, tournament_id), player, manages_server)
        await stored.save(db, tournament)
        await _tell(db, tournament, Event(Kind.STARTED), host.now())


async def call_off(host: Host, tournament_id: int, player: Player, manages_server: bool) -> None:
    """Its games under way become ordinary games, so its crosstable stays as it is now."""
    async with host.transaction() as db:
        tournament, now = await stored.get(db, tournament_id), host.now()
        await stored.save(db, tournaments.call_off(tournament, player, manages_server))
        for match in await _under_way(db, tournament):
            ordinary = Change(replace(match, competition=None), (Event(Kind.CARD, chore=True),))
            await Edit(db, match, now).save(ordinary)
        await _tell_of_calling_off(db, tournament, now, but=player.id)


async def correct(db: Writer, before: Tournament, match_id: int, now: Now) -> None:
    """Announce that a game was annulled after the end. `before` still has its result."""
    if before.stage is Stage.OVER:
        after = await stored.get(db, before.id)
        was, are = ({each.id for each in one.winners} for one in (before, after))
        concerned = sorted(was | are) if was != are else []
        await _tell(db, after, Event(Kind.CORRECTED, match_id=match_id, player_ids=concerned), now)


async def announced(host: Host, tournament_id: int, message_id: int) -> None:
    async with host.transaction() as db:
        await stored.set_announcement(db, tournament_id, message_id)


async def run_due(host: Host) -> float | None:
    """Advance all that have changed or are due to start. Gives the seconds until the next is."""
    for tournament_id in await stored.running_and_due_after(host.db, host.now().wall + DAY):
        async with host.transaction() as db:  # That was set while the system's date was fast.
            await set_due(db, Subject(Topic.TOURNAMENT, tournament_id), 0)
    while due := await stored.next_due(host.db, host.setbacks.backing_off(Work.TOURNAMENT)):
        (tournament_id, due_at), wall = due, host.now().wall
        if due_at > wall:
            return due_at - wall + 0.001
        with host.setbacks.guard(Work.TOURNAMENT, tournament_id):
            async with host.transaction() as db:
                await _advance(db, tournament_id, None, host.now())
    return None


async def roll_called(host: Host, tournament_id: int, left: set[int]) -> None:
    async with host.transaction() as db:
        await _advance(db, tournament_id, left, host.now())


async def _advance(db: Writer, tournament_id: int, left: set[int] | None, now: Now) -> None:
    """Start it, open games, or finish it. `left` is who has left the server, if that is known."""
    before = await stored.get(db, tournament_id)
    if gone := tournaments.gone(before, left or ()):
        await _take_out(db, before, gone, now)
        before = await stored.get(db, tournament_id)
    tournament = tournaments.advance(before, now.wall)
    subject = tournament.competition.subject
    if tournament.stage is not before.stage:
        await _tell_of_stage(db, tournament, now)
    if tournament.stage is Stage.RUNNING and left is None:
        await competitions.call_the_roll(db, subject, now)
    elif tournament.stage is Stage.RUNNING:
        tournament = await _open_games(db, tournament, now)
    await stored.save(db, tournament)
    await set_due(db, subject, _next_look(tournament, now))
    if left is None or gone:
        await _tell(db, tournament, Event(Kind.REFRESH), now)


async def _take_out(db: Writer, tournament: Tournament, player_ids: set[int], now: Now) -> None:
    """They didn't choose to go, so they forfeit their games under way, but lose no rating."""
    await stored.save(db, tournaments.without(tournament, player_ids))
    for match in await _under_way(db, tournament):
        if sides := [side for side in Side if match.player(side).id in player_ids]:
            result = Result(Ending.REMOVED, cancelled_by=None if sides[1:] else sides[0])
            await Edit(db, match, now, urgent=False).save(finish(match, result, now))


async def _under_way(db: Reader, tournament: Tournament) -> list[Match]:
    ids = [each.match_id for each in tournament.pairings if each.match_id and not each.result]
    return await matches.with_ids(db, ids)


async def _tell_of_stage(db: Writer, tournament: Tournament, now: Now) -> None:
    if tournament.stage is Stage.CANCELLED:
        await _tell_of_calling_off(db, tournament, now)
    else:
        kind = Kind.WINNERS if tournament.stage is Stage.OVER else Kind.STARTED
        await _tell(db, tournament, Event(kind), now)


async def _tell_of_calling_off(
    db: Writer, tournament: Tournament, now: Now, but: int | None = None
) -> None:
    """Whoever called it off knows already."""
    people = [tournament.organiser, *tournament.still_in]
    if told := sorted({each.id for each in people if each.user_id and each.id != but}):
        await _tell(db, tournament, Event(Kind.CALLED_OFF, player_ids=told), now)


async def _tell(db: Writer, tournament: Tournament, event: Event, now: Now) -> None:
    await competitions.tell(db, tournament.competition.subject, event, now)


def _next_look(tournament: Tournament, now: Now) -> float | None:
    """If no game ends first. Someone may leave the server, or get room for a game that waits."""
    if tournament.stage is not Stage.RUNNING:
        return tournament.starts_at if tournament.stage is Stage.OPEN else None
    unlimited = {player.id: MAX_GAMES for player in tournament.entrants}
    held_up = round_robin.ready(
        tournament.pairings, tournament.withdrawn, tournament.at_once, unlimited
    )
    return now.wall + (HOUR if held_up else DAY)


async def _open_games(db: Writer, tournament: Tournament, now: Now) -> Tournament:
    people = {player.id: player for player in tournament.entrants}
    room = {each.id: await _room_for_games(db, each) for each in tournament.entrants}
    terms = Terms(
        tournament.opening, tournament.control, Side.WHITE, rated=may_be_rated(tournament.opening)
    )
    pairings = list(tournament.pairings)
    for index in round_robin.ready(pairings, tournament.withdrawn, tournament.at_once, room):
        pair = people[pairings[index].white], people[pairings[index].black]
        match = await arrange(db, tournament.competition, pair, terms, tournament.place, now)
        pairings[index] = replace(pairings[index], match_id=match.id)
    return replace(tournament, pairings=tuple(pairings))


async def _room_for_games(db: Reader, player: Player) -> int:
    """Practice games don't count here, or they could hold everyone else up for months."""
    under_way = await matches.of_player(db, player, Status.PLAYING)
    return MAX_GAMES - sum(not match.is_practice for match in under_way)
