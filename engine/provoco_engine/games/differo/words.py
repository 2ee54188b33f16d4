"""What Differo tells its players, in words and in marks on the board."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from provoco_engine.errors import IllegalMove
from provoco_engine.game import Wording, pieces_of
from provoco_engine.games.differo import facts
from provoco_engine.games.differo.rules import BOARD, GOAL, LINES, OPENING, WHITE, State, directions
from provoco_engine.moves import move_name
from provoco_engine.refusals import aim, cross, off_line, unwanted_pile, wrong_count, wrong_source
from provoco_engine.rules import Setup
from provoco_engine.text import Joined, Plural, Text, Words
from provoco_engine.values import Fact, Mark, Outcome, Recap, Shape, Side, Step
from provoco_engine.words import arrivals, one_of

FEATURES = (
    *(Mark(Shape.LINE, BOARD.names(line)) for _, line in LINES),
    *(Mark(Shape.GOAL, BOARD.names(row), side) for side, row in GOAL.items()),
)


class Reason(StrEnum):
    GOAL = "goal"
    NO_MOVE = "no move"


class DifferoWording(Wording[State]):
    def outcome(self, state: State) -> Outcome:
        side, mine, theirs = state
        winner = side.other
        if arrived := BOARD.names(theirs & GOAL[winner]):
            point = arrived[0]
            words = Text("{side} reached the far row at {point}", side=winner.noun, point=point)
            return Outcome(winner, Reason.GOAL, words, (Mark(Shape.GROUP, arrived),))
        stuck = Mark(Shape.REFUSED, BOARD.names(mine))
        return Outcome(
            winner, Reason.NO_MOVE, Text("{side} has no legal move", side=side.noun), (stuck,)
        )

    def explain(self, state: State, step: Step) -> IllegalMove:
        side, mine, theirs = state
        source, target = step.source, step.target
        if source is None or target is None:
            example = self.rules.steps(state)[0]
            if target:
                return IllegalMove(
                    Text("A move needs two points. Move a piece, like {example}.", example=example)
                )
            return IllegalMove(
                Text(
                    "You can't {step} in Differo. Move a piece, like {example}.",
                    step=move_name(step),
                    example=example,
                )
            )
        if refusal := wrong_source(self.rules.unpack(state), source, side):
            return refusal
        reachable = sum(1 << each.end for each in self.rules.steps(state) if each.source == source)
        route = BOARD.route(source, target)
        if route is None:
            return off_line(BOARD, source, target, reachable)

        direction, travelled = route
        line = BOARD.line(BOARD.index[source], abs(direction))
        own, other = (mine & line).bit_count(), (theirs & line).bit_count()
        if direction not in directions(side, abs(direction)):
            fault = Text(
                "{source} to {target} goes backward. Move forward or sideways.",
                source=source,
                target=target,
            )
        elif own <= other:
            fault = Text(
                "That line holds {own} of yours and {other} of theirs, so {source} can't "
                "move along it. Pick a line where you have more.",
                own=own,
                other=other,
                source=source,
            )
        elif travelled != (distance := own - other):
            fault = Text(
                "That line holds {own} of yours and {other} of theirs, so {source} moves "
                "exactly {distance} along it.",
                own=own,
                other=other,
                source=source,
                distance=distance,
            )
        else:
            fault = Text(
                "{target} is taken. You can jump over pieces, but must land on an empty point.",
                target=target,
            )
        counted_line = Mark(Shape.GROUP, BOARD.names(line))
        return IllegalMove(fault, counted_line, *aim(BOARD, source, target, reachable))

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        side, mine, theirs = state
        reasons, marks = [Text("{point} can't use any of its three lines.", point=point)], []
        for axis in BOARD.axes:
            line = BOARD.line(BOARD.index[point], axis)
            own, other = (mine & line).bit_count(), (theirs & line).bit_count()
            first, *_, last = BOARD.names(line)
            rays = (BOARD.ray(BOARD.index[point], way) for way in directions(side, axis))
            taken = [
                BOARD.name[ray[own - other - 1]] for ray in rays if 0 < own - other <= len(ray)
            ]
            if own <= other:
                why = Text("You need more than they have.")
            elif taken:
                why = Text("It would land on {points}, which is taken.", points=one_of(taken))
            else:
                why = Text("Going {distance} would take it off the board.", distance=own - other)
            reasons.append(
                Text(
                    "- {first} to {last} holds {own} of yours and {other} of theirs. {why}",
                    first=first,
                    last=last,
                    own=own,
                    other=other,
                    why=why,
                )
            )
            marks.append(Mark(Shape.GROUP, BOARD.names(line)))
        return IllegalMove(Joined("\n", reasons), *marks, cross(point))

    def why_impossible(self, setup: Setup) -> Text | None:
        for side in Side:
            arrived = BOARD.names(BOARD.mask(setup.points(side)) & GOAL[side])
            # Only the move just made can have got there.
            if len(arrived) > (0 if side is setup.turn else 1):
                return Text(
                    "The game would have ended earlier, when {side} reached {point}.",
                    side=side.noun,
                    point=arrived[0],
                )
        return unwanted_pile(setup) or wrong_count(setup, len(OPENING[WHITE].split()))

    def prompt(self, state: State) -> Text:
        return Text("Pick a piece to move.")

    def describe(self, state: State, steps: Sequence[Step], player: Words) -> Text:
        source, target = steps[0].points
        return Text(
            "{player} moved {source} to {target}", player=player, source=source, target=target
        )

    def marks(self, state: State) -> Sequence[Mark]:
        return FEATURES

    def counts(self, state: State) -> Sequence[Mark]:
        _, mine, theirs = state
        return [
            Mark(
                Shape.COUNT,
                # Each axis is counted at its own two sides, so that no two counts meet.
                BOARD.names(line)[:: 1 if axis == BOARD.axes[2] else -1],
                number=(mine & line).bit_count() - (theirs & line).bit_count(),
            )
            for axis, line in LINES
        ]

    def about_counts(self, state: State) -> Text:
        return Text(
            "Each tag is {side}'s pieces minus {other}'s on the line that it points along. "
            "{side} moves exactly that far along it, and needs at least 1.",
            side=state[0].noun,
            other=state[0].other.noun,
        )

    def facts(self, before: State, after: State, steps: Sequence[Step]) -> Iterable[Fact]:
        return facts.of_move(before, after, steps[0])

    def why_no_win(self, after: State, steps: Sequence[Step]) -> Text:
        return Plural(
            "{point} is {count} row short of the far row, and {side} can still move.",
            "{point} is {count} rows short of the far row, and {side} can still move.",
            count=facts.rows_left(after[0].other, steps[0].end),
            point=steps[0].points[-1],
            side=after[0].noun,
        )

    def how_won(self, states: Sequence[State], winner: Side) -> Recap:
        held, stops = [pieces_of(winner, each) for each in states], {}
        if not (piece := held[-1] & GOAL[winner]):
            tip = Text("Tip: keep more pieces than your opponent on a few lines, so you can move.")
            return Recap(len(states) - 2, [tip])
        for number in reversed(range(1, len(held))):
            if piece & ~held[number - 1]:
                stops[number], piece = BOARD.names(piece)[0], held[number - 1] & ~held[number]
        way = Text("The winning piece went to {points}.", points=arrivals(stops))
        before, after = states[-2:]
        steps = self.rules.steps(before)
        last = next(each for each in steps if self.rules.apply(before, each) == after)
        count = facts.count_of(before, last)
        tip = Text(
            "Tip: count the lines of a piece that comes near your back row. "
            "Moving onto or off one of them changes how far it jumps."
        )
        marks = (*count.marks, Mark(Shape.THREAT, last.points))
        return Recap(len(states) - 2, [way, count.words, tip], marks)
