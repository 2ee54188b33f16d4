"""The short messages between boards. Each gives None if events have overtaken it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from provoco.core.events import Event, Kind
from provoco.core.match import ChannelProblem, Ending, Excerpt, Hold, Match, OfferKind, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now, in_words
from provoco.ui.messages import board_text, boards, cards, controls, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import channels, date, lines, sentences
from provoco.ui.messages.scenes import scene_of
from provoco.ui.messages.screen import Attachment, Screen
from provoco.ui.messages.wording import mention, mentions, title
from provoco_engine.text import Text, Words


def notice(match: Match, event: Event, now: Now) -> Screen | None:
    # Without word of a takeback, the moves on the result would not follow from those above it.
    wanted = match.status is Status.PLAYING or event.kind in (Kind.TAKEN_BACK, Kind.TAKEN_OUT)
    return KINDS[event.kind](match, event, now) if wanted else None


def with_board(match: Match, call: Screen, told: Excerpt) -> Screen:
    """A call to move, for a DM, where there is no board above it."""
    text = lines(*board_text.move_lines(told), wording.comment(match, told), call.text)
    return replace(call, text=text, attachments=[Attachment.of(scene_of(match, told))])


def held(match: Match, told: Sequence[Player]) -> Screen:
    problem = place_of(match).problem
    assert problem is not None
    why = {
        ChannelProblem.DELETED: Text(
            "its channel was deleted. Continue it from /games in another one"
        ),
        ChannelProblem.LOCKED: Text(
            "its thread was locked. Continue it from /games in another channel"
        ),
        ChannelProblem.SHUT_OUT: Text(
            "I can't post in its channel. Continue it from /games in another one"
        ),
        ChannelProblem.THREAD_CAP: Text(
            "the server is at Discord's limit of active threads. "
            "Ask a moderator to close some, or continue it from /games in a free channel"
        ),
    }[problem]
    headline = sentences(
        Text("{you}, {game} is on hold: {why}.", you=mentions(told), game=title(match), why=why),
        Text("The clocks are stopped, and the game closes after 30 days without a channel."),
    )
    return Screen(headline=headline, pings=told)


def moved(match: Match, told: Sequence[Player]) -> Screen:
    headline = Text(
        "{you}, {game} has a new channel, and is on again.", you=mentions(told), game=title(match)
    )
    return Screen(
        Text("Play on in {game}.", game=wording.link(match)), headline=headline, pings=told
    )


def ended(match: Match, in_full: bool, told: Sequence[Player]) -> Screen:
    """For a game that has no channel to show its result in."""
    headline = sentences(
        Text("{you}, {game} is over.", you=mentions(told), game=title(match)),
        wording.verdict(match) if in_full else None,
        Text("You can /export it."),
    )
    return Screen(headline=headline, pings=told)


def unposted(match: Match) -> Screen:
    challenger = match.player(match.challenger)
    headline = sentences(
        mention(challenger),
        Text(
            "I couldn't post your challenge, {game}, in {channel}, so I've closed it.",
            game=title(match),
            channel=channels([place_of(match).card_channel_id]),
        ),
        Text("Try /challenge in another channel, or ask a moderator to let me post in that one."),
    )
    return Screen(headline=headline, pings=[challenger])


def unplayed(match: Match) -> Screen:
    """For the challenger. It pings nobody else."""
    assert match.result is not None
    player = match.player(match.challenger)
    headline = sentences(
        Text("{you}, {game} won't be played.", you=mention(player), game=title(match)),
        cards.why_closed(match.result),
    )
    return Screen(
        lines(wording.link(match), Text("Make a new one with /challenge.")),
        rows=[solo_buttons(match)] if match.result.ending is Ending.LAPSED else [],
        headline=headline,
        pings=[player],
    )


def solo_buttons(challenge: Match) -> list[Control]:
    """For someone who has no opponent yet."""
    game = challenge.opening.variant.name
    return [controls.PUZZLE.button(game), controls.PRACTICE.button(game)]


def wanted(challenge: Match, pinged: Sequence[Player]) -> Screen:
    headline = Text(
        "{you}, {player} is looking for a game of {game}",
        you=mentions(pinged),
        player=challenge.name_of(challenge.challenger),
        game=challenge.opening.variant.title,
    )
    return Screen(
        Text("To play, press Accept on {game}.", game=wording.link(challenge)),
        rows=[[challenge_pings_button(wanted=False)]],
        headline=headline,
        pings=pinged,
    )


def rematch(challenge: Match, old: Match) -> Screen:
    """For the earlier game's thread. It is never edited, so it says only what will stay true."""
    return Screen(
        Text(
            "See its card, {game}. Rematch accepts it, or asks afresh if it has closed.",
            game=wording.link(challenge),
        ),
        rows=[[controls.REMATCH.button(old.id)]],
        headline=Text(
            "{player} asked for a rematch", player=challenge.name_of(challenge.challenger)
        ),
    )


def closed_offer(match: Match, event: Event) -> Screen:
    player, game = _actor_name(match, event), title(match)
    if event.offer_kind == OfferKind.DRAW:
        offer = Text("{player} offered a draw in {game}.", player=player, game=game)
    else:
        offer = Text("{player} asked for a takeback in {game}.", player=player, game=game)
    return Screen(headline=sentences(offer, Text("That is no longer open.")))


