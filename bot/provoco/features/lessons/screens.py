"""The rules cards. Their words are assets; their diagrams and answers come from the engine."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import provoco_assets
from provoco.features.lessons.rules import Aim, Exercise
from provoco.match.rules.lines import Line
from provoco.match.screens.choices import choice_marks
from provoco.render.scene import Scene
from provoco_engine import IllegalMove, Piece, Position, Side, start
from provoco_engine.moves import marks_of
from provoco_engine.rules import Setup
from provoco_engine.search.solver import winning_moves, with_turn_skipped
from provoco_engine.text import Pattern, Text
from provoco_engine.values import Mark, Shape


class CardText(Text):
    """Its template is extracted from a rules card, and not from the source."""


@dataclass(frozen=True, slots=True)
class Page:
    title: Text
    text: Text
    scene: Scene | None
    exercise: Exercise | None = None


@cache
def lesson(game: str) -> list[Page]:
    opening = start(game)
    card, house = provoco_assets.load(f"rules/{game}"), provoco_assets.load("house-rules")
    return [
        *(_page(opening, page) for page in card["page"]),
        *(
            Page(
                Text("your turn"),
                CardText(task["text"]),
                None,
                Exercise(_position(opening, task), Aim(task["aim"])),
            )
            for task in card.get("exercise", [])
        ),
        Page(CardText(house["title"]), CardText(house["text"]), None),
    ]


def _page(opening: Position, page: dict[str, Any]) -> Page:
    """docs/adding-a-game.md lists what a diagram can show."""
    position = _position(opening, page)
    text: Text = CardText(page["text"])
    if "play" in page:
        scene = Scene(position.play(page["play"]), marks_of(page["play"]))
    elif "pick" in page or page.get("choices"):
        scene = Scene(position, choice_marks(Line(position, source=page.get("pick"))))
    elif "lines" in page:
        counted = position.variant.wording.counts(position.state)
        through = [mark for mark in counted if page["lines"] in mark.points]
        scene = Scene(position, (*through, Mark(Shape.CHOSEN, (page["lines"],))))
    elif page.get("over"):
        scene = Scene(Line(position).with_forced_steps().position)
    elif page.get("threats"):
        wins = winning_moves(position, 1)
        scene = Scene(
            with_turn_skipped(position), tuple(mark for move in wins for mark in marks_of(move))
        )
    elif "refuse" in page:
        try:
            position.play(page["refuse"])
        except IllegalMove as refusal:
            scene = Scene(position, refusal.marks)
            text = Pattern("{text}\n> {refusal}", text=text, refusal=refusal.text)
        else:
            raise ValueError(f"A rules card calls the legal move {page['refuse']} illegal.")
    else:
        scene = Scene(position)
    return Page(CardText(page["title"]), text, scene)


def _position(opening: Position, page: dict[str, Any]) -> Position:
    """The opening, unless the page lists pieces such as `a1 b2:3`, where 3 is a height."""
    position = start(opening.variant.name, **page.get("options", {}))
    pieces = {
        point: Piece(side, int(height or 1))
        for side in Side
        for point, _, height in (entry.partition(":") for entry in page.get(side, "").split())
    }
    return position.with_setup(Setup(pieces)) if pieces else position
