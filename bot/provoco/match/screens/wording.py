"""Phrases that more than one message uses."""

from collections.abc import Iterable

from provoco.base.rules.place import Place
from provoco.base.rules.players import COMPUTER, Player, as_name
from provoco.base.rules.times import Now, in_words
from provoco.chat.screens import markdown
from provoco.chat.screens.markdown import lines, sentences
from provoco.match.rules.competition import Competition
from provoco.match.rules.kinds import Imported
from provoco.match.rules.match import Excerpt, Match
from provoco.match.rules.practice import LEVEL_NAMES
from provoco.match.rules.state import Ending, Hold, MatchState, Result, Status
from provoco_engine import Position, Side, moves
from provoco_engine.facts import Kind, commentary
from provoco_engine.game import Variant
from provoco_engine.text import Joined, Pattern, Text, Words
from provoco_engine.values import PASS, Fact
from provoco_engine.words import series

DISC = {Side.WHITE: "⚪", Side.BLACK: "⚫"}

_REASONS = {
    Ending.AGREEMENT: Text("both players agreed"),
    Ending.REPETITION: Text("the same position came up three times"),
    Ending.MOVE_LIMIT: Text("the game reached 2,500 moves"),
    Ending.CANCELLED: Text("cancelled before both players had moved"),
    Ending.UNFINISHED: Text("the record stops here"),
    Ending.ANNULLED: Text("the game was annulled"),
    Ending.NO_CHANNEL: Text("the game was left without a channel"),
    Ending.BOT_REMOVED: Text("I was removed from the server"),
}


def mention(player: Player) -> Words:
    return Pattern("<@{id}>", id=player.user_id) if player.user_id else player.label


def mentions(players: Iterable[Player]) -> Text:
    return Joined(" ", map(mention, players))


def title(match: MatchState) -> str:
    return f"{match.position.variant.title} #{match.id}"


def full_title(match: Match) -> Words:
    if match.handicap:
        return Text("{game} (handicap {step})", game=title(match), step=match.handicap)
    return with_options(title(match), match.position.variant)


def handicap(match: Match, names: bool = True) -> Text:
    """Who gets it, and what it is."""
    player = match.name_of(Side.WHITE) if names and match.white else Side.WHITE.noun
    who = Text("Handicap {step}, in {player}'s favour.", step=match.handicap, player=player)
    return sentences(who, match.opening.variant.game.handicaps[match.handicap - 1].words)


def with_options(name: Words, variant: Variant) -> Words:
    unusual = variant.unusual_options
    chosen = [
        Text("{option} {value}", option=each.label, value=each.values[unusual[each.name]])
        for each in variant.game.options
        if each.name in unusual
    ]
    return Pattern("{name} ({options})", name=name, options=series(chosen)) if chosen else name


def names(match: Match) -> Text:
    """The game and its players, for a thread or a menu."""
    white, black = (match.player(side).label for side in Side)
    return Text("{game}: {white} vs {black}", game=title(match), white=white, black=black)


def label(match: Match) -> Text:
    if isinstance(match.kind, Imported):
        return Text("{game} (imported)", game=names(match))
    return Text("{game} (over)", game=names(match)) if match.result else names(match)


def goal(match: Match) -> Text:
    return Text("Goal: {goal}", goal=match.position.variant.game.goal)


def pairing(match: Match, names: bool = True) -> Text:
    white, black = (each.label if names else mention(each) for each in map(match.player, Side))
    return Text("⚪ {white} vs ⚫ {black}", white=white, black=black)


def link(match: Match) -> Words:
    """The title, linked to the newest board or else the card."""
    place = match.place
    if place is None:
        return title(match)
    if place.channel_id and (match.board.message_id or place.channel_id != place.card_channel_id):
        return markdown.link(title(match), place.guild_id, place.channel_id, match.board.message_id)
    return markdown.link(title(match), place.guild_id, place.card_channel_id, place.card_id)


def competition_link(competition: Competition, variant: Variant, place: Place) -> Text:
    """Its name, if it has one, beside a link to its card."""
    ids = place.guild_id, place.card_channel_id, place.card_id
    to_card = markdown.link(competition.plain_title(variant), *ids)
    return Joined(" · ", [as_name(competition.name), to_card])


def deadline(match: Match, now: Now) -> float:
    """When the mover's time will run out, if the clock runs from now on."""
    return now.wall + match.clock.left(match.position.turn, now.uptime)


