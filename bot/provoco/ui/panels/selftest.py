"""Tries each kind of request that games need, and reports what to mend."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord

from provoco.render.replay import gif_parts
from provoco.render.scene import Scene
from provoco.ui.delivery import permissions
from provoco.ui.delivery.failures import DISCORD_ERRORS
from provoco.ui.delivery.selftest_calls import SelftestCalls
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls
from provoco.ui.messages.markdown import heading, lines, sentences
from provoco.ui.messages.screen import Attachment, Screen
from provoco_engine import start
from provoco_engine.games import GAMES
from provoco_engine.text import Pattern, Text
from provoco_engine.words import all_of

TITLE = Text("Provoco self-test")
NOTHING = discord.Permissions.none()

_OUR_FAULT = Text("No setting of this server causes that. Tell whoever runs the bot.")
_CHECK_CHANNEL = Text("Check my permissions here with /admin status, and your AutoMod rules.")
_THREAD_CAP = Text("This server is at Discord's cap on active threads. Close some.")
_ADVICE_FOR_CODE = {
    160005: Text("This thread is locked. Unlock it, or try another channel."),
    160006: _THREAD_CAP,
    160007: _THREAD_CAP,
}


class Selftest:
    def __init__(self, request: Request) -> None:
        self._interaction = interaction = request.interaction
        self._calls = SelftestCalls(interaction, request.catalog, request.services.drawing)
        self._findings: list[Text] = []
        game = next(iter(GAMES))
        opening = start(game)
        self._scenes = [Scene(opening), Scene(opening.play(min(opening.legal_steps())))]
        self._sample = Screen(
            Text("This is a test, and will be gone in a moment."),
            [Attachment.of(self._scenes[0])],
            [[controls.RULES.button(game, 0)]],
            headline=TITLE,
        )

    async def run(self) -> Screen:
        """Give the report."""
        try:
            await self._try_panel()
            await self._try_channel()
            await self._try(
                Text("A DM"),
                partial(self._calls.send_dm, self._sample),
                Text("Allow DMs in your privacy settings for this server. Games work without."),
            )
        finally:
            await self._clean_up()
        last = Text("To try a button too, press this one.")
        return Screen(lines(heading(TITLE), *self._findings, last), rows=self._sample.rows)

    async def _try_panel(self) -> None:
        for name, scene in zip(
            [Text("A private panel with a picture"), Text("Editing the panel")],
            self._scenes,
            strict=True,
        ):
            panel = replace(self._sample, attachments=[Attachment.of(scene)])
            await self._try(name, partial(self._calls.show_panel, panel), _OUR_FAULT)

    async def _try_channel(self) -> None:
        calls, sample, channel = self._calls, self._sample, self._interaction.channel
        needed = permissions.needed_to_post(isinstance(channel, discord.Thread))
        if not await self._try(Text("A post"), partial(calls.post, sample), _CHECK_CHANNEL, needed):
            self._skip(Text("An edit, a GIF, a thread and archiving need a post first."))
            return
        edited = replace(sample, rows=[])
        await self._try(Text("Editing the post"), partial(calls.edit_post, edited), _CHECK_CHANNEL)
        gif = replace(
            edited, attachments=[Attachment("replay.gif", gif_parts(self._scenes), TITLE)]
        )
        await self._try(Text("A GIF"), partial(calls.post, gif), _CHECK_CHANNEL)
        if not isinstance(channel, discord.TextChannel):
            self._skip(Text("To try a thread and archiving, run this in a text channel."))
        elif await self._try(
            Text("A thread"),
            partial(calls.open_thread, TITLE, edited),
            _CHECK_CHANNEL,
            permissions.TO_OPEN_THREADS,
        ):
            await self._try(
                Text("Archiving"),
                calls.archive_thread,
                Text("Give me Manage Threads, or finished games' threads will stay open longer."),
            )
        else:
            self._skip(Text("Archiving needs a thread first."))

    async def _clean_up(self) -> None:
        calls = self._calls
        await self._try(
            Text("Deleting my test messages"), calls.delete_messages, Text("Delete them by hand.")
        )
        try:
            await calls.delete_thread()
        except DISCORD_ERRORS:  # That takes Manage Threads, which the invite doesn't ask for.
            assert calls.thread is not None
            self._skip(
                Text(
                    "I couldn't delete my test thread, <#{thread}>. You can.",
                    thread=calls.thread.id,
                )
            )

    async def _try(
        self,
        name: Text,
        call: Callable[[], Awaitable[None]],
        advice: Text,
        needed: discord.Permissions = NOTHING,
    ) -> bool:
        problem = None
        # Checked first, since without Embed Links a post succeeds but loses its text.
        if lacking := permissions.missing(self._interaction.app_permissions, needed):
            problem = Text(
                "I lack {permissions} here. Add that to my role.", permissions=all_of(lacking)
            )
        else:
            try:
                await call()
            except DISCORD_ERRORS as error:
                problem = _explain(error, advice)
        self._findings.append(
            Pattern("❌ {name}: {problem}", name=name, problem=problem)
            if problem
            else Pattern("✅ {name}", name=name)
        )
        return problem is None

    def _skip(self, why: Text) -> None:
        self._findings.append(Pattern("⚪ {why}", why=why))


def _explain(error: Exception, advice: Text) -> Text:
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return Text("Discord is busy or out of reach. Try again in a few minutes.")
    return sentences(
        Text("Discord refused ({status}, code {code}).", status=error.status, code=error.code),
        _ADVICE_FOR_CODE.get(error.code, advice),
    )
