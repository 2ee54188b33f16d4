"""Checks a record's move numbers, which count either single moves or pairs, as in chess."""

from provoco_engine.record_tokens import Token, fault
from provoco_engine.text import Text
from provoco_engine.values import Side


class Numbering:
    """A record must keep to one way of counting, or a missing move could go unnoticed."""

    def __init__(self, first: Side, starts_anywhere: bool) -> None:
        """A set position may come from the middle of a game, and keep that game's numbers."""
        self.first = first
        self.offsets = None if starts_anywhere else (0, 0)
        """Of single moves, and of pairs."""
        self.may_be_single = self.may_be_pairs = True

    def check(self, token: Token, move: int) -> None:
        is_black = Side.of_move(move, self.first) is Side.BLACK
        if token.for_black and not is_black:
            cause = Text(
                "{text}... marks a move of Black's, but it is White's turn. Is a move missing?",
                text=token.text,
            )
            raise fault(token.line, cause, move)
        # Each of White's moves begins a pair, and so does Black's if it opens the game.
        pair = (move + 1) // 2 if self.first is Side.WHITE else move // 2 + 1
        continues_pair = is_black and move > 1
        self.offsets = self.offsets or (int(token.text) - move, int(token.text) - pair)
        single, pair = move + self.offsets[0], pair + self.offsets[1]
        expected = str(single if self.may_be_single else f"{pair}..." if continues_pair else pair)
        self.may_be_single &= int(token.text) == single
        self.may_be_pairs &= int(token.text) == pair and (token.for_black or not continues_pair)
        if not (self.may_be_single or self.may_be_pairs):
            cause = Text(
                "this move is numbered {text}, but {expected} comes next. Look for a missing or "
                "repeated move.",
                text=token.text,
                expected=expected,
            )
            raise fault(token.line, cause, move)
