"""Tells a move that is sent a second time from one that came too late."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise

from provoco.chat.requests.request import Request
from provoco.chat.screens.markdown import lines
from provoco.match.panels import game_panel
from provoco.match.panels.move_entry import panel_for
from provoco.match.rules.changes import Played
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Excerpt, Match
from provoco.match.rules.play import MovedOn
from provoco.match.screens import wording
from provoco.match.screens.entry_ids import EntryId, Mode
from provoco.match.store import matches, moves
from provoco_engine.errors import Refusal
from provoco_engine.moves import read_move
from provoco_engine.text import Text
from provoco_engine.values import PASS

NOT_PLAYED = Text("**The game has moved on, so that wasn't played.** Here is the new position.")
MOST_MOVES_SINCE = 3  # a reply and two passes


@asynccontextmanager
async def tapping(
    request: Request, saved: EntryId, choice: str | None = None
) -> AsyncIterator[None]:
    """`following_the_game`, for a press that may play the move in a panel's id."""
    async with game_panel.following_the_game(request, panel_for(request, saved).too_late):
        try:
            yield
        except MovedOn as moved:
            is_move, match = (
                saved.mode == Mode.MOVING,
                await matches.get(request.host.db, moved.match_id),
            )
            if not (is_move and await _show_if_tapped(request, match, saved, choice)):
                raise


async def show_if_typed_before(request: Request, match: Match, typed: str) -> bool:
    """If this is the last move that the player chose, tell them that it stands."""
    side, last = match.side_of(request.player), match.moves_played
    played = await moves.between(request.host.db, match.id, last - MOST_MOVES_SINCE - 1, last)
    for before, move in reversed(list(pairwise(played))):
        if match.side_of_move(move.number) is side and move.text != PASS:
            try:
                meant = read_move(match.position.with_text(before.position), typed).text
            except Refusal:
                return False
            if meant == move.text:
                await _show_played(request, match, move)
            return meant == move.text
    return False


async def _show_if_tapped(
    request: Request, match: Match, saved: EntryId, choice: str | None
) -> bool:
    at = saved.at
    played = await moves.between(request.host.db, match.id, at, at + 1)
    if len(played) < 2 or match.side_of_move(at + 1) is not match.side_of(request.player):
        return False
    before, move = played
    line = Line.read(match.position.with_text(before.position), saved.steps)
    try:
        meant = (line.choose(choice) if choice else line).moves[:1]
    except Refusal:  # A takeback has put another position at that number.
        return False
    if meant == [move.text]:
        await _show_played(request, match, move)
    return meant == [move.text]


async def _show_played(request: Request, match: Match, move: Played) -> None:
    told = await moves.with_positions(request.host.db, match, Excerpt((move.text,), move.number))
    note = Text(
        "**You've already played that, and it counts once.** {move}",
        move=lines(*wording.move_lines(told)),
    )
    await game_panel.show_game(request, match, note)
