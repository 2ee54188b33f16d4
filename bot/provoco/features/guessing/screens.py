"""What boards and results say of onlookers' guesses."""

from collections.abc import Collection

from provoco.base.rules.players import Player
from provoco.base.store.database import Reader
from provoco.chat.screens.controls import Control
from provoco.features.guessing import controls
from provoco.features.guessing.actions import best_guesser
from provoco.features.guessing.rules import why_closed
from provoco.match.rules.match import MOST_IN_WORDS, Excerpt, Match
from provoco.match.store import guesses
from provoco.match.store.guesses import Score
from provoco_engine.text import Plural, Text


def at_one_move(score: Score) -> Text:
    return Plural(
        "👀 {right} of {count} onlooker saw it coming.",
        "👀 {right} of {count} onlookers saw it coming.",
        right=score.right,
        count=score.guesses,
    )


def at_many_moves(scores: Collection[Score]) -> Text:
    return Text(
        "👀 Right guesses at these moves: {right} of {guesses}.",
        right=sum(each.right for each in scores),
        guesses=sum(each.guesses for each in scores),
    )


async def best_guesser_line(db: Reader, match: Match) -> Text | None:
    if not (best := await best_guesser(db, match)):
        return None
    return Plural(
        "👀 Best guesser: {player}, with {right} right in {count} guess.",
        "👀 Best guesser: {player}, with {right} right in {count} guesses.",
        player=best.player.label if best.player else Text("an onlooker"),
        right=best.right,
        count=best.guesses,
    )


async def remarks(db: Reader, match: Match, moves: Excerpt) -> dict[int, Text]:
    scores = {} if match.kind.everyone_plays else await guesses.by_move(db, match.id, moves)
    if scores and len(moves.moves) > MOST_IN_WORDS:
        return {moves.last: at_many_moves(scores.values())}
    return {number: at_one_move(score) for number, score in scores.items()}


def guess_button(match: Match, player: Player | None) -> list[Control]:
    """For the viewer. On a board, an onlooker guesses by tapping a move."""
    return [controls.GUESS.button(match.id)] if player and not why_closed(match, player) else []
