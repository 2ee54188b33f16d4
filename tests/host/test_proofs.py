import asyncio

from provoco.host.host import Host
from provoco.host.uptime import API, GATEWAY
from provoco.ui.client import FEATURES
from provoco.ui.feature import hooks_of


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
        earlier = asyncio.create_task(host.evidence.prove())
        await asked.wait()
        time, is_down = 1.0, True
        asyncio.get_running_loop().call_soon(answered.set)
        await host.evidence.prove()
        await earlier
        assert set(host.uptime.faults) == {API}
        assert host.now().uptime == 0
    finally:
        await host.close()
