"""What boards and results say of onlookers' guesses, and of the crowd's votes."""

from collections.abc import Collection

from provoco.core.guesses import BestGuesser, Score
from provoco_engine.text import Plural, Text


def at_one_move(score: Score) -> Text:
    return Plural(
        "👀 {right} of {count} onlooker saw it coming.",
        "👀 {right} of {count} onlookers saw it coming.",
        right=score.right,
        count=score.guesses,
    )


def as_votes(score: Score) -> Text:
    return Plural(
        "🗳️ It had {right:,} of {count:,} vote.",
        "🗳️ It had {right:,} of {count:,} votes.",
        right=score.right,
        count=score.guesses,
    )


def at_many_moves(scores: Collection[Score]) -> Text:
    return Text(
        "👀 Right guesses at these moves: {right} of {guesses}.",
        right=sum(each.right for each in scores),
        guesses=sum(each.guesses for each in scores),
    )


def best_guesser(best: BestGuesser) -> Text:
    right, count = best.score
    return Plural(
        "👀 Best guesser: {player}, with {right} right in {count} guess.",
        "👀 Best guesser: {player}, with {right} right in {count} guesses.",
        player=best.player.label if best.player else Text("an onlooker"),
        right=right,
        count=count,
    )
