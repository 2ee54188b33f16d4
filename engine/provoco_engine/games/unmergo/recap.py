"""How a game of Unmergo was won: the loser's best count against the winner's, and what changed."""

from collections.abc import Sequence

from provoco_engine.board import Board
from provoco_engine.game import pieces_of
from provoco_engine.games.unmergo.rules import State
from provoco_engine.text import Text
from provoco_engine.values import Recap, Side
from provoco_engine.words import arrivals


def how_won(board: Board, states: Sequence[State], winner: Side) -> Recap:
    loser = winner.other
    held = {side: [pieces_of(side, each) for each in states] for side in Side}
    counts = {side: [len(board.groups(each)) for each in held[side]] for side in Side}
    leads = [own - other for own, other in zip(counts[loser], counts[winner], strict=True)]
    _, peak = max((lead, number) for number, lead in enumerate(leads))
    later = range(peak + 1, len(states))

    def change(side: Side, by: Side) -> int:
        """A side's own moves only place its pieces, and the other side's only push them."""
        moves = (number for number in later if states[number - 1][0] is by)
        return sum(counts[side][number] - counts[side][number - 1] for number in moves)

    words = [Text("Groups, from move {number} to the end:", number=peak)]
    words += (
        Text(
            "{side} went from {was} to {now}: {placed:+} by placing, {pushed:+} by pushes.",
            side=side.noun,
            was=counts[side][peak],
            now=counts[side][-1],
            placed=change(side, by=side),
            pushed=change(side, by=side.other),
        )
        for side in (loser, winner)
    )
    joins = {
        number: board.names(held[loser][number] & ~held[loser][number - 1])[0]
        for number in later
        if counts[loser][number] < counts[loser][number - 1]
    }
    if joins:
        words.append(
            Text(
                "{winner} pushed {loser}'s groups together, last at {points}.",
                winner=winner.noun,
                loser=loser.noun,
                points=arrivals(joins),
            )
        )
    # The tip is for whichever cost more: the pushes, or having started too few.
    by_pushes = change(winner, by=loser) - change(loser, by=winner)
    if by_pushes >= change(winner, by=winner) - change(loser, by=loser):
        tip = Text("Tip: keep your groups far apart. One push can close a gap of one point.")
    else:
        tip = Text("Tip: while there's room, place each piece where it touches none of yours.")
    return Recap(peak, [*words, tip])
