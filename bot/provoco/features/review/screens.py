"""What the computer has found, in words."""

from collections.abc import Sequence

from provoco.chat.screens.markdown import sentences
from provoco.features.review.rules.opinions import Opinion
from provoco.features.review.rules.reasons import Reason, win_allowed
from provoco.features.review.rules.story import (
    ABOUT_EVEN,
    IN_THE_GAME,
    Moment,
    Story,
    can_be_judged,
)
from provoco.match.rules.match import Match
from provoco.match.rules.state import Ending, Result
from provoco.match.screens import wording
from provoco_engine import Position, Side
from provoco_engine.facts import threat
from provoco_engine.moves import move_name
from provoco_engine.text import Pattern, Text
from provoco_engine.words import one_of, series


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


def ending(match: Match) -> Text:
    """An ending on the board names the colours, which is all that the rest of a review does."""
    outcome = match.position.outcome
    if outcome and outcome.winner and match.result == Result(Ending.RULES, outcome.winner):
        return Text("{player} wins: {why}.", player=outcome.winner.noun, why=outcome.why)
    return wording.verdict(match)


def summary(match: Match, story: Story, last: Opinion) -> Text | None:
    """Only where no turning point speaks for itself."""
    if not can_be_judged(match):
        return Text("This game is too short to judge as a whole.")
    if not (match.result and match.result.winner):
        return None if match.was_played_out else standing(last)
    return None if story.turn else where_it_turned(match, story, last)


def where_it_turned(match: Match, story: Story, last: Opinion) -> Text:
    assert match.result and match.result.winner
    winner = match.result.winner
    if turn := story.turn:
        return Text(
            "The game turned {player}'s way at move {number}, {move}.",
            player=match.name_of(winner),
            number=turn.number,
            move=move_name(turn.played),
        )
    if story.behind_from:
        return Text(
            "{player} was ahead from move {number} on.",
            player=match.name_of(winner),
            number=story.behind_from,
        )
    return Text(
        "On the board, {side} still had chances of about {chances:.0%}.",
        side=winner.other.noun,
        chances=_guess(last.chances(winner.other)),
    )


def finding(story: Story, moment: Moment, start: Position) -> Text:
    if moment == story.last_chance:
        label = Text("Move {number}, the last chance", number=moment.number)
    elif moment == story.turn:
        label = Text("Move {number}, the turning point", number=moment.number)
    else:
        label = Text("Move {number}", number=moment.number)
    return Pattern("**{label}:** {cost}", label=label, cost=_cost(moment, start))


def _cost(moment: Moment, start: Position) -> Text:
    side, move, better = moment.side, move_name(moment.played), move_name(moment.better)
    if (win := win_allowed(moment, start)) and (faced := threat(start)):
        return Text(
            "{side} threatened to win at {points}. **{better}** would have stopped that.",
            side=side.other.noun,
            points=one_of(sorted({mark.points[-1] for mark in faced.marks})),
            better=better,
        )
    if win:
        return Text(
            "{move} let {side} win with {win}. **{better}** wouldn't have.",
            move=move,
            side=side.other.noun,
            win=move_name(win),
            better=better,
        )
    if moment.loses_by_force:
        loss = Text("{move} let {side} force a win.", move=move, side=side.other.noun)
        if moment.before.chances(side) < IN_THE_GAME:
            return sentences(loss, Text("**{better}** would have held out longer.", better=better))
        return sentences(loss, Text("**{better}** would have held.", better=better))
    if moment.before.is_forced_win(side):
        return Text(
            "{side} played {move}, but **{better}** was a forced win.",
            side=side.noun,
            move=move,
            better=better,
        )
    return Text(
        "{move} took {side}'s chances from {before:.0%} to {after:.0%}. I'd try **{better}**.",
        move=move,
        side=side.noun,
        before=_guess(moment.before.chances(side)),
        after=_guess(moment.after.chances(side)),
        better=better,
    )


def why(moment: Moment, reason: Reason | None) -> Text | None:
    """Below the finding, on the moment's own page."""
    played, opponent = move_name(moment.played), moment.side.other.noun
    if reason and reason.reply is None:
        return Text("After {line}: {fact}", line=played, fact=reason.fact.words)
    if not (reason or (moment.loses_by_force and moment.after.best)):
        return None
    reply = move_name(moment.after.best)
    answer = Text("{side}'s answer to {move} is {reply}.", side=opponent, move=played, reply=reply)
    return sentences(answer, reason.fact.words if reason else None)


def _guess(chances: float) -> float:
    """Only a proof is certain."""
    return min(max(chances, 0.01), 0.99)
