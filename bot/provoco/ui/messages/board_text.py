"""The text of a board that stays once a newer board has followed it: the moves, and the terms."""

from collections.abc import Mapping
from typing import NamedTuple

from provoco.core.guesses import Score
from provoco.core.match import MOST_IN_WORDS, Excerpt, Match, Place
from provoco.ui.messages import cards, guesses, wording
from provoco.ui.messages.markdown import bold, lines, sentences
from provoco_engine.moves import move_name
from provoco_engine.text import Pattern, Text

# An embed holds 4,096 characters.
MOST_IN_NOTATION = 120


class BoardContents(NamedTuple):
    moves: Excerpt
    """Those that no earlier board has told of."""
    guessed: Mapping[int, Score]
    """How onlookers did at each of them, by its number."""
    is_first: bool
    competition_place: Place | None = None
    """Needed only by the first."""
    standing_on: Excerpt | None = None
    """After a takeback there is no move to tell of, but the last one's threat still stands."""

    @property
    def commented(self) -> Excerpt:
        return self.standing_on or self.moves


def summary(match: Match, contents: BoardContents, names: bool = True) -> Text:
    """Without `names` it holds nothing that a user wrote, for AutoMod to object to."""
    opening = []
    if contents.is_first:
        opening = [
            wording.pairing(match, names),
            *cards.terms(match, contents.competition_place, names),
        ]
    return lines(
        bold(wording.full_title(match)),
        *opening,
        *_moves_and_guesses(match, contents),
        wording.comment(match, contents.commented),
    )


def move_lines(excerpt: Excerpt) -> list[Text]:
    """A long run of moves is given in notation, and only the end of a very long one."""
    if len(excerpt.moves) <= MOST_IN_WORDS:
        return wording.move_lines(excerpt)
    shown = Excerpt(excerpt.moves[-MOST_IN_NOTATION:], excerpt.last)
    notation = sentences(
        *(
            Pattern("`{number}.` {move}", number=n, move=move_name(move))
            for n, move in shown.numbered
        )
    )
    if shown == excerpt:
        return [notation]
    earlier = Text("Use /export for the moves before move {number}.", number=shown.first)
    return [earlier, notation]


def _moves_and_guesses(match: Match, contents: BoardContents) -> list[Text | None]:
    told, guessed = move_lines(contents.moves), contents.guessed
    if len(contents.moves.moves) > MOST_IN_WORDS:
        shown = guessed and match.kind.takes_guesses
        return [*told, guesses.at_many_moves(guessed.values()) if shown else None]
    word = guesses.as_votes if match.kind.takes_votes else guesses.at_one_move
    return [
        lines(line, word(guessed[number])) if number in guessed else line
        for number, line in enumerate(told, contents.moves.first)
    ]
