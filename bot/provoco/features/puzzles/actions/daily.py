"""The daily puzzle: turning it on, handing each day's to the outbox, and counting its solvers."""

import random
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.base.rules.posts import Post, Subject
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.runtime.scheduler import Job, Loop
from provoco.base.store import outbox
from provoco.base.store.database import Queue, Reader, Writer
from provoco.base.store.outbox import OutboxEntry
from provoco.features.puzzles.post_kinds import DAILY_PUZZLE, PostPuzzle, RefreshPuzzle
from provoco.features.puzzles.rules.daily import (
    WEEKS_GRADES,
    DailyPost,
    DailySchedule,
    due_after,
    first_due,
    grade_on,
    hour_of,
)
from provoco.features.puzzles.rules.puzzles import Level, Puzzle, nearest_to
from provoco.features.puzzles.store import book as stored_book
from provoco.features.puzzles.store import daily

# 15 a second, well under what the outbox can send, so that no result waits behind thousands.
BETWEEN_POSTS = 1 / 15
COUNTS_WAIT = 10  # seconds, in which more solvers share one edit


async def turn_on(
    host: Host, guild_id: int, channel_id: int, game: str | None, hour: int | None
) -> None:
    """With no hour it keeps the one that it has, or else takes the present one."""
    if game:
        stored_book.require_some(game)
    async with host.transaction() as db:
        wall, before = host.now().wall, await daily.schedule(db, guild_id)
        last = await daily.last_posted(db, guild_id)
        if hour is None:
            hour = before.hour if before else hour_of(wall)
        posted_at = min(last.posted_at, wall) if last and last.posted_at else None
        due_at = first_due(wall, hour, posted_at)
        if before and before.paused:
            due_at = due_after(posted_at, hour) if posted_at else wall
        await daily.save_schedule(db, DailySchedule(guild_id, channel_id, game, hour, due_at))
        await _refresh(db, last, host.now())  # It says when it closes.
        db.wake(Queue.CALENDAR)


async def turn_off(host: Host, guild_id: int) -> None:
    async with host.transaction() as db:
        await daily.remove_schedule(db, guild_id)
        await _refresh(db, await daily.last_posted(db, guild_id), host.now())


async def _queue_due(host: Host, guild_id: int) -> None:
    async with host.transaction() as db:
        schedule, now = await daily.schedule(db, guild_id), host.now()
        if schedule and schedule.due_at <= now.wall:  # A moderator may just have changed it.
            await _queue(db, schedule, now)


async def posted(
    host: Host, entry: OutboxEntry[Post], post: DailyPost, channel_id: int, message_id: int
) -> None:
    """The next is due a day after this one arrived, however late that was."""
    async with host.transaction() as db:
        wall = host.now().wall
        await outbox.remove(db, entry)
        await daily.mark_posted(db, post, channel_id, message_id, wall)
        closed = await daily.numbered(db, post.guild_id, post.number - 1)
        await _refresh(db, closed, host.now())  # It still says that it is open.
        if schedule := await daily.schedule(db, post.guild_id):
            due_at = due_after(wall, schedule.hour)
            await daily.save_schedule(db, replace(schedule, due_at=due_at, paused=False))


async def refused(host: Host, guild_id: int, channel_id: int) -> None:
    async with host.transaction() as db:
        schedule = await daily.schedule(db, guild_id)
        if schedule and schedule.channel_id == channel_id:
            await daily.save_schedule(db, replace(schedule, paused=True))


async def is_open(db: Reader, post: DailyPost) -> bool:
    """Whether its answer has yet to be posted."""
    following = await daily.numbered(db, post.guild_id, post.number + 1)
    return following is None or following.message_id is None


async def closes_at(db: Reader, post: DailyPost, wall: float) -> float | None:
    """When the next post is due, if this one is open and there is to be another."""
    schedule = await daily.schedule(db, post.guild_id)
    if schedule is None or not await is_open(db, post):
        return None
    return schedule.due_at if post.message_id else due_after(wall, schedule.hour)


async def running_streak(db: Reader, guild_id: int, player_id: int) -> int:
    """Nothing, once they have missed a post or given up the latest."""
    streak, last = (
        await daily.streak(db, guild_id, player_id),
        await daily.last_posted(db, guild_id),
    )
    if last is None or await daily.gave_up(db, last.id, player_id):
        return 0
    return streak.length if streak.last_number >= last.number - 1 else 0


async def count_solver(db: Writer, post_id: int, player: Player, now: Now) -> bool:
    """Says whether they were in time."""
    post = await daily.post(db, post_id)
    if post is None or not await is_open(db, post):
        return False
    streak = await daily.streak(db, post.guild_id, player.id)
    await daily.save_streak(db, post.guild_id, player.id, streak.with_solved(post.number))
    await _refresh(db, post, now)
    return True


async def _refresh(db: Writer, post: DailyPost | None, now: Now) -> None:
    if post:
        refresh = RefreshPuzzle(delay=COUNTS_WAIT, chore=True)
        await outbox.add(db, Subject(DAILY_PUZZLE, post.id), post.guild_id, refresh, now.uptime)


async def _queue(db: Writer, schedule: DailySchedule, now: Now) -> None:
    await daily.save_schedule(db, replace(schedule, due_at=due_after(now.wall, schedule.hour)))
    last = await daily.last_posted(db, schedule.guild_id)
    number = last.number + 1 if last else 1
    unposted = await daily.numbered(db, schedule.guild_id, number)
    if unposted and await outbox.has_any(db, Subject(DAILY_PUZZLE, unposted.id)):
        return  # It is still being tried, and serves for today as well.
    puzzle = await _choose(db, schedule, number, now.wall)
    subject = Subject(DAILY_PUZZLE, await daily.add_post(db, schedule.guild_id, number, puzzle))
    await outbox.add(db, subject, schedule.guild_id, PostPuzzle(), now.uptime)


async def _choose(db: Reader, schedule: DailySchedule, number: int, wall: float) -> Puzzle:
    """Of that day's grade, one that the server has not had, or else the one it had longest ago."""
    games = stored_book.games()
    game = schedule.game if schedule.game in games else games[(number - 1) % len(games)]
    book = nearest_to(Level(grade_on(wall)), list(stored_book.of_game(game).values()))
    unused = {each.id: each for each in book}
    a_whole_round = len(WEEKS_GRADES) * len(book)
    for used in await daily.latest_puzzle_ids(db, schedule.guild_id, game, a_whole_round):
        if len(unused) > 1:
            unused.pop(used, None)
    return random.choice(list(unused.values()))


async def _read_the_puzzles(_: Host) -> None:
    """It takes a moment, which nobody is waiting on at the start."""
    stored_book.games()


JOBS = (
    Job(
        daily.SCHEDULE, Work("Server {}'s daily puzzle can't be queued"), _queue_due, BETWEEN_POSTS
    ),
    Loop("puzzle book", _read_the_puzzles),
)
