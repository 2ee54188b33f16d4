"""What becomes of a match when one of its posts arrives, or is given up."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from provoco.base.rules.place import ChannelProblem, NoChannel
from provoco.base.rules.posts import Post
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import outbox
from provoco.base.store.database import Writer
from provoco.base.store.outbox import OutboxEntry
from provoco.match.actions.editing import Edit, editing
from provoco.match.rules import deadlines, places
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.post_kinds import MATCH, NoRoomForThread, Reminder
from provoco.match.store import matches

Receipt = Callable[[Match, Now], Change[Match]]
"""What a delivery changes in its match."""


async def done_for(host: Host, entry: OutboxEntry[Post], sent: Match, receipt: Receipt) -> None:
    """Remove a delivered post and apply its receipt. `sent` is the match that it showed."""
    async with editing(host, sent.id) as edit:
        await outbox.remove(edit.db, entry)
        was, place = place_of(sent), place_of(edit.match)
        # The game may have lost its channel, or found another, while this was on its way.
        if (place.card_channel_id, place.problem) == (was.card_channel_id, was.problem):
            await edit.save(receipt(edit.match, edit.now))


async def reminded(
    host: Host, entry: OutboxEntry[Post], others: Sequence[Match], by_dm: bool, downtime: float
) -> None:
    """A reminder has arrived, and has served for these other games too."""
    async with editing(host, entry.subject.id) as edit:
        await outbox.remove(edit.db, entry)
        await edit.save(Change(replace(edit.match, downtime_told=downtime)))
        for sent in others:
            other = Edit(edit.db, await matches.get(edit.db, sent.id), edit.now, urgent=False)
            if other.match.serial == sent.serial:
                await outbox.remove_all(edit.db, sent.subject, Reminder)
                await other.save(deadlines.reminded_with_another(other.match, by_dm, edit.now))


async def card_posted(host: Host, match: Match, card_id: int) -> Match:
    """Save the card's id, and give the caller's `match` with that added."""
    async with editing(host, match.id) as edit:
        place = replace(place_of(edit.match), card_id=card_id)
        await edit.save(Change(replace(edit.match, place=place)))
    return replace(match, place=place)


async def channel_found(
    host: Host, match: Match, channel_id: int, parent_id: int, capped: bool = False
) -> Match:
    """Save the channel, and give `match` with it. `capped`: there was no room for a thread."""
    async with editing(host, match.id) as edit:
        if await matches.under_way_in(edit.db, channel_id):
            raise NoChannel(ChannelProblem.THREAD_CAP if capped else ChannelProblem.SHUT_OUT)
        place = replace(place_of(edit.match), channel_id=channel_id, parent_id=parent_id)
        posts = (NoRoomForThread(),) if capped else ()
        await edit.save(Change(replace(edit.match, place=place), posts))
    return replace(match, place=place)


async def given_up(
    db: Writer, entry: OutboxEntry[Post], problem: ChannelProblem | None, now: Now
) -> None:
    if entry.subject.topic == MATCH:
        edit = Edit(db, await matches.get(db, entry.subject.id), now, urgent=False)
        await edit.save(places.undelivered(edit.match, entry.post, problem, now))
