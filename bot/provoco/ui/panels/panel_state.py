"""Where a private panel is: which game, which position, and what has been chosen since."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from provoco.core.lines import Line
from provoco.core.match import Match
from provoco.core.play import MovedOn
from provoco.core.players import Player
from provoco.store import matches, moves, shares
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls
from provoco.ui.messages.private_board import is_flipped
from provoco.ui.panels import long_lines
from provoco.ui.panels.move_entry import COUNTING, EntryIds, MoveEntry
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

SHARED = "s"  # before a share's id, in place of a match's


class Mode(StrEnum):
    MOVING = "m"
    TRYING = "t"
    PLANNING = "p"
    GUESSING = "g"
    VOTING = "v"


@dataclass(frozen=True, slots=True)
class PanelState:
    mode: Mode
    match: Match
    at: int
    """The number of the move after which the line starts."""
    line: Line
    counting: bool = False
    share_id: int | None = None
    """The line starts from a shared position, whose game the reader may not be able to see."""
    line_key: str = ""

    @staticmethod
    def now(mode: Mode, match: Match, steps: str = "") -> "PanelState":
        line = Line.read(match.position, steps).with_forced_steps()
        return PanelState(mode, match, match.moves_played, line)

    @staticmethod
    async def shared(request: Request, share_id: int) -> "PanelState":
        """What was shared is open to everyone in the channel where it was posted."""
        share = await shares.find(request.host.db, share_id)
        if share is None or share.channel_id != request.interaction.channel_id:
            raise Refusal(Text("What was shared there has been erased. Use /watch to find a game."))
        match = await matches.get(request.host.db, share.match_id)
        line = Line.read(match.position.with_text(share.position), share.line)
        return PanelState(Mode.TRYING, match, share.after_move, line, share_id=share_id)

    def with_line(self, line: Line) -> "PanelState":
        return replace(self, line=line, line_key="")

    async def with_line_kept(self, request: Request) -> "PanelState":
        """Call this before `saved`, unless the line is known to be short."""
        return replace(self, line_key=await long_lines.key_for(request, self.line))

    @property
    def saved(self) -> str:
        """As an id holds it."""
        mode = self.mode + COUNTING if self.counting else self.mode
        source = f"{SHARED}{self.share_id}" if self.share_id else self.match.id
        return f"{mode}.{source}.{self.match.serial}.{self.at}.{self.line_key or self.line.text}"

    def entry(self, player: Player) -> MoveEntry:
        ids = EntryIds(
            choose=partial(controls.STEP.id, self.saved),
            select=partial(controls.PICK.id, self.saved),
            back=controls.BACK.id(self.saved),
            show=lambda counting: controls.TRY.id(replace(self, counting=counting).saved),
            why=partial(controls.WHY.id, self.saved),
        )
        flipped = is_flipped(player, self.match.viewpoint_of(player))
        return MoveEntry(self.line, self.counting, flipped, ids)

    @staticmethod
    async def load(request: Request, text: str) -> "PanelState":
        """The reverse of `saved`. Raises `MovedOn` if the position is no longer there."""
        mode, source, serial, at, line = text.split(".")
        counting, mode = mode.endswith(COUNTING), mode.removesuffix(COUNTING)
        line = await long_lines.text_of(request, line)
        if source.startswith(SHARED):
            state = await PanelState.shared(request, int(source.removeprefix(SHARED)))
            return replace(state, line=Line.read(state.line.base, line), counting=counting)
        match = await access.find_started(request, int(source))
        if int(at) > match.moves_played or (mode != Mode.TRYING and int(serial) != match.serial):
            raise MovedOn(match)
        base = match.position
        if int(at) < match.moves_played:
            [played] = await moves.between(request.host.db, match.id, int(at), int(at))
            base = base.with_text(played.position)
        state = PanelState(Mode(mode), match, int(at), Line.read(base, line), counting)
        try:
            state.line.choices()
        except Refusal:  # A takeback has put another position at that number.
            raise MovedOn(match) from None
        return state
