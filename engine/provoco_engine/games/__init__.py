"""The registry of games. A new game is one package here and one line in `_REGISTERED`."""

from collections.abc import Hashable
from functools import cache
from itertools import product
from typing import cast

from provoco_engine.errors import BadOption
from provoco_engine.game import Game, Options, Variant, variant_of
from provoco_engine.games import differo, impedio, unmergo
from provoco_engine.position import Position
from provoco_engine.text import Text, Words
from provoco_engine.words import one_of, quoted

_REGISTERED: list[type[Game]] = [
    differo.Differo,
    impedio.Impedio,
    unmergo.Unmergo,
]
GAMES = {game.name: game for game in _REGISTERED}


def start(game: str, **options: int | str) -> Position:
    """The opening position. A `ValueError` names an unknown game or a bad option."""
    if game not in GAMES:
        choices = one_of(GAMES)
        raise BadOption(
            Text(
                "I don't know the game {text}. Pick {choices}.",
                text=quoted(str(game)),
                choices=choices,
            )
        )
    known = {each.name: each for each in GAMES[game].options}
    for name, value in options.items():
        option: Words = known[name].label if name in known else name
        if name not in known:
            raise BadOption(
                Text(
                    "{game} has no {option} option. Leave it out.",
                    game=game.capitalize(),
                    option=option,
                )
            )
        if value not in known[name].values or type(value) is not type(known[name].default):
            choices = one_of(map(str, known[name].values))
            raise BadOption(
                Text(
                    "The {option} can't be {text}. Pick {choices}.",
                    option=option,
                    text=quoted(str(value)),
                    choices=choices,
                )
            )
    chosen = {name: options.get(name, each.default) for name, each in known.items()}
    return _opening(variant_of(cast(Hashable, GAMES[game]), **chosen))


def usual_openings() -> list[Position]:
    """Of every game, under each choice of its options."""
    return [
        start(name, **{each.name: value for each, value in zip(game.options, values, strict=True)})
        for name, game in GAMES.items()
        for values in product(*(option.values for option in game.options))
    ]


def restore(game: str, options: Options, text: str) -> Position:
    """The position whose `text` this is."""
    return start(game, **options).with_text(text)


@cache
def _opening(variant: Variant) -> Position:
    return Position(variant, variant.rules.pack(variant.rules.start()))
