import pytest

from tests.loopback.process import LOBBY, BotProcess
from tests.loopback.stand_in import TOKEN, StandIn


@pytest.fixture
async def bot(tmp_path):
    async with StandIn() as discord:
        discord.add_channel(1, LOBBY)
        bot = BotProcess(discord, tmp_path)
        yield bot
        await bot.kill()
    log = bot.log.read_text()
    assert TOKEN not in log and "secret" not in log
