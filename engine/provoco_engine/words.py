"""English for lists and counts."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *head, tail = map(str, items)
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(number: int, noun: str) -> str:
    """`1 group`, `2 groups`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def quoted(text: str, limit: int = 30) -> str:
    """Someone's input, cut to a length that an error message can carry."""
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]}…"'