def seat_line(match: Match, side: Side, now: Now) -> Text:
    player = match.player(side)
    parts = [
        Pattern("{disc} {side}: **{name}**", disc=DISC[side], side=side.noun, name=player.label)
    ]
    details: list[Text] = []
    if match.level is not None and player.id == COMPUTER.id:
        details.append(
            Text("level {level}, {name}", level=match.level, name=LEVEL_NAMES[match.level])
        )
    if match.status is Status.PLAYING and match.clock.control.timed:
        details.append(in_words(match.clock.left(side, now.uptime)))
    if Hold.away(side) in match.holds:
        details.append(_on_vacation(match.away_until.get(side), now))
    return Joined(" · ", [*parts, *details])


def _on_vacation(until: float | None, now: Now) -> Text:
    if until is None:
        return Text("on vacation")
    latest = markdown.date(now.date_of(until))
    return Text("on vacation until {date} at the latest", date=latest)


def move_line(number: int, move: str, before: Position | None) -> Text:
    """A move that has been taken back has no position to be put into words by."""
    action = moves.in_words(before, move, before.turn.noun) if before else moves.move_name(move)
    return Text("Move {number}: {action}.", number=number, action=action)


def sequence(played: Iterable[str]) -> Text:
    return Joined(" → ", map(moves.move_name, played))


def move_lines(excerpt: Excerpt) -> list[Text]:
    return [
        move_line(number, move, excerpt.before.get(number)) for number, move in excerpt.numbered
    ]


def commented_from(match: Match, excerpt: Excerpt) -> Position | None:
    """The position before its last move, if the players may be told what that did.

    Never an earlier move's, whose threat may by now be a win for the player to move.
    """
    is_told = match.kind.has_commentary and excerpt.moves and excerpt.moves[-1] != PASS
    return excerpt.before.get(excerpt.last) if is_told else None


def comment(match: Match, excerpt: Excerpt) -> Text | None:
    before = commented_from(match, excerpt)
    return fact_line(commentary(before, excerpt.moves[-1])) if before else None


def fact_line(fact: Fact | None) -> Text | None:
    if fact and fact.kind is Kind.THREAT:
        return Pattern("⚠️ **{words}**", words=fact.words)
    return fact.words if fact else None


def latest(match: Match, excerpt: Excerpt) -> Text:
    return lines(*move_lines(excerpt), comment(match, excerpt))


def verdict(match: MatchState) -> Text:
    """Who won and why: "bo wins: ann ran out of time."."""
    result = match.result
    assert result is not None
    why = _reason(match, result)
    if match.forfeited_by:
        loser = match.name_of(match.forfeited_by)
        return Text("{player} forfeits the point: {why}.", player=loser, why=why)
    if result.winner:
        return Text("{player} wins: {why}.", player=match.name_of(result.winner), why=why)
    return Text("Draw: {why}.", why=why) if result.counts else Text("No result: {why}.", why=why)


def short_result(match: Match) -> Text:
    assert match.result is not None
    if match.forfeited_by:
        return Text("{player} forfeited", player=match.name_of(match.forfeited_by))
    if match.result.winner:
        return Text("{player} won", player=match.name_of(match.result.winner))
    return Text("drawn") if match.result.counts else Text("no result")


def _reason(match: MatchState, result: Result) -> Words:
    if result.ending is Ending.RULES and (outcome := match.position.outcome):
        return outcome.why
    if result.ending is Ending.AS_RECORDED:
        return Text("the record says so")
    if result.winner:
        loser = match.name_of(result.winner.other)
        if result.ending is Ending.RESIGNATION:
            return Text("{player} resigned", player=loser)
        if result.ending is Ending.REMOVED and result.moderator:
            return Text(
                "{player} was removed from the tournament by {moderator}",
                player=loser,
                moderator=result.moderator.label,
            )
        if result.ending is Ending.REMOVED:
            return Text("{player} is out of the tournament", player=loser)
        if result.ending is Ending.SILENCE:
            return Text("{player} didn't move for 90 days", player=loser)
        return Text("{player} ran out of time", player=loser)
    if result.ending is Ending.NO_FIRST_MOVE:
        late = match.name_of(match.position.turn)
        return Text("cancelled, as {player} ran out of time for their first move", player=late)
    if result.ending is Ending.REMOVED:
        both = Text("both players are out of the tournament")
        return Text("they are out of the tournament") if result.cancelled_by else both
    if result.ending is Ending.SILENCE:
        return match.kind.why_silence_ended_it
    if result.moderator:
        if result.ending is Ending.CLOSED:
            return Text("closed by {player}", player=result.moderator.label)
        if result.ending is Ending.ANNULLED:
            return Text("annulled by {player}, a moderator", player=result.moderator.label)
        return Text("ended by {player}, a moderator", player=result.moderator.label)
    return _REASONS[result.ending]


def more(count: int) -> Text | None:
    return Text("and {count:,} more", count=count) if count > 0 else None
