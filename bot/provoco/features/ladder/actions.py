"""Running a ladder."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.actions import limits
from provoco.base.rules.counted_actions import CountedAction
from provoco.base.rules.place import Place, Presence
from provoco.base.rules.players import Player
from provoco.base.rules.powers import Actor, Power, to_close
from provoco.base.rules.times import HOUR, Now, age
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.runtime.scheduler import Job
from provoco.base.store import blocks, counted_actions, outbox, players
from provoco.base.store.database import Reader, Writer
from provoco.competition import actions as competition_actions
from provoco.competition.post_kinds import (
    Announcement,
    CompetitionClosed,
    MembershipCheck,
    PlayerRemoved,
)
from provoco.competition.rules import PATIENCE
from provoco.competition.store import schedule_of, set_due
from provoco.features.ladder import store
from provoco.features.ladder.post_kinds import TakenOff, WeekInReview
from provoco.features.ladder.rules import (
    MOST_AT_ONCE,
    Ladder,
    LadderCompetition,
    Member,
    Pairings,
    dropped_by,
    pair_up,
    suits,
)
from provoco.match.actions.challenges import arrange
from provoco.match.rules.challenges import Terms
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.competition import Competition
from provoco.match.rules.match import Match, has_new_result, place_of
from provoco.match.rules.post_kinds import Card
from provoco.match.rules.state import Status
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LOOK_AGAIN = 6 * HOUR  # Nothing tells a ladder that someone has room, or may write again.
BETWEEN_WEEKLY_POSTS = 1 / 15  # seconds
MOST_IN_A_BATCH = 50  # games, so that no move waits long for the database

MOST_PINGED = 50  # to fit in a message


async def start(
    host: Host,
    place: Place,
    opening: Position,
    control: TimeControl,
    gives_handicaps: bool,
    actor: Actor,
    stranded: Ladder | None = None,
) -> Ladder:
    """Start a ladder, or give the open one. A `stranded` ladder moves here, with its members."""
    _require_suitable(control)
    async with host.transaction() as db:
        now, on_server = host.now(), await store.open_on_server(db, place.guild_id)
        existing = on_server.get(opening.variant.name)
        if existing and existing != stranded:
            return existing
        if stranded:
            actor.require(Power.MANAGE_MEMBERS)
        await limits.count_start(db, actor, place.guild_id, now.wall)
        starter = await players.enrol(db, actor.player)
        ladder = await store.save(
            db, Ladder(0, place, opening, control, gives_handicaps, now.wall, starter.id)
        )
        await competition_actions.tell(db, ladder.competition, Card(), now)
        await set_due(db, ladder.competition)
        return ladder


async def set_terms(
    host: Host, ladder_id: int, control: TimeControl, gives_handicaps: bool
) -> Ladder:
    """For a ladder's later games."""
    _require_suitable(control)
    async with host.transaction() as db:
        ladder = await store.get(db, ladder_id)
        ladder = await store.save(
            db, replace(ladder, control=control, gives_handicaps=gives_handicaps)
        )
        await competition_actions.changed(db, ladder.competition, host.now())
        return ladder


def _require_suitable(control: TimeControl) -> None:
    if not suits(control):
        raise Refusal(Text("A ladder needs a clock that starts at 24 hours or more. Try relaxed."))


async def join(host: Host, ladder_id: int, actor: Actor) -> bool:
    """Put the actor on the ladder, and say whether they are new to it."""
    async with host.transaction() as db:
        ladder, now = await store.get(db, ladder_id), host.now()
        ladder.require_open()
        await competition_actions.require_not_removed(
            db, ladder.competition.subject, actor.player, now.wall
        )
        player = await players.enrol(db, actor.player)
        if is_new := await store.add_member(db, ladder_id, player, now.uptime):
            await limits.count_join(db, actor, ladder.place.guild_id, now.wall)
            await competition_actions.changed(db, ladder.competition, now)
        return is_new


