"""The panel in which the terms of a challenge from a position are chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from provoco.core.clocks import PRESETS, TimeControl
from provoco.core.players import Player
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control, SelectOption
from provoco_engine import Side
from provoco_engine.text import Text, Words

USUAL_CLOCK = "usual"


@dataclass(frozen=True, slots=True)
class Choices:
    side: Side
    opponent_id: int | None = None
    """None for anyone."""
    clock: str = USUAL_CLOCK
    """The name of a preset, or else the server's own."""

    @staticmethod
    def read(text: str) -> "Choices":
        side, opponent_id, clock = text.split(".")
        return Choices(Side(side), int(opponent_id) or None, clock)

    @property
    def text(self) -> str:
        return f"{self.side}.{self.opponent_id or 0}.{self.clock}"


def rows(
    match_id: int, at: int, chosen: Choices, opponents: Sequence[Player], usual: TimeControl
) -> list[list[Control]]:
    """Each option's value is all the choices as they would then be."""

    def select(tag: str, label: Text, offered: Mapping[Choices, Words]) -> list[Control]:
        options = [SelectOption(name, each.text, each == chosen) for each, name in offered.items()]
        return [controls.CHALLENGE_FROM.labelled(label).select(options, match_id, at, tag)]

    sides = {replace(chosen, side=side): Text("You play {side}", side=side.noun) for side in Side}
    people = {replace(chosen, opponent_id=None): Text("Anyone may accept")} | {
        replace(chosen, opponent_id=each.id): Text("Against {player}", player=each.label)
        for each in opponents
    }
    clocks = {USUAL_CLOCK: usual} | {name: each for name, each in PRESETS.items() if each != usual}
    times = {
        replace(chosen, clock=name): Text("Clock: {clock}", clock=control.words)
        for name, control in clocks.items()
    }
    return [
        select("side", Text("Your colour"), sides),
        select("opponent", Text("Your opponent"), people),
        select("clock", Text("The clock"), times),
        [
            controls.POST_CHALLENGE.button(match_id, at, chosen.text),
            controls.VIEW.labelled(Text("Back")).button(match_id, at, "S"),
        ],
    ]
