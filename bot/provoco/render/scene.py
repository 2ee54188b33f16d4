"""What a picture shows, and the same in words for those who cannot see it."""

from dataclasses import dataclass

from provoco_engine import Position, Side
from provoco_engine.moves import marks_of
from provoco_engine.text import Joined, Text
from provoco_engine.values import Mark, Shape
from provoco_engine.words import series


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    marks: tuple[Mark, ...] = ()
    caption: Text | None = None
    """Replaces the line that says who is to move or who won."""
    caption_side: Side | None = None
    theme: str = "light"
    flipped: bool = False

    @staticmethod
    def in_replay(position: Position, number: int, move: str) -> "Scene":
        """The position after move `number`. Number 0 has no move."""
        if not number:
            return Scene(position)
        caption = None if position.outcome else Text("Move {number}", number=number)
        return Scene(position, marks_of(move), caption, position.turn.other)

    @property
    def all_marks(self) -> list[Mark]:
        outcome = self.position.outcome
        standing = self.position.variant.game.marks(self.position.state)
        return [*standing, *(outcome.marks if outcome else ()), *self.marks]

    @property
    def heading(self) -> tuple[Side | None, Text]:
        """The line at the top, and the side whose piece stands before it."""
        if self.caption:
            return self.caption_side, self.caption
        outcome = self.position.outcome
        if outcome is None:
            return self.position.turn, Text("{side} to move", side=self.position.turn.noun)
        return outcome.winner, Text(
            "{side} wins", side=outcome.winner.noun
        ) if outcome.winner else Text("Draw", context="a result")

    def in_words(self) -> Text:
        """The whole position, to be read aloud."""
        scores = {mark.side: mark.text for mark in self.all_marks if mark.shape is Shape.SCORE}
        lines = [Text("{game}. {state}.", game=self.position.variant.title, state=self.heading[1])]
        pieces = self.position.pieces
        for side in Side:
            points = [
                point
                if piece.height == 1
                else Text("{point} ({height} high)", point=point, height=piece.height)
                for point, piece in pieces.items()
                if piece.side is side
            ]
            owner = series([side.noun, scores.get(side)])
            lines.append(
                Text(
                    "{side}: {pieces}.",
                    side=owner,
                    pieces=series(points) if points else Text("no pieces"),
                )
            )
        return Joined("\n", lines)
