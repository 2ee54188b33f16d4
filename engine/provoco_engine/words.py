"""Lists, counts and quotations."""

from collections.abc import Iterable, Mapping

from provoco_engine.text import Joined, Text, Words

LATEST = 3  # how many arrivals a sentence names


def series(items: Iterable[Words | None]) -> Text:
    """`a, b, c`."""
    return Joined(Text(", ", context="between the items of a list"), items)


def all_of(items: Iterable[Words]) -> Text:
    """`a`, `a and b`, `a, b and c`. Japanese has an "and" only for the second."""
    *others, last = items
    if len(others) == 1:
        return Text("{first} and {last}", first=others[0], last=last)
    return (
        Text("{others} and {last}", others=series(others), last=last) if others else series([last])
    )


def one_of(items: Iterable[Words]) -> Text:
    """`a`, `a or b`, `a, b or c`."""
    *others, last = items
    return (
        Text("{others} or {last}", others=series(others), last=last) if others else series([last])
    )


def arrivals(points: Mapping[int, str]) -> Text:
    """`e5 (move 8) and e3 (move 12)`: the last few of these points, by their moves' numbers."""
    latest = sorted(points.items())[-LATEST:]
    return all_of(Text("{point} (move {number})", point=at, number=move) for move, at in latest)


def quoted(text: str, limit: int = 30) -> str:
    """Someone's input, cut to a length that an error message can carry."""
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]}…"'


def counted(number: int, noun: str) -> str:
    """`1 server`, `2 servers`. For the operator, who reads English. Players get a `Plural`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
