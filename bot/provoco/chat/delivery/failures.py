"""What Discord's errors mean for a message that we tried to send."""

import aiohttp
import discord

from provoco.base.rules.place import ChannelProblem, NoChannel

DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request to Discord can raise. A timeout is an `OSError`."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
ARCHIVED = 50083
ALREADY_HAS_THREAD = 160004
UPLOADS_LIMITED = 400001

_PROBLEMS = {
    UNKNOWN_CHANNEL: ChannelProblem.DELETED,
    10004: ChannelProblem.DELETED,
    160005: ChannelProblem.LOCKED,
    160006: ChannelProblem.THREAD_CAP,
    160007: ChannelProblem.THREAD_CAP,
}


def problem_from(error: Exception) -> ChannelProblem | None:
    """How the channel was lost, if that is what this error says."""
    if isinstance(error, NoChannel):
        return error.problem
    if not isinstance(error, discord.HTTPException):
        return None
    return _PROBLEMS.get(error.code, ChannelProblem.SHUT_OUT if is_final(error) else None)


def is_final(error: Exception) -> bool:
    """Whether the same request would only fail again."""
    if not isinstance(error, discord.HTTPException):
        return isinstance(error, NoChannel)
    return 400 <= error.status < 500 and error.status not in (401, 408, 429)


def is_passing(error: Exception) -> bool:
    """Whether Discord is busy or out of reach."""
    return isinstance(error, DISCORD_ERRORS) and not is_final(error)


def describe(error: BaseException) -> str:
    """An error for the log. aiohttp's own text can quote a URL, and with it a token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
