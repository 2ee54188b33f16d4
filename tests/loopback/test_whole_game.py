"""The real process hosts a game from its challenge to its result."""

import asyncio

from provoco_engine.compiled import IS_COMPILED
from tests.games import FUJIIS, moves_of, shortest_game
from tests.loopback.limits import Link
from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import text_of, until
from tests.loopback.tapping import tap_move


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
    # The review's worker gives way to every other test.
    await until(lambda: not bot.sql("SELECT * FROM outbox WHERE kind != 'archive'"), seconds=120)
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


async def tap_a_whole_game(discord, name, channel, people):
    trace = shortest_game(name)
    await discord.slash(
        people[0], channel, "challenge", game=name, colour="white", **trace["options"]
    )
    [card] = await until(lambda: discord.messages[channel])
    await discord.click(people[1], card, "Accept")
    boards = await until(lambda: discord.messages[int(card["id"])])
    for number, move in enumerate(moves_of(trace), 1):
        if move != "pass":
            discord.link.upload_holds.extend([4] if number % 7 == 0 else [])
            await tap_move(discord, people[1 - number % 2], boards[-1], move)
            await until(lambda told=f"Move {number}:": told in text_of(boards[-1]))
    assert "is over" in text_of(boards[-1])


async def test_each_game_is_tapped_to_its_result_over_a_slow_link(bot):
    discord = bot.discord
    discord.link = Link(round_trip=0.15, bits_a_second=1e6)
    tables = {name: (LOBBY + n, (ANN + 2 * n, BO + 2 * n)) for n, name in enumerate(FUJIIS)}
    for channel, _ in tables.values():
        discord.add_channel(1, channel)
    await bot.start()
    await asyncio.gather(*(tap_a_whole_game(discord, name, *tables[name]) for name in FUJIIS))
    assert all(each.answer.done() for each in discord.exchanges.values())
    assert not discord.refusals and not discord.link.upload_holds
    assert bot.sql("SELECT ending FROM matches") == [("rules",)] * len(FUJIIS)
    warnings = [line for line in bot.log.read_text().splitlines() if "WARNING provoco" in line]
    assert "stopped" not in bot.log.read_text() and len(warnings) == (0 if IS_COMPILED else 1)
