"""Running the crowd's game."""

from collections.abc import Callable
from dataclasses import replace

from provoco.core import challenges, crowd
from provoco.core.changes import Change
from provoco.core.crowd import CrowdGame, crowd_game
from provoco.core.crowd_posts import StartNextGame
from provoco.core.deadlines import has_expired
from provoco.core.match import Status
from provoco.core.match_posts import Refresh
from provoco.core.place import Place
from provoco.core.play import MovedOn
from provoco.core.players import COMPUTER, Player
from provoco.core.posted import Match, has_new_result, place_of
from provoco.core.powers import Actor
from provoco.core.times import DAY, Now
from provoco.host import limits
from provoco.host.editing import Edit, acting, editing
from provoco.host.host import Host
from provoco.store import crowds, guesses, matches, outbox, players
from provoco.store.database import Reader, Writer
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.moves import read_move
from provoco_engine.text import Text


async def under_way(db: Reader, guild_id: int) -> Match | None:
    match = await crowds.latest(db, guild_id)
    return match if match and match.status is Status.PLAYING else None


async def start(
    host: Host, place: Place, opening: Position, level: int | None, hours: int, actor: Actor
) -> Match | None:
    """None if the server has one under way."""
    async with host.transaction() as db:
        last, now = await crowds.latest(db, place.guild_id), host.now()
        if last and last.status is Status.PLAYING:
            return None
        await limits.count_start(db, actor, place.guild_id, now.wall)
        starter = await players.enrol(db, actor.player)
        kind = CrowdGame(level or crowd.level_after(last), hours, starter.id, level is not None)
        return await _begin(db, crowd.propose(opening, kind, place, last, now), now)


async def carry_on(host: Host, last: Match, place: Place) -> None:
    """Start the game after this one, unless somebody already has."""
    async with host.transaction() as db:
        latest, now = await crowds.latest(db, place.guild_id), host.now()
        if latest and latest.id == last.id and latest.was_played_out:
            kind = replace(crowd_game(latest), commentary=True)
            if not kind.level_is_fixed:
                kind = replace(kind, level=crowd.level_after(latest))
            match = await _begin(db, crowd.propose(latest.opening, kind, place, latest, now), now)
            for player in await crowds.followers(db, latest.id):
                await crowds.add_follower(db, match.id, player)


async def _begin(db: Writer, challenge: Match, now: Now) -> Match:
    match = await matches.add(db, challenge)
    return await Edit(db, match, now).save(challenges.accept(match, COMPUTER, now))


async def vote(host: Host, match_id: int, player: Player, text: str, serial: int, now: Now) -> None:
    """For the move that follows the board with this serial."""
    async with acting(host, match_id, now) as edit:
        db, match = edit.db, edit.match
        if serial != match.serial or not crowd.is_voting(match):
            raise MovedOn(match)
        move, player = read_move(match.position, text), await players.enrol(db, player)
        if move.after.mid_move:
            raise Refusal(Text("A vote is for a whole move. Press Vote to choose one."))
        if await guesses.standing(db, match, player) == move.text:
            return
        is_first = not await crowds.proposals(db, match)
        was_last_awaited = (await crowds.regulars(db, match)).wait_only_for(player)
        await crowds.propose(db, match, move.text)
        await guesses.put(db, match, player, move.text)
        await edit.save(crowd.voted(match, is_first, was_last_awaited, edit.now))


async def close_vote_if_due(edit: Edit) -> bool:
    """Says whether it played a move."""
    match = edit.match
    if not (crowd.is_voting(match) and has_expired(match, edit.now)):
        return False
    if proposals := await crowds.proposals(edit.db, match):
        await edit.save(crowd.play_the_winner(match, proposals, edit.now))
    return bool(proposals)


async def forget(db: Writer, player: Player, now: Now) -> None:
    for match in await crowds.voted_in(db, player):
        if await guesses.standing(db, match, player):
            votes = sum(each.votes for each in await crowds.proposals(db, match))
            await Edit(db, match, now).save(crowd.vote_erased(match, votes == 1, now))
    await crowds.forget_starter(db, player)


async def match_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    if isinstance(match.kind, CrowdGame) and has_new_result(before, match) and match.was_played_out:
        await outbox.add(db, match.subject, place_of(match).guild_id, StartNextGame(), now.uptime)


async def games_of(
    db: Reader, player: Player, guild_id: int | None, may_watch: Callable[[Match], bool]
) -> list[Match]:
    """A crowd's game is its voters' own, wherever they ask, and so is this server's."""
    here = await under_way(db, guild_id) if guild_id else None
    return [*await crowds.voted_in(db, player), *([here] if here and may_watch(here) else [])]


async def close(host: Host, match_id: int, actor: Actor) -> None:
    async with editing(host, match_id) as edit:
        actor = replace(actor, player=await players.enrol(edit.db, actor.player))
        others_voted = await crowds.has_others(edit.db, edit.match)
        await edit.save(crowd.close(edit.match, actor, others_voted, edit.now))


async def follow(host: Host, match_id: int, player: Player, wanted: bool) -> None:
    async with host.transaction() as db:
        if not wanted:
            await crowds.remove_follower(db, match_id, player)
            return
        others = [each for each in await crowds.followers(db, match_id) if each.id != player.id]
        if len(others) >= crowd.MOST_FOLLOWERS:
            raise Refusal(
                Text(
                    "I can ping only {limit} people for one game. Join its thread to keep up.",
                    limit=crowd.MOST_FOLLOWERS,
                )
            )
        await crowds.add_follower(db, match_id, await players.enrol(db, player))


async def look_for_boards(host: Host) -> float:
    """Only an edit finds out that a board is deleted, and with no board there is no vote."""
    for match_id in await crowds.all_under_way(host.db):
        async with editing(host, match_id, urgent=False) as edit:
            await edit.save(Change(edit.match, (Refresh(chore=True),)))
    return DAY
