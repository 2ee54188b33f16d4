"""How a game of Unmergo was won: the most groups that the loser had, and where they went."""

from collections.abc import Sequence

from provoco_engine.board import Board
from provoco_engine.game import pieces_of
from provoco_engine.games.unmergo.rules import State
from provoco_engine.text import Plural, Text
from provoco_engine.values import Recap, Side
from provoco_engine.words import arrivals


def how_won(board: Board, states: Sequence[State], winner: Side) -> Recap:
    loser = winner.other
    held = {side: [pieces_of(side, each) for each in states] for side in Side}
    counts = {side: [len(board.groups(each)) for each in held[side]] for side in Side}
    most, peak = max((count, number) for number, count in enumerate(counts[loser]))

    def joins(side: Side) -> dict[int, str]:
        """Where this side's groups were pushed together after the peak, by the moves' numbers."""
        return {
            number: board.names(held[side][number] & ~held[side][number - 1])[0]
            for number in range(peak + 1, len(states))
            if counts[side][number] < counts[side][number - 1]
        }

    def started(side: Side) -> int:
        """The groups that this side began after the peak."""
        own = (number for number in range(peak, len(states) - 1) if states[number][0] is side)
        return sum(counts[side][number + 1] - counts[side][number] for number in own)

    suffered, dealt = joins(loser), joins(winner)
    words: list[Text] = [
        Plural(
            "{side} peaked at move {number}, with {count} group to {other}.",
            "{side} peaked at move {number}, with {count} groups to {other}.",
            side=loser.noun,
            number=peak,
            count=most,
            other=counts[winner][peak],
        ),
        Text(
            "Then {loser} started {count} more, and {winner} {other}.",
            loser=loser.noun,
            count=started(loser),
            winner=winner.noun,
            other=started(winner),
        ),
    ]
    if suffered:
        words.append(
            Plural(
                "{count} push joined {loser}'s groups, and {other} joined {winner}'s.",
                "{count} pushes joined {loser}'s groups, and {other} joined {winner}'s.",
                count=len(suffered),
                loser=loser.noun,
                other=len(dealt),
                winner=winner.noun,
            )
        )
        words.append(
            Text(
                "{side}'s groups last met at {points}.", side=loser.noun, points=arrivals(suffered)
            )
        )
    # The tip is for whichever cost more: the pushes, or having started too few.
    too_few = counts[winner][peak] + started(winner) - most - started(loser)
    if len(suffered) - len(dealt) > max(too_few, 0):
        tip = Text("Tip: keep your groups far apart. One push can close a gap of one point.")
    elif counts[winner][-1] == counts[loser][-1]:
        tip = Text("Tip: when you can't start a group, add to a small one.")
    else:
        tip = Text("Tip: while there's room, place each piece where it touches none of yours.")
    return Recap(peak, [*words, tip])
