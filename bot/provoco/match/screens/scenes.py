"""Which picture a match gets."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.chat.screens.screen import Attachment
from provoco.match.rules.changes import Played
from provoco.match.rules.kinds import Imported
from provoco.match.rules.match import Excerpt, Match
from provoco.match.rules.state import Ending
from provoco.match.screens.wording import commented_from
from provoco.render.replay import frames_shown, gif_parts
from provoco.render.scene import Scene
from provoco_engine.moves import latest_real_move, marks_of
from provoco_engine.text import Plural, Text
from provoco_engine.values import Mark


def titled(scene: Scene, match: Match, number: int, move: str) -> Scene:
    """The scene under a header that names its match, and its move unless that is empty."""
    return replace(scene, match_number=match.id, move_number=number, move=move)


def scene_of(match: Match, told: Excerpt | None = None) -> Scene:
    """The position as it stands, with the result if the board alone doesn't show it.

    It marks what the last move of `told` did.
    """
    scene, result = Scene(match.position, last_move_marks(match.last_moves)), match.result
    scene = titled(scene, match, *latest_real_move(match.last_moves, match.moves_played))
    scene = replace(scene, came_from=commented_from(match, told) if told else None)
    if result is None or result.ending is Ending.RULES:
        return scene
    if result.winner is None:
        caption = Text("Draw", context="a result") if result.counts else Text("No result")
    elif result.ending is Ending.RESIGNATION:
        caption = Text("{side} wins by resignation", side=result.winner.noun)
    elif result.ending in (Ending.AS_RECORDED, Ending.REMOVED):
        caption = Text("{side} wins", side=result.winner.noun)
    else:
        caption = Text("{side} wins on time", side=result.winner.noun)
    return replace(scene, caption=caption, caption_side=result.winner, stopped=True)


def replay_of(match: Match, played: Sequence[Played]) -> Attachment:
    """It opens on the last position, since a phone may show only its first frame."""
    is_marked = match.is_finished and not isinstance(match.kind, Imported)  # or it would be help

    def frame(at: int) -> Scene:
        move = played[at]
        scene = Scene(match.position.with_text(move.position), last_move_marks([move.text]))
        if is_marked and at:
            scene = replace(scene, came_from=match.position.with_text(played[at - 1].position))
        return titled(scene, match, move.number, move.text)

    frames = map(frame, frames_shown(len(played))[:-1])
    scenes = [replace(each, is_replay=True) for each in (scene_of(match), *frames)]
    alt_text = Plural(
        "A replay of the game's {count:,} move.",
        "A replay of the game's {count:,} moves.",
        count=match.moves_played,
    )
    return Attachment("replay.gif", gif_parts([*scenes, scenes[0]]), alt_text)


def last_move_marks(moves: Sequence[str]) -> tuple[Mark, ...]:
    """Marks for the latest of these moves that touched the board."""
    return next(filter(None, map(marks_of, filter(None, reversed(moves)))), ())
