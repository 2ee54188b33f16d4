from provoco.match.commands import challenges
from tests.games import arranged


async def test_a_match_in_which_black_moves_first(club, monkeypatch):
    opening = arranged("differo", white="b2 c2", black="g8 h8", turn="black")
    monkeypatch.setattr(challenges, "start", lambda _: opening)
    game = await club.start(clock="3d+0")
    assert game.last.pinged == {"bo"}
    assert "Next game (1 waiting)" in (await club.say(club.bo, "games")).buttons

    await club.restart()
    await club.let_pass(days=1)
    await club.say(club.bo, "move", game.channel, move="g8-g7")
    assert "Move 1: Black moved g8 to g7" in game.last
    assert "**ann** · 3 days" in game.last and "**bo** · 2 days" in game.last
    assert "nothing to take back" in await club.say(club.ann, "takeback", game.channel)
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Accept takeback")
    assert game.last.pinged == {"bo"}

    await game.resign(club.ann)
    await club.press(club.ann, game.last, "Rematch")
    assert club.sql("SELECT opening FROM matches") == [(opening.text,)] * 2
