"""The small values that every game shares."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto

from provoco_engine.text import Text, Words


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Side":
        return Side.BLACK if self is Side.WHITE else Side.WHITE

    @property
    def label(self) -> str:
        """As a record spells it."""
        return self.capitalize()

    @property
    def noun(self) -> Text:
        return Text("White") if self is Side.WHITE else Text("Black")

    @property
    def adjective(self) -> Text:
        return Text("white") if self is Side.WHITE else Text("black")

    @staticmethod
    def of_move(number: int, first: "Side | None" = None) -> "Side":
        """Who plays move `number`. A pass is a move, so the sides always alternate."""
        first = first or Side.WHITE
        return first if number % 2 else first.other


OTHER = {side: side.other for side in Side}
"""For the rules, in whose inner loops the property is too slow."""


@dataclass(frozen=True, slots=True)
class Piece:
    side: Side
    height: int = 1


class Step(str):
    """One action, equal to its notation: `b2-b5`, `e5`, `skip` or `pass`.

    `source` and `target` name its points. `start` and `end` are their indexes on the board
    that made the step, or -1.
    """

    __slots__ = ("end", "source", "start", "target")
    source: str | None
    target: str | None
    start: int
    end: int

    def __new__(cls, text: str, start: int = -1, end: int = -1) -> "Step":
        step = super().__new__(cls, text)
        source, _, target = text.rpartition("-")
        step.source = source or None
        step.target = None if text in ("pass", "skip") else target
        step.start, step.end = start, end
        return step

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(point for point in (self.source, self.target) if point)


PASS = Step("pass")
SKIP = Step("skip")


class Shape(Enum):
    """What a mark means. How it looks is up to whoever draws it."""

    LINE = auto()  # a whole line, in a game where lines matter
    GOAL = auto()  # a row that `side` wants to reach
    EDGE = auto()  # a side of the board, named by `text`; facing sides share a `number`, 1 to 3
    REACHED = auto()  # a side of the board that the winner joined
    SCORE = auto()  # `side` has `number`, which `text` puts in words
    BOND = auto()  # pieces of `side` that are one group wherever they touch
    NUMBER = auto()  # the group of the piece on this point has `number` pieces
    COUNT = auto()  # a line whose `number` goes past its last point; above 0, it can be used
    GROUP = auto()  # points to look at together, such as a winning chain or a counted line
    OPTION = auto()  # points that may be chosen
    WAY = auto()  # a movement that may be chosen
    CHOSEN = auto()  # the point in question
    REFUSED = auto()  # points that may not be chosen
    STEP = auto()  # a placement (one point) or a movement (two)
    THREAT = auto()  # a step that would win
    NAMED = auto()  # points that the words beside the picture speak of
    TRACK = auto()  # a line that they speak of


@dataclass(frozen=True, slots=True)
class Mark:
    shape: Shape
    points: tuple[str, ...] = ()
    side: Side | None = None
    text: Words = ""
    number: int = 0


class Weight(IntEnum):
    """How much a fact matters. Those of a line of play can be added up."""

    DETAIL = 0  # It says how the move worked, and gains nothing.
    MINOR = 1  # A move that does no more is a quiet one.
    NOTABLE = 2
    MAJOR = 4
    THREAT = 6


@dataclass(frozen=True, slots=True)
class Fact:
    """Something that a move changed, by the rules' own arithmetic."""

    kind: StrEnum
    favours: Side
    weight: Weight
    words: Text
    """A whole sentence."""
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Recap:
    """How a game was won, told from the position after move `number`, which `marks` belong to."""

    number: int
    words: Sequence[Text] = ()
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. `winner` is None in a draw. `why` and `marks` show what decided it."""

    winner: Side | None
    reason: StrEnum
    why: Words = field(default="", compare=False, repr=False)
    marks: tuple[Mark, ...] = field(default=(), compare=False, repr=False)
