"""What the computer has found, in words."""

from collections.abc import Collection, Sequence

from provoco.chat.screens.markdown import sentences
from provoco.features.review.rules.opinions import Opinion, TurningPoint, mistakes
from provoco.features.review.rules.reasons import along, reason_for
from provoco.match.rules.match import Match
from provoco.match.rules.state import Ending
from provoco.match.screens import wording
from provoco_engine import Position, Side
from provoco_engine.moves import move_name
from provoco_engine.text import Plural, Text
from provoco_engine.values import PASS
from provoco_engine.words import all_of, series

FEWEST_MOVES_JUDGED = 8
SUDDEN = 6  # A fall within this many moves is no slow slide.
# Chances of winning.
LOST, A_FAIR_START, IN_THE_GAME, ABOUT_EVEN = 0.1, 0.25, 0.35, 0.4


def standing(opinion: Opinion) -> Text:
    """Who stands better."""
    leader = max(Side, key=opinion.chances)
    if opinion.is_forced_win(leader):
        return Text("{side} has a forced win.", side=leader.noun)
    if opinion.chances(leader.other) >= ABOUT_EVEN:
        return Text("The game is about even.")
    return Text(
        "{side} stands better, with chances of about {chances:.0%}.",
        side=leader.noun,
        chances=_guess(opinion.chances(leader)),
    )


def alternatives(opinions: Sequence[Opinion], side: Side) -> Text | None:
    """The moves that are next best for this side."""

    def worth(opinion: Opinion) -> Text:
        if opinion.is_forced_win(side):
            return Text("also wins")
        if opinion.is_forced_win(side.other):
            return Text("loses")
        return Text(
            "{chances:.0%} for {side}", chances=_guess(opinion.chances(side)), side=side.noun
        )

    moves = [
        Text("**{move}** ({worth})", move=move_name(each.best), worth=worth(each))
        for each in opinions
    ]
    return Text("Next best: {moves}.", moves=series(moves)) if moves else None


def other_swings(points: Sequence[TurningPoint]) -> Text:
    """Big mistakes that there is no room to explain."""
    return Plural(
        "Move {numbers} was costly too.",
        "Moves {numbers} were costly too.",
        count=len(points),
        numbers=all_of(
            Text("{number}", context="a move's", number=number)
            for number in sorted(each.number for each in points)
        ),
    )


def summary(
    match: Match,
    opinions: Sequence[Opinion],
    played: Sequence[str],
    shown: Collection[TurningPoint],
) -> Text | None:
    """How the game was lost."""
    result = match.result
    ending = result and result.ending
    if match.moves_played < FEWEST_MOVES_JUDGED and ending is not Ending.RULES:
        return Text("This game is too short to judge as a whole.")
    if result is None or result.winner is None:
        return sentences(Text("Nobody won. Here is how it was left."), standing(opinions[-1]))
    loser = result.winner.other
    chances = opinions[-1].chances(loser)
    on_time = ending in (Ending.TIME, Ending.SILENCE)
    if ending is not Ending.RULES and chances >= IN_THE_GAME:
        if ending is Ending.RESIGNATION:
            return Text(
                "{side} resigned with chances of about {chances:.0%}. It was worth playing on.",
                side=loser.noun,
                chances=_guess(chances),
            )
        if on_time:
            return Text(
                "{side} lost on time, not on the board, where their chances were about "
                "{chances:.0%}.",
                side=loser.noun,
                chances=_guess(chances),
            )
        return sentences(Text("The game wasn't decided on the board."), standing(opinions[-1]))
    return sentences(
        Text("{side} lost on time, but was already behind.", side=loser.noun) if on_time else None,
        _decline(loser, opinions, mistakes(opinions, played, match.opening.turn), shown),
    )


def _decline(
    loser: Side,
    opinions: Sequence[Opinion],
    points: Sequence[TurningPoint],
    shown: Collection[TurningPoint],
) -> Text:
    """What happened after the loser was last level."""
    # The second player begins behind, so for them that counts as level.
    bar = min(max(opinions[0].chances(loser), A_FAIR_START), ABOUT_EVEN)
    level = next((each for each in opinions[-2::-1] if each.chances(loser) >= bar), None)
    if level is None:
        return Text("{side} was behind in every position that I looked at.", side=loser.noun)
    later = [opinion for opinion in opinions if opinion.number > level.number]
    end = next((opinion for opinion in later if opinion.chances(loser) <= LOST), later[-1])
    fall = Text(
        "{side}'s chances went from about {before:.0%} {when} to {after:.0%} after move {last}.",
        side=loser.noun,
        before=_guess(level.chances(loser)),
        when=Text("after move {number}", number=level.number)
        if level.number
        else Text("at the start"),
        after=_guess(end.chances(loser)),
        last=end.number,
    )
    span = range(level.number + 1, end.number + 1)
    since = (point for point in points if point.side is loser and point.number in span)
    worst, is_sudden = next(since, None), end.number - level.number <= SUDDEN
    if worst and (worst.is_big or worst in shown):
        cause = Text("Move {number} cost the most in that stretch.", number=worst.number)
    elif worst:
        cause = Text("No one move cost much of that.")
    elif is_sudden:
        cause = Text("I found nothing much better there, so the trouble may have begun earlier.")
    else:
        cause = Text("It was a slow slide: I found no one move that lost it.")
    return sentences(fall, cause)


def finding(point: TurningPoint, position: Position) -> Text:
    """What a move from this position cost, and why."""
    return sentences(_cost(point), _why(point, position))


def _cost(point: TurningPoint) -> Text:
    side, number = point.side, point.number
    move, better = move_name(point.played), move_name(point.before.best)
    if point.before.is_forced_win(side):
        return Text(
            "Move {number}: {side} played {move}, but **{better}** was a forced win.",
            number=number,
            side=side.noun,
            move=move,
            better=better,
        )
    if point.after.is_forced_win(side.other):
        return Text(
            "Move {number}: {side} played {move}, which gave {opponent} a forced win. "
            "I'd try **{better}**.",
            number=number,
            side=side.noun,
            move=move,
            opponent=side.other.noun,
            better=better,
        )
    return Text(
        "Move {number}: {side} played {move}, and their chances fell from about "
        "{before:.0%} to {after:.0%}. I'd try **{better}**.",
        number=number,
        side=side.noun,
        move=move,
        before=_guess(point.before.chances(side)),
        after=_guess(point.after.chances(side)),
        better=better,
    )


def _why(point: TurningPoint, position: Position) -> Text:
    if not (reason := reason_for(point, position)):
        return Text("That is only the computer's judgement: no one fact shows it.")
    if reason.fact:
        line, fact = wording.sequence(reason.line), reason.fact.words
        if reason.is_better_line:
            return Text("In the better line, after {line}: {fact}", line=line, fact=fact)
        return Text("After {line}: {fact}", line=line, fact=fact)
    outcome = along(position, reason.line)[-1].outcome
    assert outcome is not None and outcome.winner is not None
    count = sum(move != PASS for move in reason.line[2 if reason.is_better_line else 1 :: 2])
    if not count:
        return Text("{move} ends the game: {why}.", move=move_name(reason.line[0]), why=outcome.why)
    return Plural(
        "After {move}, {side} wins in {count} move: {why}.",
        "After {move}, {side} wins in {count} moves in my line: {why}.",
        move=move_name(reason.line[0]),
        count=count,
        side=outcome.winner.noun,
        why=outcome.why,
    )


def _guess(chances: float) -> float:
    """Only a proof is certain."""
    return min(max(chances, 0.01), 0.99)
