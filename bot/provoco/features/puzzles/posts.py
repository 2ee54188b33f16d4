"""Delivers a daily puzzle's posts: its post, and the edits that count its solvers."""

import contextlib

import discord

from provoco.base.rules.players import COMPUTER
from provoco.base.rules.posts import Post
from provoco.chat.delivery.deliverers import Delivery, delivers
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.failures import is_final
from provoco.chat.delivery.threads import Threads
from provoco.chat.screens.screen import Screen
from provoco.features.puzzles.actions import daily
from provoco.features.puzzles.post_kinds import DAILY_PUZZLE, PostPuzzle, RefreshPuzzle
from provoco.features.puzzles.rules.daily import DailyPost, place_in
from provoco.features.puzzles.screens import cards
from provoco.features.puzzles.store import book
from provoco.features.puzzles.store import daily as stored_daily
from provoco.match.rules.fair_play import equivalent_positions
from provoco.match.store import live_positions
from provoco_engine.text import Text


@delivers(DAILY_PUZZLE, RefreshPuzzle)
async def refresh(delivery: Delivery[RefreshPuzzle]) -> None:
    api, post = delivery.api, await _daily_post(delivery)
    if post and post.channel_id and post.message_id:
        place, screen = place_in(post.guild_id, post.channel_id), await _screen(api, post)
        with contextlib.suppress(discord.NotFound):  # A deleted post stays deleted.
            if post.was_opened or await daily.is_open(api.host.db, post):
                await api.edit(place, post.channel_id, post.message_id, screen)
            else:
                await api.delete(post.channel_id, post.message_id)


@delivers(DAILY_PUZZLE, PostPuzzle)
async def send(delivery: Delivery[PostPuzzle]) -> None:
    api, entry, post = delivery.api, delivery.entry, await _daily_post(delivery)
    if not (post and (schedule := await stored_daily.schedule(api.host.db, post.guild_id))):
        return
    channel_id = schedule.channel_id
    place, screen = place_in(post.guild_id, channel_id), await _screen(api, post)
    try:
        posted_in = await _thread_if_forum(api, post.guild_id, channel_id)
        message_id = await api.send(place, posted_in, screen, entry.nonce)
    except discord.HTTPException as error:
        if is_final(error):
            await daily.refused(api.host, post.guild_id, channel_id)
        raise
    await daily.posted(api.host, entry, post, posted_in, message_id)


async def _daily_post(delivery: Delivery[Post]) -> DailyPost | None:
    """None if its puzzle no longer ships."""
    post = await stored_daily.post(delivery.db, delivery.entry.subject.id)
    return post if post and post.puzzle_id in book.of_game(post.game) else None


async def _thread_if_forum(api: DiscordApi, guild_id: int, channel_id: int) -> int:
    """One post holds every puzzle, or they would bury the games."""
    forum = api.guild(guild_id).get_channel(channel_id)
    if not isinstance(forum, discord.ForumChannel):
        return channel_id
    starter = Screen(headline=Text("A new puzzle comes here every day. The newest is last."))
    return await Threads(api).open_in(forum, Text("Daily puzzle"), starter, "", None)


async def _screen(api: DiscordApi, post: DailyPost) -> Screen:
    puzzle = book.get(post.game, post.puzzle_id)
    solvers = await stored_daily.solvers(api.host.db, post.id)
    closes_at = await daily.closes_at(api.host.db, post, api.host.now().wall)
    # Once it has closed it gives its own, since the post that did may be deleted.
    is_open = await daily.is_open(api.host.db, post)
    answer = await _answer_to(api, post.guild_id, post.number - 1 if is_open else post.number)
    return cards.daily(post, puzzle, solvers, closes_at, answer)


async def _answer_to(api: DiscordApi, guild_id: int, number: int) -> Text | None:
    """Left out while people on this server are playing that position."""
    db = api.host.db
    last = await stored_daily.numbered(db, guild_id, number)
    if not (last and last.was_opened):
        return None
    if not (puzzle := book.of_game(last.game).get(last.puzzle_id)):
        return None
    texts = equivalent_positions(puzzle.position)
    if await live_positions.near(db, last.game, texts, COMPUTER, guild_id):
        return None
    return cards.answer(last, puzzle)
