"""Delivers a daily puzzle's events: its post, and the edits that count its solvers."""

import contextlib

import discord

from provoco.core.daily_puzzles import DailyPost, place_in
from provoco.core.events import Kind
from provoco.core.fair_play import telling_texts
from provoco.core.players import COMPUTER
from provoco.host import daily_puzzles, deliveries
from provoco.host.host import Host
from provoco.store import daily_puzzles as stored
from provoco.store import live_positions, puzzle_book
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import is_final
from provoco.ui.delivery.threads import Threads
from provoco.ui.messages import puzzle_cards
from provoco.ui.messages.screen import Screen
from provoco_engine.text import Text


class PuzzlePosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self.handlers = {Kind.CARD: self._send, Kind.REFRESH: self._refresh}

    async def deliver(self, entry: OutboxEntry) -> None:
        post = await stored.post(self._host.db, entry.subject.id)
        if post and post.puzzle_id in puzzle_book.of_game(post.game):
            await self.handlers[entry.event.kind](post, entry)
        await deliveries.done(self._host, entry)

    async def _refresh(self, post: DailyPost, entry: OutboxEntry) -> None:
        if post.channel_id and post.message_id:
            place, screen = place_in(post.guild_id, post.channel_id), await self._screen(post)
            with contextlib.suppress(discord.NotFound):  # A deleted post stays deleted.
                if post.was_opened or await daily_puzzles.is_open(self._host.db, post):
                    await self._api.edit(place, post.channel_id, post.message_id, screen)
                else:
                    await self._api.delete(post.channel_id, post.message_id)

    async def _send(self, post: DailyPost, entry: OutboxEntry) -> None:
        if not (schedule := await stored.schedule(self._host.db, post.guild_id)):
            return
        channel_id = schedule.channel_id
        place, screen = place_in(post.guild_id, channel_id), await self._screen(post)
        try:
            posted_in = await self._thread_if_forum(post.guild_id, channel_id)
            message_id = await self._api.send(place, posted_in, screen, entry.nonce)
        except discord.HTTPException as error:
            if is_final(error):
                await daily_puzzles.refused(self._host, post.guild_id, channel_id)
            raise
        await daily_puzzles.posted(self._host, entry, post, posted_in, message_id)

    async def _thread_if_forum(self, guild_id: int, channel_id: int) -> int:
        """One post holds every puzzle, or they would bury the games."""
        forum = self._api.guild(guild_id).get_channel(channel_id)
        if not isinstance(forum, discord.ForumChannel):
            return channel_id
        starter = Screen(headline=Text("A new puzzle comes here every day. The newest is last."))
        return await Threads(self._api).open_in(forum, Text("Daily puzzle"), starter, "", None)

    async def _screen(self, post: DailyPost) -> Screen:
        puzzle = puzzle_book.get(post.game, post.puzzle_id)
        solvers = await stored.solvers(self._host.db, post.id)
        closes_at = await daily_puzzles.closes_at(self._host.db, post, self._host.now().wall)
        # Once it has closed it gives its own, since the post that did may be deleted.
        is_open = await daily_puzzles.is_open(self._host.db, post)
        answer = await self._answer_to(post.guild_id, post.number - 1 if is_open else post.number)
        return puzzle_cards.daily(post, puzzle, solvers, closes_at, answer)

    async def _answer_to(self, guild_id: int, number: int) -> Text | None:
        """Left out while people on this server are playing that position."""
        db = self._host.db
        last = await stored.numbered(db, guild_id, number)
        if not (last and last.was_opened):
            return None
        if not (puzzle := puzzle_book.of_game(last.game).get(last.puzzle_id)):
            return None
        texts = telling_texts(puzzle.position)
        if await live_positions.near(db, last.game, texts, COMPUTER, guild_id):
            return None
        return puzzle_cards.answer(last, puzzle)
