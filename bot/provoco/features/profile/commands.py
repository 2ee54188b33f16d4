"""/leaderboard and /profile."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

import discord

from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.chat.requests import members
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.requests.sections import IN_PROFILE, gathered
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bullet, heading, lines, small
from provoco.chat.screens.paging import page_of
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.features.profile import controls
from provoco.match.panels import access, options
from provoco.match.rules.ratings import GAMES_TO_COUNT_IN_FULL, START, RatingChange
from provoco.match.screens import wording
from provoco.match.screens.game_lists import game_picker
from provoco.match.store import history, matches, ratings
from provoco.match.store.history import FinishedGame
from provoco.match.store.ratings import Pool
from provoco.render.graph import Graph
from provoco_engine import Side
from provoco_engine.games import GAMES
from provoco_engine.text import Pattern, Plural, Text
from provoco_engine.words import series

RECENT = 5
FEWEST_PLOTTED = 2  # One game gives one rating, and a line needs two.


@command("leaderboard", Text("This server's ratings"), server_only=True)
async def leaderboard(
    request: Request,
    game: Annotated[str | None, Option(Text("Which game"), options.GAME_CHOICES)] = None,
) -> None:
    if game is None:
        db, guild_id = request.host.db, members.server_id(request)
        game = await ratings.most_played(db, guild_id) or next(iter(GAMES))
    await turn_page(request, game, 0, "")


@handles(controls.LEADERBOARD)
async def turn_page(request: Request, game: str, page: int, _tag: str) -> None:
    db, pool = request.host.db, Pool(members.server_id(request), game)
    stored = await ratings.of_pool(db, pool)
    table = [(player, rating.at(request.now.wall)) for player, rating in stored]
    shown, buttons = page_of(
        list(enumerate(table, 1)),
        page,
        lambda label, to: controls.LEADERBOARD.labelled(label).button(game, to, "page"),
    )
    played = {
        player.id: await ratings.games_played(db, pool, player.id) for _, (player, _) in shown
    }
    own = [
        Text(
            "You're **{place}** of {total}, rated **{rating}**",
            place=place,
            total=len(table),
            rating=str(rating),
        )
        for place, (player, rating) in enumerate(table, 1)
        if player.id == request.player.id
    ]
    text = lines(
        heading(Text("{game} ratings", game=game.capitalize())),
        *(
            Pattern(
                "`{place}.` {player} **{rating}** · {games}",
                place=place,
                player=player.label,
                rating=str(rating),
                games=_games(played[player.id]),
            )
            for place, (player, rating) in shown
        ),
        *own or [Text("Finish a rated game to join the list. Start one with /challenge.")],
        small(
            Text(
                "A ? marks a rating that is still unsure. "
                "With under {games} games, you're placed nearer the middle.",
                games=GAMES_TO_COUNT_IN_FULL,
            )
        ),
    )
    games = [
        controls.LEADERBOARD.labelled(name.capitalize(), name == game).button(name, 0, "game")
        for name in GAMES
    ]
    await request.show(Screen(text, rows=[buttons, *in_rows(games)], tone=Tone.LOOK))


@command("profile", Text("A player's record on this server"), server_only=True)
async def profile(
    request: Request,
    player: Annotated[discord.User | None, Option(Text("Leave this out to see your own"))] = None,
) -> None:
    await _show_profile(request, request.named(player), None)


@handles(controls.PROFILE)
async def switch_game(request: Request, player_id: int, game: str) -> None:
    await _show_profile(request, await players.get_person(request.host.db, player_id), game)


async def _show_profile(request: Request, whose: Player, plotted: str | None) -> None:
    db, guild_id = request.host.db, members.server_id(request)
    finished = await history.finished_games(db, whose, await access.audience(request))
    is_own = whose.id == request.player.id  # Practice is private.
    private = await _practice_wins(request) if is_own else []
    added = await gathered(IN_PROFILE, request, whose)
    if not finished:
        await request.show(
            lines(
                Text("{player} hasn't finished a game here. Try /challenge.", player=whose.label),
                *added.lines,
                *private,
            )
        )
        return
    played = [game for game, _ in Counter(each.game for each in finished).most_common()]
    parts = [heading(whose.label), small(Text("Records are wins–draws–losses."))]
    for game in played:
        rating = await ratings.get(db, Pool(guild_id, game), whose.id)
        standing = Text("unrated") if rating.rated_at is None else str(rating.at(request.now.wall))
        records = _records([each for each in finished if each.game == game])
        parts.append(
            Pattern(
                "**{game}** {standing}: {records}",
                game=game.capitalize(),
                standing=standing,
                records=records,
            )
        )
    if against_you := [each for each in finished if each.opponent_id == request.player.id]:
        parts.append(Text("**Against you:** {record}", record=_record(against_you)))
    parts += [*added.lines, *private]
    recent = await matches.with_ids(db, [each.match_id for each in finished[:RECENT]])
    recent = [match for match in recent if access.may_watch(request, match)]
    parts += [
        bullet(Text("{game}. {verdict}", game=wording.link(match), verdict=wording.verdict(match)))
        for match in recent
    ]

    curves = {}
    for game in played:
        changes = await ratings.changes_of(db, Pool(guild_id, game), whose.id)
        if len(changes) >= FEWEST_PLOTTED:
            curves[game] = changes
    plotted = plotted if plotted in curves else next(iter(curves), None)
    plots = [_plot(plotted, curves[plotted], request.player.settings.theme)] if plotted else []
    buttons = [
        controls.PROFILE.labelled(game.capitalize(), game == plotted).button(whose.id, game)
        for game in curves
        if len(curves) > 1
    ]
    await request.show(
        Screen(
            lines(*parts),
            plots,
            [*in_rows([*buttons, *added.buttons]), game_picker(recent)],
            Tone.LOOK,
        )
    )


async def _practice_wins(request: Request) -> list[Text]:
    wins = await history.practice_wins(request.host.db, request.player)
    return [
        Text(
            "**Practice wins in {game}:** {wins}",
            game=game.capitalize(),
            wins=series(
                Text("{count} at level {level}", count=count, level=level)
                for level, count in sorted(levels.items())
            ),
        )
        for game, levels in wins.items()
    ]


def _games(count: int) -> Text:
    return Plural("{count:,} game", "{count:,} games", count=count)


def _records(finished: Sequence[FinishedGame]) -> Text:
    """By colour. A handicap fixes the colours, so those games are counted apart."""
    even = [each for each in finished if not each.had_handicap]
    records = [
        Text(
            "{record} as {side}",
            record=_record([each for each in even if each.side is side]),
            side=side.noun,
        )
        for side in Side
    ]
    if uneven := [each for each in finished if each.had_handicap]:
        records.append(Text("{record} in handicap games", record=_record(uneven)))
    return series(records)


def _record(finished: Sequence[FinishedGame]) -> str:
    tally = Counter(each.result.points(each.side) for each in finished)
    return f"{tally[1]}–{tally[0.5]}–{tally[0]}"


def _plot(game: str, changes: Sequence[RatingChange], theme: str) -> Attachment:
    # From the gains, so that an annulled game leaves no step behind.
    values = list(accumulate((change.gain for change in changes), initial=START))
    low, high = math.floor(min(values) / 100) * 100, math.floor(max(values) / 100 + 1) * 100
    levels: dict[float, str] = {level: str(level) for level in (low, (low + high) // 2, high)}
    graph = Graph(game.capitalize(), values, levels, theme=theme)
    return Attachment.of_graph(
        graph,
        Text(
            "From {first:.0f} to {last:.0f} in {games}.",
            first=START,
            last=values[-1],
            games=_games(len(changes)),
        ),
    )
