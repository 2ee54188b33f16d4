"""Many votes in one minute, while other people move."""

import asyncio

import uvloop

from benchmarks.capacity import milliseconds, running
from tests.loopback.stand_in import text_of, until

VOTES, SECONDS = 200, 60
FIRST_VOTER = 10**9
MOVES = ["b2-b5", "c2-c3", "b3-e3", "b3-b6"]


async def main():
    async with running(200) as bench:
        bot, discord = bench.bot, bench.discord
        await (await discord.slash(*bench.world.lobbies[0], "crowd", game="differo")).answer
        sql = "SELECT id, serial, channel_id, board_id FROM matches WHERE voting_hours AND board_id"
        await until(lambda: bot.sql(sql))
        [(number, serial, thread, board_id)] = bot.sql(sql)
        [board] = discord.messages[thread]

        async def vote(count):
            await asyncio.sleep(count * SECONDS / VOTES)
            button = {"custom_id": f"vote-for:{number}:{serial}:{MOVES[count % len(MOVES)]}"}
            exchange = await discord.use(FIRST_VOTER + count, board, button | {"component_type": 2})
            assert "Your vote is for" in await exchange.answer
            return exchange.answered_at - exchange.sent_at

        voting = asyncio.gather(*map(vote, range(VOTES)))
        print(f"While {VOTES} people vote in {SECONDS} s:")
        await bench.play_until(voting.done)
        print(f"  votes answered: {milliseconds(await voting)}")
        await until(lambda: "50 votes for other" in text_of(discord.edits[board_id]), 60)
        print(f"  the board had them all after {discord.times_edited[board_id]} edits")


if __name__ == "__main__":
    uvloop.run(main())
