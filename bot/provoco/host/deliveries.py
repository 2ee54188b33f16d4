"""What becomes of the outbox, and of a match, when a post arrives or fails."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from provoco.core import deadlines, places
from provoco.core.changes import Change
from provoco.core.events import Event, Kind, Subject, Topic
from provoco.core.match import ChannelProblem, Match
from provoco.core.places import NoChannel, place_of
from provoco.core.times import MINUTE, Now
from provoco.host import competitions
from provoco.host.editing import Edit, editing
from provoco.host.host import Host
from provoco.host.retries import BackOff
from provoco.store import matches, outbox
from provoco.store.outbox import OutboxEntry

Receipt = Callable[[Match, Now], Change]
"""What a delivery changes in its match."""

BACK_OFF, BACK_OFF_IN_AN_OUTAGE = BackOff(2), BackOff(2, MINUTE)
MAX_STRIKES = 150  # about a day
MAX_STRIKES_IN_THE_WAY = 3  # for a notice that holds up a board or a ping


async def done(host: Host, entry: OutboxEntry) -> None:
    async with host.transaction() as db:
        await outbox.remove(db, entry)


async def done_for(host: Host, entry: OutboxEntry, sent: Match, receipt: Receipt) -> None:
    """`sent` is the match from which the message was worded."""
    async with editing(host, sent.id) as edit:
        await outbox.remove(edit.db, entry)
        was, place = place_of(sent), place_of(edit.match)
        # The game may have lost its channel, or found another, while this was on its way.
        if (place.card_channel_id, place.problem) == (was.card_channel_id, was.problem):
            await edit.save(receipt(edit.match, edit.now))


async def reminded(
    host: Host, entry: OutboxEntry, others: Sequence[Match], by_dm: bool, downtime: float
) -> None:
    """A reminder has arrived, and has served for these other games too."""
    async with editing(host, entry.subject.id) as edit:
        await outbox.remove(edit.db, entry)
        await edit.save(Change(replace(edit.match, downtime_told=downtime)))
        for sent in others:
            other = Edit(edit.db, await matches.get(edit.db, sent.id), edit.now, urgent=False)
            if other.match.serial == sent.serial:
                await outbox.remove_reminders(edit.db, Subject(Topic.MATCH, sent.id))
                await other.save(deadlines.reminded_with_another(other.match, by_dm, edit.now))


async def failed(
    host: Host, entries: list[OutboxEntry], final: bool, problem: ChannelProblem | None
) -> bool:
    """Put off a subject's entries, or give up on the first. Says whether it was given up."""
    entry, *behind = entries
    # While the clocks are stopped, the fault is unlikely to lie with this entry.
    strike = host.uptime.running
    pause = (BACK_OFF if strike else BACK_OFF_IN_AN_OUTAGE).after(entry.attempts)
    # Backing off first means that nothing below can leave the entry in a tight loop.
    async with host.transaction() as db:
        await outbox.back_off(db, entries, host.now().after(pause), strike)
    call_waits = any(each.event.kind.handling.calls_to_move for each in behind)
    in_the_way = call_waits and entry.event.kind is not Kind.BOARD
    patience = MAX_STRIKES_IN_THE_WAY if in_the_way else MAX_STRIKES
    if not final and not (strike and entry.strikes + 1 >= patience):
        return False
    if entry.subject.topic is Topic.MATCH:
        async with editing(host, entry.subject.id, urgent=False) as edit:
            await outbox.remove(edit.db, entry)
            await edit.save(places.undelivered(edit.match, entry.event, problem, edit.now))
    else:
        await done(host, entry)
    return True


async def put_off(host: Host, entries: list[OutboxEntry], seconds: float) -> None:
    """For a rate limit, which is no fault."""
    async with host.transaction() as db:
        await outbox.back_off(db, entries, host.now().after(seconds), strike=False)


async def shorten_back_offs(host: Host, seconds: float) -> None:
    async with host.transaction() as db:
        await outbox.shorten_back_offs(db, seconds, host.now().uptime)


async def card_posted(host: Host, match: Match, card_id: int) -> Match:
    """Gives the match as it was, but with its card."""
    async with editing(host, match.id) as edit:
        place = replace(place_of(edit.match), card_id=card_id)
        await edit.save(Change(replace(edit.match, place=place)))
    return replace(match, place=place)


async def channel_found(
    host: Host, match: Match, channel_id: int, parent_id: int, capped: bool = False
) -> Match:
    """Gives the match as it was, but with its channel. `capped`: there was no room for a thread."""
    async with editing(host, match.id) as edit:
        if await matches.under_way_in(edit.db, channel_id):
            raise NoChannel(ChannelProblem.THREAD_CAP if capped else ChannelProblem.SHUT_OUT)
        place = replace(place_of(edit.match), channel_id=channel_id, parent_id=parent_id)
        events = (Event(Kind.NO_THREAD),) if capped else ()
        await edit.save(Change(replace(edit.match, place=place), events))
        if ladder_id := match.id_of(Topic.LADDER):  # Only now is it known who may see the game.
            await competitions.changed(edit.db, Subject(Topic.LADDER, ladder_id), edit.now)
    return replace(match, place=place)
