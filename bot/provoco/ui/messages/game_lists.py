"""Games as the lines of a list, and as one picture."""

from collections.abc import Sequence
from functools import partial

from provoco.core.match import Status
from provoco.core.posted import Match
from provoco.render import gallery
from provoco.ui.messages import markdown, wording
from provoco.ui.messages.markdown import bold
from provoco.ui.messages.scenes import scene_of
from provoco.ui.messages.screen import Attachment
from provoco_engine.text import Pattern, Text
from provoco_engine.words import series


def entry(match: Match, briefly: bool = False) -> Text:
    """`briefly` leaves out what would soon be out of date."""
    game = wording.link(match)
    if match.status is Status.CHALLENGE:
        challenger, invited = match.player(match.challenger), match.seat(match.challenger.other)
        opponent = invited.label if invited else bold(Text("anyone"))
        return Text(
            "{game}: {player} challenges {opponent}",
            game=game,
            player=challenger.label,
            opponent=opponent,
        )
    if match.result:
        return Pattern(
            "{game}: {players} · {result}",
            game=game,
            players=wording.pairing(match),
            result=wording.short_result(match),
        )
    if briefly:
        return Pattern("{game}: {players}", game=game, players=wording.pairing(match))
    if own := match.kind.own_list_entry(game, match.moves_played + 1):
        return own
    return Text(
        "{game}: {players}, move {number}, active {when}",
        game=game,
        players=wording.pairing(match),
        number=match.moves_played + 1,
        when=markdown.ago(match.active_at),
    )


def picture(games: Sequence[Match]) -> list[Attachment]:
    """Of the first few that are under way."""
    scenes = [scene_of(each) for each in games if each.status is Status.PLAYING][: gallery.MOST]
    alt_text = Text("The boards of {games}.", games=series(each.title for each in scenes))
    return [Attachment("boards.png", [partial(gallery.png, scenes)], alt_text)] if scenes else []
