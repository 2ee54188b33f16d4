"""Running the crowd's game."""

from collections.abc import Callable
from dataclasses import replace

from provoco.base.actions import limits
from provoco.base.rules.place import Place
from provoco.base.rules.players import COMPUTER, Player
from provoco.base.rules.powers import Actor
from provoco.base.rules.times import DAY, Now
from provoco.base.runtime.host import Host
from provoco.base.store import outbox, players
from provoco.base.store.database import Reader, Writer
from provoco.features.crowd import rules, store
from provoco.features.crowd.post_kinds import StartNextGame
from provoco.features.crowd.rules import CrowdGame, crowd_game
from provoco.match.actions.editing import Edit, acting, editing
from provoco.match.rules import challenges
from provoco.match.rules.changes import Change
from provoco.match.rules.deadlines import has_expired
from provoco.match.rules.match import Match, has_new_result, place_of
from provoco.match.rules.play import MovedOn
from provoco.match.rules.post_kinds import Refresh
from provoco.match.rules.state import Status
from provoco.match.store import guesses, matches
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.moves import read_move
from provoco_engine.text import Text


async def under_way(db: Reader, guild_id: int) -> Match | None:
    match = await store.latest(db, guild_id)
    return match if match and match.status is Status.PLAYING else None


async def start(
    host: Host, place: Place, opening: Position, level: int | None, hours: int, actor: Actor
) -> Match | None:
    """Start the crowd's game, or give None if the server has one under way."""
    async with host.transaction() as db:
        last, now = await store.latest(db, place.guild_id), host.now()
        if last and last.status is Status.PLAYING:
            return None
        await limits.count_start(db, actor, place.guild_id, now.wall)
        starter = await players.enrol(db, actor.player)
        kind = CrowdGame(level or rules.level_after(last), hours, starter.id, level is not None)
        return await _begin(db, rules.propose(opening, kind, place, last, now), now)


async def start_next_game(host: Host, last: Match, place: Place) -> None:
    """Start the game after this one, unless somebody already has."""
    async with host.transaction() as db:
        latest, now = await store.latest(db, place.guild_id), host.now()
        if latest and latest.id == last.id and latest.was_played_out:
            kind = replace(crowd_game(latest), commentary=True)
            if not kind.level_is_fixed:
                kind = replace(kind, level=rules.level_after(latest))
            match = await _begin(db, rules.propose(latest.opening, kind, place, latest, now), now)
            for player in await store.followers(db, latest.id):
                await store.add_follower(db, match.id, player)


async def _begin(db: Writer, challenge: Match, now: Now) -> Match:
    match = await matches.add(db, challenge)
    return await Edit(db, match, now).save(challenges.accept(match, COMPUTER, now))


async def vote(host: Host, match_id: int, player: Player, text: str, serial: int, now: Now) -> None:
    """Vote for the move that follows the board with this serial."""
    async with acting(host, match_id, now) as edit:
        db, match = edit.db, edit.match
        if serial != match.serial or not rules.is_voting(match):
            raise MovedOn(match)
        move, player = read_move(match.position, text), await players.enrol(db, player)
        if move.after.mid_move:
            raise Refusal(Text("A vote is for a whole move. Press Vote to choose one."))
        if await guesses.standing(db, match, player) == move.text:
            return
        is_first = not await store.proposals(db, match)
        was_last_awaited = (await store.regulars(db, match)).wait_only_for(player)
        await store.propose(db, match, move.text)
        await guesses.put(db, match, player, move.text)
        await edit.save(rules.voted(match, is_first, was_last_awaited, edit.now))


async def close_vote_if_due(edit: Edit) -> bool:
    """Play the winning move if the vote has closed, and say whether one was played."""
    match = edit.match
    if not (rules.is_voting(match) and has_expired(match, edit.now)):
        return False
    if proposals := await store.proposals(edit.db, match):
        await edit.save(rules.play_the_winner(match, proposals, edit.now))
    return bool(proposals)


async def forget(db: Writer, player: Player, now: Now) -> None:
    for match in await store.voted_in(db, player):
        if await guesses.standing(db, match, player):
            votes = sum(each.votes for each in await store.proposals(db, match))
            await Edit(db, match, now).save(rules.vote_erased(match, votes == 1, now))
    await store.forget_starter(db, player)


async def match_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    if isinstance(match.kind, CrowdGame) and has_new_result(before, match) and match.was_played_out:
        await outbox.add(db, match.subject, place_of(match).guild_id, StartNextGame(), now.uptime)


async def games_of(
    db: Reader, player: Player, guild_id: int | None, may_watch: Callable[[Match], bool]
) -> list[Match]:
    """The crowds' games that this player has voted in, and this server's if they may watch."""
    here = await under_way(db, guild_id) if guild_id else None
    return [*await store.voted_in(db, player), *([here] if here and may_watch(here) else [])]


async def close(host: Host, match_id: int, actor: Actor) -> None:
    async with editing(host, match_id) as edit:
        actor = replace(actor, player=await players.enrol(edit.db, actor.player))
        others_voted = await store.has_others(edit.db, edit.match)
        await edit.save(rules.close(edit.match, actor, others_voted, edit.now))


async def follow(host: Host, match_id: int, player: Player, wanted: bool) -> None:
    async with host.transaction() as db:
        if not wanted:
            await store.remove_follower(db, match_id, player)
            return
        others = [each for each in await store.followers(db, match_id) if each.id != player.id]
        if len(others) >= rules.MOST_FOLLOWERS:
            raise Refusal(
                Text(
                    "I can ping only {limit} people for one game. Join its thread to keep up.",
                    limit=rules.MOST_FOLLOWERS,
                )
            )
        await store.add_follower(db, match_id, await players.enrol(db, player))


async def look_for_boards(host: Host) -> float:
    """Refresh each crowd's board daily, since only an edit shows that one has been deleted."""
    for match_id in await store.all_under_way(host.db):
        async with editing(host, match_id, urgent=False) as edit:
            await edit.save(Change(edit.match, (Refresh(chore=True),)))
    return DAY
