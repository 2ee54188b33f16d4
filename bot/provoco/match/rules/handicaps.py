"""Who gets which handicap. Whoever gets one plays White, from that step's opening."""

from dataclasses import replace
from typing import NamedTuple

from provoco.match.rules.match import Match
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.game import Variant
from provoco_engine.handicaps import openings, whites_lead
from provoco_engine.text import Text

GAMES_BEFORE_AUTO = 3  # rated ones, for each player


class Wish(NamedTuple):
    """The handicap that a challenger asks for."""

    step: int = 0
    colour: Side | None = None
    """The one that a step puts them on."""
    is_auto: bool = False


NONE, AUTO = Wish(), Wish(is_auto=True)


def require_steps(variant: Variant) -> None:
    if not variant.game.handicaps:
        raise Refusal(Text("{game} has no handicaps. Leave out handicap.", game=variant.title))
    if variant.unusual_options:
        raise Refusal(
            Text("Only the standard options have handicaps. Leave out handicap, or those options.")
        )


def opening_and_colour(
    wish: Wish, usual: Position, colour: Side | None
) -> tuple[Position, Side | None]:
    """Where the game would start, and the challenger's colour if that is settled."""
    if wish == NONE:
        return usual, colour
    require_steps(usual.variant)
    if colour not in (None, wish.colour):
        raise Refusal(Text("Whoever gets a handicap plays White. Leave out colour."))
    return openings(usual.variant)[wish.step], wish.colour


def step_for(variant: Variant, gap: float) -> int:
    """The largest that leaves the favourite a player who is rated `gap` points higher."""
    leads = enumerate(map(whites_lead, openings(variant)))
    return max((step for step, lead in leads if lead < gap), default=0)


def given(challenge: Match, step: int, to_challenger: bool) -> Match:
    """An even challenge, turned into one with this handicap."""
    opening = openings(challenge.opening.variant)[step]
    if to_challenger != (challenge.challenger is Side.WHITE):
        challenge = challenge.with_colours_swapped()
    return replace(challenge, opening=opening, position=opening, colours_drawn=False)
