"""The message that every move posts, and the one that ends a game."""

from collections.abc import Mapping
from dataclasses import replace

from provoco.core.match import Excerpt, Hold, Match, Offer, OfferKind, Status
from provoco.core.offers import REPETITIONS
from provoco.core.places import place_of
from provoco.core.play import both_have_moved
from provoco.core.ratings import RatingChange
from provoco.core.times import Now, in_words
from provoco.ui.messages import controls, wording
from provoco.ui.messages.cards import rating_line, terms
from provoco.ui.messages.scenes import scene_of
from provoco.ui.messages.screen import Attachment, Control, Screen, Tone
from provoco.ui.messages.wording import lines
from provoco_engine import Side


def board(match: Match, now: Now, times_seen: int) -> Screen:
    side = match.position.turn
    mover = match.player(side)
    offers = [offer for offer in match.offers if not offer.declined]
    text = lines(
        summary(match, match.latest),
        *(wording.seat_line(match, each, now) for each in Side),
        *(terms(match) if match.moves_played == 0 else []),
        clock_line(match, now),
        downtime_line(match, now),
        *(offer_line(match, offer) for offer in offers),
        "This position has come up three times. Either player may claim a /draw."
        if times_seen >= REPETITIONS
        else None,
    )
    pinged = mover.settings.pings == "thread"
    return Screen(
        text,
        [Attachment.of(scene_of(match))],
        [board_buttons(match), *(offer_buttons(match, offer) for offer in offers)],
        Tone.PLAY,
        headline=f"{wording.mention(mover) if pinged else wording.name(mover)}, {your_move(match)}",
        pings=[mover] if pinged else [],
    )


def your_move(match: Match) -> str:
    side = match.position.turn
    opponent = wording.name(match.player(side.other))
    return f"your move as {side.label} against {opponent}, {wording.title(match)}"


def result(
    match: Match, by: Side | None, replay: Attachment, changes: Mapping[int, RatingChange]
) -> Screen:
    """Whoever ended the game knows already, and isn't pinged."""
    told = [match.player(side) for side in Side if side is not by]
    mentions = " ".join(map(wording.mention, told))
    return Screen(
        lines(
            summary(match, match.latest),
            wording.pairing(match),
            f"**{wording.verdict(match)}**",
            rating_line(match, changes),
        ),
        [Attachment.of(scene_of(match)), *([replay] if both_have_moved(match) else [])],
        [
            [
                controls.REMATCH.button(match.id),
                controls.LOOK.button(match.id),
                *review_button(match),
            ]
        ],
        Tone.DONE,
        headline=f"{mentions}, {wording.title(match)} is over. {wording.verdict(match)}",
        pings=told,
    )


def old_board(match: Match) -> Screen:
    """What the newest board should still say once another follows it. It holds no names."""
    return Screen(summary(match, place_of(match).board_moves))


def bare(match: Match, refused: Screen) -> Screen:
    """In place of a board that Discord refused: no names and no files."""
    mentions = " ".join(map(wording.mention, refused.pings))
    headline = f"{mentions} {wording.title(match)} has a new board. Press Look to see it."
    return replace(refused, text="", attachments=(), headline=headline)


def summary(match: Match, excerpt: Excerpt) -> str:
    return lines(f"**{wording.full_title(match)}**", *wording.move_lines(match, excerpt))


def clock_line(match: Match, now: Now) -> str | None:
    # The other two holds end the moment that this message arrives.
    if match.holds - {Hold.BOARD, Hold.PLACE}:
        return "The clocks are stopped."
    if not match.clock.control.timed:
        return None
    deadline = wording.deadline(match, now)
    when = f"{wording.date(deadline)} ({wording.ago(deadline)})"
    return f"{match.position.turn.label} must move by {when}."


def downtime_line(match: Match, now: Now) -> str | None:
    downtime = now.downtime - match.downtime_told
    if downtime <= 0 or not match.clock.control.timed:
        return None
    return f"I was offline for {in_words(downtime)}. That time was given back to the clocks."


def board_buttons(match: Match) -> list[Control]:
    return [each.button(match.id) for each in (controls.MOVE, controls.LOOK, controls.MORE)]


def review_button(match: Match) -> list[Control]:
    reviewable = match.status is Status.OVER and both_have_moved(match)
    return [controls.REVIEW.button(match.id, 0)] if reviewable else []


def offer_line(match: Match, offer: Offer) -> str:
    return f"{offer_words(match, offer)}."


def offer_words(match: Match, offer: Offer) -> str:
    who = wording.name(match.player(offer.by))
    if offer.kind is OfferKind.DRAW:
        return f"{who} offers a draw"
    first, last = offer.keep + 1, match.moves_played
    return f"{who} asks to take back {f'move {last}' if first == last else f'moves {first}–{last}'}"


def offer_buttons(match: Match, offer: Offer) -> list[Control]:
    return [
        controls.AGREE.labelled(f"Accept {offer.kind}").button(match.id, offer.id),
        controls.REFUSE.button(match.id, offer.id),
    ]
