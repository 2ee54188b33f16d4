"""What an overloaded bot still takes."""

from typing import Any

from provoco.match.screens import controls

TOO_SLOW_TO_OPEN_A_MOVE = 3  # seconds

# Commands and controls that change a game, or stop its clock.
_ALWAYS_TAKEN = {"resign", "draw", "takeback", "vacation"} | {
    control.name
    for control in (
        controls.CONFIRM,
        controls.CONFIRM_AND_NEXT,
        controls.PLAY_AND_PLAN,
        controls.RESIGN_NOW,
        controls.AGREE,
        controls.REFUSE,
        controls.GIVE_TIME,
        controls.DRAW_NOW,
        controls.ACCEPT,
        controls.SAVE_NOTES,  # or else what was typed would be lost
    )
}


_TAPS_IN_A_MOVE = tuple(f"{control.name}:m" for control in (controls.STEP, controls.BACK))


_OPENS_A_MOVE = {"move", controls.CHOOSE.name, controls.NEXT_GAME.name}


def is_taken_under_load(asked: dict[str, Any], delay: float) -> bool:
    command_or_id: str = asked.get("custom_id") or asked["name"]
    name = command_or_id.partition(":")[0]
    is_typed_move = any(option["name"] == "move" for option in asked.get("options", []))
    if is_typed_move or name in _ALWAYS_TAKEN or command_or_id.startswith(_TAPS_IN_A_MOVE):
        return True
    return name in _OPENS_A_MOVE and delay < TOO_SLOW_TO_OPEN_A_MOVE
