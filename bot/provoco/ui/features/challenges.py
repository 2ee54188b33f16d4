"""/challenge, and the buttons on its card."""

import discord
from discord import app_commands

from provoco.core.challenges import Terms, may_be_rated
from provoco.core.clocks import read_control
from provoco.core.match import Status
from provoco.host import challenges
from provoco.store import servers
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request, person
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco_engine import Side


@command("challenge", "Challenge a friend, or anyone, to a game")
@app_commands.guild_only()
@app_commands.describe(
    opponent="Leave this out to let anyone accept",
    rated="Whether it changes your ratings (yes, under the standard options)",
    clock="live, fast, daily, slow or none, or your own, like 2d+12h or 3 days",
)
@options.game_setup
@options.own_colour
@app_commands.autocomplete(clock=options.complete_clock)
async def challenge(
    request: Request,
    game: str,
    opponent: discord.User | None = None,
    clock: str | None = None,
    colour: str = "random",
    size: int | None = None,
    relocation: str | None = None,
    rated: bool | None = None,
) -> None:
    place = await access.place_here(request)
    if opponent:
        access.require_able_to_play(request, opponent)
    settings = await servers.settings(request.host.db, place.guild_id)
    opening = options.opening(game, size=size, relocation=relocation)
    terms = Terms(
        opening,
        read_control(clock or settings.clock),
        colour=options.side_for(colour),
        colours_drawn=colour == "random",
        rated=may_be_rated(opening, rated),
    )
    invited = person(opponent) if opponent else None
    match = await challenges.propose(request.host, request.player, invited, terms, place)
    await request.show(f"Your challenge to {wording.title(match)} is out. Now wait for an answer.")


@handles(controls.ACCEPT)
async def accept(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    here, card = await access.place_here(request), request.interaction.message
    assert card is not None
    match = await challenges.accept(
        request.host, match_id, request.player, card.id, here.channel_id, request.now
    )
    side = Side.WHITE if match.player(Side.WHITE).user_id == request.player.user_id else Side.BLACK
    where = "this channel" if here.channel_id else f"its thread, <#{card.id}>"
    await request.show(f"Game on! You play {side.label}. Find {wording.title(match)} in {where}.")


@handles(controls.DECLINE)
async def decline(request: Request, match_id: int) -> None:
    await challenges.decline(request.host, match_id, request.player, request.now)
    await request.show("That challenge is closed. Make your own with /challenge, or use /block.")


@handles(controls.WITHDRAW)
async def withdraw(request: Request, match_id: int) -> None:
    await challenges.withdraw(request.host, match_id, request.player, request.now)
    await request.show("Your challenge is withdrawn. Make another with /challenge.")


@handles(controls.REMATCH)
async def rematch(request: Request, match_id: int) -> None:
    old = await access.find(request, match_id)
    match = await challenges.rematch(request.host, old, request.player, request.now)
    if match.status is Status.PLAYING:
        await request.show(f"You both want a rematch. Game on in {wording.link(match)}!")
    else:
        await request.show(
            f"Your rematch challenge is out: {wording.link(match)}. Wait for an answer."
        )
