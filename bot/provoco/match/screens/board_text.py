"""The text of a board that stays once a newer board has followed it: the moves, and the terms."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from provoco.base.rules.place import Place
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import bold, lines, sentences
from provoco.match.rules.match import MOST_IN_WORDS, Excerpt, Match
from provoco.match.screens import cards, wording
from provoco_engine.moves import move_name
from provoco_engine.text import Pattern, Text

# An embed holds 4,096 characters.
MOST_IN_NOTATION = 120


class BoardContents(NamedTuple):
    moves: Excerpt
    """Those that no earlier board has told of."""
    remarks: Mapping[int, Text]
    """By the number of the move that each follows."""
    is_first: bool
    competition_place: Place | None = None
    """Needed only by the first."""
    buttons: Sequence[Control] = ()
    """Those that features add."""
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
        *_moves_and_remarks(contents),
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


def _moves_and_remarks(contents: BoardContents) -> list[Text]:
    told = move_lines(contents.moves)
    if len(contents.moves.moves) > MOST_IN_WORDS:
        return [*told, *contents.remarks.values()]
    numbered = enumerate(told, contents.moves.first)
    return [lines(line, contents.remarks.get(number)) for number, line in numbered]
