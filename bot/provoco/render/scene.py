"""What a picture shows, and the same in words for those who cannot see it."""

from dataclasses import dataclass

from provoco_engine import Position, Side
from provoco_engine.facts import commentary
from provoco_engine.moves import marks_of, short
from provoco_engine.text import Joined, Pattern, Text
from provoco_engine.values import PASS, Mark, Shape
from provoco_engine.words import series


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    marks: tuple[Mark, ...] = ()
    caption: Text | None = None
    """For the alt text: replaces the line that says who is to move or who won."""
    caption_side: Side | None = None
    theme: str = "light"
    flipped: bool = False
    match_number: int | None = None
    move_number: int = 0
    move: str = ""
    """Its notation, or `f8-?` while it is being chosen."""
    stopped: bool = False
    """Whether something other than the rules decided the game. `caption_side` won it."""
    is_better: bool | None = None
    """In a review, whether this is the better line or the one played."""
    proposals: tuple[tuple[str, str], ...] = ()
    """Moves that might be played, each after the letter that tells it apart."""

    came_from: Position | None = None
    """The position before `move`, if the picture is to mark what that did."""
    is_replay: bool = False

    @staticmethod
    def in_replay(position: Position, number: int, move: str) -> "Scene":
        """The position after move `number`. Number 0 has no move."""
        return Scene(position, marks_of(move) if number else (), move_number=number, move=move)

    @property
    def title(self) -> str:
        name = self.position.variant.title
        return name if self.match_number is None else f"{name} #{self.match_number}"

    @property
    def numbered_move(self) -> str:
        move = "–" if self.move == PASS else short(self.move)  # Pictures hold no words.
        return f"{self.move_number}. {move}" if self.move_number and self.move else ""

    @property
    def is_over(self) -> bool:
        return self.stopped or not self.position.legal_steps()

    @property
    def featured_side(self) -> Side | None:
        """The side that is moving, or the winner if there is one."""
        if self.stopped:
            return self.caption_side
        outcome = self.position.outcome
        return outcome.winner if outcome else self.caption_side or self.position.turn

    @property
    def all_marks(self) -> list[Mark]:
        outcome = self.position.outcome
        standing = self.position.variant.wording.marks(self.position.state)
        fact = commentary(self.came_from, self.move) if self.came_from and self.move else None
        shown = outcome or fact
        return [*standing, *(shown.marks if shown else ()), *self.marks]

    @property
    def heading(self) -> Text:
        if self.caption:
            return self.caption
        outcome = self.position.outcome
        if outcome is None:
            return Text("{side} to move", side=self.position.turn.noun)
        if outcome.winner is None:
            return Text("Draw", context="a result")
        return Text("{side} wins", side=outcome.winner.noun)

    def in_words(self) -> Text:
        """The whole position, to be read aloud."""
        scores = {mark.side: mark.text for mark in self.all_marks if mark.shape is Shape.SCORE}
        lines = [Text("{game}. {state}.", game=self.position.variant.title, state=self.heading)]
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
        usable = [
            Pattern(
                "{first}–{last}: {count}",
                first=each.points[0],
                last=each.points[-1],
                count=each.number,
            )
            for each in self.marks
            if each.shape is Shape.COUNT and each.number > 0
        ]
        if usable:
            lines.append(Text("Lines that can be used: {lines}.", lines=series(usable)))
        return Joined("\n", lines)
