"""Suggests moves that begin as someone has begun to type."""

import re

from provoco_engine.moves import whole_moves
from provoco_engine.notation import plain
from provoco_engine.position import Position
from provoco_engine.values import SKIP

_PUNCTUATION = re.compile(r"^\W*[0-9]+\.|to|then|and|[^a-z0-9]")


def completions(position: Position, typed: str) -> list[str]:
    """Legal first steps that fit, and the whole moves of a first step that is typed in full."""
    wanted = _bare(typed)
    found = []
    for step in sorted(position.legal_steps()):
        if wanted.startswith(_bare(step)) and (after := position.play(step)).mid_move:
            endings = sorted(
                (rest.text for rest in whole_moves(after)), key=lambda t: (t != SKIP, t)
            )
            found += [f"{step},{ending}" for ending in endings]
        else:
            found.append(str(step))
    fitting = [text for text in found if _bare(text).startswith(wanted)]
    # `d1` may be the start of `d10`, which must not be crowded out by the relocations after d1.
    return sorted(fitting, key=lambda text: "," in text)


def _bare(text: str) -> str:
    return _PUNCTUATION.sub("", plain(text))
