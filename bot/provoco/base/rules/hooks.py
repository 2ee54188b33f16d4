"""How shared code calls on features without importing them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

Value = TypeVar("Value")


class Hook(Generic[Value]):
    """Something that any feature may supply, usually a function. Declare it where it is used."""

    def use(self, value: Value) -> "HookUse":
        return HookUse(self, value)


class HookUse(NamedTuple):
    hook: Hook[Any]
    value: object


class Hooks:
    """The values that features supply for each hook, in the order of `FEATURES`."""

    def __init__(self, uses: Iterable[HookUse] = ()) -> None:
        self._values: dict[Hook[Any], list[Any]] = defaultdict(list)
        for hook, value in uses:
            self._values[hook].append(value)

    def __getitem__(self, hook: Hook[Value]) -> Sequence[Value]:
        return self._values[hook]