def challenge_pings_button(wanted: bool) -> Control:
    label = Text("Ping me for open challenges") if wanted else Text("Stop these pings")
    return controls.CHALLENGE_PINGS.labelled(label).button(int(wanted))


def _no_thread(match: Match, *_: object) -> Screen:
    return Screen(
        headline=Text(
            "This server is at Discord's limit of active threads, so {game} is played here. "
            "A moderator can make room by closing old threads.",
            game=title(match),
        )
    )


def _ping(match: Match, event: Event, now: Now) -> Screen | None:
    if event.serial != match.serial:
        return None
    return call_mover(match, boards.your_move(match, mention(match.mover)), now)


def _offer(match: Match, event: Event, _: Now) -> Screen | None:
    offer = match.offer(event.offer_id)
    if offer is None or offer.declined:
        return None
    you, pings = _address(match.player(offer.by.other))
    headline = Text(
        "{you}, {offer} in {game}",
        you=you,
        offer=boards.offer_words(match, offer),
        game=title(match),
    )
    return Screen(rows=[boards.offer_buttons(match, offer)], headline=headline, pings=pings)


def _declined(match: Match, event: Event, _: Now) -> Screen | None:
    offer, player, game = match.offer(event.offer_id), _actor_name(match, event), title(match)
    if offer is None:
        return None
    if offer.kind is OfferKind.DRAW:
        words = Text("{player} declined the draw in {game}. Play on.", player=player, game=game)
    else:
        words = Text("{player} declined the takeback in {game}. Play on.", player=player, game=game)
    return Screen(headline=words)


def _taken_back(match: Match, event: Event, _: Now) -> Screen:
    first, last = event.moves_kept + 1, event.moves_kept + event.moves_undone
    agreed = Text(
        "Takeback agreed. {game} goes on from move {number}.", game=title(match), number=first
    )
    if last > first:
        undone = Text("Moves {first}–{last} were taken back.", first=first, last=last)
    else:
        undone = Text("Move {number} was taken back.", number=first)
    return Screen(headline=sentences(agreed, undone))


def _gift(match: Match, event: Event, now: Now) -> Screen:
    headline = Text(
        "{player} gave their opponent {time} more in {game}.",
        player=_actor_name(match, event),
        time=in_words(event.seconds_given),
        game=title(match),
    )
    is_the_movers = event.side is not match.position.turn
    return Screen(
        headline=sentences(headline, deadline_then(match, now) if is_the_movers else None)
    )


def _away(match: Match, event: Event, _: Now) -> Screen | None:
    assert event.side is not None
    player = match.player(event.side)
    if Hold.away(event.side) not in match.holds:
        return None
    headline = Text(
        "{you}, time was short in {game}, so your vacation has started.",
        you=mention(player),
        game=title(match),
    )
    rule = Text("It uses your yearly days until you end it with /vacation.")
    buttons = [controls.MOVE.button(match.id)]
    return Screen(rule, rows=[buttons], headline=headline, pings=[player])


def _back(match: Match, event: Event, now: Now) -> Screen | None:
    if match.holds & {Hold.WHITE_AWAY, Hold.BLACK_AWAY}:
        return None
    if event.serial != match.serial:  # A newer board has shown the clocks.
        return None
    you, pings = _address(match.mover)
    if event.side is match.position.turn:
        call = Text(
            "{you}, your vacation is over. It's your move in {game}", you=you, game=title(match)
        )
    else:
        call = Text(
            "{you}, {player}'s vacation is over. It's your move in {game}",
            you=you,
            player=_actor_name(match, event),
            game=title(match),
        )
    return replace(call_mover(match, call, now), pings=pings)


def _off_ladder(match: Match, event: Event, _: Now) -> Screen:
    assert event.side and match.competition
    you, pings = _address(match.player(event.side))
    headline = Text(
        "{you}, since {game} wasn't played out, I took you off the /ladder. Come back any time.",
        you=you,
        game=title(match),
    )
    join = controls.JOIN_LADDER.button(match.competition.id)
    return Screen(rows=[[join]], headline=headline, pings=pings)


KINDS: dict[Kind, Callable[[Match, Event, Now], Screen | None]] = {
    Kind.PING: _ping,
    Kind.OFFER: _offer,
    Kind.DECLINED: _declined,
    Kind.TAKEN_BACK: _taken_back,
    Kind.GIFT: _gift,
    Kind.AWAY: _away,
    Kind.BACK: _back,
    Kind.NO_THREAD: _no_thread,
    Kind.TAKEN_OUT: _off_ladder,
}


def _address(player: Player) -> tuple[Words, list[Player]]:
    """What to call a player, and whom to ping, in a notice that the opponent can cause."""
    return (player.label, []) if player.settings.pings == "off" else (mention(player), [player])


def _actor_name(match: Match, event: Event) -> Words:
    assert event.side is not None
    return match.name_of(event.side)


def call_mover(match: Match, call: Text, now: Now) -> Screen:
    text = lines(wording.link(match), deadline_then(match, now), boards.downtime_line(match, now))
    return Screen(text, rows=[boards.board_buttons(match)], headline=call, pings=[match.mover])


def deadline_then(match: Match, now: Now) -> Text | None:
    """A notice is never edited, so it gives no countdown that would run on after the move."""
    if match.holds_after_board or not (match.clock.control.timed or match.silence_loses):
        return None
    return Text(
        "When I sent this, {side} had until {date}.",
        side=match.position.turn.noun,
        date=date(wording.deadline(match, now)),
    )
