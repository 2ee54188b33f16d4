"""How a game of Impedio was won: the last gaps in the winner's chain."""

from collections.abc import Mapping, Sequence

from provoco_engine.game import pieces_of
from provoco_engine.games.impedio.rules import BOARD, State, connects
from provoco_engine.moves import move_name
from provoco_engine.rules import Rules
from provoco_engine.text import Text
from provoco_engine.values import Mark, Recap, Shape, Side
from provoco_engine.words import LATEST, arrivals


def how_won(rules: Rules[State], states: Sequence[State], winner: Side) -> Recap:
    gaps = _last_gaps(states, winner)
    story = Text(
        "{side} already had the rest of the chain, and closed its gaps at {points}.",
        side=winner.noun,
        points=arrivals(gaps),
    )
    tip = Text(
        "Tip: look for the gaps in your opponent's chain, and take one while there are "
        "several. A point that you take stays yours."
    )
    words = [story, _chance_to_block(rules, states, gaps, winner.other), tip]
    return Recap(min(gaps) - 1, words, (Mark(Shape.NAMED, tuple(gaps.values())),))


def _last_gaps(states: Sequence[State], winner: Side) -> dict[int, str]:
    """The last few points that the win needed, by the numbers of the moves that took them."""
    held = [pieces_of(winner, each) for each in states]
    chain, gaps = held[-1], dict[int, str]()
    for number in reversed(range(1, len(held))):
        point = held[number] & ~held[number - 1]
        if any(map(connects, BOARD.groups(chain & ~point))):
            chain &= ~point  # The win didn't need it.
        elif len(gaps) < LATEST:
            gaps[number] = BOARD.names(point)[0]
    return gaps


def _chance_to_block(
    rules: Rules[State], states: Sequence[State], gaps: Mapping[int, str], loser: Side
) -> Text:
    turns = (number for number in range(min(gaps), len(states)) if states[number - 1][0] is loser)
    blocks = [
        (number, step)
        for number in turns
        for step in rules.steps(states[number - 1])
        if step.target in gaps.values()
    ]
    if not blocks:
        return Text(
            "After move {number}, {side} could reach none of them.",
            number=min(gaps),
            side=loser.noun,
        )
    number, step = blocks[-1]
    return Text(
        "{side} could last have taken one at move {number}, with {move}.",
        side=loser.noun,
        number=number,
        move=move_name(step),
    )
