"""Discord's markup."""

import re
from collections.abc import Iterable

from provoco_engine.text import ENGLISH, Catalog, Escape, Joined, Pattern, Text, Words, say

_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^[#>-]")
# An invite unfurls even with no scheme, from any of Discord's domains.
_LIVE = re.compile(r"@|:(?=//)|discord(?=\.)|\.(?=[a-z]+/)", re.IGNORECASE)
_DIRECTIONS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def undirected(text: str) -> str:
    """Without the controls that would turn round the words after it."""
    return _DIRECTIONS.sub("", text)


def escape(text: str) -> str:
    """Text that can't format, ping or link. discord.py's own escapes let `<…>` and URLs through."""
    return _LIVE.sub("\\g<0>\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", undirected(text)))


def verbatim(markup: str) -> Text:
    """What the bot itself has already sent, and so has already escaped."""
    return Pattern(markup.replace("{", "{{").replace("}", "}}"))


def lines(*parts: Words | None) -> Text:
    return Joined("\n", parts)


class _Sentences(Joined):
    __slots__ = ()

    def say(self, catalog: Catalog = ENGLISH, escape: Escape = str) -> str:
        said = filter(None, (say(part, catalog, escape) for part in self.parts))
        # Japanese stops carry their own space.
        return "".join(each if each[-1] in "。！？" else f"{each} " for each in said).rstrip(" ")


def sentences(*parts: Words | None) -> Text:
    return _Sentences(" ", parts)


def heading(words: Words) -> Text:
    return Pattern("### {words}", words=words)


def bold(words: Words) -> Text:
    return Pattern("**{words}**", words=words)


def small(words: Words) -> Text:
    """For panels. A post's embed may show the marks instead."""
    return Pattern("-# {words}", words=words)


def bullet(words: Words) -> Text:
    return Pattern("- {words}", words=words)


def block(parts: Iterable[Words]) -> Text:
    """A list or a quotation. A blank line ends it, or its last line would take in the next."""
    return Pattern("{lines}\n", lines=lines(*parts))


def quotation(text: str) -> Text:
    """Someone's own words. The invisible space keeps their indents and their lists' numbers."""
    shown = re.sub(r"\n{4,}", "\n\n\n", text).splitlines()  # Blank lines take room too.
    return block(Pattern("> \N{ZERO WIDTH SPACE}{line}", line=each) for each in shown)


def link(words: Words, *ids: int | None) -> Text:
    """To a server, a channel in it, and a message in that.

    The words must be our own, since Discord takes no escapes there.
    """
    path = "/".join(str(each) for each in ids if each)
    return Pattern("[{words}](<https://discord.com/channels/{path}>)", words=words, path=path)


def channels(ids: Iterable[int]) -> Text:
    return Joined(" ", (Pattern("<#{id}>", id=each) for each in ids))


def ago(wall: float) -> Text:
    """A time that each reader sees as "2 hours ago" or "in 3 days"."""
    return Pattern("<t:{time}:R>", time=round(wall))


def date(wall: float) -> Text:
    return Pattern("<t:{time}:f>", time=round(wall))
