"""The short messages between boards."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.place import ChannelProblem
from provoco.base.rules.players import Player
from provoco.base.rules.times import Now, in_words
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import channels, date, lines, sentences
from provoco.chat.screens.screen import Attachment, Screen
from provoco.match.rules.match import Excerpt, Match, place_of
from provoco.match.rules.post_kinds import OfferClosed, TakenBack, TimeGiven
from provoco.match.rules.state import Ending, Offer, OfferKind
from provoco.match.screens import board_text, boards, cards, controls, links, wording
from provoco.match.screens.scenes import scene_of
from provoco.match.screens.wording import mention, mentions, title
from provoco_engine import Side
from provoco_engine.text import Text, Words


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
    return [links.PUZZLE.button(game), controls.PRACTICE.button(game)]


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


def rematch(challenge: Match) -> Screen:
    """For the earlier game's thread. It is never edited, so it says only what will stay true."""
    return Screen(
        Text("See its card, {game}.", game=wording.link(challenge)),
        headline=Text(
            "{player} asked for a rematch", player=challenge.name_of(challenge.challenger)
        ),
    )


def closed_offer(match: Match, post: OfferClosed) -> Screen:
    player, game = match.name_of(post.side), title(match)
    if post.offer_kind == OfferKind.DRAW:
        offer = Text("{player} offered a draw in {game}.", player=player, game=game)
    else:
        offer = Text("{player} asked for a takeback in {game}.", player=player, game=game)
    fate = Text("That was accepted.") if post.was_accepted else Text("That is no longer open.")
    return Screen(headline=sentences(offer, fate))


def challenge_pings_button(wanted: bool) -> Control:
    label = Text("Ping me for open challenges") if wanted else Text("Stop these pings")
    return links.CHALLENGE_PINGS.labelled(label).button(int(wanted))


def no_thread(match: Match) -> Screen:
    return Screen(
        headline=Text(
            "This server is at Discord's limit of active threads, so {game} is played here. "
            "A moderator can make room by closing old threads.",
            game=title(match),
        )
    )


def your_move(match: Match, now: Now) -> Screen:
    return call_mover(match, boards.your_move(match, mention(match.mover)), now)


def offer_made(match: Match, offer: Offer) -> Screen:
    you, pings = address(match.player(offer.by.other))
    headline = Text(
        "{you}, {offer} in {game}",
        you=you,
        offer=boards.offer_words(match, offer),
        game=title(match),
    )
    return Screen(rows=[boards.offer_buttons(match, offer)], headline=headline, pings=pings)


def offer_declined(match: Match, offer: Offer) -> Screen:
    player, game = match.name_of(offer.by.other), title(match)
    if offer.kind is OfferKind.DRAW:
        words = Text("{player} declined the draw in {game}. Play on.", player=player, game=game)
    else:
        words = Text("{player} declined the takeback in {game}. Play on.", player=player, game=game)
    return Screen(headline=words)


def taken_back(match: Match, post: TakenBack) -> Screen:
    first, last = post.moves_kept + 1, post.moves_kept + post.moves_undone
    agreed = Text(
        "Takeback agreed. {game} goes on from move {number}.", game=title(match), number=first
    )
    if last > first:
        undone = Text("Moves {first}–{last} were taken back.", first=first, last=last)
    else:
        undone = Text("Move {number} was taken back.", number=first)
    return Screen(headline=sentences(agreed, undone))


def gift(match: Match, post: TimeGiven, now: Now) -> Screen:
    headline = Text(
        "{player} gave their opponent {time} more in {game}.",
        player=match.name_of(post.side),
        time=in_words(post.seconds_given),
        game=title(match),
    )
    is_the_movers = post.side is not match.position.turn
    return Screen(
        headline=sentences(headline, deadline_then(match, now) if is_the_movers else None)
    )


def vacation_started(match: Match, side: Side) -> Screen:
    player = match.player(side)
    headline = Text(
        "{you}, time was short in {game}, so your vacation has started.",
        you=mention(player),
        game=title(match),
    )
    rule = Text("It uses your yearly days until you end it with /vacation.")
    buttons = [controls.MOVE.button(match.id)]
    return Screen(rule, rows=[buttons], headline=headline, pings=[player])


def vacation_ended(match: Match, side: Side, now: Now) -> Screen:
    you, pings = address(match.mover)
    if side is match.position.turn:
        call = Text(
            "{you}, your vacation is over. It's your move in {game}", you=you, game=title(match)
        )
    else:
        call = Text(
            "{you}, {player}'s vacation is over. It's your move in {game}",
            you=you,
            player=match.name_of(side),
            game=title(match),
        )
    return replace(call_mover(match, call, now), pings=pings)


def address(player: Player) -> tuple[Words, list[Player]]:
    """What to call a player, and whom to ping, in a notice that the opponent can cause."""
    return (player.label, []) if player.settings.pings == "off" else (mention(player), [player])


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
