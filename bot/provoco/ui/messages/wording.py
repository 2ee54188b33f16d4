"""Phrases that more than one message uses."""

import re
from collections.abc import Iterable

from provoco.core.match import Ending, Excerpt, Hold, Match, Status
from provoco.core.players import COMPUTER, Player
from provoco.core.practice import LEVEL_NAMES
from provoco.core.times import Now, in_words
from provoco_engine import Side, moves
from provoco_engine.game import Variant

DISC = {Side.WHITE: "⚪", Side.BLACK: "⚫"}

_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^[#>-]")
_LIVE = re.compile(r"@|:(?=//)|discord(?=\.)", re.IGNORECASE)

_ENDINGS = {
    Ending.RESIGNATION: "{loser} resigned",
    Ending.TIME: "{loser} ran out of time",
    Ending.AGREEMENT: "both players agreed",
    Ending.REPETITION: "the same position came up three times",
    Ending.MOVE_LIMIT: "the game reached 2,500 moves",
    Ending.CANCELLED: "cancelled before both players had moved",
    Ending.SILENCE: "nobody moved for 90 days",
    Ending.NO_CHANNEL: "the game was left without a channel",
    Ending.BOT_REMOVED: "I was removed from the server",
    Ending.MODERATOR: "ended by {moderator}, a moderator",
    Ending.ANNULLED: "annulled by {moderator}, a moderator",
    Ending.DECLINED: "the challenge was declined",
    Ending.WITHDRAWN: "the challenge was withdrawn",
    Ending.LAPSED: "the challenge lapsed",
}


def escape(text: str) -> str:
    """Text that can't format, ping or link. discord.py's own escapes let `<…>` and URLs through."""
    return _LIVE.sub("\\g<0>\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", text))


def name(player: Player) -> str:
    return escape(player.name)


def mention(player: Player) -> str:
    return f"<@{player.user_id}>" if player.user_id else name(player)


def title(match: Match) -> str:
    return f"{match.position.variant.title} #{match.id}"


def full_title(match: Match) -> str:
    return title(match) + options_of(match.position.variant)


def options_of(variant: Variant) -> str:
    chosen = ", ".join(f"{option} {value}" for option, value in variant.unusual_options.items())
    return f" ({chosen})" if chosen else ""


def label(match: Match) -> str:
    """For menus, which show text as it is."""
    names = " vs ".join(match.player(side).name for side in Side)
    return f"{title(match)}: {names}{' (over)' if match.result else ''}"[:100]


def pairing(match: Match) -> str:
    return " vs ".join(f"{DISC[side]} {name(match.player(side))}" for side in Side)


def link(match: Match) -> str:
    """The title, linked to the newest board or else the card."""
    place = match.place
    if place is None:
        return title(match)
    in_channel = place.channel_id and place.board_id
    path = (place.channel_id, place.board_id) if in_channel else (place.home_id, place.card_id)
    return f"[{title(match)}](<{url(place.guild_id, *path)}>)"


def url(*ids: int | None) -> str:
    return "/".join(["https://discord.com/channels", *map(str, filter(None, ids))])


def channels(ids: Iterable[int]) -> str:
    return " ".join(f"<#{each}>" for each in ids)


def ago(wall: float) -> str:
    """A time that each reader sees as "2 hours ago" or "in 3 days"."""
    return f"<t:{round(wall)}:R>"


def date(wall: float) -> str:
    return f"<t:{round(wall)}:f>"


def deadline(match: Match, now: Now) -> float:
    """When the mover's time will run out, if the clock runs from now on."""
    return now.wall + match.clock.left(match.position.turn, now.uptime)


def seat_line(match: Match, side: Side, now: Now) -> str:
    line = f"{DISC[side]} {side.label}: **{name(match.player(side))}**"
    if match.level and match.player(side).id == COMPUTER.id:
        line += f" · level {match.level}, {LEVEL_NAMES[match.level]}"
    if match.status is Status.PLAYING and match.clock.control.timed:
        line += f" · {in_words(match.clock.left(side, now.uptime))}"
    return f"{line} · on vacation" if Hold.away(side) in match.holds else line


def move_line(match: Match, number: int, move: str) -> str:
    return (
        f"Move {number}: {match.side_of_move(number).label} {moves.in_words(match.position, move)}."
    )


def move_lines(match: Match, excerpt: Excerpt) -> list[str]:
    return [move_line(match, number, move) for number, move in excerpt.numbered]


def verdict(match: Match) -> str:
    """Who won and why: "bo wins: ann ran out of time."."""
    result = match.result
    assert result is not None
    outcome = match.position.outcome
    loser = name(match.player(result.winner.other)) if result.winner else ""
    if result.ending is Ending.RULES and outcome:
        why = outcome.words
    else:
        why = _ENDINGS[result.ending].format(
            loser=loser, moderator=result.moderator and name(result.moderator)
        )
    if match.tournament_id and result.cancelled_by:
        return f"{name(match.player(result.cancelled_by))} forfeits the point: {why}."
    if result.winner:
        return f"{name(match.player(result.winner))} wins: {why}."
    return f"{'Draw' if result.counts else 'No result'}: {why}."


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))
