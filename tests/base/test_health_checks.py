import asyncio

from provoco.app import FEATURES
from provoco.base.runtime.host import Host
from provoco.base.runtime.uptime import API, GATEWAY
from provoco.chat.feature import hooks_of


async def test_a_check_that_began_before_an_outage_proves_nothing_for_a_later_caller(tmp_path):
    time, is_down, asked, answered = 0.0, False, asyncio.Event(), asyncio.Event()

    async def slow_check():
        if is_down:
            raise OSError
        asked.set()
        await answered.wait()

    host = Host(tmp_path / "provoco.db", hooks_of(FEATURES), lambda: 0.0, monotonic=lambda: time)
    host.checks[API] = slow_check
    await host.open()
    try:
        host.uptime.resume(GATEWAY)
        earlier = asyncio.create_task(host.health.check())
        await asked.wait()
        time, is_down = 1.0, True
        asyncio.get_running_loop().call_soon(answered.set)
        await host.health.check()
        await earlier
        assert set(host.uptime.faults) == {API}
        assert host.now().uptime == 0
    finally:
        await host.close()
