"""Buttons and selects that keep all their state in their ids, and so outlive a restart."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar, TypeVarTuple

from discord import ButtonStyle

from provoco.chat.screens.limits import MAX_ID_LENGTH
from provoco_engine.text import Text, Words

Arguments = TypeVarTuple("Arguments")
Next = TypeVar("Next")


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    label: Words
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class SelectOption:
    label: Words
    value: str
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    id: str
    label: Words
    options: Sequence[SelectOption]


@dataclass(frozen=True, slots=True)
class MemberSelect:
    id: str
    label: Words
    chosen: int | None
    """A user id."""


@dataclass(frozen=True, slots=True)
class Form:
    """A box to type in, which opens over the channel."""

    id: str
    title: Text
    label: Text
    text: str
    max_length: int


Control = Button | Select | MemberSelect
Rows = Sequence[Sequence[Control]]


@dataclass(frozen=True)
class Action(Generic[*Arguments]):
    """A kind of control. Its id is its name and its arguments, joined by colons."""

    name: str
    label: Words = ""
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    parameters: tuple[tuple[str, Callable[[str], object]], ...] = ()
    """What each argument is called, and how it is read from an id."""

    def taking(self, name: str, read: Callable[[str], Next]) -> "Action[*Arguments, Next]":
        parameters = (*self.parameters, (name, read))
        return Action(self.name, self.label, self.style, self.disabled, parameters)

    def labelled(self, label: Words, disabled: bool = False) -> "Action[*Arguments]":
        return replace(self, label=label, disabled=disabled)

    def styled(self, style: ButtonStyle) -> "Action[*Arguments]":
        return replace(self, style=style)

    def id(self, *arguments: *Arguments) -> str:
        parts: tuple[object, ...] = (self.name, *arguments)
        custom_id = ":".join(map(str, parts))
        assert len(custom_id) <= MAX_ID_LENGTH, custom_id
        return custom_id

    def read(self, texts: Sequence[str]) -> list[object]:
        """The arguments in an id. Raises `ValueError` if they don't fit."""
        return [read(text) for (_, read), text in zip(self.parameters, texts, strict=True)]

    def button(self, *arguments: *Arguments) -> Control:
        return Button(self.id(*arguments), self.label, self.style, self.disabled)

    def select(self, options: Iterable[SelectOption], *arguments: *Arguments) -> Control:
        return Select(self.id(*arguments), self.label, list(options))


GREY, BLUE = ButtonStyle.secondary, ButtonStyle.primary
GREEN, RED = ButtonStyle.success, ButtonStyle.danger


def control(name: str, label: Words = "", style: ButtonStyle = GREY) -> Action[()]:
    return Action(name, label, style)
