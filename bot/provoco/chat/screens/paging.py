"""Lists too long for one message."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from provoco.chat.screens.controls import Control
from provoco_engine.text import Text

Item = TypeVar("Item")

PAGE_SIZE = 10

PageButton = Callable[[Text, int], Control]
"""Takes a label and the page that it leads to."""


def page_of(
    items: Sequence[Item], page: int, button: PageButton, size: int = PAGE_SIZE
) -> tuple[Sequence[Item], list[Control]]:
    """One page, and buttons to its neighbours. A page past the end is the last one."""
    last = max(len(items) - 1, 0) // size
    page = min(max(page, 0), last)
    return items[page * size : (page + 1) * size], turners(page, page < last, button)


def turners(page: int, has_more: bool, button: PageButton) -> list[Control]:
    previous = [button(Text("Previous"), page - 1)] if page else []
    return previous + ([button(Text("Next"), page + 1)] if has_more else [])
