"""The panel in which the terms of a challenge from a position are chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from provoco.base.rules.players import Player
from provoco.chat.screens.controls import Control, MemberSelect, SelectOption
from provoco.match.rules.clocks import PRESETS, TimeControl
from provoco.match.screens import controls
from provoco_engine import Side
from provoco_engine.text import Text, Words

USUAL_CLOCK, ANYONE = "usual", 0


@dataclass(frozen=True, slots=True)
class Choices:
    side: Side
    opponent: int = ANYONE
    """A user id."""
    clock: str = USUAL_CLOCK
    """The name of a preset, or else the server's own."""

    @staticmethod
    def read(text: str) -> "Choices":
        side, opponent, clock = text.split(".")
        return Choices(Side(side), int(opponent), clock)

    @property
    def text(self) -> str:
        return f"{self.side}.{self.opponent}.{self.clock}"


def rows(
    match_id: int, at: int, chosen: Choices, opponent: Player | None, usual: TimeControl
) -> list[list[Control]]:
    """Each option's value is all the choices as they would then be."""

    def select(tag: str, label: Text, offered: Mapping[Choices, Words]) -> list[Control]:
        options = [SelectOption(name, each.text, each == chosen) for each, name in offered.items()]
        return [controls.CHALLENGE_FROM.labelled(label).select(options, match_id, at, tag)]

    sides = {replace(chosen, side=side): Text("You play {side}", side=side.noun) for side in Side}
    member = MemberSelect(
        controls.CHALLENGE_AGAINST.id(match_id, at, chosen.text),
        Text("Anyone may accept, or pick an opponent"),
        opponent.user_id if opponent else None,
    )
    anyone = controls.CHALLENGE_AGAINST.labelled(Text("Let anyone accept"))
    clocks = {USUAL_CLOCK: usual} | {name: each for name, each in PRESETS.items() if each != usual}
    times = {
        replace(chosen, clock=name): Text("Clock: {clock}", clock=control.words)
        for name, control in clocks.items()
    }
    return [
        select("side", Text("Your colour"), sides),
        [member],
        select("clock", Text("The clock"), times),
        [
            controls.POST_CHALLENGE.button(match_id, at, chosen.text),
            *(
                [anyone.button(match_id, at, replace(chosen, opponent=ANYONE).text)]
                if opponent
                else []
            ),
            controls.VIEW.labelled(Text("Back")).button(match_id, at, "S"),
        ],
    ]
