"""The pause in a player's clock after the bot has failed to answer them.

A paused clock is one whose `since` lies ahead, so it starts again by itself, restart or no restart.
"""

from dataclasses import replace

from provoco.base.rules.times import MINUTE
from provoco.match.rules.state import MatchState, State
from provoco_engine import Side

LONGEST_PAUSE = 5 * MINUTE
MOST_IN_A_GAME = 30 * MINUTE  # for each player, so that a way to fail on purpose is no way to stall


def begin(match: State, asked_at: float) -> State:
    """Pause the mover's clock as of their click, or lengthen the pause that it is in."""
    clock = match.clock
    if clock.since is None or clock.left(clock.turn, asked_at) <= 0:
        return match
    paused_until = max(clock.since, asked_at)
    seconds = min(asked_at + LONGEST_PAUSE - paused_until, MOST_IN_A_GAME - _used(match))
    if seconds <= 0:
        return match
    paused = replace(clock.stopped(asked_at), since=paused_until + seconds)
    return _using(replace(match, clock=paused), seconds)


def end(match: State, uptime: float) -> State:
    """End a pause, as an answer gets through or the clock stops. Unused time is given back."""
    clock = match.clock
    if clock.since is None or clock.since <= uptime:
        return match
    return _using(replace(match, clock=replace(clock, since=uptime)), uptime - clock.since)


def _used(match: MatchState) -> float:
    return match.white_paused if match.clock.turn is Side.WHITE else match.black_paused


def _using(match: State, seconds: float) -> State:
    used = max(_used(match) + seconds, 0)
    if match.clock.turn is Side.WHITE:
        return replace(match, white_paused=used)
    return replace(match, black_paused=used)
