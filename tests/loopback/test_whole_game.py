"""The real process hosts a game from its challenge to its result."""

import asyncio

from tests.games import moves_of, shortest_game
from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import text_of, until


async def test_a_game_is_played_from_the_challenge_to_its_result(bot):
    discord, moves = bot.discord, moves_of(shortest_game("differo"))
    thread, boards = await bot.start_game()
    for number, move in enumerate(moves, 1):
        mover = ANN if number % 2 else BO
        assert f"<@{mover}>, your move" in text_of(boards[-1])
        await bot.move(mover, thread, move)
        await until(lambda posted=number: len(boards) > posted)
        assert f"Move {number}:" in text_of(boards[-1])

    # Black made the last move and knows, so only White is pinged.
    result, verdict = text_of(boards[-1]), f"user{BO} wins"
    assert "is over" in result and verdict in result
    assert f"<@{ANN}>" in result and f"<@{BO}>" not in result
    await until(lambda: not bot.sql("SELECT * FROM outbox WHERE kind != 'archive'"))
    [card] = discord.messages[LOBBY]
    assert verdict in text_of(discord.edits[int(card["id"])])
    assert len(boards) == len(moves) + 1

    assert bot.sql("SELECT status, ending, winner FROM matches") == [("over", "rules", "black")]
    stored = bot.sql("SELECT text FROM moves WHERE number ORDER BY number")
    assert [text for (text,) in stored] == moves
    asked = await discord.slash(ANN, LOBBY, "leaderboard")
    ratings = await asyncio.wait_for(asked.answer, 30)
    assert ratings.index(f"user{BO}") < ratings.index(f"user{ANN}")

    bot.process.terminate()
    assert await asyncio.wait_for(bot.process.wait(), 10) == 0
    assert "Traceback" not in bot.log.read_text()
