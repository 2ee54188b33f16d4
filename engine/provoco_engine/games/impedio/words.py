"""What Impedio tells its players, in words and in marks on the board."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from provoco_engine.errors import IllegalMove
from provoco_engine.game import Wording
from provoco_engine.games.impedio import facts, recap
from provoco_engine.games.impedio.rules import (
    BOARD,
    BOTH_PASSED,
    CONNECTIONS,
    DISTANCE,
    PIECES_A_SIDE,
    REACH,
    State,
    connects,
)
from provoco_engine.moves import move_name
from provoco_engine.refusals import aim, cross, off_line, wrong_count, wrong_source
from provoco_engine.rules import Setup
from provoco_engine.text import Plural, Text, Words
from provoco_engine.values import PASS, Fact, Mark, Outcome, Recap, Shape, Side, Step
from provoco_engine.words import all_of

EDGES = [
    Mark(Shape.EDGE, BOARD.names(side), text=name, number=place % 3 + 1)
    for place, (name, side) in enumerate(BOARD.sides.items())
]


class Reason(StrEnum):
    OPPOSITE_SIDES = "opposite sides"
    THREE_SIDES = "three sides"
    BOTH_STUCK = "both stuck"


class ImpedioWording(Wording[State]):
    def outcome(self, state: State) -> Outcome:
        side, _, theirs, _, _, stage = state
        if stage == BOTH_PASSED:
            return Outcome(None, Reason.BOTH_STUCK, Text("neither side can move"))
        group = next(filter(connects, BOARD.groups(theirs)))
        joined = next(
            sides for sides in CONNECTIONS if all(group & BOARD.sides[name] for name in sides)
        )
        return Outcome(
            side.other,
            Reason.OPPOSITE_SIDES if len(joined) == 2 else Reason.THREE_SIDES,
            Text("{side} joined sides {sides}", side=side.other.noun, sides=all_of(joined)),
            (
                Mark(Shape.GROUP, BOARD.names(group)),
                *(Mark(Shape.REACHED, BOARD.names(BOARD.sides[name])) for name in joined),
            ),
        )

    def explain(self, state: State, step: Step) -> IllegalMove:
        side, _, theirs, _, heights, _ = state
        source, target, example = step.source, step.target, self.rules.steps(state)[0]
        if example == PASS:
            return IllegalMove(Text("None of your piles can move, so you must pass."))
        if target is None:
            return IllegalMove(
                Text(
                    "You can't {step} while you can move. Split a pile, like {example}.",
                    step=move_name(step),
                    example=example,
                )
            )
        if source is None:
            return IllegalMove(
                Text("A move needs two points. Split a pile, like {example}.", example=example)
            )
        if refusal := wrong_source(self.rules.unpack(state), source, side, of_piles=True):
            return refusal
        height = heights[BOARD.index[source]]
        if height == 1:
            fault = Text(
                "{source} is a single piece, which never moves. Pick a pile of two or more.",
                source=source,
            )
            return IllegalMove(fault, cross(source))
        reachable = REACH[BOARD.index[source]][height] & ~theirs
        route = BOARD.route(source, target)
        if route is None:
            return off_line(BOARD, source, target, reachable)
        distance, furthest = route[1], height - 1
        if distance >= height:
            fault = Text(
                "Going {distance} points means leaving {distance} behind, and {source} holds "
                "only {height}. It can go {furthest} at most.",
                distance=distance,
                source=source,
                height=height,
                furthest=furthest,
            )
        else:
            fault = Text(
                "{target} holds a {colour} pile. Land on an empty point or your own pile.",
                target=target,
                colour=side.other.adjective,
            )
        return IllegalMove(fault, *aim(BOARD, source, target, reachable))

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        height = state[4][BOARD.index[point]]
        if height == 1:
            return self.explain(state, Step(f"{point}-{point}"))
        fault = Text(
            "Every point that {point} can reach holds a pile of theirs. Pick another pile.",
            point=point,
        )
        blocked = Mark(Shape.REFUSED, BOARD.names(REACH[BOARD.index[point]][height]))
        return IllegalMove(fault, Mark(Shape.CHOSEN, (point,)), blocked)

    def why_impossible(self, setup: Setup) -> Text | None:
        if any(map(connects, BOARD.groups(BOARD.mask(setup.points(setup.turn))))):
            return Text(
                "The game would have ended earlier, when {side} joined the sides.",
                side=setup.turn.noun,
            )
        return wrong_count(setup, PIECES_A_SIDE)

    def prompt(self, state: State) -> Text:
        return Text("Pick a pile to split.")

    def describe(self, state: State, steps: Sequence[Step], player: Words) -> Text:
        source, target = steps[0].points
        start, end = BOARD.index[source], BOARD.index[target]
        return Plural(
            "{player} split {source} onto {target}, moving {count} piece",
            "{player} split {source} onto {target}, moving {count} pieces",
            count=state[4][start] - DISTANCE[start][end],
            player=player,
            source=source,
            target=target,
        )

    def marks(self, state: State) -> Sequence[Mark]:
        side, mine, theirs, *_ = state
        return (
            *EDGES,
            Mark(Shape.BOND, BOARD.names(mine), side),
            Mark(Shape.BOND, BOARD.names(theirs), side.other),
        )

    def facts(self, before: State, after: State, steps: Sequence[Step]) -> Iterable[Fact]:
        return facts.of_move(before, after, steps[0])

    def why_no_win(self, after: State, steps: Sequence[Step]) -> Text:
        point = steps[0].points[-1]
        if not (sides := facts.sides_touched(BOARD.spread(1 << steps[0].end, after[2]))):
            return Text("The group at {point} touches no side.", point=point)
        return Text(
            "The group at {point} touches only {sides}. It needs two opposite sides, "
            "or three that don't meet.",
            point=point,
            sides=all_of(sides),
        )

    def how_won(self, states: Sequence[State], winner: Side) -> Recap:
        return recap.how_won(self.rules, states, winner)
