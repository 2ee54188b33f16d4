"""Solving puzzles."""

import random
from collections.abc import Callable
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.database import Reader, Writer
from provoco.features.puzzles.actions import daily as daily_actions
from provoco.features.puzzles.rules.judge import Verdict
from provoco.features.puzzles.rules.puzzles import Attempt, Finish, Puzzle, nearest_to
from provoco.features.puzzles.store import attempts, book, daily


async def begin(host: Host, player: Player, game: str | None, skipping: int = 0) -> Attempt:
    """The one that they put aside, or else one that they haven't seen, near their level."""
    if game:
        book.require_some(game)
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        if (begun := await attempts.put_aside(db, player, game)) and begun.id != skipping:
            return begun
        unseen = await _unseen(db, player, [game] if game else book.games())
        game = random.choice(unseen).game
        level = await attempts.level(db, player.id, game)
        suitable = nearest_to(level, [each for each in unseen if each.game == game])
        return await attempts.begin(db, player, random.choice(suitable))


async def begin_daily(host: Host, player: Player, post_id: int, guild_id: int | None) -> Attempt:
    """A player has one attempt at a post, which a second press goes on with."""
    async with host.transaction() as db:
        post = await daily.post(db, post_id)
        if post is None or post.guild_id != guild_id:
            raise book.NoSuchPuzzle
        player, puzzle = await players.enrol(db, player), book.get(post.game, post.puzzle_id)
        if begun := await attempts.at_post(db, post.id, player):
            return begun
        if is_open := await daily_actions.is_open(db, post):
            await daily.mark_opened(db, post.id)
        return await attempts.begin(db, player, puzzle, post.id if is_open else None, is_daily=True)


async def record(host: Host, player: Player, judged: Attempt, verdict: Verdict) -> Attempt:
    def change(attempt: Attempt) -> Attempt:
        if attempt.moves != judged.moves:
            return attempt  # Another press came first.
        if not verdict.wins:
            return replace(attempt, slipped=True)
        attempt = replace(attempt, moves=attempt.moves + verdict.moves)
        return replace(attempt, finish=Finish.SOLVED) if attempt.position.outcome else attempt

    return await _change(host, player, judged.id, change)


async def streak_at_stake(db: Reader, attempt: Attempt) -> int:
    """The length of the streak that giving up this attempt would end."""
    post = await daily.post(db, attempt.post_id) if attempt.post_id else None
    if attempt.finish or post is None or not await daily_actions.is_open(db, post):
        return 0
    return await daily_actions.running_streak(db, post.guild_id, attempt.player_id)


async def note_hint(host: Host, player: Player, attempt_id: int) -> Attempt:
    return await _change(host, player, attempt_id, lambda each: replace(each, hinted=True))


async def give_up(host: Host, player: Player, attempt_id: int) -> Attempt:
    return await _change(
        host, player, attempt_id, lambda each: replace(each, finish=Finish.GAVE_UP)
    )


async def _change(
    host: Host, player: Player, attempt_id: int, change: Callable[[Attempt], Attempt]
) -> Attempt:
    """An attempt finishes once, and nothing changes it afterwards."""
    async with host.transaction() as db:
        attempt = await attempts.get(db, attempt_id, player)
        if attempt.finish:
            return attempt
        attempt, game = change(attempt), attempt.puzzle.game
        if attempt.finish and not attempt.is_daily:  # That wasn't chosen for their level.
            level = await attempts.level(db, player.id, game)
            await attempts.save_level(db, player.id, game, level.after(attempt))
        if attempt.finish is Finish.SOLVED and attempt.post_id:
            counted = await daily_actions.count_solver(db, attempt.post_id, player, host.now())
            attempt = replace(attempt, counted=counted)
        await attempts.save(db, attempt)
        return attempt


async def _unseen(db: Writer, player: Player, games: list[str]) -> list[Puzzle]:
    """Once all have been seen, they start over."""
    seen = await attempts.seen(db, player)
    every = [each for game in games for each in book.of_game(game).values()]
    if unseen := [each for each in every if (each.game, each.id) not in seen]:
        return unseen
    for game in games:
        await attempts.forget_seen(db, player, game)
    return every
