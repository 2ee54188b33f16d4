"""Where a private panel is: which game, which position, and what has been chosen since."""

from dataclasses import dataclass, replace
from enum import StrEnum

from provoco.core.lines import Line
from provoco.core.match import Match
from provoco.core.play import MovedOn
from provoco.host import notes
from provoco.store import lines, matches, moves, shares
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LONGEST_INLINE = 50  # A longer line wouldn't fit in an id, so it is stored and named by its key.
COUNTING = "+"
SHARED = "s"  # before a share's id, in place of a match's


class Mode(StrEnum):
    MOVING = "m"
    TRYING = "t"
    PLANNING = "p"
    GUESSING = "g"


@dataclass(frozen=True, slots=True)
class PanelState:
    mode: Mode
    match: Match
    at: int
    """The number of the move after which the line starts."""
    line: Line
    counting: bool = False
    """The picture shows the rules' arithmetic."""
    share_id: int | None = None
    """The line starts from a shared position, whose game the reader may not be able to see."""

    @staticmethod
    def now(mode: Mode, match: Match, steps: str = "") -> "PanelState":
        return PanelState(mode, match, match.moves_played, Line.read(match.position, steps))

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
        return replace(self, line=line)

    async def line_key(self, request: Request) -> str:
        """The line as an id can hold it."""
        text = self.line.text
        return (
            text if len(text) <= LONGEST_INLINE else "#" + await notes.keep_line(request.host, text)
        )

    def id_text(self, line_key: str = "") -> str:
        mode = self.mode + COUNTING if self.counting else self.mode
        source = f"{SHARED}{self.share_id}" if self.share_id else self.match.id
        return ".".join(map(str, (mode, source, self.match.serial, self.at, line_key)))

    @staticmethod
    async def load(request: Request, text: str) -> "PanelState":
        """The reverse of `id_text`. Raises `MovedOn` if the position is no longer there."""
        mode, source, serial, at, line = text.split(".")
        counting, mode = mode.endswith(COUNTING), mode.removesuffix(COUNTING)
        if line.startswith("#"):
            line = await lines.find(request.host.db, line[1:]) or ""
            if not line:
                raise Refusal(Text("That line has expired. Open /board and try it again."))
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
