"""simcord's preview shows a developer one channel. This lets a visitor walk round the server.

It overrides private methods, so check it whenever simcord's pin changes. `page.js` and `page.css`
are its half in the browser.
"""

import asyncio
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import simcord
from simcord.preview._pages import _Page as Tab
from simcord.preview._server import PreviewServer

from provoco.base.rules.times import DAY, GRACE
from provoco.cli.demo.forums import is_forum
from provoco_engine.text import Catalog, Text

A_DAY_AND_A_LITTLE = DAY + 2 * GRACE  # so that a deadline of a day has been acted on


class Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if ours := {"/app.js": "page.js", "/preview.css": "page.css"}.get(request.path):
            response.text += files(__package__).joinpath(ours).read_text("utf-8")
        return response


class Page(simcord.Preview):
    def __init__(
        self,
        env: simcord.Env,
        channels: Sequence[simcord.ChannelHandle],
        people: Sequence[simcord.MemberActor],
        catalog: Catalog,
        port: int | None,
    ) -> None:
        """The first of the `channels` is the lobby."""
        super().__init__(
            env,
            channels[0],
            tuple(people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port or 0,
        )
        self._server = Server(self, port or 0)
        self._lobby, self._rooms, self._catalog = channels[0], channels, catalog
        self._days_skipped = 0
        self._direct = {person.id: person.user.dm_channel for person in people}
        # simcord does one thing at a time, and would turn away a click that came during another.
        self._turn = asyncio.Lock()

    async def let_pass(self, seconds: float) -> None:
        async with self._turn:
            before = len(self.env.http_requests)
            await self.env.advance_time(seconds)
            if any(request.method != "GET" for request in self.env.http_requests[before:]):
                await self.refresh()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            tab, threads = self._get_page(context_id), len(self._threads())
            if body.get("kind") == "viewer" and tab.channel_id == self._direct[tab.viewer.id].id:
                self._go(tab, self._lobby)
            if wanted := self._channels(tab).get(str(body.get("go_to"))):
                self._go(tab, wanted)
            if body.get("skip_a_day"):
                await self.env.advance_time(A_DAY_AND_A_LITTLE)
                self._days_skipped += 1
            # simcord acts in the preview's channel, but each tab has its own.
            self.channel = self._channels(tab)[str(tab.channel_id)]
            self._advance_presentation_time()
            try:
                # As on Discord, a click counts even if a message has arrived since the last redraw.
                current = {**body, "published_revision": tab.revision}
                receipt = await super()._action(context_id, current)
            finally:
                self.channel = self._lobby
            # A competition opens several threads at once, and its card is the better place to be.
            if len(opened := self._threads()[threads:]) == 1:
                self._go(tab, opened[0])
                self._publish(tab)
            return receipt

    def _page_payload(self, page: Tab) -> dict[str, Any]:
        lobby = f"#{self._lobby.name}"
        names = {
            **{each.id: f"#{each.name}" for each in self._rooms},
            self._direct[page.viewer.id].id: Text("Direct messages").say(self._catalog),
        }
        channels = [
            {"id": key, "name": names.get(channel.id, channel.name)}
            for key, channel in self._channels(page).items()
        ]
        words = {
            "viewer": Text("Viewing as"),
            "skip": Text("Skip a day"),
            "skipped": Text("A day has passed. It's day {day}.", day=self._days_skipped + 1),
            "channel": Text("Channel"),
            "command": Text(
                "That would be chat. Type the command's name alone, then pick it from the list."
            ),
            "back": Text("← Back to {channel}", channel=lobby),
        }
        said = {key: text.say(self._catalog) for key, text in words.items()}
        payload = super()._page_payload(page)
        # "Started a thread" only repeats the link under the card, and would push the card away.
        messages = payload["messages"]
        payload["timeline"] = [
            key for key in payload["timeline"] if not messages[key].get("system")
        ]
        return payload | {"demo": {"channels": channels, "words": said}}

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """A tab that is anchored to a message would hide the ones after it."""

    def _threads(self) -> list[simcord.ChannelHandle]:
        """The oldest first."""
        return sorted((one for each in self._rooms for one in each.threads), key=lambda one: one.id)

    def _channels(self, tab: Tab) -> dict[str, simcord.ChannelHandle]:
        """By id, the lobby first. The ids are strings, being too long for JavaScript's numbers."""
        # A forum has no messages of its own, only posts.
        chats = [each for each in self._rooms if not is_forum(self.env, each.id)]
        channels = [*chats, *self._threads(), self._direct[tab.viewer.id]]
        return {str(channel.id): channel for channel in channels}

    def _go(self, tab: Tab, channel: simcord.ChannelHandle) -> None:
        member = self._viewer(tab.viewer.id)
        tab.viewer = member if channel.guild else member.user
        tab.channel_id, tab.target_id, tab.window_end_id = channel.id, None, None