async def set_at_once(host: Host, ladder: Ladder, player: Player, at_once: int) -> None:
    async with host.transaction() as db:
        await store.set_at_once(db, ladder.id, player, min(max(at_once, 0), MOST_AT_ONCE))
        await set_due(db, ladder.competition)


async def leave(host: Host, ladder: Ladder, player: Player) -> bool:
    async with host.transaction() as db:
        return await take_off(db, ladder, player, host.now())


async def remove(host: Host, ladder: Ladder, player: Player, actor: Actor) -> None:
    """Remove a player and bar them for a while. They needn't be a member just now."""
    actor.require(Power.MANAGE_MEMBERS)
    async with host.transaction() as db:
        subject, now = ladder.competition.subject, host.now()
        was_member = await take_off(db, ladder, player, now)
        await counted_actions.add(db, CountedAction.WAS_REMOVED, subject, now.wall, player)
        if was_member and player.id != actor.player.id:
            await _tell_members(db, ladder, PlayerRemoved, [player.id], actor, now)


async def take_off(db: Writer, ladder: Ladder, player: Player, now: Now) -> bool:
    """Take a player off the ladder, and say whether they were on it. Their games go on."""
    if was_member := await store.remove_member(db, ladder.id, player):
        await competition_actions.changed(db, ladder.competition, now)
    return was_member


async def power_to_close(db: Reader, ladder: Ladder) -> Power:
    people = await store.people(db, ladder.id)
    return to_close(any(each.id != ladder.starter_id for each in people))


async def close(host: Host, ladder_id: int, actor: Actor) -> None:
    async with host.transaction() as db:
        ladder, now = await store.get(db, ladder_id), host.now()
        ladder.require_open()
        actor.towards(ladder.starter_id).require(await power_to_close(db, ladder))
        told = [each for each in await disband(db, ladder) if each != actor.player.id]
        await _tell_members(db, ladder, CompetitionClosed, told, actor, now)
        await competition_actions.changed(db, ladder.competition, now)


async def _tell_members(
    db: Writer,
    ladder: Ladder,
    kind: type[Announcement],
    player_ids: list[int],
    actor: Actor,
    now: Now,
) -> None:
    """Queue an announcement for this channel, since the ladder may restart in another."""
    by, channel_id = await players.enrol(db, actor.player), ladder.place.card_channel_id
    for at in range(0, max(len(player_ids), 1), MOST_PINGED):
        told = player_ids[at : at + MOST_PINGED]
        notice = kind(player_ids=told, by_id=by.id, channel_id=channel_id)
        await competition_actions.tell(db, ladder.competition, notice, now)


async def disband(db: Writer, ladder: Ladder) -> list[int]:
    """Close a ladder with no announcement, and give the ids of those who were its members."""
    await store.save(db, replace(ladder, is_open=False, starter_id=None))
    people = await store.people(db, ladder.id)
    for player in people:
        await store.remove_member(db, ladder.id, player)
    return [each.id for each in people]


async def _look_at_due(host: Host, ladder_id: int) -> None:
    async with host.transaction() as db:
        await _look_at(db, await store.get(db, ladder_id), host.now())


async def pairings(db: Reader, ladder: Ladder, now: Now) -> tuple[list[Member], Pairings]:
    members = await store.members(db, ladder, now.uptime)
    met = await store.meetings(db, ladder.id, now.wall)
    blocked = await blocks.among(db, [each.player for each in members])
    return members, pair_up(members, met, blocked, now.uptime)


async def next_pairs(db: Reader, ladder: Ladder, now: Now) -> list[tuple[Player, Player]]:
    _, found = await pairings(db, ladder, now)
    return [(one.player, other.player) for one, other in found.pairs[:MOST_IN_A_BATCH]]


