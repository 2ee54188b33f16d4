"""Kills the bot in the middle of delivery, and checks what is left."""

import asyncio
import contextlib
import math
import random
import re
from collections import Counter, defaultdict
from functools import cache

import provoco_engine as engine
from provoco_engine.games import GAMES
from tests.games import random_game
from tests.loopback import payloads
from tests.loopback.limits import Window
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import StandIn, until

TABLES = 12
WITH_A_HOME, FORUM = 2, 99  # the server of every other table
MOST_POSTS_A_LIFE = 30
MOMENTS = "before the post is taken", "before the bot hears that it was", "just after that"


class KillingStandIn(StandIn):
    """Kills the bot at a chosen moment of a chosen post."""

    def __init__(self):
        super().__init__()
        self.thread_limits = defaultdict(lambda: Window(math.inf, 1))  # A run can't wait for it.
        self.posts_to_go = 0

    def plan(self, process, rng):
        self._kill, self._pause = process.kill, rng.uniform(0, 0.01)
        self.posts_to_go, self.moment = rng.randint(1, MOST_POSTS_A_LIFE), rng.choice(MOMENTS)

    async def post(self, request):
        return await self._perhaps_killing(super().post, request)

    async def open_post(self, request):
        if self.posts_to_go > 0 and self.calls["open_post"] % 3 == 0:  # Or few would be hit.
            self.posts_to_go = 1
        return await self._perhaps_killing(super().open_post, request)

    async def _perhaps_killing(self, handle, request):
        self.posts_to_go -= 1
        moment = self.moment if self.posts_to_go == 0 else None
        if moment == MOMENTS[0]:
            self._kill()
            raise ConnectionError
        response = await handle(request)
        if moment == MOMENTS[1]:
            self._kill()
        elif moment == MOMENTS[2]:
            asyncio.get_running_loop().call_later(self._pause, self._kill)
        return response


@cache
def script(match_id, game):
    return [move for move, _ in random_game(engine.start(game), match_id, limit=2500)]


async def keep_playing(bot, table, confirmed):
    """Two people who play one game after another in their own channel."""
    discord, channel, people = bot.discord, 100 + table, (2000 + table, 3000 + table)
    columns = "id, status, game, moves_played, card_id, channel_id"
    latest = f"SELECT {columns} FROM matches WHERE card_channel_id = ? ORDER BY id DESC"
    while True:
        rows = bot.sql(latest, channel) or [(0, "over", "", 0, 0, 0)]
        number, status, game, played, card_id, thread = rows[0]
        if status == "playing":
            move = script(number, game)[played]
            discord.posted_in[thread].clear()
            exchange = await discord.slash(
                people[played % 2], channel, "move", move=move, number=number
            )
            if confirm := re.search(r'"(confirm:[^"]+)', await exchange.answer):  # It loses.
                press = {"custom_id": confirm[1], "component_type": 2}
                exchange = await discord.use(
                    people[played % 2], payloads.message(channel, {}), press
                )
            assert "Played" in await exchange.answer
            confirmed.append((number, played + 1, move))
            # Mostly they wait for the board, but not for one that a rate limit holds up.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0.3):
                    await discord.posted_in[thread].wait()
        elif status == "over":
            game = list(GAMES)[table % len(GAMES)]
            await (
                await discord.slash(people[0], channel, "challenge", game=game, colour="white")
            ).answer
        elif card_id:
            [card] = [each for each in discord.messages[channel] if each["id"] == str(card_id)]
            await (await discord.click(people[1], card, "Accept")).answer
        await asyncio.sleep(0.02)


async def crash_run(folder, kills, seed=1):
    """`kills` is anything with an item for each kill. Gives counts of what happened."""
    rng, confirmed = random.Random(seed), []
    async with KillingStandIn() as discord:
        for table in range(TABLES):
            discord.add_channel(WITH_A_HOME if table % 2 else 1, 100 + table)
        discord.add_channel(WITH_A_HOME, FORUM, payloads.FORUM)
        bot = BotProcess(discord, folder)
        try:
            for _ in kills:
                await bot.start()
                bot.set_home(WITH_A_HOME, FORUM)
                tables = [
                    asyncio.create_task(keep_playing(bot, n, confirmed)) for n in range(TABLES)
                ]
                discord.plan(bot.process, rng)
                await asyncio.wait_for(bot.process.wait(), 60)
                for table in tables:
                    table.cancel()
                for ended in await asyncio.gather(*tables, return_exceptions=True):
                    assert isinstance(ended, asyncio.CancelledError | ConnectionError), ended
            await bot.start()
            await until(
                lambda: not bot.sql("SELECT * FROM outbox WHERE kind != 'archive'"), seconds=120
            )
        finally:
            await bot.kill()
        return check(bot, confirmed)


def moves_told(text):
    return tuple(int(a or b) for a, b in re.findall(r"Move (\d+):|`(\d+)\.`", text))


def check_story(texts, played):
    """Every move is told, unless a board had too many to hold and says where to find the rest."""
    so_far = 0
    for text in texts:
        if told := moves_told(text):
            # A board that arrived just before a kill goes unrecorded, so the next may overlap it.
            assert told[0] <= so_far + 1 or f"/export for the moves before move {told[0]}." in text
            assert told == tuple(range(told[0], told[-1] + 1))
            so_far = told[-1]
    assert so_far == played


def check(bot, confirmed):
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]
    stored = bot.sql("SELECT match_id, number, text FROM moves WHERE number > 0 ORDER BY 1, 2")
    assert confirmed and len(set(confirmed)) == len(confirmed) and set(confirmed) <= set(stored)
    games = bot.sql("SELECT id, game, moves_played, channel_id, status FROM matches WHERE serial")
    boards = Counter()
    for number, game, played, channel_id, status in games:
        assert [text for match, _, text in stored if match == number] == script(number, game)[
            :played
        ]
        posts = bot.discord.messages[channel_id]
        texts = [post["embeds"][0]["description"] for post in posts]
        told = [moves_told(text) for text in texts]
        assert "Goal:" in texts[0] and (played in told[-1] or not played)
        check_story(texts, played)
        assert ("is over" in posts[-1]["content"]) == (status == "over")
        boards.update((number, moves) for moves in told)
    in_the_forum = bot.sql("SELECT channel_id FROM matches WHERE parent_id = ?", FORUM)
    posts = [(int(each["id"]),) for each in bot.discord.threads_of[str(WITH_A_HOME)]]
    assert posts and sorted(posts) == sorted(in_the_forum)
    assert "Traceback" not in bot.log.read_text()
    return {
        "games": len(games),
        "games in a forum": len(posts),
        "moves confirmed": len(confirmed),
        "moves stored": len(stored),
        "boards posted": boards.total(),
        "boards posted twice": boards.total() - len(boards),
    }
