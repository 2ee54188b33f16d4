"""A ladder's card, its announcements and the week's post."""

from collections.abc import Sequence
from typing import NamedTuple

from provoco.base.rules.counted_actions import COUNTS_FOR, CountedAction
from provoco.base.rules.players import Player
from provoco.base.rules.times import in_words
from provoco.chat.screens.controls import Control
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bold, lines, sentences
from provoco.chat.screens.screen import Screen, Tone
from provoco.competition import controls as competition_controls
from provoco.competition.rules import PATIENCE
from provoco.features.ladder import controls
from provoco.features.ladder.rules import Ladder, LadderRow, Member, Wait
from provoco.match.rules.challenges import MAX_GAMES
from provoco.match.rules.handicaps import GAMES_BEFORE_AUTO
from provoco.match.rules.match import Match
from provoco.match.rules.ratings import GAMES_TO_COUNT_IN_FULL
from provoco.match.screens import controls as match_controls
from provoco.match.screens import game_lists, links, notices, wording
from provoco.render import gallery
from provoco_engine import Side
from provoco_engine.text import Pattern, Plural, Text, Words
from provoco_engine.words import one_of, series

MOST_ROWS, MOST_GAMES = 15, 10


WHY_OUT_OF_ORDER = Text(
    "A rating counts in full for the order after {games} games.", games=GAMES_TO_COUNT_IN_FULL
)


def title(ladder: Ladder) -> Text:
    return ladder.competition.plain_title(ladder.opening.variant)


def link(ladder: Ladder) -> Text:
    return wording.competition_link(ladder.competition, ladder.opening.variant, ladder.place)


def games_button(ladder: Ladder) -> Control:
    return competition_controls.COMPETITION_GAMES.button(*ladder.competition.subject, 0)


def terms(ladder: Ladder) -> Text:
    return lines(
        Text("Join once, and I'll keep you in rated games against those near you. Leave any time."),
        Text("Clock: {clock}.", clock=ladder.control.words),
        Text(
            "Handicaps keep games close, once you each have {games} rated games.",
            games=GAMES_BEFORE_AUTO,
        )
        if ladder.gives_handicaps
        else None,
    )


def order(table: Sequence[LadderRow], wall: float) -> Text:
    entries: list[Text] = [
        Pattern(
            "`{place}.` **{player}** {rating}",
            place=place,
            player=player.label,
            rating=str(rating.at(wall)) if rating else Text("new"),
        )
        for place, (player, rating) in enumerate(table[:MOST_ROWS], 1)
    ]
    values = [each.rating.value for each in table[:MOST_ROWS] if each.rating]
    return lines(
        *entries or [Text("Nobody is on it yet. Be the first!")],
        wording.more(len(table) - len(entries)),
        None if values == sorted(values, reverse=True) else WHY_OUT_OF_ORDER,
    )


def card(
    ladder: Ladder, table: Sequence[LadderRow], games: Sequence[Match], playing: int, wall: float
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
        links.RULES.button(ladder.game, 0),
    ]
    text = lines(terms(ladder), order(table, wall), *under_way, wording.more(playing - len(games)))
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)


def removed(ladder: Ladder, by: Words, told: Sequence[Player]) -> Screen:
    news = Text(
        "{you}, {moderator} took you off the {ladder} for {time}.",
        you=wording.mentions(told),
        moderator=by,
        ladder=title(ladder),
        time=in_words(COUNTS_FOR[CountedAction.WAS_REMOVED]),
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


_REASONS = {
    None: Text("I've found you an opponent, and will ping you when it's your move."),
    Wait.ON_VACATION: Text("You get no new games while you're on vacation."),
    Wait.KEEPS_SOMEONE_WAITING: Text(
        "A game has waited {time} for your move, so you get no new one until you /move.",
        time=in_words(PATIENCE),
    ),
    Wait.TOO_MANY_GAMES: Text(
        "You have {limit} games under way, the limit. One must finish first.", limit=MAX_GAMES
    ),
    Wait.OUT_OF_REACH: Text("I couldn't open a game for you, and will try again in a few hours."),
    Wait.HAS_ENOUGH: None,
    Wait.ALONE: Text("Nobody else is on it yet. You'll get a game once someone joins."),
    Wait.PLAYING_EVERYONE: Text("You're playing everyone else on it."),
    Wait.MET_LATELY: Text(
        "You've just played those who are free, so another game waits up to a fortnight."
    ),
    Wait.NOBODY_FREE: Text("I'm looking for an opponent for you, but nobody is free just now."),
}


def games_and_wait(member: Member, wait: Wait | None) -> Text:
    count = len(member.here)
    games = Plural("You have {count} game on it.", "You have {count} games on it.", count=count)
    return sentences(games if count else None, _REASONS[wait])


MOST_IN_A_WEEK = gallery.MOST


class Week(NamedTuple):
    ladders: Sequence[Ladder]
    ended: Sequence[Match]
    under_way: Sequence[Match]
    in_all: tuple[int, int]
    """How many have ended and are under way. Only the latest of each are listed."""
    looking: Sequence[Player]
    added_buttons: Sequence[Control]


def week_post(week: Week) -> Screen:
    looking = Text(
        "**Looking for a game:** {players}", players=series(each.label for each in week.looking)
    )
    text = lines(
        _section(Text("Results"), week.ended, week.in_all[0]),
        _section(Text("Under way"), week.under_way, week.in_all[1]),
        looking if week.looking else None,
        Text(
            "Join the {ladders}, and I'll keep you in games.",
            ladders=one_of(map(link, week.ladders)),
        ),
    )
    buttons = [
        *(_join_button(each, is_alone=len(week.ladders) == 1) for each in week.ladders),
        *week.added_buttons,
        match_controls.WATCH_PAGE.labelled(Text("Watch")).button(0),
    ]
    headline = Text("📅 The week's games")
    return Screen(text, game_lists.picture(week.under_way), in_rows(buttons), Tone.PLAY, headline)


def _section(title: Text, games: Sequence[Match], in_all: int) -> Text | None:
    entries = (game_lists.entry(each, briefly=True) for each in games)
    return lines(bold(title), *entries, wording.more(in_all - len(games))) if games else None


def _join_button(ladder: Ladder, is_alone: bool) -> Control:
    named = controls.JOIN_LADDER.labelled(Text("Join {game}", game=ladder.opening.variant.title))
    return (controls.JOIN_LADDER if is_alone else named).button(ladder.id)
