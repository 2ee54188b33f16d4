"""Starts the bot on a simulated server, and keeps that server's clock going."""

import asyncio
import contextlib
import signal
import tempfile
import time
import webbrowser
from pathlib import Path

import discord
import simcord

import provoco
from provoco.base.actions.servers import configure
from provoco.base.rules.servers import ServerSettings
from provoco.base.rules.times import HOUR
from provoco.base.runtime.host import wait_plainly
from provoco.chat.screens import layout
from provoco.chat.screens.languages import catalog_for
from provoco.cli.demo.forums import let_posts_share_their_starters_id
from provoco.cli.demo.language import locale_of, set_everyones_locale, show_translations
from provoco.cli.demo.page import Page
from provoco.cli.demo.welcome import welcome
from provoco.cli.failure import Failure
from provoco_engine.text import Text


async def demo(port: int | None, open_browser: bool, language: str) -> None:
    locale, catalog = locale_of(language), catalog_for(language)
    set_everyones_locale(locale)

    async def wait(event: asyncio.Event, seconds: float | None) -> None:
        await env.external_wait(wait_plainly(event, seconds), reason="idle")

    with tempfile.TemporaryDirectory() as folder:
        # With the usual heartbeat, skipping a day would take thousands of health checks.
        bot = provoco.create_bot(Path(folder, "demo.db"), wait=wait, heartbeat=HOUR, shards=1)
        env = simcord.Env(bot, settle_timeout=120)
        env.backend.bot_user.name = "Provoco"
        try:
            await env.start()
            channels, people = await _open_a_server(env)
            channel = channels[0]
            show_translations(env.backend.commands[None].values(), locale)
            with env._bot_scope():
                assert channel.guild is not None
                await configure(
                    bot.host, channel.guild.id, lambda _: ServerSettings(language=language)
                )
                greeting = layout.post(welcome(), catalog)
                await bot.get_partial_messageable(channel.id).send(**greeting)
            page = Page(env, channels, people, catalog, port)
            async with page:
                address = Text("The demo is at {address}", address=page.url)
                for line in (address, Text("Press Ctrl+C to end it.")):
                    print(line.say(catalog), flush=True)
                if open_browser:
                    webbrowser.open(page.url)
                await _run_the_clock(page)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise Failure(
                f"Can't serve on port {port}. Pick another, or leave --port out."
            ) from None
        finally:
            # simcord never closes the bot, and its clock is only simulated inside this scope.
            with env._bot_scope():
                await bot.close()
            await env.shutdown()


async def _open_a_server(
    env: simcord.Env,
) -> tuple[list[simcord.ChannelHandle], list[simcord.MemberActor]]:
    """Three members, which is enough for any competition. The last is a moderator."""
    guild = env.create_guild("Provoco")
    ann, bo = (guild.add_member(env.create_user(name)) for name in ("ann", "bo"))
    moderators = guild.create_role("moderators", permissions=discord.Permissions(manage_guild=True))
    cy = guild.add_member(env.create_user("cy"), roles=[moderators])
    channels = [
        *map(guild.create_text_channel, ("games", "chat")),
        guild.create_forum_channel("boards"),
    ]
    let_posts_share_their_starters_id(env)
    await env.settle()
    return channels, [ann, bo, cy]


async def _run_the_clock(page: Page) -> None:
    """Keep simulated time in step with real time, until the process is ended."""
    ended = asyncio.create_task(page.wait_closed())
    with contextlib.suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ended.cancel)
    caught_up = time.perf_counter()
    while not (await asyncio.wait([ended], timeout=1))[0]:
        now = time.perf_counter()
        await page.let_pass(min(now - caught_up, 60))
        caught_up = now