async def open_games(
    host: Host, ladder_id: int, answers: Sequence[tuple[Player, Presence]]
) -> None:
    """Start games for the pairs who are present. Things may have changed since the check."""
    async with host.transaction() as db:
        ladder, now = await store.get(db, ladder_id), host.now()
        here = {player.id for player, presence in answers if presence is Presence.HERE}
        terms = Terms(
            ladder.opening,
            ladder.control,
            Side.WHITE,
            colours_drawn=True,
            rated=True,
            auto_handicap=ladder.gives_handicaps,
        )
        pairs = await next_pairs(db, ladder, now)
        pairs = [pair for pair in pairs if all(each.id in here for each in pair)]
        for pair in pairs:
            await arrange(db, ladder.competition, pair, terms, ladder.place, now)
            for player in pair:  # For another game, they go to the back of the queue.
                await store.set_free_at(db, ladder_id, player, now.uptime)
        for player, presence in answers:
            if presence is Presence.LEFT:
                await take_off(db, ladder, player, now)
            elif presence is Presence.SHUT_OUT:
                await store.set_free_at(db, ladder_id, player, now.uptime + LOOK_AGAIN)
        if pairs:
            await competition_actions.changed(db, ladder.competition, now)
        await set_due(db, ladder.competition)


async def _look_at(db: Writer, ladder: Ladder, now: Now) -> None:
    if ladder.is_open and await next_pairs(db, ladder, now):
        await competition_actions.tell(db, ladder.competition, MembershipCheck(), now)
    await set_due(db, ladder.competition, now.after(LOOK_AGAIN) if ladder.is_open else None)


async def _end_week(host: Host, ladder_id: int) -> None:
    """One post serves all the ladders in a channel, so their weeks end together."""
    async with host.transaction() as db:
        ladder, now = await store.get(db, ladder_id), host.now()
        for each in await store.beside(db, ladder):
            await store.WEEKS.set_due(db, each.id, now.wall)
        post = WeekInReview(since=ladder.week_began)
        await competition_actions.tell(db, ladder.competition, post, now)


async def match_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    own = match.competition if isinstance(match.competition, LadderCompetition) else None
    concerned: set[Competition] = set()
    if own and place_of(match).channel_id != place_of(before).channel_id:
        concerned.add(own)  # Only now is it known who may see the game.
    if own and has_new_result(before, match):
        concerned.add(own)
        if before.status is Status.PLAYING:
            await _take_off_for(db, own.id, match, now)
    if match.rated and has_new_result(before, match):  # Any rated game can change the order.
        on_server = await store.open_on_server(db, place_of(match).guild_id)
        if ladder := on_server.get(match.position.variant.name):
            concerned.add(ladder.competition)
    if match.moves_played > before.moves_played and age(before.active_at, now.wall) >= PATIENCE:
        await availability_changed(db, before.mover)  # They have stopped keeping someone waiting.
    for competition in concerned:
        await competition_actions.changed(db, competition, now)


async def _take_off_for(db: Writer, ladder_id: int, match: Match, now: Now) -> None:
    """Take off the ladder whoever cancelled this game or ran out of time, and tell them."""
    side = dropped_by(match.result) if match.result else None
    if side and await store.remove_member(db, ladder_id, match.player(side)):
        await outbox.add(db, match.subject, place_of(match).guild_id, TakenOff(side), now.uptime)


async def availability_changed(db: Writer, player: Player) -> None:
    for ladder in await store.of_player(db, player):
        await set_due(db, ladder.competition)


async def forget(db: Writer, player: Player, now: Now) -> None:
    for ladder in await store.of_player(db, player):
        await take_off(db, ladder, player, now)
    await store.forget_starter(db, player)


async def server_left(db: Writer, guild_id: int, _: Now) -> None:
    for ladder in (await store.open_on_server(db, guild_id)).values():
        await disband(db, ladder)


JOBS = (
    Job(schedule_of(LadderCompetition), Work("Ladder {} can't be paired"), _look_at_due),
    Job(store.WEEKS, Work("Ladder {}'s week can't be summed up"), _end_week, BETWEEN_WEEKLY_POSTS),
)
