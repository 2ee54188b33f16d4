"""/puzzle, and solving the daily puzzle."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import discord

from provoco.chat.delivery import permissions, venues
from provoco.chat.requests.actors import managed_server
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import question
from provoco.features.puzzles import controls
from provoco.features.puzzles.actions import attempts, daily
from provoco.features.puzzles.panels import puzzle_panel, solving
from provoco.features.puzzles.panels.puzzle_panel import PuzzlePanel
from provoco.features.puzzles.rules import judge
from provoco.features.puzzles.store import attempts as stored_attempts
from provoco.match.panels import access, options, server_status
from provoco.match.screens import links
from provoco.match.screens.entry_ids import EntryId
from provoco_engine.errors import Refusal
from provoco_engine.text import Plural, Text


@command("puzzle", Text("Solve a puzzle at your level, in private"))
async def puzzle(
    request: Request,
    game: Annotated[
        str | None, Option(Text("Which game. Leave it out for any"), options.GAME_CHOICES)
    ] = None,
) -> None:
    await open_puzzle(request, game or "")


@handles(links.PUZZLE)
async def open_puzzle(request: Request, game: str) -> None:
    attempt = await attempts.begin(request.host, request.player, game or None)
    await solving.show(request, PuzzlePanel.of(request.player, attempt))


@handles(controls.SKIP_PUZZLE)
async def skip(request: Request, attempt_id: int) -> None:
    game = (await stored_attempts.get(request.host.db, attempt_id, request.player)).puzzle.game
    attempt = await attempts.begin(request.host, request.player, game, skipping=attempt_id)
    await solving.show(request, PuzzlePanel.of(request.player, attempt))


@handles(links.RESUME_PUZZLE)
async def resume(request: Request, attempt_id: int) -> None:
    attempt = await stored_attempts.get(request.host.db, attempt_id, request.player)
    await solving.show(request, PuzzlePanel.of(request.player, attempt))


@handles(controls.DAILY_PUZZLE)
async def open_daily(request: Request, post_id: int) -> None:
    guild_id = request.interaction.guild_id
    attempt = await attempts.begin_daily(request.host, request.player, post_id, guild_id)
    await solving.show(request, PuzzlePanel.of(request.player, attempt))


@handles(controls.PUZZLE_HINT)
async def hint(request: Request, saved: EntryId) -> None:
    if panel := await solving.load(request, saved):
        await access.require_help_allowed(request, panel.attempt.position)
        job = partial(judge.winning_move, panel.attempt)
        move = await request.host.workers.run(request.player, job)
        await attempts.note_hint(request.host, request.player, panel.attempt.id)
        panel = replace(panel, attempt=replace(panel.attempt, hinted=True))
        await request.show(panel.choosing(puzzle_panel.hint(move)))


@handles(controls.PUZZLE_SOLUTION)
async def show_solution(request: Request, attempt_id: int, shown: int) -> None:
    attempt = await stored_attempts.get(request.host.db, attempt_id, request.player)
    if streak := await attempts.streak_at_stake(request.host.db, attempt):
        asked = Plural(
            "Seeing the solution **ends your streak** of {count:,} daily puzzle. Show it?",
            "Seeing the solution **ends your streak** of {count:,} daily puzzles. Show it?",
            count=streak,
        )
        keep_on = links.RESUME_PUZZLE.labelled(Text("Keep trying")).button(attempt.id)
        await request.show(question(asked, controls.GIVE_UP.button(attempt.id), keep_on))
    else:
        await solving.give_up(request, attempt, shown)


@handles(controls.GIVE_UP)
async def give_up(request: Request, attempt_id: int) -> None:
    await solving.give_up(
        request, await stored_attempts.get(request.host.db, attempt_id, request.player), 1
    )


@command("admin puzzles", Text("Post a puzzle every day, or stop doing so"))
async def configure_daily(
    request: Request,
    channel: Annotated[
        discord.TextChannel | discord.ForumChannel | None,
        Option(Text("Where to post it. Leave this out to turn it off")),
    ] = None,
    game: Annotated[
        str | None, Option(Text("Which game. Leave it out for each in turn"), options.GAME_CHOICES)
    ] = None,
    hour: Annotated[
        int | None,
        Option(
            Text("When to post it, in UTC. Leave it out to start now, or to keep the hour"),
            {hour: Text("{hour:02}:00 UTC", hour=hour) for hour in range(24)},
        ),
    ] = None,
) -> None:
    guild_id = await managed_server(request)
    if channel:
        if isinstance(channel, discord.ForumChannel):
            fault = venues.fault_in(channel, game="")
        else:
            needed = permissions.needed_to_post(in_thread=False)
            fault = permissions.lack_in(channel, permissions.granted_in(channel), needed)
        if fault:
            raise Refusal(fault)
        await daily.turn_on(request.host, guild_id, channel.id, game, hour)
    elif game or hour is not None:
        raise Refusal(Text("Name the channel as well. To turn the daily puzzle off, name nothing."))
    else:
        await daily.turn_off(request.host, guild_id)
    await server_status.show(request, guild_id)
