"""/leaderboard and /profile."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import discord
from discord import app_commands

from provoco.core.players import Player
from provoco.core.ratings import START, RatingChange
from provoco.render.graph import Graph
from provoco.store import history, matches, players, ratings
from provoco.store.history import Outing
from provoco.store.ratings import Pool
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request, person
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.paging import game_picker, in_rows, page_of
from provoco.ui.messages.screen import Attachment, Screen, Tone
from provoco_engine import Side
from provoco_engine.games import GAMES
from provoco_engine.words import counted

RECENT = 5


@command("leaderboard", "This server's ratings")
@app_commands.guild_only()
@app_commands.describe(game="Which game")
@app_commands.choices(game=options.GAME_CHOICES)
async def leaderboard(request: Request, game: str | None = None) -> None:
    if game is None:
        db, guild_id = request.host.db, access.server_id(request)
        game = await ratings.most_played(db, guild_id) or next(iter(GAMES))
    await turn_page(request, game, 0, "")


@handles(controls.LEADERBOARD)
async def turn_page(request: Request, game: str, page: int, _tag: str) -> None:
    stored = await ratings.of_pool(request.host.db, Pool(access.server_id(request), game))
    table = [(player, rating.at(request.now.wall)) for player, rating in stored]
    table.sort(key=lambda row: (row[1].provisional, -row[1].value))
    shown, buttons = page_of(
        list(enumerate(table, 1)),
        page,
        lambda label, to: controls.LEADERBOARD.labelled(label).button(game, to, "page"),
    )
    own = [
        f"You're **{place}** of {len(table)}, rated **{rating}**"
        for place, (player, rating) in enumerate(table, 1)
        if player.id == request.player.id
    ]
    text = wording.lines(
        f"### {game.capitalize()} ratings",
        *(f"`{place}.` {wording.name(player)} **{rating}**" for place, (player, rating) in shown),
        *own or ["Finish a rated game to join the list. Start one with /challenge."],
        "-# A ? marks a provisional rating. Those are listed last.",
    )
    games = [
        controls.LEADERBOARD.labelled(name.capitalize(), name == game).button(name, 0, "game")
        for name in GAMES
    ]
    await request.show(Screen(text, rows=[buttons, *in_rows(games)], tone=Tone.LOOK))


@command("profile", "A player's record on this server")
@app_commands.guild_only()
@app_commands.describe(player="Leave this out to see your own")
async def profile(request: Request, player: discord.User | None = None) -> None:
    whose = await players.recognise(request.host.db, person(player)) if player else request.player
    await _show_profile(request, whose, None)


@handles(controls.PROFILE)
async def switch_game(request: Request, player_id: int, game: str) -> None:
    await _show_profile(request, await players.get(request.host.db, player_id), game)


async def _show_profile(request: Request, whose: Player, plotted: str | None) -> None:
    db, guild_id = request.host.db, access.server_id(request)
    outings = await history.outings(db, whose, guild_id)
    if not outings:
        await request.show(f"{wording.name(whose)} hasn't finished a game here. Try /challenge.")
        return
    played = [game for game, _ in Counter(each.game for each in outings).most_common()]
    parts = [f"### {wording.name(whose)}", "-# Records are wins–draws–losses."]
    for game in played:
        rating = await ratings.get(db, Pool(guild_id, game), whose.id)
        standing = "unrated" if rating.rated_at is None else rating.at(request.now.wall)
        by_side = {
            side: [each for each in outings if (each.game, each.side) == (game, side)]
            for side in Side
        }
        records = (f"{_record(games)} as {side.label}" for side, games in by_side.items())
        parts.append(f"**{game.capitalize()}** {standing}: {', '.join(records)}")
    if against_you := [each for each in outings if each.opponent_id == request.player.id]:
        parts.append(f"**Against you:** {_record(against_you)}")
    recent = await matches.with_ids(db, [each.match_id for each in outings[:RECENT]])
    recent = [match for match in recent if access.may_watch(request, match)]
    parts += [f"- {wording.link(match)}. {wording.verdict(match)}" for match in recent]

    plotted = plotted or played[0]
    changes = await ratings.changes_of(db, Pool(guild_id, plotted), whose.id)
    plots = [_plot(plotted, changes, request.player.settings.theme)] if changes else []
    buttons = [
        controls.PROFILE.labelled(game.capitalize(), game == plotted).button(whose.id, game)
        for game in played
        if len(played) > 1
    ]
    await request.show(
        Screen(wording.lines(*parts), plots, [*in_rows(buttons), game_picker(recent)], Tone.LOOK)
    )


def _record(outings: Sequence[Outing]) -> str:
    tally = Counter(each.result.points(each.side) for each in outings)
    return f"{tally[1]}–{tally[0.5]}–{tally[0]}"


def _plot(game: str, changes: Sequence[RatingChange], theme: str) -> Attachment:
    # From the gains, so that an annulled game leaves no step behind.
    values = list(accumulate((change.gain for change in changes), initial=START))
    low, high = math.floor(min(values) / 100) * 100, math.floor(max(values) / 100 + 1) * 100
    levels: dict[float, str] = {level: str(level) for level in (low, (low + high) // 2, high)}
    graph = Graph(
        f"{game.capitalize()} rating",
        values,
        levels,
        ("Start", counted(len(changes), "game")),
        theme=theme,
    )
    return Attachment.of_graph(graph, f"From {START:.0f} to {values[-1]:.0f} in {graph.ends[1]}.")
