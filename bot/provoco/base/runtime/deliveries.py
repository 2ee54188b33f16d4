"""What becomes of the outbox when a post arrives or fails."""

from collections.abc import Awaitable, Callable

from provoco.base.rules.hooks import Hook
from provoco.base.rules.place import ChannelProblem
from provoco.base.rules.posts import Post
from provoco.base.rules.times import MINUTE, Now
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import LONGEST_PAUSE, BackOff, Work
from provoco.base.store import outbox
from provoco.base.store.database import Writer
from provoco.base.store.outbox import OutboxEntry

POST = Work("Discord has taken no post for row {} of the outbox", BackOff(2))
UNREADABLE = Work("Row {} of the outbox can't be handled")
RETRIED = POST, UNREADABLE
POST_GIVEN_UP: Hook[
    Callable[[Writer, OutboxEntry[Post], ChannelProblem | None, Now], Awaitable[None]]
] = Hook()
MAX_FAILURES = 150  # about a day
MAX_FAILURES_IN_THE_WAY = 3  # for a notice that holds up a board or a ping


def backing_off(host: Host) -> list[int]:
    """The ids of the entries to leave alone for now."""
    return [row_id for work in RETRIED for row_id in host.retries.backing_off(work)]


async def done(host: Host, entry: OutboxEntry[Post]) -> None:
    host.retries.clear(POST, entry.id)
    if await outbox.holds(host.db, entry.id):  # A handler's transaction may have removed it.
        async with host.transaction() as db:
            await outbox.remove(db, entry)


async def put_off(host: Host, entries: list[OutboxEntry[Post]], seconds: float) -> None:
    """Delay these entries for a rate limit, without counting a failure."""
    for entry_id in (each for entry in entries for each in entry.ids):
        host.retries.put_off(POST, entry_id, seconds)
    async with host.transaction() as db:
        await outbox.count_attempt(db, entries, is_failure=False)


async def failed(
    host: Host,
    entries: list[OutboxEntry[Post]],
    cause: Exception | str,
    final: bool = False,
    problem: ChannelProblem | None = None,
) -> bool:
    """Put off a subject's entries, or give up on the first. Says whether it was given up."""
    entry, *behind = entries
    # While the clocks are stopped, the fault is unlikely to lie with this entry.
    counts = host.uptime.running
    pause = host.retries.note(POST, entry.id, cause, LONGEST_PAUSE if counts else MINUTE)
    for entry_id in (*entry.merged, *(each for later in behind for each in later.ids)):
        host.retries.put_off(POST, entry_id, pause)
    is_in_the_way = any(each.post.calls_to_move for each in behind) and not entry.post.is_essential
    patience = MAX_FAILURES_IN_THE_WAY if is_in_the_way else MAX_FAILURES
    gives_up = final or (counts and entry.failures + 1 >= patience)
    async with host.transaction() as db:
        if not gives_up:
            await outbox.count_attempt(db, entries, counts)
            return False
        await outbox.remove(db, entry)
        for react in host.hooks[POST_GIVEN_UP]:
            await react(db, entry, problem, host.now())
    return True
