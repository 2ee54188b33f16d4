"""Running a tournament."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from provoco.base.actions import limits
from provoco.base.rules.counted_actions import CountedAction
from provoco.base.rules.players import Player
from provoco.base.rules.posts import Post
from provoco.base.rules.powers import Actor, Power
from provoco.base.rules.times import DAY, HOUR, Now, Uptime
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.runtime.scheduler import Job
from provoco.base.store import counted_actions, lines, players
from provoco.base.store.counted_actions import note_played_on
from provoco.base.store.database import Reader, Writer
from provoco.competition import actions as competition_actions
from provoco.competition import rules as competition_rules
from provoco.competition import store as competition_store
from provoco.competition.post_kinds import CompetitionClosed, MembershipCheck, PlayerRemoved
from provoco.competition.store import schedule_of, set_due
from provoco.features.tournament import store
from provoco.features.tournament.post_kinds import Correction, NoShows, Started, Winners
from provoco.features.tournament.rules import round_robin, tournaments
from provoco.features.tournament.rules.tournaments import (
    LAPSES_AFTER,
    MOST_A_SERVER,
    CalledOff,
    Stage,
    Tournament,
    TournamentCompetition,
)
from provoco.match.actions.challenges import arrange
from provoco.match.actions.editing import Edit
from provoco.match.rules import play
from provoco.match.rules.challenges import MAX_GAMES, Terms, may_be_rated
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match, has_new_result
from provoco.match.rules.post_kinds import Card, Refresh
from provoco.match.store import matches
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LOOK_AGAIN = 6 * HOUR
MOST_TOURNAMENTS_HELD = 2
NO_DRAFT = Text("That one is already posted, or has expired. Look for it in /tournament.")


async def create(
    host: Host, tournament: Tournament, actor: Actor, draft_key: str | None
) -> Tournament:
    """Create a tournament. Any draft is used up, so that a second press posts nothing."""
    async with host.transaction() as db:
        if draft_key and not await lines.take(db, draft_key):
            raise Refusal(NO_DRAFT)
        organiser, now = await players.enrol(db, actor.player), host.now()
        await limits.count_start(db, actor, tournament.place.guild_id, now.wall)
        await _require_room(db, replace(tournament, organiser=organiser), actor, now.wall)
        lapses_at = None if tournament.starts_at else now.wall + LAPSES_AFTER
        new = replace(tournament, organiser=organiser, lapses_at=lapses_at)
        tournament = await store.add(db, new)
        await _tell(db, tournament, Card(), now)
        return tournament


async def _require_room(db: Reader, new: Tournament, actor: Actor, wall: float) -> None:
    ids = await store.unfinished_on_server(db, new.place.guild_id)
    others = [await store.get(db, each) for each in ids]
    if any(tournaments.is_twin(each, new) for each in others):
        raise Refusal(Text("You already have one just like that open. Find it in /tournament."))
    held = [
        each
        for each in others
        if each.organiser.user_id == actor.player.user_id
        or await counted_actions.expiry_dates(
            db, CountedAction.ORGANISED, each.competition.subject, wall, actor.player
        )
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
        joined = tournaments.join(await store.get(db, tournament_id), player)
        await competition_actions.require_not_removed(
            db, joined.competition.subject, player, host.now().wall
        )
        await store.save(db, joined)


async def make_double(host: Host, tournament_id: int, actor: Actor) -> None:
    async with host.transaction() as db:
        await store.save(db, tournaments.doubled(await store.get(db, tournament_id), actor))


async def leave(host: Host, tournament_id: int, player: Player, now: Now) -> None:
    async with host.transaction() as db:
        await withdraw(db, await store.get(db, tournament_id), player, now)


async def withdraw(db: Writer, tournament: Tournament, player: Player, now: Now) -> None:
    """Games under way are resigned, and those still to come are forfeited."""
    await store.save(db, tournaments.leave(tournament, player))
    for match in await _under_way(db, tournament):
        if match.side_of(player):
            await Edit(db, match, now).save(play.resign(match, player, now))


async def remove(host: Host, tournament_id: int, entrant_id: int, actor: Actor) -> Player:
    async with host.transaction() as db:
        tournament, now = await store.get(db, tournament_id), host.now()
        entrant = tournaments.to_remove(tournament, entrant_id, actor)
        by = await players.enrol(db, actor.player)
        if tournament.stage is Stage.OPEN and actor.may(Power.LIFT_REMOVAL):
            await counted_actions.add(
                db, CountedAction.WAS_REMOVED, tournament.competition.subject, now.wall, entrant
            )
        await _take_out(db, tournament, {entrant.id}, by, now)
        await _tell(db, tournament, PlayerRemoved(player_ids=[entrant.id], by_id=by.id), now)
        return entrant


async def start(host: Host, tournament_id: int, actor: Actor) -> None:
    async with host.transaction() as db:
        tournament = tournaments.start(await store.get(db, tournament_id), actor)
        await store.save(db, tournament)
        await _tell(db, tournament, Started(), host.now())


async def call_off(host: Host, tournament_id: int, actor: Actor) -> None:
    """Call a tournament off. Games under way become ordinary, so its crosstable stays as it is."""
    async with host.transaction() as db:
        tournament, now = await store.get(db, tournament_id), host.now()
        actor = replace(actor, player=await players.enrol(db, actor.player))
        await store.save(db, tournaments.call_off(tournament, actor))
        for match in await _under_way(db, tournament):
            ordinary = Change(match.in_competition(None), (Card(chore=True),))
            await Edit(db, match, now).save(ordinary)
        await _tell_of_calling_off(db, tournament, now, but=actor.player.id)


async def match_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    if not (has_new_result(before, match) and (tournament := await store.of_match(db, match))):
        return
    await set_due(db, tournament.competition)
    if tournament.stage is Stage.OVER and match.result and (by := match.result.moderator):
        earlier = tournament.with_result(match.id, before.result)
        was, are = ({each.id for each in one.winners} for one in (earlier, tournament))
        concerned = sorted(was | are) if was != are else []
        await _tell(db, tournament, Correction(concerned, by.id, match_id=match.id), now)


async def entrants(db: Reader, match: Match) -> Sequence[Player]:
    tournament = await store.of_match(db, match)
    return tournament.entrants if tournament else ()


async def forget(db: Writer, player: Player, now: Now) -> None:
    for tournament_id in await store.of_player(db, player):
        tournament = await store.get(db, tournament_id)
        await set_due(db, tournament.competition)  # Its card names them.
        if tournament.organiser.id == player.id and not tournament.is_finished:
            await counted_actions.add(
                db, CountedAction.ORGANISED, tournament.competition.subject, now.wall, player
            )
        with contextlib.suppress(Refusal):  # It may be over, or they may have left it.
            await withdraw(db, tournament, player, now)
        # Leaving before the start leaves no entrant, and so no stake to remember.
        if (await store.get(db, tournament_id)).entrant(player.id):
            await note_played_on(db, tournament.place.guild_id, player)


async def server_left(db: Writer, guild_id: int, _: Now) -> None:
    for tournament_id in await store.unfinished_on_server(db, guild_id):
        tournament = await store.get(db, tournament_id)
        await store.save(db, tournaments.cancel(tournament, CalledOff.BOT_REMOVED))


async def announced(host: Host, tournament_id: int, message_id: int) -> None:
    async with host.transaction() as db:
        await store.set_announcement(db, tournament_id, message_id)


async def _advance_due(host: Host, tournament_id: int) -> None:
    async with host.transaction() as db:
        await _advance(db, tournament_id, None, host.now())


async def open_games(host: Host, tournament_id: int, left: set[int]) -> None:
    async with host.transaction() as db:
        await _advance(db, tournament_id, left, host.now())


async def _advance(db: Writer, tournament_id: int, left: set[int] | None, now: Now) -> None:
    """Start it, open games, or finish it. `left` is who has left the server, if that is known."""
    before = await store.get(db, tournament_id)
    if gone := tournaments.gone(before, left or ()):
        await _take_out(db, before, gone, None, now)
        before = await store.get(db, tournament_id)
        if no_shows := sorted(gone.difference(left or ())):
            await _tell(db, before, NoShows(player_ids=no_shows), now)
    tournament = tournaments.advance(before, now.wall)
    if tournament.stage is not before.stage:
        await _tell_of_stage(db, tournament, now)
    if tournament.stage is Stage.RUNNING and left is None:
        await _tell(db, tournament, MembershipCheck(), now)
    elif tournament.stage is Stage.RUNNING:
        tournament = await _open_games(db, tournament, now)
    await store.save(db, tournament)
    await set_due(db, tournament.competition, _next_look(tournament, now))
    if left is None or gone or tournament.has_games_to_open != before.has_games_to_open:
        await _tell(db, tournament, Refresh(), now)


async def _take_out(
    db: Writer, tournament: Tournament, player_ids: set[int], moderator: Player | None, now: Now
) -> None:
    await store.save(db, tournaments.without(tournament, player_ids))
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
        await _tell(db, tournament, Winners() if tournament.stage is Stage.OVER else Started(), now)


async def _tell_of_calling_off(
    db: Writer, tournament: Tournament, now: Now, but: int | None = None
) -> None:
    """Tell the organiser and the players, except `but`, who called it off."""
    people = [tournament.organiser, *tournament.still_in]
    if told := sorted({each.id for each in people if each.user_id and each.id != but}):
        await _tell(db, tournament, CompetitionClosed(player_ids=told), now)


async def _tell(db: Writer, tournament: Tournament, post: Post, now: Now) -> None:
    await competition_actions.tell(db, tournament.competition, post, now)


def _next_look(tournament: Tournament, now: Now) -> Uptime | None:
    """When to check again if no game ends, since a player may leave or get room for a game."""
    if tournament.stage is not Stage.RUNNING:
        return None
    return now.after(LOOK_AGAIN if tournament.has_games_to_open else DAY)


async def _open_games(db: Writer, tournament: Tournament, now: Now) -> Tournament:
    people = {player.id: player for player in tournament.entrants}
    seated = await competition_store.seats_of(db, tournament.competition, people, now.uptime)
    room = {player_id: _room_for_games(tournament, theirs) for player_id, theirs in seated.items()}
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


def _room_for_games(tournament: Tournament, theirs: Sequence[competition_rules.Seat]) -> int:
    """How many more games a player may be given. Being slow in a game elsewhere doesn't count."""
    own = [each for each in theirs if each.is_here]
    return min(competition_rules.room_for_games(own, tournament.at_once), MAX_GAMES - len(theirs))


ADVANCE = Work("Tournament {} can't be advanced")
JOBS = (
    Job(schedule_of(TournamentCompetition), ADVANCE, _advance_due),
    Job(store.START_DATES, ADVANCE, _advance_due),
)
