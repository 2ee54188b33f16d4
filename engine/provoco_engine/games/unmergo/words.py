"""What Unmergo tells its players, in words and in marks on the board."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from provoco_engine.errors import IllegalMove
from provoco_engine.game import Wording
from provoco_engine.games.unmergo import facts, recap
from provoco_engine.games.unmergo.rules import State, UnmergoRules
from provoco_engine.moves import move_name
from provoco_engine.refusals import aim, cross, unwanted_pile, wrong_source
from provoco_engine.rules import Setup
from provoco_engine.text import Plural, Text, Words
from provoco_engine.values import PASS, SKIP, Fact, Mark, Outcome, Recap, Shape, Side, Step
from provoco_engine.words import all_of


class Reason(StrEnum):
    MORE_GROUPS = "more groups"
    SMALLER_GROUPS = "smaller groups"
    SAME_SIZES = "same sizes"


class UnmergoWording(Wording[State]):
    rules: UnmergoRules

    def outcome(self, state: State) -> Outcome:
        groups = self.rules.groups(state)
        sizes = {side: [group.bit_count() for group in groups[side]] for side in Side}
        numbers = tuple(
            Mark(Shape.NUMBER, self.board.names(group)[-1:], side, number=group.bit_count())
            for side in Side
            for group in groups[side]
        )
        winner = self.rules.winner(state)
        if winner is None:
            return Outcome(
                None, Reason.SAME_SIZES, Text("both sides have groups of the same sizes"), numbers
            )
        won, lost = sizes[winner], sizes[winner.other]
        if len(won) > len(lost):
            words = Plural(
                "{side} has {count} group to {other}",
                "{side} has {count} groups to {other}",
                count=len(won),
                side=winner.noun,
                other=len(lost),
            )
            return Outcome(winner, Reason.MORE_GROUPS, words, numbers)
        place = next(place for place, size in enumerate(won) if size != lost[place])
        if place == 0:
            words = Plural(
                "{count} group each, and {side} wins the tie-break with the smaller one "
                "(size {won} against {lost})",
                "{count} groups each, and {side} wins the tie-break with the smaller largest group "
                "(size {won} against {lost})",
                count=len(won),
                side=winner.noun,
                won=won[place],
                lost=lost[place],
            )
        else:
            words = Plural(
                "{count} group each, and {side} wins the tie-break: going down from the largest, "
                "theirs is the first to be smaller (size {won} against {lost})",
                "{count} groups each, and {side} wins the tie-break: going down from the largest, "
                "theirs is the first to be smaller (size {won} against {lost})",
                count=len(won),
                side=winner.noun,
                won=won[place],
                lost=lost[place],
            )
        deciding = self._outline([groups[side][place] for side in Side])
        return Outcome(winner, Reason.SMALLER_GROUPS, words, numbers + deciding)

    def explain(self, state: State, step: Step) -> IllegalMove:
        if self.rules.mid_move(state):
            return self._explain_relocation(state, step)
        _, mine, theirs, _ = state
        example = self.rules.steps(state)[0]
        if example == PASS:
            return IllegalMove(Text("You have nowhere to place a piece, so you must pass."))
        if step.target is None:
            return IllegalMove(
                Text(
                    "You can't {step} while you can place a piece. Try {example}.",
                    step=move_name(step),
                    example=example,
                )
            )
        if step.source is not None:
            return IllegalMove(
                Text(
                    "Place a piece first, like {example}. Relocating comes after that.",
                    example=example,
                )
            )
        point = self.board.index[step.target]
        if (mine | theirs) >> point & 1:
            return IllegalMove(
                Text("{step} is taken. Pick an empty point.", step=step), cross(step.target)
            )
        around = self.board.neighbours[point]
        touched = [group for group in self.board.groups(mine) if group & around]
        where = all_of(self.board.names(group & around)[0] for group in touched)
        return IllegalMove(
            Text(
                "{step} would join your groups at {where}. Pick a point that touches one at most.",
                step=step,
                where=where,
            ),
            *self._outline(touched),
            cross(step.target),
        )

    def _explain_relocation(self, state: State, step: Step) -> IllegalMove:
        side, mine, theirs, _ = state
        source, target, example = step.source, step.target, self.rules.steps(state)[0]
        colour = side.other.adjective
        if example == SKIP:
            return IllegalMove(
                Text("No {colour} piece can be relocated now, so skip that step.", colour=colour)
            )
        if source is None or target is None:
            if self.rules.mandatory:
                return IllegalMove(
                    Text(
                        "In this game you must now relocate a {colour} piece, like {example}.",
                        colour=colour,
                        example=example,
                    )
                )
            return IllegalMove(
                Text(
                    "You have placed your piece. "
                    "Now skip, or relocate a {colour} piece, like {example}.",
                    colour=colour,
                    example=example,
                )
            )
        if refusal := wrong_source(self.rules.unpack(state), source, side.other):
            return refusal
        around = self.board.neighbours[self.board.index[source]]
        if around >> self.board.index[target] & 1:
            fault = Text(
                "{target} is taken. Relocate a piece to an empty point beside it.", target=target
            )
        else:
            fault = Text(
                "{target} is not next to {source}. Relocate a piece to an empty point beside it.",
                target=target,
                source=source,
            )
        return IllegalMove(
            fault,
            *aim(self.board, source, target, around & ~(mine | theirs)),
        )

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        fault = Text("{point} has no empty point beside it. Pick another piece.", point=point)
        return IllegalMove(fault, cross(point))

    def why_impossible(self, setup: Setup) -> Text | None:
        return unwanted_pile(setup)

    def prompt(self, state: State) -> Text:
        if not self.rules.mid_move(state):
            return Text("Pick a point for your new piece.")
        colour = state[0].other.adjective
        if self.rules.mandatory:
            return Text("Pick a {colour} piece to relocate.", colour=colour)
        return Text("Pick a {colour} piece to relocate, or skip.", colour=colour)

    def describe(self, state: State, steps: Sequence[Step], player: Words) -> Text:
        point, *moved = (point for step in steps for point in step.points)
        if not moved:
            return Text("{player} placed {point}", player=player, point=point)
        source, target = moved
        return Text(
            "{player} placed {point} and relocated {source} to {target}",
            player=player,
            point=point,
            source=source,
            target=target,
        )

    def marks(self, state: State) -> Sequence[Mark]:
        marks = []
        for side, groups in self.rules.groups(state).items():
            score = Plural("{count} group", "{count} groups", count=len(groups))
            marks.append(Mark(Shape.SCORE, side=side, text=score, number=len(groups)))
            marks += [Mark(Shape.BOND, self.board.names(group), side) for group in groups]
        return marks

    def facts(self, before: State, after: State, steps: Sequence[Step]) -> Iterable[Fact]:
        return facts.of_move(self.rules, before, after, steps)

    def how_won(self, states: Sequence[State], winner: Side) -> Recap:
        return recap.how_won(self.board, states, winner)

    def why_no_win(self, after: State, steps: Sequence[Step]) -> Text:
        side, mine, theirs, _ = after
        if not (points := self.rules.open_points(mine, theirs)):
            side, points = side.other, self.rules.open_points(theirs, mine)
        return Text(
            "{side} can still place at {point}, so the game goes on.",
            side=side.noun,
            point=self.board.names(points)[0],
        )

    def _outline(self, groups: list[int]) -> tuple[Mark, ...]:
        return tuple(Mark(Shape.GROUP, self.board.names(group)) for group in groups)
