"""Where a private panel is: which game, which position, and what has been chosen since."""

from dataclasses import dataclass, replace

from provoco.base.rules.players import Player
from provoco.chat.requests.request import Request
from provoco.match.panels import access
from provoco.match.panels.move_entry import MoveEntry, key_if_long, steps_of
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn
from provoco.match.screens.entry_ids import EntryId, Mode
from provoco.match.screens.private_board import is_flipped
from provoco.match.store import matches, moves, shares
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

SHARED = "s"  # before a share's id, in place of a match's


@dataclass(frozen=True, slots=True)
class PanelState:
    mode: str
    match: Match
    at: int
    """The number of the move after which the line starts."""
    line: Line
    counting: bool = False
    share_id: int | None = None
    """The line starts from a shared position, whose game the reader may not be able to see."""
    line_key: str = ""

    @staticmethod
    def now(mode: str, match: Match, steps: str = "") -> "PanelState":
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
        return replace(self, line_key=await key_if_long(request, self.line))

    @property
    def saved(self) -> EntryId:
        source = f"{SHARED}{self.share_id}" if self.share_id else str(self.match.id)
        steps = self.line_key or self.line.text
        return EntryId(self.mode, source, self.at, steps, self.counting, self.match.serial)

    def entry(self, player: Player) -> MoveEntry:
        flipped = is_flipped(player, self.match.viewpoint_of(player))
        return MoveEntry(self.line, flipped, self.saved)

    @staticmethod
    async def load(request: Request, saved: EntryId) -> "PanelState":
        """The reverse of `saved`. Raises `MovedOn` if the position is no longer there."""
        steps, at = await steps_of(request, saved), saved.at
        if saved.source.startswith(SHARED):
            state = await PanelState.shared(request, int(saved.source.removeprefix(SHARED)))
            return replace(state, line=Line.read(state.line.base, steps), counting=saved.counting)
        match = await access.find_started(request, int(saved.source))
        is_stale = saved.mode != Mode.TRYING and saved.serial != match.serial
        if at > match.moves_played or is_stale:
            raise MovedOn(match)
        base = match.position
        if at < match.moves_played:
            [played] = await moves.between(request.host.db, match.id, at, at)
            base = base.with_text(played.position)
        state = PanelState(saved.mode, match, at, Line.read(base, steps), saved.counting)
        try:
            state.line.choices()
        except Refusal:  # A takeback has put another position at that number.
            raise MovedOn(match) from None
        return state
