"""The real process takes over from the first release: its database, and its messages.

tests/make_database.py tells how the database came to be as it is.
"""

import asyncio
import shutil
import time

import pytest

from tests.games import DATA
from tests.loopback import payloads
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import StandIn, text_of, until

GUILD, LOBBY = 1456074443980800022, 1456074443980800028
ANN, BO, CY = 1456074443980800025, 1456074443980800026, 1456074443980800027

# By game. A thread has the id of the card that it was opened on.
CARDS = {
    14: 1489051739750400002,  # ann's challenge to bo
    16: 1489051739750400008,  # Unmergo, with ann to move
    17: 1489051739750400024,  # ann has offered a draw
    18: 1489051739750400043,  # held, since its board was refused
    19: 1489051739750400055,  # its board is waiting to be tried again
    23: 1489051748139008011,  # ann has asked for a takeback
    25: 1489051748139008111,  # bo against cy, the last game of tournament 1
}
BOARDS = {
    16: 1489051739750400020,
    17: 1489051739750400036,
    18: 1489051739750400047,
    19: 1489051739750400059,
    23: 1489051748139008027,
    25: 1489051748139008118,
}
TOURNAMENT_CARDS = {1: 1489051748139008101, 2: 1489051748139008124}


@pytest.fixture
async def bot(tmp_path):
    async with StandIn() as discord:
        discord.add_channel(GUILD, LOBBY)
        for game in BOARDS:
            discord.add_thread(LOBBY, CARDS[game])
        bot = BotProcess(discord, tmp_path)
        shutil.copy(DATA / "format-1.db", bot.database)
        # The process reads the real date, by which the open tournament's start would have passed.
        tomorrow = time.time() + 86400
        bot.sql("UPDATE tournaments SET starts_at = ?, due_at = ? WHERE id = 2", tomorrow, tomorrow)
        try:
            await bot.start()
            await until(lambda: "Caught up" in bot.log.read_text())
            yield bot
        finally:
            await bot.kill()
    assert "Traceback" not in bot.log.read_text()


async def press(bot, who, custom_id, channel_id, message_id):
    """Press a button on a message that the first release posted, and give the answer."""
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
    body = {"components": [{"type": 1, "components": [button]}]}
    exchange = await bot.discord.click(who, payloads.message(channel_id, body, message_id), "Old")
    return await asyncio.wait_for(exchange.answer, 30)


async def press_on_board(bot, who, custom_id, game):
    return await press(bot, who, custom_id, CARDS[game], BOARDS[game])


async def posted(bot, channel_id, words):
    messages = bot.discord.messages[channel_id]
    [message] = await until(lambda: [each for each in messages if words in text_of(each)])
    return message


async def edited(bot, message_id, words):
    edits = bot.discord.edits
    await until(lambda: message_id in edits and words in text_of(edits[message_id]))
    return edits[message_id]


async def test_the_buttons_on_old_messages_work(bot):
    assert "Your move in Unmergo #16" in await press_on_board(bot, ANN, "move:16", 16)
    assert "d3,e5-e6" in await press_on_board(bot, CY, "look:16", 16)
    await press_on_board(bot, ANN, "confirm:m.16.3.2.c3,skip", 16)
    await posted(bot, CARDS[16], "Move 3: White placed c3")

    assert "Game on" in await press(bot, BO, "accept:14", LOBBY, CARDS[14])
    await posted(bot, CARDS[14], f"<@{ANN}>, your move")

    assert "in a draw?" in await press_on_board(bot, BO, "agree:17:1", 17)
    await press_on_board(bot, BO, "draw-now:17:1", 17)
    await posted(bot, CARDS[17], "is over")
    assert bot.sql("SELECT ending FROM matches WHERE id = 17") == [("agreement",)]
    await press_on_board(bot, BO, "agree:23:1", 23)
    assert bot.sql("SELECT moves_played FROM matches WHERE id = 23") == [(2,)]

    assert "You're in" in await press(bot, ANN, "join:2", LOBBY, TOURNAMENT_CARDS[2])
    await edited(bot, TOURNAMENT_CARDS[2], "3 of 16")


async def test_undelivered_boards_arrive_once_and_nothing_else_is_posted(bot):
    for game in (18, 19):
        board = await posted(bot, CARDS[game], "c2 to c3")
        assert f"<@{BO}>, your move" in text_of(board)
        outdated = await edited(bot, BOARDS[game], f"Differo #{game}")
        assert outdated["components"] == [] and "c2 to c3" not in text_of(outdated)
    await until(lambda: not bot.sql("SELECT * FROM outbox WHERE subject_id = 19"))
    counts = {channel: len(posts) for channel, posts in bot.discord.messages.items() if posts}
    assert counts == {CARDS[18]: 1, CARDS[19]: 1}
    # bo is still on vacation, and nothing else holds either game.
    assert bot.sql("SELECT holds FROM matches WHERE id IN (18, 19)") == [("black-away",)] * 2


async def test_the_running_tournament_goes_on_to_its_winner(bot):
    # bo and cy each have a point from the player who withdrew, so this game decides it.
    [(white,)] = bot.sql(
        "SELECT user_id FROM matches, players WHERE matches.id = 25 AND players.id = white_id"
    )
    await press_on_board(bot, white, "confirm:m.25.1.0.d1-d2", 25)
    await press_on_board(bot, BO, "resign-now:25:2", 25)
    announcement = text_of(await posted(bot, LOBBY, "tournament is over"))
    assert "cy wins" in announcement and f"<@{CY}>" in announcement
    await edited(bot, TOURNAMENT_CARDS[1], "cy wins")
    assert len(bot.discord.messages[LOBBY]) == 1  # The old card is kept, not posted afresh.
