"""What the computer has found, in words."""

from collections.abc import Sequence

from provoco.chat.screens.markdown import sentences
from provoco.features.review.rules.opinions import Opinion
from provoco.features.review.rules.reasons import Reason, answer_to, ignored_threat, win_allowed
from provoco.features.review.rules.story import ABOUT_EVEN, Moment, Story, can_be_judged
from provoco.match.rules.match import Match
from provoco.match.rules.state import Ending, Result
from provoco.match.screens import wording
from provoco_engine import Position, Side
from provoco_engine.moves import after_passes, move_name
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


def label(story: Story, moment: Moment) -> Text:
    if moment == story.last_chance:
        return Text("Move {number}, the last chance", number=moment.number)
    if moment == story.turn:
        return Text("Move {number}, the turning point", number=moment.number)
    if moment in story.unpunished:
        return Text("Move {number}, which went unpunished", number=moment.number)
    return Text("Move {number}", number=moment.number)


def finding(story: Story, moment: Moment, start: Position) -> Text:
    cost = sentences(_harm(moment, start), _cure(moment, start))
    return Pattern("**{label}:** {cost}", label=label(story, moment), cost=cost)


def comparison(moment: Moment, start: Position, reason: Reason | None) -> Text:
    """A line for each of a page's boards: the move played, and then the better one."""
    played, better = [_harm(moment, start)], [_cure(moment, start)]
    if not (win := win_allowed(moment, start)):
        if reply := answer_to(moment, reason):
            opponent = moment.side.other.noun
            played.append(
                Text("{side} could answer {reply}.", side=opponent, reply=move_name(reply))
            )
        if reason:
            (played if reason.line[0] == moment.played else better).append(reason.fact.words)
    elif not ignored_threat(moment, start):
        outcome = after_passes(start.play(moment.played).play(win)).outcome
        assert outcome
        played.append(Text("That would end the game: {why}.", why=outcome.why))
    return Pattern("❌ {played}\n✅ {better}", played=sentences(*played), better=sentences(*better))


def _harm(moment: Moment, start: Position) -> Text:
    """What the move did."""
    side, move = moment.side, move_name(moment.played)
    if faced := ignored_threat(moment, start):
        return Text(
            "{side} threatened to win at {points}.",
            side=side.other.noun,
            points=one_of(sorted({mark.points[-1] for mark in faced.marks})),
        )
    if win := win_allowed(moment, start):
        return Text(
            "After {move}, {side} could win with {win}.",
            move=move,
            side=side.other.noun,
            win=move_name(win),
        )
    if moment.loses_by_force:
        return Text("{move} let {side} force a win.", move=move, side=side.other.noun)
    return Text(
        "{move} took {side}'s chances from {before:.0%} to {after:.0%}.",
        move=move,
        side=side.noun,
        before=_guess(moment.before.chances(side)),
        after=_guess(moment.after.chances(side)),
    )


def _cure(moment: Moment, start: Position) -> Text:
    """What the better move would have done."""
    side, better = moment.side, move_name(moment.better)
    if moment.before.is_forced_win(side):
        return Text("**{better}** was a forced win for {side}.", better=better, side=side.noun)
    if win_allowed(moment, start):
        if moment.is_mistake:
            return Text("**{better}** would have stopped that.", better=better)
        return Text("**{better}** would have stopped that, if only for now.", better=better)
    if moment.loses_by_force:
        return Text(
            "**{better}** would have kept {side}'s chances at {chances:.0%}.",
            better=better,
            side=side.noun,
            chances=_guess(moment.before.chances(side)),
        )
    return Text("I'd try **{better}**.", better=better)


def _guess(chances: float) -> float:
    """Only a proof is certain."""
    return min(max(chances, 0.01), 0.99)
