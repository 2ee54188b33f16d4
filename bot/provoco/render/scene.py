"""What a picture shows, and the same in words for those who cannot see it."""

from dataclasses import dataclass

from provoco_engine import Position, Side
from provoco_engine.moves import marks_of
from provoco_engine.values import Mark, Shape

ALT_TEXT_LIMIT = 1024


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    marks: tuple[Mark, ...] = ()
    caption: str = ""
    """Replaces the line that says who is to move or who won."""
    caption_side: Side | None = None
    theme: str = "light"
    flipped: bool = False

    @staticmethod
    def in_replay(position: Position, number: int, move: str) -> "Scene":
        """The position after move `number`. Number 0 has no move."""
        if not number:
            return Scene(position)
        caption = "" if position.outcome else f"Move {number}"
        return Scene(position, marks_of(move), caption, position.turn.other)

    @property
    def all_marks(self) -> list[Mark]:
        outcome = self.position.outcome
        standing = self.position.variant.game.marks(self.position.state)
        return [*standing, *(outcome.marks if outcome else ()), *self.marks]

    @property
    def heading(self) -> tuple[Side | None, str]:
        """The line at the top, and the side whose piece stands before it."""
        if self.caption:
            return self.caption_side, self.caption
        outcome = self.position.outcome
        if outcome is None:
            return self.position.turn, f"{self.position.turn.label} to move"
        return outcome.winner, f"{outcome.winner.label} wins" if outcome.winner else "Draw"

    def in_words(self) -> str:
        """The whole position, to be read aloud."""
        pieces = self.position.pieces
        scores = {mark.side: mark.text for mark in self.all_marks if mark.shape is Shape.SCORE}
        lines = [f"{self.position.variant.title}. {self.heading[1]}."]
        for side in Side:
            points = [
                point if piece.height == 1 else f"{point} ({piece.height} high)"
                for point, piece in pieces.items()
                if piece.side is side
            ]
            score = f", {scores[side]}" if side in scores else ""
            lines.append(f"{side.label}{score}: {', '.join(points) or 'no pieces'}.")
        return "\n".join(lines)

    def alt_text(self) -> str:
        return self.in_words().replace("\n", " ")[:ALT_TEXT_LIMIT]
