"""What happens to a match when nobody does anything."""

from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.base.rules.times import AT_ONCE, GRACE, HOUR, Now, Uptime
from provoco.match.rules import challenges
from provoco.match.rules.changes import Change, finish, new_board
from provoco.match.rules.match import Match
from provoco.match.rules.play import forfeit
from provoco.match.rules.post_kinds import Reminder
from provoco.match.rules.state import Ending, Hold, Result, Status


def due_at(match: Match) -> Uptime | None:
    """When `advance` next has something to do."""
    if Hold.FAULT in match.holds:
        return AT_ONCE
    deadline = match.clock.deadline
    if deadline is None:
        return match.expires_at
    warning = match.reminders.next_at if match.kind.has_clocks else None
    return Uptime(deadline + GRACE if warning is None else deadline - warning)


def is_reminder_due(match: Match, now: Now) -> bool:
    clock = match.clock
    if clock.deadline is None or match.reminders.next_at is None or not match.kind.has_clocks:
        return False
    return now.uptime >= clock.deadline - match.reminders.next_at


def may_share_reminder(match: Match, now: Now) -> bool:
    """With less than an hour left, a reminder waits for no other and has a ping of its own."""
    deadline = match.clock.deadline
    return deadline is not None and deadline - now.uptime >= HOUR


def reminder_is_near(match: Match, now: Now) -> bool:
    """Whether the reminder may go early with another: by a tenth of its warning, up to an hour."""
    deadline, warning = match.clock.deadline, match.reminders.next_at
    if deadline is None or warning is None:
        return False
    return deadline - now.uptime <= warning + min(warning / 10, HOUR)


def reminded_with_another(match: Match, by_dm: bool, now: Now) -> Change[Match]:
    """Another game's reminder covered this one. Unless by DM, this thread gets a silent copy."""
    if reminder_is_near(match, now):  # Otherwise it was already counted, and in the outbox.
        match = match.reminded()
    return Change(match, () if by_dm else (Reminder(serial=match.serial, quiet=True),))


def advance(match: Match, now: Now) -> Change[Match]:
    """Do whatever has fallen due."""
    due = due_at(match)
    if due is None or now.uptime < due:
        return Change(match)
    if is_reminder_due(match, now):
        match = match.reminded()
        return Change(match, (Reminder(serial=match.serial),))
    return expire(match, now)


def has_expired(match: Match, now: Now) -> bool:
    """Whether an action at this moment comes too late, however late the timer runs."""
    limit = match.expires_at if match.clock.deadline is None else match.clock.deadline
    return limit is not None and now.uptime >= limit


def clear_fault(match: Match, now: Now) -> Change[Match]:
    """The game can take moves again. A new board tells the mover, before their clock runs."""
    return new_board(replace(match, holds=match.holds - {Hold.FAULT}), now)


def expire(match: Match, now: Now) -> Change[Match]:
    if match.status is Status.CHALLENGE:
        return challenges.close(match, Ending.LAPSED)
    if match.clock.deadline is None:
        return finish(match, Result(Ending.NO_CHANNEL), now)
    if match.silence_loses:
        return finish(match, forfeit(match, match.position.turn, Ending.SILENCE), now)
    if not match.clock.control.timed:
        return finish(match, Result(Ending.SILENCE), now)
    return finish(match, forfeit(match, match.position.turn, Ending.TIME), now)


PUT_OFF_FOR = HOUR  # longer than it takes to move in all of one's games


def put_off(match: Match, player: Player, now: Now) -> Change[Match]:
    waits = match.waits_for(player)
    return Change(replace(match, put_off_until=now.uptime + PUT_OFF_FOR) if waits else match)
