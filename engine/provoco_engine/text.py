"""Words as data. They are written in English, and put into a language only when they are sent.

    Text("{point} is taken. Pick an empty point.", point="e5")

A template is a whole sentence or label, and a literal, so that it can be extracted to a catalog.
An argument is another `Text`, a number, or a `str`, which is shown exactly as it is.
"""

from collections.abc import Callable, Iterable
from gettext import NullTranslations
from typing import TypeAlias

Catalog = NullTranslations
Escape = Callable[[str], str]
"""Keeps a `str` from being taken for markup."""

ENGLISH = Catalog()


class Text:
    __slots__ = ("arguments", "context", "template")

    def __init__(self, template: str, /, context: str = "", **arguments: "Words | float") -> None:
        """`context` tells apart two meanings of the same English."""
        self.template, self.context, self.arguments = template, context, arguments

    def say(self, catalog: Catalog = ENGLISH, escape: Escape = str) -> str:
        values = {
            name: say(value, catalog, escape) if isinstance(value, Text | str) else value
            for name, value in self.arguments.items()
        }
        return self._translated(catalog).format_map(values)

    def _translated(self, catalog: Catalog) -> str:
        if self.context:
            return catalog.pgettext(self.context, self.template)
        return catalog.gettext(self.template)

    def _identity(self) -> tuple[object, ...]:
        return self.template, self.context, *self.arguments.items()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"<Text {self.say()!r}>"


Words: TypeAlias = Text | str
"""A `str` is something that is the same in every language, such as a name or a move."""


class Plural(Text):
    """A template for each number of something, which it may show as `{count}`."""

    __slots__ = ("count", "many")

    def __init__(self, one: str, many: str, /, count: int, **arguments: Words | float) -> None:
        super().__init__(one, "", count=count, **arguments)
        self.many, self.count = many, count

    def _translated(self, catalog: Catalog) -> str:
        return catalog.ngettext(self.template, self.many, self.count)


class Pattern(Text):
    """A template with no words of its own, such as markup. It is not translated."""

    __slots__ = ()

    def _translated(self, catalog: Catalog) -> str:
        return self.template


class Joined(Text):
    """Whole sentences, lines or items, one after another. Any that is None is left out."""

    __slots__ = ("parts", "separator")

    def __init__(self, separator: Words, parts: Iterable[Words | None]) -> None:
        super().__init__("")
        self.separator, self.parts = separator, tuple(filter(None, parts))

    def say(self, catalog: Catalog = ENGLISH, escape: Escape = str) -> str:
        said = (say(part, catalog, escape) for part in self.parts)
        return say(self.separator, catalog).join(filter(None, said))

    def _identity(self) -> tuple[object, ...]:
        return self.separator, self.parts


def say(words: Words, catalog: Catalog = ENGLISH, escape: Escape = str) -> str:
    return words.say(catalog, escape) if isinstance(words, Text) else escape(words)
