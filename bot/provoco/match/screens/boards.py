"""The message that every move posts, and the one that ends a game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from provoco.base.rules.times import Now, in_words
from provoco.chat.screens.controls import BLUE, GREY, Control
from provoco.chat.screens.limits import ON_A_POST
from provoco.chat.screens.markdown import ago, bold, date, lines, sentences
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.match.rules.deadlines import has_expired
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.rules.offers import REPETITIONS
from provoco.match.rules.play import both_have_moved
from provoco.match.rules.ratings import RatingChange
from provoco.match.rules.state import Offer, OfferKind
from provoco.match.screens import board_text, controls, wording
from provoco.match.screens.board_text import BoardContents
from provoco.match.screens.cards import rating_line
from provoco.match.screens.choices import Choices, arrowheads, prompt
from provoco.match.screens.scenes import scene_of
from provoco_engine import Side
from provoco_engine.text import Text, Words


def board(match: Match, contents: BoardContents, now: Now, times_seen: int) -> Screen:
    offers, line = [offer for offer in match.offers if not offer.declined], Line(match.position)
    text = lines(
        board_text.summary(match, contents),
        *(wording.seat_line(match, each, now) for each in Side),
        clock_line(match, now),
        downtime_line(match, now),
        *(offer_line(match, offer) for offer in offers),
        Text("This position has come up three times. Either player may claim a /draw.")
        if times_seen >= REPETITIONS
        else None,
        bold(prompt(line)),
    )
    choose = partial(controls.CHOOSE.id, match.id, match.serial, match.moves_played)
    rows = Choices(line, choose, room=ON_A_POST).rows(
        [*board_buttons(match, GREY), *contents.buttons],
        [offer_buttons(match, offer) for offer in offers],
    )
    scene = scene_of(match, contents.commented)
    mover = match.mover
    pinged = mover.settings.pings == "thread"
    return Screen(
        text,
        [Attachment.of(replace(scene, marks=scene.marks + arrowheads(line)))],
        rows,
        Tone.PLAY,
        headline=your_move(
            match, wording.mention(mover) if pinged else match.name_of(match.position.turn)
        ),
        pings=[mover] if pinged else [],
        picture_last=True,
    )


def your_move(match: Match, you: Words) -> Text:
    side = match.position.turn
    return Text(
        "{you}, your move as {side} against {opponent}, {game}",
        you=you,
        side=side.noun,
        opponent=match.player(side.other).label,
        game=wording.title(match),
    )


def result(
    match: Match,
    contents: BoardContents,
    by: Side | None,
    changes: Mapping[int, RatingChange],
    last_lines: Sequence[Text | None] = (),
    offers_handicap: bool = False,
) -> Screen:
    """Whoever ended the game knows already, and isn't pinged. The replay is added later."""
    told = [match.player(side) for side in Side if side is not by]
    over = Text("{you}, {game} is over.", you=wording.mentions(told), game=wording.title(match))
    rematches = [controls.REMATCH, *([controls.HANDICAP_REMATCH] if offers_handicap else [])]
    buttons = [each.button(match.id) for each in (*rematches, controls.LOOK)]
    return Screen(
        lines(
            board_text.summary(match, contents),
            None if contents.is_first else wording.pairing(match),
            bold(wording.verdict(match)),
            rating_line(match, changes),
            *last_lines,
        ),
        [Attachment.of(scene_of(match, contents.moves))],
        [[*buttons, *contents.buttons]],
        Tone.DONE,
        headline=sentences(over, wording.verdict(match)),
        pings=told,
    )


def with_replay(result: Screen, replay: Attachment) -> Screen:
    label = Text("▶️ The second picture is a replay. Tap it to watch.")
    return replace(
        result, text=lines(result.text, label), attachments=[*result.attachments, replay]
    )


def bare(match: Match, contents: BoardContents, refused: Screen) -> Screen:
    """In place of a board that Discord refused: no names and no files."""
    news = Text("{game} has a new board. Press Look to see it.", game=wording.title(match))
    headline = sentences(wording.mentions(refused.pings), news)
    text = board_text.summary(match, contents, names=False)
    return replace(refused, text=text, attachments=(), headline=headline)


def clock_line(match: Match, now: Now) -> Text | None:
    deadline, side = wording.deadline(match, now), match.position.turn
    if has_expired(match, now) and match.clock.deadline is not None:  # No hold can help now.
        return Text("{side}'s time has run out.", side=side.noun)
    if match.holds_after_board:
        return Text("The clocks are stopped.")
    if match.silence_loses and both_have_moved(match):
        return Text(
            "{side} loses if there is no move by {date}.", side=side.noun, date=date(deadline)
        )
    if not match.clock.control.timed:
        return None
    return Text(
        "{side} must move by {date} ({when}).",
        side=side.noun,
        date=date(deadline),
        when=ago(deadline),
    )


def downtime_line(match: Match, now: Now) -> Text | None:
    downtime = now.downtime - match.downtime_told
    if downtime <= 0 or not match.clock.control.timed:
        return None
    return Text(
        "I was offline for {time}. That time was given back to the clocks.", time=in_words(downtime)
    )


def board_buttons(match: Match, move_style: ButtonStyle = BLUE) -> list[Control]:
    actions = controls.MOVE.styled(move_style), controls.LOOK, controls.MORE
    return [each.button(match.id) for each in actions]


def offer_line(match: Match, offer: Offer) -> Text:
    return Text("{clause}.", clause=offer_words(match, offer))


def offer_words(match: Match, offer: Offer) -> Text:
    player = match.name_of(offer.by)
    if offer.kind is OfferKind.DRAW:
        return Text("{player} offers a draw", player=player)
    first, last = offer.keep + 1, match.moves_played
    if first == last:
        return Text("{player} asks to take back move {number}", player=player, number=last)
    return Text(
        "{player} asks to take back moves {first}–{last}", player=player, first=first, last=last
    )


def offer_buttons(match: Match, offer: Offer) -> list[Control]:
    accept = Text("Accept draw") if offer.kind is OfferKind.DRAW else Text("Accept takeback")
    return [
        controls.AGREE.labelled(accept).button(match.id, offer.id),
        controls.REFUSE.button(match.id, offer.id),
    ]
