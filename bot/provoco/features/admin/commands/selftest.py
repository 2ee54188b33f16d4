"""/admin selftest: makes each kind of request as games do, and says what to fix."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from provoco.base.rules.place import ChannelProblem, NoChannel, Place
from provoco.base.rules.servers import ServerSettings
from provoco.chat.delivery import permissions, venues
from provoco.chat.delivery.discord_api import NO_UPLOADS, NotYet, Sent
from provoco.chat.delivery.failures import DISCORD_ERRORS, is_passing, problem_from
from provoco.chat.delivery.threads import Threads
from provoco.chat.requests.first_response import DeadToken
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import heading, lines, sentences, verbatim
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.features.admin import controls
from provoco.match.screens import links
from provoco.render.replay import gif_parts
from provoco.render.scene import Scene
from provoco_engine import start
from provoco_engine.games import GAMES
from provoco_engine.text import Pattern, Text

TITLE = Text("Provoco self-test")
NOTHING = discord.Permissions.none()
FAILED, DOES_NOT_MATTER = "❌", "⚪"

_GAME = next(iter(GAMES))
_OPENING = start(_GAME)
_SCENES = [Scene(_OPENING), Scene(_OPENING.play(min(_OPENING.legal_steps())))]
_SAMPLE = Screen(
    Text("This is a test, and will be gone in a moment."),
    [Attachment.of(_SCENES[0])],
    [[links.RULES.button(_GAME, 0)]],
    headline=TITLE,
)

_OUR_FAULT = Text("No setting of this server causes that. Tell whoever runs the bot.")
_CHECK_CHANNEL = Text("Check my permissions here with /admin status, and your AutoMod rules.")
_THREAD_CAP = Text("This server is at Discord's cap on active threads. Close some.")
_LOCKED = Text("This thread is locked. Unlock it, or try another channel.")
_ADVICE: dict[ChannelProblem | None, Text] = {
    ChannelProblem.LOCKED: _LOCKED,
    ChannelProblem.THREAD_CAP: _THREAD_CAP,
}


async def run(request: Request, settings: ServerSettings) -> None:
    findings = await Selftest(request, settings).findings()
    report = lines(heading(TITLE), *findings)
    await request.show(Screen(report, rows=[[controls.TEST_A_TAP.button()]]))


@handles(controls.TEST_A_TAP)
async def add_tap_to_report(request: Request) -> None:
    """Test what needs a real press: the acknowledgement, and then a new picture in the panel."""
    panel = request.interaction.message
    assert panel is not None
    parts = discord.ui.LayoutView.from_message(panel, timeout=None).walk_children()
    report = [verbatim(part.content) for part in parts if isinstance(part, discord.ui.TextDisplay)]
    tapped = Pattern("✅ {name}", name=Text("A tap, if you see a board below"))
    await request.show(Screen(lines(*report, tapped), _SAMPLE.attachments, tone=Tone.DONE))


class Selftest:
    def __init__(self, request: Request, settings: ServerSettings) -> None:
        self._request, self._api, self._settings = request, request.services.api, settings
        guild_id, channel_id = request.interaction.guild_id, request.interaction.channel_id
        assert guild_id and channel_id
        self._here = Place(guild_id, card_channel_id=channel_id, parent_id=channel_id)
        self._findings: list[Text] = []
        self._posts: list[Sent] = []
        self._thread_ids: list[int] = []

    async def findings(self) -> list[Text]:
        try:
            await self._try_panel()
            await self._try_channel()
            await self._try_home()
            no_dms = Text("Allow DMs in your privacy settings for this server. Games work without.")
            await self._try(Text("A DM"), self._send_dm, no_dms, mark=DOES_NOT_MATTER)
        finally:
            await self._clean_up()
        return self._findings

    async def _try_panel(self) -> None:
        names = Text("A private panel with a picture"), Text("Editing the panel")
        for name, scene in zip(names, _SCENES, strict=True):
            await self._try(name, partial(self._show_panel, scene), _OUR_FAULT)

    async def _try_channel(self) -> None:
        api, here, channel = self._api, self._here, self._request.interaction.channel
        needed = permissions.needed_in(channel, threads_are_on=False)
        if not await self._try(Text("A post"), self._post, _CHECK_CHANNEL, needed):
            self._skip(Text("An edit, a GIF, Share and a thread need a post first."))
            return
        post = self._posts[0]
        edit = partial(api.edit, here, *post, replace(_SAMPLE, rows=[]))
        await self._try(Text("Editing the post"), edit, _CHECK_CHANNEL)
        gif = replace(_SAMPLE, attachments=[Attachment("replay.gif", gif_parts(_SCENES), TITLE)])
        advice = NO_UPLOADS if here.guild_id in api.without_uploads else _CHECK_CHANNEL
        await self._try(Text("A GIF"), partial(api.replace_body, here, *post, gif), advice)
        await self._try(Text("Share"), self._share, _CHECK_CHANNEL)
        if not self._settings.threads:
            self._skip(Text("Threads are off, so I tried none."))
        elif not isinstance(channel, discord.TextChannel):
            self._skip(Text("To try a thread and archiving, run this in a text channel."))
        else:
            await self._try_thread(channel, post.message_id)

    async def _try_thread(self, channel: discord.TextChannel, thread_id: int) -> None:
        api, user_id = self._api, self._request.interaction.user.id
        opening, needed = partial(self._open_thread, channel, thread_id), permissions.WANTED
        if not await self._try(Text("A thread"), opening, _CHECK_CHANNEL, needed):
            self._skip(Text("Adding you to a thread and archiving need a thread first."))
            return
        adding = partial(api.add_to_thread, thread_id, user_id)
        await self._try(Text("Adding you to the thread"), adding, _CHECK_CHANNEL)
        await self._try(
            Text("Archiving"),
            partial(api.archive, thread_id),
            Text("Give me Manage Threads, or finished games' threads will stay open longer."),
            mark=DOES_NOT_MATTER,
        )

    async def _try_home(self) -> None:
        guild, name = self._request.interaction.guild, Text("A game's thread in the home")
        if not (guild and self._settings.home):
            return
        home = guild.get_channel(self._settings.home)
        if not isinstance(home, venues.Venue):
            self._note(name, Text("The home is gone. Set another with /admin home."))
        elif fault := venues.fault_in(home):
            self._note(name, fault)
        else:
            await self._try(name, partial(self._open_in_home, home), _CHECK_CHANNEL)

    async def _show_panel(self, scene: Scene) -> None:
        replies = self._request.replies
        panel = replace(_SAMPLE, attachments=[Attachment.of(scene)])
        await replies.send(panel, self._request.catalog, replacing=True)
        if replies.error:
            raise replies.error

    async def _post(self) -> None:
        here = self._here
        self._posts.append(
            Sent(here.card_channel_id, await self._api.send(here, here.card_channel_id, _SAMPLE))
        )

    async def _share(self) -> None:
        shared = await self._request.replies.post(_SAMPLE, self._request.catalog)
        self._posts.append(Sent(self._here.card_channel_id, shared.id))

    async def _open_thread(self, channel: discord.TextChannel, thread_id: int) -> None:
        await Threads(self._api).open_on(channel, thread_id, TITLE)
        await self._post_in(thread_id)

    async def _open_in_home(self, home: venues.Venue) -> None:
        api, name = self._api, Text("Provoco self-test of the home")
        game = next(each for each in ("", *GAMES) if not venues.fault_in(home, each))
        thread_id = await Threads(api).open_in(home, name, Screen(headline=TITLE), game, None)
        await self._post_in(thread_id)
        with suppress(*DISCORD_ERRORS):  # This is only tidying.
            if isinstance(home, discord.TextChannel):
                await api.delete(home.id, thread_id)
            await api.archive(thread_id)

    async def _post_in(self, thread_id: int) -> None:
        self._thread_ids.append(thread_id)
        # Delete it now, since nothing can be deleted from a thread once it is archived.
        await self._api.delete(thread_id, await self._api.send(self._here, thread_id, _SAMPLE))

    async def _send_dm(self) -> None:
        request = self._request
        self._posts.append(await self._api.send_dm(request.player, _SAMPLE, request.catalog))

    async def _delete_posts(self) -> None:
        """Delete every test post, even if deleting one of them fails."""
        if self._posts:
            try:
                await self._api.delete(*self._posts.pop())
            finally:
                await self._delete_posts()

    async def _clean_up(self) -> None:
        name, advice = Text("Deleting my test messages"), Text("Delete them by hand.")
        await self._try(name, self._delete_posts, advice, mark=DOES_NOT_MATTER)
        for thread_id in self._thread_ids:
            try:
                await self._api.delete_thread(thread_id)
            except DISCORD_ERRORS:  # That takes Manage Threads, which the invite doesn't ask for.
                self._skip(
                    Text(
                        "I couldn't delete my test thread, <#{thread}>. You can.", thread=thread_id
                    )
                )

    async def _try(
        self,
        name: Text,
        call: Callable[[], Awaitable[None]],
        advice: Text,
        needed: discord.Permissions = NOTHING,
        mark: str = FAILED,
    ) -> bool:
        interaction = self._request.interaction
        assert interaction.channel is not None
        # Checked first, since without Embed Links a post succeeds but loses its text.
        problem = permissions.lack_in(interaction.channel, interaction.app_permissions, needed)
        if not problem:
            try:
                await call()
            except (*DISCORD_ERRORS, DeadToken, NoChannel, NotYet) as error:
                problem = _explain(error, advice)
        self._note(name, problem, mark)
        return problem is None

    def _note(self, name: Text, problem: Text | None, mark: str = FAILED) -> None:
        self._findings.append(
            Pattern("{mark} {name}: {problem}", mark=mark, name=name, problem=problem)
            if problem
            else Pattern("✅ {name}", name=name)
        )

    def _skip(self, why: Text) -> None:
        self._findings.append(Pattern("{mark} {why}", mark=DOES_NOT_MATTER, why=why))


def _explain(error: Exception, advice: Text) -> Text:
    if isinstance(error, NoChannel):
        return _LOCKED
    if not isinstance(error, discord.HTTPException) or is_passing(error):
        return Text("Discord is busy or out of reach. Try again in a few minutes.")
    return sentences(
        Text("Discord refused ({status}, code {code}).", status=error.status, code=error.code),
        _ADVICE.get(problem_from(error), advice),
    )
