"""One command or click: who sent it and when, answering it, and reporting what went wrong."""

import logging
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, cast

import discord

from provoco.base.actions.players import note_language
from provoco.base.rules.hooks import Hook
from provoco.base.rules.place import Place
from provoco.base.rules.players import Player, guest
from provoco.base.rules.posts import Subject
from provoco.base.rules.servers import WrongChannel
from provoco.base.rules.times import GRACE
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.errors import Damaged
from provoco.chat.delivery.failures import DISCORD_ERRORS, describe, is_passing
from provoco.chat.requests import rate_limiter
from provoco.chat.requests.first_response import DeadToken
from provoco.chat.requests.replies import Replies
from provoco.chat.requests.services import services_of
from provoco.chat.screens import markdown
from provoco.chat.screens.languages import catalog_for, language_for
from provoco.chat.screens.screen import Screen
from provoco_engine.errors import Refusal
from provoco_engine.text import Catalog, Text

log = logging.getLogger(__name__)
EXPLAIN_REFUSAL: Hook[Callable[[Refusal], Screen | None]] = Hook()
"""For a refusal that needs more than its words, such as a link or a button."""
HANDLER_BROKE: Hook[Callable[[Host, Player], Awaitable[None]]] = Hook()


class Request:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction, self.services = interaction, services_of(interaction)
        now = self.host.now()
        # Bounded, so that a wrong system clock can neither forfeit a move nor buy much time.
        self._lag = min(max(now.wall - interaction.created_at.timestamp(), 0), GRACE)
        self.now = now.earlier(self._lag)
        """When Discord received the interaction."""
        self._player = self._person = person(interaction.user)
        self._read_after_commit = -1
        self._panel_is_buried = False

    @property
    def player(self) -> Player:
        """The asker as now stored, since an action may have enrolled them or changed a setting."""
        if self._read_after_commit != self.host.database.commits:
            self._read_after_commit = self.host.database.commits
            self._player = players.recognise(self.host.db, self._person)
        return self._player

    def named(self, user: discord.User | None) -> Player:
        """The person that an option names, or else the asker."""
        return players.recognise(self.host.db, person(user)) if user else self.player

    def with_user_id(self, user_id: int) -> Player:
        """The stored player with this user id, or else a guest with no name."""
        return players.with_user_id(self.host.db, user_id) or guest(user_id, "")

    @cached_property
    def replies(self) -> Replies:
        return Replies(self.interaction, self.services, self._person, self.now.uptime, self._lag)

    @property
    def host(self) -> Host:
        return self.services.host

    @property
    def catalog(self) -> Catalog:
        """The translations for private answers, in the asker's language."""
        return catalog_for(
            language_for(str(self.interaction.locale), self.player.settings.language)
        )

    @property
    def picked(self) -> str:
        """The value of the option, if this came from a select."""
        values: list[str] = cast("dict[str, Any]", self.interaction.data).get("values", [""])
        return values[0]

    @property
    def typed(self) -> str:
        """What is in the box, if this came from a form."""
        [label] = cast("dict[str, Any]", self.interaction.data)["components"]
        return str(label["component"].get("value") or "")

    async def show(self, screen: Screen | Text) -> bool:
        """Answer privately, and say whether it arrived. A click on a panel replaces that panel."""
        # A second answer, such as progress, must not pull someone back from where they have gone.
        if self.replies.answered and self.services.clicks.is_outdated(self.interaction):
            return False
        screen = Screen(screen) if isinstance(screen, Text) else screen
        arrived = await self.replies.send(screen, self.catalog, replacing=not self._panel_is_buried)
        if arrived and self._panel_is_buried:
            await self.replies.delete_panel()
        return arrived

    async def go_below_posts(
        self, subject: Subject, place: Place | None, meanwhile: Screen
    ) -> None:
        """If this game is about to post here, wait for that, and move the answer below it.

        An edited panel stays where it was, and a board would push it off a phone's screen.
        """
        if place and place.channel_id == self.interaction.channel_id:
            await self.show(meanwhile)
            await self.services.outbox.caught_up(subject)
            self._panel_is_buried = True

    async def announce(self, screen: Screen) -> None:
        """From a private panel, post a message that the whole channel sees."""
        guild_id = self.interaction.guild_id
        catalog = await self.services.api.public_catalog(guild_id) if guild_id else self.catalog
        try:
            await self.replies.post(screen, catalog)
        except (*DISCORD_ERRORS, DeadToken) as error:
            log.warning("Could not post for an interaction: %s", describe(error))
            raise Refusal(
                Text("Discord didn't confirm that post. If it isn't there, try again in a moment.")
            ) from None


def person(user: discord.abc.User) -> Player:
    # Not the nickname, which belongs to one server while a player's name shows in all.
    return guest(user.id, user.global_name or user.name)


async def serve(
    interaction: discord.Interaction, handle: Callable[[Request], Awaitable[None]]
) -> None:
    """Every command and click comes through here."""
    request = Request(interaction)
    first_response = request.replies.first_response  # which from now on acknowledges by itself
    try:
        request.services.limiter.admit(rate_limiter.ACTIONS, interaction.user.id)
        request.services.overload.admit(interaction)
        request.services.clicks.note(interaction)
        await handle(request)
        await note_language(request.host, request.player, language_for(str(interaction.locale)))
    except Exception as error:  # discord.py would only log it.
        await _report(request, error)
    await first_response.finish()


async def report(interaction: discord.Interaction, error: Exception) -> None:
    """For an error from before `serve`, such as an option that discord.py can't read."""
    await _report(Request(interaction), getattr(error, "original", error))


async def _report(request: Request, error: Exception) -> None:
    """The one place where an error becomes a reply."""
    interaction = request.interaction
    if isinstance(error, Refusal):
        await request.replies.send(_explained(request, error), request.catalog, replacing=False)
        return
    if is_passing(error):
        log.warning("A request for an interaction failed: %s", describe(error))
        text = Text("Discord didn't answer me just now. Try again in a moment.")
    else:
        data = cast("dict[str, Any]", interaction.data)
        action, game = data.get("custom_id") or data.get("name"), interaction.extras.get("game")
        log.error("Game #%s: %s failed", game or "?", action, exc_info=error)
        text = Text("Something broke on my side. Check /board, then try again.")
    if isinstance(error, Damaged):
        text = Text(
            "My database is damaged, so that didn't work. "
            "No clock runs in a game that I can't save. Tell whoever runs me."
        )
    await request.replies.send(Screen(text), request.catalog, replacing=False)
    for react in request.host.hooks[HANDLER_BROKE]:
        await react(request.host, request.player)


def _explained(request: Request, refusal: Refusal) -> Screen:
    if isinstance(refusal, WrongChannel):
        return Screen(markdown.sentences(refusal.text, markdown.channels(refusal.allowed)))
    screens = (explain(refusal) for explain in request.host.hooks[EXPLAIN_REFUSAL])
    return next(filter(None, screens), Screen(refusal.text))
