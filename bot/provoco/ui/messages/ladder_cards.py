"""A ladder's one card, with its order and its games, and its announcements."""

from collections.abc import Sequence

from provoco.core.deeds import COUNTS_FOR, Deed
from provoco.core.ladders import Ladder, Rung
from provoco.core.players import Player
from provoco.core.posted import Match
from provoco.core.ratings import GAMES_TO_COUNT_IN_FULL
from provoco.core.times import in_words
from provoco.ui.messages import controls, notices, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import bold, lines, sentences
from provoco.ui.messages.screen import Screen, Tone
from provoco_engine import Side
from provoco_engine.text import Pattern, Text, Words

MOST_RUNGS, MOST_GAMES = 15, 10


WHY_OUT_OF_ORDER = Text(
    "A rating counts in full for the order after {games} games.", games=GAMES_TO_COUNT_IN_FULL
)


def title(ladder: Ladder) -> Text:
    return ladder.competition.plain_title(ladder.opening.variant)


def link(ladder: Ladder) -> Text:
    return wording.competition_link(ladder.competition, ladder.opening.variant, ladder.place)


def games_button(ladder: Ladder) -> Control:
    return controls.COMPETITION_GAMES.button(*ladder.competition.subject, 0)


def terms(ladder: Ladder) -> Text:
    return lines(
        Text("Join once, and I'll keep you in rated games against those near you. Leave any time."),
        Text("Clock: {clock}.", clock=ladder.control.words),
    )


def order(rungs: Sequence[Rung], wall: float) -> Text:
    entries: list[Text] = [
        Pattern(
            "`{place}.` **{player}** {rating}",
            place=place,
            player=player.label,
            rating=str(rating.at(wall)) if rating else Text("new"),
        )
        for place, (player, rating) in enumerate(rungs[:MOST_RUNGS], 1)
    ]
    values = [each.rating.value for each in rungs[:MOST_RUNGS] if each.rating]
    return lines(
        *entries or [Text("Nobody is on it yet. Be the first!")],
        wording.more(len(rungs) - len(entries)),
        None if values == sorted(values, reverse=True) else WHY_OUT_OF_ORDER,
    )


def card(
    ladder: Ladder, rungs: Sequence[Rung], games: Sequence[Match], playing: int, wall: float
) -> Screen:
    """`games` are the newest of the `playing` that are under way."""
    headline = Pattern("🪜 {title}", title=title(ladder))
    if not ladder.is_open:
        text = Text("It's closed. Start it again with /ladder.")
        return Screen(text, rows=[[games_button(ladder)]], headline=headline)
    under_way = [bold(Text("Under way")), *map(wording.names, games)] if games else []
    buttons = [
        controls.JOIN_LADDER.button(ladder.id),
        controls.LEAVE_LADDER.button(ladder.id),
        games_button(ladder),
        controls.RULES.button(ladder.game, 0),
    ]
    text = lines(terms(ladder), order(rungs, wall), *under_way, wording.more(playing - len(games)))
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)


def removed(ladder: Ladder, by: Words, told: Sequence[Player]) -> Screen:
    news = Text(
        "{you}, {moderator} took you off the {ladder} for {time}.",
        you=wording.mentions(told),
        moderator=by,
        ladder=title(ladder),
        time=in_words(COUNTS_FOR[Deed.WAS_REMOVED]),
    )
    return Screen(headline=sentences(news, Text("Any games under way go on.")), pings=told)


def closed(ladder: Ladder, by: Words, told: Sequence[Player]) -> Screen:
    news = Text("🪜 The {ladder} was closed by {player}.", ladder=title(ladder), player=by)
    headline = sentences(news, Text("Any games under way go on."), wording.mentions(told))
    return Screen(headline=headline, pings=told)


def taken_off(match: Match, side: Side) -> Screen:
    assert match.competition
    you, pings = notices.address(match.player(side))
    headline = Text(
        "{you}, since {game} wasn't played out, I took you off the /ladder. Come back any time.",
        you=you,
        game=wording.title(match),
    )
    join = controls.JOIN_LADDER.button(match.competition.id)
    return Screen(rows=[[join]], headline=headline, pings=pings)
