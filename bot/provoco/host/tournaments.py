"""Running a tournament."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.core import play, round_robin, seats, tournaments
from provoco.core.challenges import MAX_GAMES, Terms, may_be_rated
from provoco.core.changes import Change
from provoco.core.deeds import MOST_TOURNAMENTS_HELD, Deed
from provoco.core.events import Event, Kind
from provoco.core.match import Match
from provoco.core.players import Player
from provoco.core.powers import Actor, Power
from provoco.core.times import DAY, HOUR, Now, Uptime
from provoco.core.tournaments import LAPSES_AFTER, MOST_A_SERVER, Stage, Tournament
from provoco.host import competitions, limits
from provoco.host.challenges import arrange
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.host.retries import Work
from provoco.host.scheduler import Job
from provoco.store import deeds, lines, matches, players, schedules
from provoco.store import seats as stored_seats
from provoco.store import tournaments as stored
from provoco.store.competitions import set_due
from provoco.store.database import Reader, Writer
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LOOK_AGAIN = 6 * HOUR
NO_DRAFT = Text("That one is already posted, or has expired. Look for it in /tournament.")


async def create(
    host: Host, tournament: Tournament, actor: Actor, draft_key: str | None
) -> Tournament:
    """A draft is used up, so that a second press posts nothing."""
    async with host.transaction() as db:
        if draft_key and not await lines.take(db, draft_key):
            raise Refusal(NO_DRAFT)
        organiser, now = await players.enrol(db, actor.player), host.now()
        await limits.count_start(db, actor, tournament.place.guild_id, now.wall)
        await _require_room(db, replace(tournament, organiser=organiser), actor, now.wall)
        lapses_at = None if tournament.starts_at else now.wall + LAPSES_AFTER
        new = replace(tournament, organiser=organiser, lapses_at=lapses_at)
        tournament = await stored.add(db, new)
        await _tell(db, tournament, Event(Kind.CARD), now)
        return tournament


async def _require_room(db: Reader, new: Tournament, actor: Actor, wall: float) -> None:
    ids = await stored.unfinished_on_server(db, new.place.guild_id)
    others = [await stored.get(db, each) for each in ids]
    if any(tournaments.is_twin(each, new) for each in others):
        raise Refusal(Text("You already have one just like that open. Find it in /tournament."))
    held = [
        each
        for each in others
        if each.organiser.user_id == actor.player.user_id
        or await deeds.counting(db, Deed.ORGANISED, each.competition.subject, wall, actor.player)
    ]
    if len(held) >= MOST_TOURNAMENTS_HELD and not actor.may(Power.START_WITHOUT_LIMIT):
        raise Refusal(
            Text(
                "You have {limit} tournaments on this server, the limit. One must end first.",
                limit=MOST_TOURNAMENTS_HELD,
            )
        )
    if len(others) >= MOST_A_SERVER:
        raise Refusal(
            Text(
                "This server has {limit} tournaments, the limit. Finish one first.",
                limit=MOST_A_SERVER,
            )
        )


async def join(host: Host, tournament_id: int, player: Player) -> None:
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        joined = tournaments.join(await stored.get(db, tournament_id), player)
        await limits.require_not_removed(db, joined.competition.subject, player, host.now().wall)
        await stored.save(db, joined)


async def make_double(host: Host, tournament_id: int, actor: Actor) -> None:
    async with host.transaction() as db:
        await stored.save(db, tournaments.doubled(await stored.get(db, tournament_id), actor))


async def leave(host: Host, tournament_id: int, player: Player, now: Now) -> None:
    async with host.transaction() as db:
        await withdraw(db, await stored.get(db, tournament_id), player, now)


async def withdraw(db: Writer, tournament: Tournament, player: Player, now: Now) -> None:
    """Games under way are resigned, and those still to come are forfeited."""
    await stored.save(db, tournaments.leave(tournament, player))
    for match in await _under_way(db, tournament):
        if match.side_of(player):
            await Edit(db, match, now).save(play.resign(match, player, now))


async def remove(host: Host, tournament_id: int, entrant_id: int, actor: Actor) -> Player:
    async with host.transaction() as db:
        tournament, now = await stored.get(db, tournament_id), host.now()
        entrant = tournaments.to_remove(tournament, entrant_id, actor)
        by = await players.enrol(db, actor.player)
        if tournament.stage is Stage.OPEN and actor.may(Power.LIFT_REMOVAL):
            await deeds.add(db, Deed.WAS_REMOVED, tournament.competition.subject, now.wall, entrant)
        await _take_out(db, tournament, {entrant.id}, by, now)
        await _tell(
            db, tournament, Event(Kind.TAKEN_OUT, player_ids=[entrant.id], by_id=by.id), now
        )
        return entrant


async def start(host: Host, tournament_id: int, actor: Actor) -> None:
    async with host.transaction() as db:
        tournament = tournaments.start(await stored.get(db, tournament_id), actor)
        await stored.save(db, tournament)
        await _tell(db, tournament, Event(Kind.STARTED), host.now())


async def call_off(host: Host, tournament_id: int, actor: Actor) -> None:
    """Its games under way become ordinary games, so its crosstable stays as it is now."""
    async with host.transaction() as db:
        tournament, now = await stored.get(db, tournament_id), host.now()
        actor = replace(actor, player=await players.enrol(db, actor.player))
        await stored.save(db, tournaments.call_off(tournament, actor))
        for match in await _under_way(db, tournament):
            ordinary = Change(match.in_competition(None), (Event(Kind.CARD, chore=True),))
            await Edit(db, match, now).save(ordinary)
        await _tell_of_calling_off(db, tournament, now, but=actor.player.id)


async def correct(db: Writer, before: Tournament, match_id: int, by: Player, now: Now) -> None:
    """Announce that a game was annulled after the end. `before` still has its result."""
    if before.stage is Stage.OVER:
        after = await stored.get(db, before.id)
        was, are = ({each.id for each in one.winners} for one in (before, after))
        concerned = sorted(was | are) if was != are else []
        news = Event(Kind.CORRECTED, match_id=match_id, player_ids=concerned, by_id=by.id)
        await _tell(db, after, news, now)


async def announced(host: Host, tournament_id: int, message_id: int) -> None:
    async with host.transaction() as db:
        await stored.set_announcement(db, tournament_id, message_id)


async def _advance_due(host: Host, tournament_id: int) -> None:
    async with host.transaction() as db:
        await _advance(db, tournament_id, None, host.now())


async def roll_called(host: Host, tournament_id: int, left: set[int]) -> None:
    async with host.transaction() as db:
        await _advance(db, tournament_id, left, host.now())


async def _advance(db: Writer, tournament_id: int, left: set[int] | None, now: Now) -> None:
    """Start it, open games, or finish it. `left` is who has left the server, if that is known."""
    before = await stored.get(db, tournament_id)
    if gone := tournaments.gone(before, left or ()):
        await _take_out(db, before, gone, None, now)
        before = await stored.get(db, tournament_id)
        if no_shows := sorted(gone.difference(left or ())):
            await _tell(db, before, Event(Kind.NO_SHOWS, player_ids=no_shows), now)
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


async def _take_out(
    db: Writer, tournament: Tournament, player_ids: set[int], moderator: Player | None, now: Now
) -> None:
    await stored.save(db, tournaments.without(tournament, player_ids))
    for match in await _under_way(db, tournament):
        if sides := [side for side in Side if match.player(side).id in player_ids]:
            change = play.take_out(match, sides, moderator, now)
            await Edit(db, match, now, urgent=False).save(change)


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


def _next_look(tournament: Tournament, now: Now) -> Uptime | None:
    """If no game ends first. Someone may leave the server, or get room for a game that waits."""
    if tournament.stage is not Stage.RUNNING:
        return None
    return now.after(LOOK_AGAIN if tournament.has_games_to_open else DAY)


async def _open_games(db: Writer, tournament: Tournament, now: Now) -> Tournament:
    people = {player.id: player for player in tournament.entrants}
    room = {
        player_id: _room_for_games(tournament, theirs)
        for player_id, theirs in (await stored_seats.of_players(db, people, now.uptime)).items()
    }
    terms = Terms(
        tournament.opening,
        tournament.control,
        Side.WHITE,
        rated=may_be_rated(tournament.opening),
        commentary=tournament.commentary,
    )
    pairings = list(tournament.pairings)
    for index in round_robin.ready(pairings, tournament.withdrawn, room):
        pair = people[pairings[index].white], people[pairings[index].black]
        match = await arrange(db, tournament.competition, pair, terms, tournament.place, now)
        pairings[index] = replace(pairings[index], match_id=match.id)
    return replace(tournament, pairings=tuple(pairings))


def _room_for_games(tournament: Tournament, theirs: Sequence[seats.Seat]) -> int:
    """Being slow in another game must not hold up all of this one's players."""
    own = [each for each in theirs if each.competition == tournament.competition.subject]
    return min(seats.room(own, tournament.at_once), MAX_GAMES - len(theirs))


JOBS = (
    Job(schedules.TOURNAMENTS, Work.TOURNAMENT, _advance_due),
    Job(schedules.TOURNAMENT_DATES, Work.TOURNAMENT, _advance_due),
)
