"""The card: a challenge, then a signpost to its game, and at last the result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from provoco.base.rules.place import Place
from provoco.base.rules.times import Now
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import ago, bold, channels, lines, sentences
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.match.rules.handicaps import GAMES_BEFORE_AUTO
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.ratings import MOST_RATED_A_DAY, RatingChange
from provoco.match.rules.state import Ending, Result, Status
from provoco.match.screens import controls, links, wording
from provoco.render.scene import Scene
from provoco_engine import Side
from provoco_engine.text import Joined, Pattern, Text, Words
from provoco_engine.words import series

_CLOSED = {
    Ending.DECLINED: Text("The challenge was declined."),
    Ending.WITHDRAWN: Text("The challenge was withdrawn."),
    Ending.LAPSED: Text("The challenge lapsed."),
    Ending.BOT_REMOVED: Text("I was removed from the server."),
    Ending.NO_CHANNEL: Text("I couldn't post the challenge."),
    Ending.CHANNEL_TAKEN: Text("Another game began in this channel, which holds one at a time."),
    Ending.PLAYING_LIVE: Text("The challenge was withdrawn, as its player began a live game."),
}


NO_COMMENTARY = Text("No commentary: boards won't point out threats.")


def card(
    match: Match,
    now: Now,
    changes: Mapping[int, RatingChange],
    competition_place: Place | None,
    own_buttons: Sequence[Control] = (),
) -> Screen:
    if match.status is Status.CHALLENGE:
        return challenge(match, now)
    if match.status is Status.UNPLAYED and match.result:
        advice = sentences(why_closed(match.result), Text("Make a new one with /challenge."))
        return Screen(lines(bold(wording.full_title(match)), advice))
    headline = Pattern(
        "{game}: {players}", game=wording.title(match), players=wording.pairing(match)
    )
    buttons, link = [controls.LOOK.button(match.id)], wording.link(match)
    if match.status is Status.OVER:
        over = Text("**{game}** is over.", game=link)
        text = lines(
            over,
            wording.verdict(match),
            rating_line(match, changes),
            *_part_of(match, competition_place),
        )
        return Screen(text, rows=[buttons], tone=Tone.DONE, headline=headline)
    text = lines(Text("**{game}** is under way.", game=link), *terms(match, competition_place))
    if own_buttons:
        buttons = list(own_buttons)
    elif match.place and match.place.channel_id != match.place.card_channel_id:
        buttons.append(controls.FOLLOW.button(match.id))
        text = lines(text, Text("Follow adds you to its thread, which others can see."))
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)


def without_details(match: Match) -> Screen:
    """In place of the card of a game that some of its readers may not see."""
    where = Text(
        "**{game}** is in <#{channel}>, which not everyone here can see.",
        game=wording.link(match),
        channel=place_of(match).parent_id,
    )
    return Screen(where, rows=[[controls.LOOK.button(match.id)]])


def signpost(match: Match) -> Screen:
    """What a thread hangs on, away from any card. It is never edited, so it names nobody."""
    origin: Words = channels([place_of(match).card_channel_id])
    if match.competition:
        origin = match.competition.plain_title(match.position.variant)
    return Screen(headline=Joined(" · ", [wording.title(match), origin]))


def is_out(match: Match) -> Text:
    game = wording.title(match)
    return Text("Your challenge to {game} is out. Now wait for an answer.", game=game)


def why_closed(result: Result) -> Text:
    if result.moderator:
        return Text("Ended by {player}, a moderator.", player=result.moderator.label)
    return _CLOSED[result.ending]


def terms(match: Match, competition_place: Place | None = None, names: bool = True) -> list[Text]:
    if own := match.kind.own_terms:
        return [wording.goal(match), own]
    kind = match.competition.rated_or_not(match.rated) if match.competition else None
    kind = kind or (Text("Rated game.") if match.rated else Text("Unrated game."))
    rematch = match.between_people.rematch_of
    return [
        *([Text("A rematch of game #{number}.", number=rematch)] if rematch else []),
        wording.goal(match),
        *filter(None, [_opening(match, names)]),
        Text("Clock: {clock}.", clock=match.clock.control.words),
        *_silence_rule(match),
        sentences(kind, why_unrated(match), None if match.kind.has_commentary else NO_COMMENTARY),
        *_part_of(match, competition_place, names),
    ]


def why_unrated(match: Match) -> Text | None:
    if not match.between_people.past_rated_limit:
        return None
    return Text(
        "The same two players can start only {limit} rated games in 24 hours.",
        limit=MOST_RATED_A_DAY,
    )


def _opening(match: Match, names: bool) -> Text | None:
    if match.handicap:
        return wording.handicap(match, names)
    if match.has_set_opening:
        return Text("From a set position, with {side} to move first.", side=match.opening.turn.noun)
    if not (match.has_auto_handicap and match.status is Status.CHALLENGE):
        return None
    if match.seat(match.challenger.other) is None:
        return Text("Handicap: settled by your ratings at the start.")
    return Text(
        "No handicap yet. That takes {games} rated games each, and ratings that are well apart.",
        games=GAMES_BEFORE_AUTO,
    )


def _silence_rule(match: Match) -> list[Text]:
    if match.clock.control.timed:
        return []
    if match.silence_loses:
        return [Text("Once both have moved, a player who doesn't move for 90 days loses.")]
    return [Text("After 90 days without a move, the game closes with no result.")]


def _part_of(match: Match, competition_place: Place | None, names: bool = True) -> list[Text]:
    if not (match.competition and competition_place):
        return []
    competition = match.competition if names else replace(match.competition, name="")
    link = wording.competition_link(competition, match.position.variant, competition_place)
    return [Pattern("{emblem} {link}", emblem=competition.emblem, link=link)]


def rating_line(match: Match, changes: Mapping[int, RatingChange]) -> Text | None:
    entries = [
        Pattern(
            "{player} {rating} ({gain:+})",
            player=match.name_of(side),
            rating=str(change.after),
            gain=round(change.after.value) - round(change.before.value),
        )
        for side in Side
        if (change := changes.get(match.player(side).id))
    ]
    return Text("Ratings: {ratings}", ratings=series(entries)) if entries else None


def colours(challenge: Match) -> Text:
    if challenge.colours_drawn:
        return Text("Colours: settled at the start.")
    side = challenge.challenger
    return Text("Colours: {player} plays {side}.", player=challenge.name_of(side), side=side.noun)


def challenge(match: Match, now: Now, ping: bool = True) -> Screen:
    player, invited = match.name_of(match.challenger), match.seat(match.challenger.other)
    variant = match.position.variant
    lapses = now.date_of(match.expires_at or now.uptime)
    text = lines(
        bold(wording.full_title(match)),
        *terms(match),
        colours(match),
        Text("This challenge lapses {when}.", when=ago(lapses)),
    )
    buttons = [
        controls.ACCEPT.button(match.id),
        *([controls.DECLINE.button(match.id)] if invited else []),
        controls.WITHDRAW.button(match.id),
        links.RULES.button(variant.name, 0),
    ]
    game = variant.title
    if invited is None:
        headline = Text("{player} challenges anyone to {game}", player=player, game=game)
    elif ping and match.between_people.rematch_of:
        headline = Text(
            "{you}, {player} asks you for a rematch in {game}",
            you=wording.mention(invited),
            player=player,
            game=game,
        )
    elif ping:
        headline = Text(
            "{you}, {player} challenges you to {game}",
            you=wording.mention(invited),
            player=player,
            game=game,
        )
    else:
        headline = Text(
            "{player} challenges {opponent} to {game}",
            player=player,
            opponent=match.name_of(match.challenger.other),
            game=game,
        )
    pings = [invited] if invited and ping else []
    picture = Attachment.of(Scene(match.opening, match_number=match.id))
    return Screen(
        text, [picture], [buttons], Tone.PLAY, headline=headline, pings=pings, picture_last=True
    )
