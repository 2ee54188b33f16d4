"""What a game provides besides its `Rules`. Nothing outside `games/` knows more."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ClassVar, Generic

from provoco_engine.errors import IllegalMove
from provoco_engine.evaluation import Evaluation
from provoco_engine.rules import Rules, Setup, State
from provoco_engine.text import Text, Words
from provoco_engine.values import Fact, Mark, Outcome, Recap, Shape, Side, Step

Options = Mapping[str, int | str]


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    label: Text
    about: Text
    """What it sets, to follow the game's name: "points along each side"."""
    values: Mapping[int | str, Words]
    """Each with what it is called."""
    default: int | str


@dataclass(frozen=True, slots=True)
class Handicap:
    """A change to the usual opening that favours White."""

    words: Text
    """One sentence."""
    black: Mapping[str, int]
    """How many black pieces each changed point gets. 0 empties it."""
    whites_lead: int
    """In rating points, with the first move included. `tools.measure_handicaps` measures it."""


class Wording(ABC, Generic[State]):
    """What a game tells its players, in words and in marks on the board."""

    def __init__(self, rules: Rules[State]) -> None:
        self.rules, self.board = rules, rules.board

    @abstractmethod
    def outcome(self, state: State) -> Outcome:
        """How a state that has no steps was won or drawn."""

    @abstractmethod
    def explain(self, state: State, step: Step) -> IllegalMove:
        """Why a step on this board is not among `steps(state)`."""

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        """Why no step moves this piece, though others of its side can be moved."""
        fault = Text("{point} has no legal move. Pick another piece.", point=point)
        return IllegalMove(fault, Mark(Shape.REFUSED, (point,)))

    def why_impossible(self, setup: Setup) -> Text | None:
        """Why the rules can't hold these pieces, if so. A side may have fewer, as a handicap."""
        return None

    @abstractmethod
    def prompt(self, state: State) -> Text:
        """What to choose next, as a sentence."""

    @abstractmethod
    def describe(self, state: State, steps: Sequence[Step], player: Words) -> Text:
        """A move from this state, less any skip, in the past tense: "White moved b2 to b5"."""

    def marks(self, state: State) -> Sequence[Mark]:
        """What a picture should show besides the pieces."""
        return ()

    def counts(self, state: State) -> Sequence[Mark]:
        """The rules' own arithmetic, to show on request."""
        return ()

    def about_counts(self, state: State) -> Text | None:
        """What those numbers mean, in a line."""
        return None

    def facts(self, before: State, after: State, steps: Sequence[Step]) -> Iterable[Fact]:
        """What a whole move changed, for either side. Threats are found for every game alike."""
        return ()

    def why_no_win(self, after: State, steps: Sequence[Step]) -> Text:
        """Of a whole move that left the game unfinished, as a sentence."""
        return Text("That doesn't win the game.")

    def how_won(self, states: Sequence[State], winner: Side) -> Recap:
        """A few sentences and a tip, for a game won on the board. `states[n]` follows move n."""
        return Recap(len(states) - 2)


class Game:
    """Names the parts of one game. It is used as a class, and has no instances."""

    name: ClassVar[str]
    goal: ClassVar[Text]
    """One sentence."""
    options: ClassVar[tuple[Option, ...]] = ()
    whites_lead: ClassVar[int] = 0
    """What White's colour is worth on the usual options, in rating points.

    `benchmarks.first_move` measures it.
    """
    handicaps: ClassVar[Sequence[Handicap]] = ()
    """Steps 1 to 5, for the usual options."""
    rules: ClassVar[Callable[..., Rules[Any]]]
    wording: ClassVar[type[Wording[Any]]]
    evaluation: ClassVar[type[Evaluation[Any]]] = Evaluation


class Variant:
    """A game with its options chosen. `variant_of` makes just one of each."""

    def __init__(self, game: type[Game], options: Options) -> None:
        self.game, self.options = game, options
        self.name, self.title = game.name, game.name.capitalize()
        self.rules: Rules[Hashable] = game.rules(**options)
        self.board = self.rules.board
        self.wording: Wording[Hashable] = game.wording(self.rules)
        self.label = " ".join([game.name, *map(str, options.values())])
        weights = game.evaluation.fitted().get(self.label, [0] * game.evaluation.size)
        self.evaluation: Evaluation[Hashable] = game.evaluation(self.rules, weights)

    @property
    def unusual_options(self) -> Options:
        """The options that differ from their defaults."""
        defaults = {option.name: option.default for option in self.game.options}
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    def __reduce__(self) -> tuple[object, ...]:
        # So that a copy in another process is that process's own variant.
        return partial(variant_of, **self.options), (self.game,)


@cache
def variant_of(game: type[Game], **options: int | str) -> Variant:
    return Variant(game, options)


def pieces_of(side: Side, state: tuple[Side, int, int, *tuple[object, ...]]) -> int:
    """For a state that begins with the side to move, its points and the opponent's."""
    return state[1] if state[0] is side else state[2]
