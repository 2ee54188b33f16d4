"""The pictures that players are sent: who has the crown, and whose side is at the bottom."""

import io

import pytest
from PIL import Image

from provoco.features.puzzles.store import book
from tests.games import moves_of, shortest_game
from tests.render.test_picture import amount


async def picture_in(seen):
    return Image.open(io.BytesIO(await seen.files[0].read())).convert("RGB")


async def crowned(seen):
    """The side whose piece stands beside the crown, in the top left corner."""
    picture = await picture_in(seen)
    crown, piece = picture.crop((15, 15, 45, 45)), picture.crop((60, 22, 76, 38))
    if amount(crown, "ink") < 100:
        return None
    return max(["white", "black"], key=lambda side: amount(piece, side))


async def side_at_the_bottom(seen):
    """Differo tints the row that a side is heading for."""
    picture = await picture_in(seen)
    top = picture.crop((0, 0, picture.width, picture.height // 2))
    return max(["white", "black"], key=lambda side: amount(top, f"{side}_goal"))


async def test_the_crown_goes_to_the_winner_however_the_game_ended(club):
    by_the_rules = await club.start()
    assert await crowned(by_the_rules.last) is None
    await by_the_rules.play(*moves_of(shortest_game("differo")))
    assert await crowned(by_the_rules.last) == "black"
    for loser, winner in ((club.ann, "black"), (club.bo, "white")):
        game = await club.start()
        await game.play("c2-c3", "f6-f5")
        await game.resign(loser)
        assert await crowned(game.last) == await crowned(await game.look()) == winner


@pytest.mark.parametrize(
    ("choice", "as_white", "as_black"),
    [
        ("Board: White at the bottom", "white", "white"),
        ("Board: flipped, Black at the bottom", "black", "black"),
        ("Board: my side at the bottom", "white", "black"),
    ],
)
async def test_a_private_board_follows_the_setting(club, choice, as_white, as_black):
    await club.choose_setting(club.ann, choice)
    for black, bottom in ((club.bo, as_white), (club.ann, as_black)):
        game = await club.start(white=club.cy if black is club.ann else club.ann, black=black)
        assert await side_at_the_bottom(await club.press(club.ann, game.last, "Move")) == bottom
        assert await side_at_the_bottom(game.last) == "white"


async def test_a_puzzle_has_the_solvers_side_at_the_bottom(club, monkeypatch):
    puzzle = next(
        each for each in book.of_game("differo").values() if each.position.turn == "black"
    )
    monkeypatch.setattr(book, "of_game", lambda _: {puzzle.id: puzzle})
    await club.choose_setting(club.ann, "Board: my side at the bottom")
    panel = await club.say(club.ann, "puzzle", game="differo")
    assert await side_at_the_bottom(panel) == "black"
    rows = [int(point[1:]) for point in panel.points]
    assert rows == sorted(rows)


async def test_an_annulled_win_has_no_crown(club):
    game, di = await club.start(), club.moderator()
    await game.play(*moves_of(shortest_game("differo")))
    await club.press(di, await club.say(di, "admin annul", number=1), "Annul game")
    assert await crowned(game.last) is await crowned(await game.look()) is None
