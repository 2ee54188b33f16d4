"""The registry of games. A new game is one file in this folder and one line in `GAMES`."""

from functools import cache
from typing import Any

from provoco_engine.errors import BadOption
from provoco_engine.game import Game, Options, Variant, variant_of
from provoco_engine.games import differo, impedio, unmergo
from provoco_engine.position import Position
from provoco_engine.words import listed, quoted

_REGISTERED: list[type[Game[Any]]] = [
    differo.Differo,
    impedio.Impedio,
    unmergo.Unmergo,
]
GAMES = {game.name: game for game in _REGISTERED}


def start(game: str, **options: int | str) -> Position:
    """The opening position. A `ValueError` names an unknown game or a bad option."""
    if game not in GAMES:
        raise BadOption(f"I don't know the game {quoted(str(game))}. Pick {listed(GAMES, 'or')}.")
    known = {option.name: option for option in GAMES[game].options}
    for name, value in options.items():
        if name not in known:
            raise BadOption(f"{game.capitalize()} has no {name} option. Leave it out.")
        if value not in known[name].values or type(value) is not type(known[name].default):
            choices = listed(known[name].values, "or")
            raise BadOption(f"The {name} can't be {quoted(str(value))}. Pick {choices}.")
    chosen = {name: options.get(name, option.default) for name, option in known.items()}
    return _opening(variant_of(GAMES[game], tuple(chosen.items())))


def restore(game: str, options: Options, text: str) -> Position:
    """The position whose `text` this is."""
    return start(game, **options).with_text(text)


@cache
def _opening(variant: Variant) -> Position:
    return Position(variant, variant.game.pack(variant.game.start()))
