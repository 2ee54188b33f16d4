"""/history: finished games, how they went by colour, and Download."""

from collections import Counter
from typing import Annotated

import discord

from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.chat.requests import members
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import markdown
from provoco.chat.screens.markdown import bold, bullet, heading, lines, small
from provoco.chat.screens.paging import PAGE_SIZE, turners
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.archive import controls
from provoco.match.panels import access, downloads, options
from provoco.match.rules.archive import (
    ANYONE,
    MOST_DOWNLOADED,
    MOST_MEGABYTES,
    Balance,
    Search,
    balances,
    score,
)
from provoco.match.rules.match import Match
from provoco.match.screens import wording
from provoco.match.screens.game_lists import game_picker
from provoco.match.store import archive, matches
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Joined, Plural, Text

LONGEST_NAME = 24  # of a competition, so that a page fits a message


@command("history", Text("Look through finished games, or download them"))
async def history(
    request: Request,
    player: Annotated[discord.User | None, Option(Text("Leave this out to see your own"))] = None,
    opponent: Annotated[
        discord.User | None, Option(Text("Only the games against this person"))
    ] = None,
    game: Annotated[str | None, Option(Text("Which game"), options.GAME_CHOICES)] = None,
    everyone: Annotated[bool, Option(Text("Everyone's games on this server (no)"))] = False,
) -> None:
    if everyone and (player or opponent):
        raise Refusal(Text("That asks for both everyone and someone. Leave one of them out."))
    against = request.named(opponent) if opponent else None
    await _show(request, None if everyone else request.named(player), against, game or "", 0)


@handles(controls.HISTORY)
async def turn_page(
    request: Request, player_id: int, opponent_id: int, game: str, page: int
) -> None:
    whose, against = await _named(request, player_id), await _named(request, opponent_id)
    await _show(request, whose, against, game, page)


@handles(controls.DOWNLOAD)
async def download(request: Request, player_id: int, opponent_id: int, game: str) -> None:
    whose, against = await _named(request, player_id), await _named(request, opponent_id)
    search, audience = _search(request, whose, against, game), await access.audience(request)
    # One more than fits, to learn whether any are left out.
    found = await archive.find(request.host.db, audience, search, MOST_DOWNLOADED + 1)
    await downloads.send(request, "games", found)


async def _named(request: Request, player_id: int) -> Player | None:
    return None if player_id == ANYONE else await players.get_person(request.host.db, player_id)


def _search(request: Request, whose: Player | None, against: Player | None, game: str) -> Search:
    if whose is None:
        members.server_id(request)  # A DM has no "everyone".
        return Search(game=game)
    return Search(whose.id, against.id if against else ANYONE, game)


async def _show(
    request: Request, whose: Player | None, against: Player | None, game: str, page: int
) -> None:
    db, search = request.host.db, _search(request, whose, against, game)
    audience = await access.audience(request)
    tallies = await archive.tallies(db, audience, search)
    total = sum(tally.games for tally in tallies)
    if not total:
        await request.show(
            Text("I found no finished games like that. Try other options, or start a /challenge.")
        )
        return
    last = (total - 1) // PAGE_SIZE
    page = min(max(page, 0), last)
    ids = await archive.find(db, audience, search, PAGE_SIZE, skip=page * PAGE_SIZE)
    shown = await matches.with_ids(db, ids)
    count = Plural(
        "{count:,} game · page {page:,} of {pages:,}",
        "{count:,} games · page {page:,} of {pages:,}",
        count=total,
        page=page + 1,
        pages=last + 1,
    )
    limit = Text(
        "Download holds up to {games:,} games or {megabytes} MB.",
        games=MOST_DOWNLOADED,
        megabytes=MOST_MEGABYTES,
    )
    text = lines(
        heading(Joined(" · ", [_title(request, whose, against), game.capitalize()])),
        _score(whose, against, score(tallies)) if whose else None,
        *([] if against else _figures(balances(tallies), total)),
        *(bullet(_entry(match)) for match in shown),
        small(Joined(" · ", [count, limit])),
    )
    asked = search.player_id, search.opponent_id, search.game
    buttons = turners(
        page, page < last, lambda label, to: controls.HISTORY.labelled(label).button(*asked, to)
    )
    rows = [[*buttons, controls.DOWNLOAD.button(*asked)], game_picker(shown)]
    await request.show(Screen(text, rows=rows, tone=Tone.LOOK))


def _title(request: Request, whose: Player | None, against: Player | None) -> Text:
    if whose is None:
        return Text("Finished games on this server")
    if against:
        return Text("{player} against {opponent}", player=whose.label, opponent=against.label)
    if whose.id == request.player.id:
        return Text("Your finished games")
    return Text("{player}'s finished games", player=whose.label)


def _score(whose: Player, against: Player | None, games: Counter[float]) -> Text | None:
    """A player's wins, losses and draws, leaving out practice and games with no result."""
    if not games:
        return None
    player, won, drawn, lost = whose.label, games[1], games[0.5], games[0]
    if against:
        return Text(
            "**{player} won {won:,}, {opponent} won {lost:,},** drawn {drawn:,}",
            player=player,
            opponent=against.label,
            won=won,
            lost=lost,
            drawn=drawn,
        )
    return Text(
        "**{player} won {won:,}, lost {lost:,} and drew {drawn:,}** against people",
        player=player,
        won=won,
        lost=lost,
        drawn=drawn,
    )


def _figures(found: list[Balance], total: int) -> list[Text]:
    figures: list[Text] = [
        Plural(
            "{variant}: White won {white:,}, Black {black:,}, drawn {draws:,} · "
            "{count:,} move on average",
            "{variant}: White won {white:,}, Black {black:,}, drawn {draws:,} · "
            "{count:,} moves on average",
            count=balance.average_length,
            variant=bold(wording.with_options(balance.variant.title, balance.variant)),
            white=balance.wins[Side.WHITE],
            black=balance.wins[Side.BLACK],
            draws=balance.wins[None],
        )
        for balance in found
    ]
    if found and sum(balance.games for balance in found) < total:
        left_out = Text(
            "These figures leave out the computer's games, set positions and games with no result."
        )
        figures.append(small(left_out))
    return figures


def _entry(match: Match) -> Text:
    """A game's line. It has no link, since a page of links would not fit a message."""
    competition = match.competition.title(match.position.variant) if match.competition else None
    if isinstance(competition, str) and len(competition) > LONGEST_NAME:
        competition = f"{competition[: LONGEST_NAME - 1]}…"
    parts = wording.title(match), wording.pairing(match), wording.short_result(match), competition
    return Joined(" · ", [*parts, markdown.ago(match.active_at)])
