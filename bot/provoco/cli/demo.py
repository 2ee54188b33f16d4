"""`provoco demo`: the real bot on a simulated server, in the browser."""

import asyncio
import contextlib
import signal
import tempfile
import time
import webbrowser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import discord
import simcord

import provoco
from provoco.core.servers import ServerSettings
from provoco.host.host import wait_plainly
from provoco.host.servers import configure
from provoco.ui.client import Bot


async def demo(port: int | None, open_browser: bool) -> None:
    async def wait(event: asyncio.Event, seconds: float | None) -> None:
        await env.external_wait(wait_plainly(event, seconds), reason="idle")

    with tempfile.TemporaryDirectory() as folder:
        bot = provoco.create_bot(Path(folder, "demo.db"), wait=wait, shards=1)
        env = simcord.Env(bot, settle_timeout=120)
        try:
            await env.start()
            channel, people = await _set_the_scene(env, bot)
            async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}\nPress Ctrl+C to end it.", flush=True)
                if open_browser:
                    webbrowser.open(preview.url)
                await _run_the_clock(env, preview)
        finally:
            # simcord never closes the bot, and its clock is only simulated inside this scope.
            with env._bot_scope():
                await bot.close()
            await env.shutdown()


async def _set_the_scene(
    env: simcord.Env, bot: Bot
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Two players with a game under way, and an onlooker. The first also faces the computer."""
    guild = env.create_guild("Provoco demo")
    ann, bo = (guild.add_member(env.create_user(name)) for name in ("ann", "bo"))
    moderators = guild.create_role("moderators", permissions=discord.Permissions(manage_guild=True))
    cy = guild.add_member(env.create_user("cy"), roles=[moderators])
    channel = guild.create_text_channel("games")
    with env._bot_scope():
        # The preview can't open a thread.
        await configure(bot.host, guild.id, lambda _: ServerSettings(threads=False))
    await env.settle()
    await ann.slash(channel, "challenge", game="differo", opponent=bo, colour="white")
    [card] = [message for message in channel.history() if message.components]
    await bo.click(card, label="Accept")
    await ann.slash(channel, "practice", game="differo", colour="white", level=1)
    return channel, [ann, bo, cy]


async def _run_the_clock(env: simcord.Env, preview: simcord.Preview) -> None:
    """Keep simulated time in step with real time, until the preview or the process is ended."""
    ended = asyncio.create_task(preview.wait_closed())
    with contextlib.suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ended.cancel)
    caught_up, turn = time.perf_counter(), _share_a_lock_with_clicks(preview)
    while not (await asyncio.wait([ended], timeout=1))[0]:
        with contextlib.suppress(simcord.SetupError):  # The page is taking a capture.
            async with turn:
                requests, now = _writes(env), time.perf_counter()
                await env.advance_time(min(now - caught_up, 60))
                caught_up = now
                # Refreshing can swallow a click, so do it only when there is something to see.
                if _follow_the_newest(preview) or _writes(env) != requests:
                    await preview.refresh()


def _writes(env: simcord.Env) -> int:
    return sum(request.method != "GET" for request in env.http_requests)


def _share_a_lock_with_clicks(preview: simcord.Preview) -> asyncio.Lock:
    """simcord does one thing at a time, and a click that it turns away freezes the page."""
    lock, act = asyncio.Lock(), preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with lock:
            return await act(context_id, body)

    preview._action = act_in_turn  # type: ignore[method-assign]
    return lock


def _follow_the_newest(preview: simcord.Preview) -> bool:
    """A change of viewer anchors the page to an old message, which hides new ones. Free it."""
    anchored = [page for page in preview._pages.values() if page.target_id and page.window_end_id]
    for page in anchored:
        page.target_id = page.window_end_id = None
    return bool(anchored)
