"""Games as the lines of a list, and as one picture."""

from collections.abc import Sequence
from functools import partial

from provoco.chat.screens import markdown
from provoco.chat.screens.controls import Control, SelectOption
from provoco.chat.screens.markdown import bold
from provoco.chat.screens.screen import Attachment
from provoco.match.rules.match import Match
from provoco.match.rules.state import Status
from provoco.match.screens import controls, wording
from provoco.match.screens.scenes import scene_of
from provoco.render import gallery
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


def game_picker(games: Sequence[Match]) -> list[Control]:
    """A select that opens any of these games that has started."""
    options = [
        SelectOption(label=wording.label(match), value=str(match.id))
        for match in games
        if match.status in (Status.PLAYING, Status.OVER)
    ]
    return [controls.OPEN.select(options)] if options else []
