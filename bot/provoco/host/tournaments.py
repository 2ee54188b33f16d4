"""Running a tournament."""

from dataclasses import replace

from provoco.core import challenges, play, round_robin, tournaments
from provoco.core.challenges import MAX_GAMES, Terms, may_be_rated
from provoco.core.changes import Change
from provoco.core.events import Event, Kind, Subject, Topic
from provoco.core.match import Status
from provoco.core.players import Player
from provoco.core.times import HOUR, Now
from provoco.core.tournaments import MOST_A_SERVER, Stage, Tournament
from provoco.host.challenges import begin
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.host.setbacks import Work
from provoco.store import matches, outbox, players
from provoco.store import tournaments as stored
from provoco.store.database import Reader, Writer
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LOOK_AGAIN = HOUR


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


async def leave(host: Host, tournament_id: int, player: Player, now: Now) -> None:
    async with host.transaction() as db:
        await withdraw(db, await stored.get(db, tournament_id), player, now)


async def withdraw(db: Writer, tournament: Tournament, player: Player, now: Now) -> None:
    """Games under way are resigned, and those still to come are forfeited."""
    await stored.save(db, tournaments.leave(tournament, player))
    for match in await matches.of_player(db, player, Status.PLAYING):
        if match.tournament_id == tournament.id:
            await Edit(db, match, now).save(play.resign(match, player, now))


async def start(host: Host, tournament_id: int, player: Player, manages_server: bool) -> None:
    async with host.transaction() as db:
        tournament = await stored.get(db, tournament_id)
        await stored.save(db, tournaments.start(tournament, player, manages_server))


async def call_off(host: Host, tournament_id: int, player: Player, manages_server: bool) -> None:
    """Its games under way become ordinary games, so its crosstable stays as it is now."""
    async with host.transaction() as db:
        tournament, now = await stored.get(db, tournament_id), host.now()
        await stored.save(db, tournaments.call_off(tournament, player, manages_server))
        ids = [each.match_id for each in tournament.pairings if each.match_id and not each.result]
        for match in await matches.with_ids(db, ids):
            ordinary = Change(replace(match, tournament_id=None), (Event(Kind.CARD, chore=True),))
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
    for tournament_id in await stored.running_and_due_after(host.db, host.now().wall + LOOK_AGAIN):
        async with host.transaction() as db:  # That was set while the system's date was fast.
            await stored.changed(db, tournament_id)
    while due := await stored.next_due(host.db, host.setbacks.backing_off(Work.TOURNAMENT)):
        (tournament_id, due_at), wall = due, host.now().wall
        if due_at > wall:
            return due_at - wall + 0.001
        with host.setbacks.guard(Work.TOURNAMENT, tournament_id):
            async with host.transaction() as db:
                await _advance(db, tournament_id, host.now())
    return None


async def _advance(db: Writer, tournament_id: int, now: Now) -> None:
    """Start it, open the games that can be opened, or finish it."""
    before = await stored.get(db, tournament_id)
    tournament = tournaments.advance(before, now.wall)
    if tournament.stage is Stage.RUNNING:
        tournament = await _open_games(db, tournament, now)
    await stored.save(db, tournament)
    await stored.set_due(db, tournament_id, _next_look(tournament, now))
    await _tell(db, tournament, Event(Kind.REFRESH), now)
    if tournament.stage is Stage.OVER and before.stage is not Stage.OVER:
        await _tell(db, tournament, Event(Kind.WINNERS), now)
    if tournament.stage is Stage.CANCELLED and before.stage is not Stage.CANCELLED:
        await _tell_of_calling_off(db, tournament, now)


async def _tell_of_calling_off(
    db: Writer, tournament: Tournament, now: Now, but: int | None = None
) -> None:
    """Whoever called it off knows already."""
    people = [tournament.organiser, *tournament.still_in]
    if told := sorted({each.id for each in people if each.user_id and each.id != but}):
        await _tell(db, tournament, Event(Kind.CALLED_OFF, player_ids=told), now)


async def _tell(db: Writer, tournament: Tournament, event: Event, now: Now) -> None:
    subject = Subject(Topic.TOURNAMENT, tournament.id)
    await outbox.add(db, subject, event, now.uptime, urgent=event.kind is Kind.CARD)


def _next_look(tournament: Tournament, now: Now) -> float | None:
    """When to look again, if no game ends first. Someone at their limit of games may get room."""
    if tournament.stage is Stage.OPEN:
        return tournament.starts_at
    unlimited = {player.id: MAX_GAMES for player in tournament.entrants}
    held_up = round_robin.ready(
        tournament.pairings, tournament.withdrawn, tournament.at_once, unlimited
    )
    return now.wall + LOOK_AGAIN if held_up and tournament.stage is Stage.RUNNING else None


async def _open_games(db: Writer, tournament: Tournament, now: Now) -> Tournament:
    people = {player.id: player for player in tournament.entrants}
    room = {each.id: await _room_for_games(db, each) for each in tournament.entrants}
    terms = Terms(
        tournament.opening, tournament.control, Side.WHITE, rated=may_be_rated(tournament.opening)
    )
    place, pairings = replace(tournament.place, card_id=None), list(tournament.pairings)
    for index in round_robin.ready(pairings, tournament.withdrawn, tournament.at_once, room):
        white, black = people[pairings[index].white], people[pairings[index].black]
        match = replace(
            challenges.propose(white, black, terms, place, now), tournament_id=tournament.id
        )
        match = await matches.add(db, match)
        await begin(Edit(db, match, now, urgent=False), challenges.accept(match, black, now))
        pairings[index] = replace(pairings[index], match_id=match.id)
    return replace(tournament, pairings=tuple(pairings))


async def _room_for_games(db: Reader, player: Player) -> int:
    """Practice games don't count here, or they could hold everyone else up for months."""
    under_way = await matches.of_player(db, player, Status.PLAYING)
    return MAX_GAMES - sum(not match.is_practice for match in under_way)
