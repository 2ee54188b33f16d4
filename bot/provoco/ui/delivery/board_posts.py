"""Posts a match's boards and its result, and tidies the boards that are out of date."""

import contextlib
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import discord

from provoco.core import places
from provoco.core.events import Kind
from provoco.core.match import ChannelProblem, Excerpt, Hold, Match, Place, Status
from provoco.core.places import place_of
from provoco.core.players import COMPUTER
from provoco.host.deliveries import Receipt
from provoco.host.guesses import best_guesser
from provoco.host.host import Host
from provoco.store import followers, guesses, matches, moves, ratings
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.card_posts import CardPosts
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import DISCORD_ERRORS, UNKNOWN_MESSAGE, problem_from
from provoco.ui.delivery.game_threads import GameThreads
from provoco.ui.messages import boards, crowd_boards
from provoco.ui.messages.board_text import BoardContents, summary
from provoco.ui.messages.scenes import replay_of
from provoco.ui.messages.screen import Screen
from provoco_engine import Side

REFUSED_CONTENT = (400, 413)  # AutoMod may object to a name, or the files may be too large.


class OldBoard(NamedTuple):
    match_id: int
    place: Place
    channel_id: int
    message_id: int
    screen: Screen | None
    """What it becomes. None for a first board, which is worded later: a name may be erased."""


class BoardPosts:
    def __init__(self, host: Host, api: DiscordApi, cards: CardPosts) -> None:
        self._host, self._api, self._cards = host, api, cards
        self._threads = GameThreads(host, api)
        self.old: deque[OldBoard] = deque(maxlen=10_000)
        """Boards that should lose their buttons. This is best effort, so it isn't stored."""

    async def post(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        if not places.awaits_board(match, entry.event.serial):
            return None
        if place_of(match).channel_id is None:
            match = await self._cards.with_card(match, entry.nonce)
            match = await self._threads.find_channel(match, entry.nonce)
        if match.waits_for(COMPUTER):
            return None  # The board with its answer will tell of both moves.
        if place_of(match).problem and not await self._may_try_lost_channel(place_of(match)):
            return None
        downtime = self._host.now().downtime
        untold = await moves.after(self._host.db, match, place_of(match).moves_told or 0)
        contents = await self._contents(match, untold, is_first=place_of(match).moves_told is None)
        board_id = await self._send(match, contents, entry)
        await self._retire_previous(match, board_id)
        return lambda latest, now: places.board_delivered(
            replace(latest, downtime_told=downtime), match, board_id, now, untold
        )

    async def refresh(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        shown = match.status is Status.PLAYING and Hold.BOARD not in match.holds
        if not (shown and place.channel_id and place.board_id):
            return None
        contents = await self._contents(match, place.board_moves, place.board_is_first)
        screen = await self._screen(match, contents)
        edit = self._api.redraw if entry.event.kind is Kind.VOTES else self._api.edit
        try:
            await edit(place, place.channel_id, place.board_id, screen)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return lambda latest, now: places.board_deleted(latest, match, now)
        return None

    async def add_replay(self, match: Match, entry: OutboxEntry) -> None:
        place = place_of(match)
        if entry.event.serial == match.serial and place.channel_id and place.board_id:
            contents = await self._contents(match, place.board_moves, place.board_is_first)
            replay = replay_of(match, await moves.of_match(self._host.db, match))
            screen = boards.with_replay(await self._screen(match, contents), replay)
            await self._api.replace_body(place, place.channel_id, place.board_id, screen)

    async def tidy(self, board: OldBoard) -> None:
        with contextlib.suppress(*DISCORD_ERRORS, matches.NoSuchGame):
            if board.screen:
                await self._api.edit(board.place, board.channel_id, board.message_id, board.screen)
            else:
                await self._tidy_first(board)

    async def _tidy_first(self, board: OldBoard) -> None:
        match = await matches.get(self._host.db, board.match_id)
        contents = await self._contents(match, board.place.board_moves, is_first=True)
        where = board.place, board.channel_id, board.message_id
        try:
            await self._api.edit(*where, Screen(summary(match, contents)))
        except discord.HTTPException as error:
            if error.status not in REFUSED_CONTENT:
                raise
            await self._api.edit(*where, Screen(summary(match, contents, names=False)))

    async def _contents(self, match: Match, told: Excerpt, is_first: bool) -> BoardContents:
        competition = await self._cards.competition_place(match) if is_first else None
        told = await moves.with_positions(self._host.db, match, told)
        return BoardContents(
            told, await guesses.by_move(self._host.db, match.id, told), is_first, competition
        )

    async def _may_try_lost_channel(self, place: Place) -> bool:
        assert place.channel_id is not None
        # With Manage Threads, our post would get past the lock.
        if place.problem is ChannelProblem.LOCKED:
            await self._api.require_open(place.channel_id)
        return place.problem is not ChannelProblem.DELETED

    async def _screen(
        self, match: Match, contents: BoardContents, ended_by: Side | None = None
    ) -> Screen:
        db = self._host.db
        if match.kind.takes_votes:
            pinged = await followers.of_match(db, match.id)
            if match.result:
                return crowd_boards.result(match, contents, pinged)
            votes = await guesses.proposals(db, match), await guesses.regulars(db, match)
            return crowd_boards.board(match, contents, *votes, pinged, self._host.now())
        if match.status is Status.PLAYING:
            if not contents.moves.moves:
                contents = contents._replace(standing_on=await moves.latest(db, match))
            return boards.board(
                match, contents, self._host.now(), await moves.times_seen(db, match)
            )
        changes = await ratings.changes_in(db, match.id)
        return boards.result(match, contents, ended_by, changes, await best_guesser(db, match))

    async def _send(self, match: Match, contents: BoardContents, entry: OutboxEntry) -> int:
        place, nonce = place_of(match), entry.nonce
        screen = await self._screen(match, contents, entry.event.side)
        assert place.channel_id is not None
        try:
            return await self._api.send(place, place.channel_id, screen, nonce)
        except discord.HTTPException as error:
            if (
                error.status not in REFUSED_CONTENT
                or problem_from(error) is ChannelProblem.THREAD_CAP
            ):
                raise
        return await self._api.send(
            place, place.channel_id, boards.bare(match, contents, screen), f"{nonce}b"
        )

    async def _retire_previous(self, match: Match, new_board_id: int) -> None:
        place = place_of(match)
        if place.channel_id and place.board_id and place.board_id != new_board_id:
            contents = await self._contents(match, place.board_moves, is_first=False)
            screen = None if place.board_is_first else Screen(summary(match, contents))
            self.old.append(OldBoard(match.id, place, place.channel_id, place.board_id, screen))
