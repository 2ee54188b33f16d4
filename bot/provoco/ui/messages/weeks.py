"""The week's post, which shows a channel that its club is alive."""

from collections.abc import Sequence
from typing import NamedTuple

from provoco.core.ladders import Ladder
from provoco.core.players import Player
from provoco.core.posted import Match
from provoco.render import gallery
from provoco.ui.messages import controls, game_lists, ladder_cards, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import bold, lines
from provoco.ui.messages.paging import in_rows
from provoco.ui.messages.screen import Screen, Tone
from provoco_engine.text import Text
from provoco_engine.words import one_of, series

MOST_LISTED = gallery.MOST


class Week(NamedTuple):
    ladders: Sequence[Ladder]
    ended: Sequence[Match]
    under_way: Sequence[Match]
    in_all: tuple[int, int]
    """How many have ended and are under way. Only the latest of each are listed."""
    looking: Sequence[Player]
    added_buttons: Sequence[Control]


def post(week: Week) -> Screen:
    looking = Text(
        "**Looking for a game:** {players}", players=series(each.label for each in week.looking)
    )
    text = lines(
        _section(Text("Results"), week.ended, week.in_all[0]),
        _section(Text("Under way"), week.under_way, week.in_all[1]),
        looking if week.looking else None,
        Text(
            "Join the {ladders}, and I'll keep you in games.",
            ladders=one_of(map(ladder_cards.link, week.ladders)),
        ),
    )
    buttons = [
        *(_join_button(each, is_alone=len(week.ladders) == 1) for each in week.ladders),
        *week.added_buttons,
        controls.WATCH_PAGE.labelled(Text("Watch")).button(0),
    ]
    headline = Text("📅 The week's games")
    return Screen(text, game_lists.picture(week.under_way), in_rows(buttons), Tone.PLAY, headline)


def _section(title: Text, games: Sequence[Match], in_all: int) -> Text | None:
    entries = (game_lists.entry(each, briefly=True) for each in games)
    return lines(bold(title), *entries, wording.more(in_all - len(games))) if games else None


def _join_button(ladder: Ladder, is_alone: bool) -> Control:
    named = controls.JOIN_LADDER.labelled(Text("Join {game}", game=ladder.opening.variant.title))
    return (controls.JOIN_LADDER if is_alone else named).button(ladder.id)
