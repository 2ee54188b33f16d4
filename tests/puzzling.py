"""Solving whichever puzzle a panel shows, with the engine's help."""

from provoco.features.puzzles.rules.judge import winning_move
from provoco.features.puzzles.rules.puzzles import Attempt, Puzzle
from provoco.features.puzzles.store import book as stored_book
from provoco_engine import start
from provoco_engine.moves import whole_moves


def attempt_of(club, panel=None):
    """The one in this panel, or else the newest."""
    ids = [part.get("custom_id", "") for part in panel.parts] if panel else []
    number = next((each.split(".")[1] for each in ids if "puzzle-hint" in each), None)
    [(game, puzzle_id, moves)] = club.sql(
        "SELECT game, puzzle_id, moves FROM puzzle_attempts WHERE id = coalesce(?, id)"
        " ORDER BY id DESC LIMIT 1",
        number,
    )
    return Attempt(0, 0, stored_book.get(game, puzzle_id), moves=tuple(moves.split()))


def wrong(club):
    puzzle = attempt_of(club).puzzle
    return next(
        each.text for each in whole_moves(puzzle.position) if each.text not in puzzle.answers
    )


async def play(club, who, panel, move):
    return await club.confirm(who, await club.tap(who, panel, move))


async def solve(club, who, panel):
    while "Solved" not in panel:
        assert "Not quite" not in panel
        panel = await play(club, who, panel, winning_move(attempt_of(club, panel)))
    return panel


def _differo(name, grade):
    """Two first moves win in two."""
    position = "...../bb.w.b/...bwbw/b..bb..w/..ww.b.../b...w..w/.w.wbbw/bw..w./..... white"
    opening = start("differo").with_text(position)
    return Puzzle(name, opening, 2, ["g3-g6", "g3-i5"], grade, ["g3-i5", "h7-g6", "g8-g9"])


def use_small_book(monkeypatch):
    """One position under six names, two each of grades 1 to 3."""
    book = {name: _differo(name, int(name[0])) for name in ("1a", "1b", "2a", "2b", "3a", "3b")}
    monkeypatch.setattr(stored_book, "of_game", lambda game: book if game == "differo" else {})
