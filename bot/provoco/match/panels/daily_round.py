"""The round: a player goes through the games that wait for them, and may put some off."""

from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.match.screens import controls
from provoco.match.store import matches
from provoco_engine.text import Plural, Text


async def games_left(request: Request, besides: int = 0) -> list[int]:
    """Their ids, the most urgent first."""
    left = await matches.left_in_round(request.host.db, request.player, request.now.uptime)
    return [each for each in left if each != besides]


async def next_game(request: Request) -> int | None:
    """For someone who asks for one, even one that they have put off."""
    waiting = await games_left(request) or await matches.waiting_for(
        request.host.db, request.player
    )
    return next(iter(waiting), None)


async def next_game_button(request: Request, besides: int = 0) -> list[Control]:
    waiting = await matches.count_waiting(request.host.db, request.player, besides)
    label = Text("Next game ({waiting} waiting)", waiting=waiting)
    return [controls.NEXT_GAME.labelled(label).button(0)] if waiting else []


async def ending(request: Request) -> Text:
    """For when no games are left in it."""
    if put_off := await matches.count_waiting(request.host.db, request.player):
        return Plural(
            "✅ **Your round is over,** apart from {count} game that you left for later.",
            "✅ **Your round is over,** apart from {count} games that you left for later.",
            count=put_off,
        )
    return Text("✅ **That's all for now:** no game is waiting for your move.")
