from dataclasses import replace

import pytest

from provoco.base.rules.times import DAY, HOUR
from provoco.match.rules import offers, plans
from provoco.match.rules.kinds import Practice
from provoco.match.rules.post_kinds import (
    Card,
    NewBoard,
    OfferDeclined,
    OfferMade,
    Refresh,
    TakenBack,
)
from provoco.match.rules.state import Ending, Hold, OfferKind, Result, Status
from provoco_engine import Side
from provoco_engine.errors import Refusal
from tests.match.rules.matches import (
    ANN,
    BO,
    CY,
    OPENING,
    START,
    accepted,
    at,
    challenge,
    deliver,
    finished,
    game,
    move,
    told,
)


def draw(match, player, times_seen=1):
    return offers.draw(match, player, times_seen, START)


def declined(match, player):
    return offers.decline(match, offers.to_answer(match, player, match.offers[-1].id))


@pytest.fixture
def offered():
    """ann, whose turn it is, has offered a draw."""
    return draw(game(*OPENING), ANN).match


def test_a_draw_offer_is_announced_and_changes_nothing_else():
    before = game(*OPENING)
    change = draw(before, BO)
    [offer] = change.match.offers
    assert (offer.kind, offer.by, offer.declined) == (OfferKind.DRAW, Side.BLACK, False)
    assert told(change) == [(OfferMade, None), (Refresh, None)]
    assert replace(change.match, offers=(), offers_made=0) == before


def test_two_draw_offers_make_an_agreement(offered):
    change = draw(offered, BO)
    assert (change.match.status, change.match.result) == (Status.OVER, Result(Ending.AGREEMENT))
    assert told(change) == [(NewBoard, Side.BLACK), (Card, None)]
    assert change.match.offers == ()


def test_a_declined_draw_cannot_be_agreed_but_can_be_offered_back(offered):
    match = draw(declined(offered, BO).match, BO).match
    assert match.status is Status.PLAYING and match.open_offer(OfferKind.DRAW).by is Side.BLACK


@pytest.mark.parametrize("level", [None, 1])
def test_the_third_repetition_is_claimed_without_consent(level):
    match = replace(game(*OPENING), kind=Practice(level)) if level else game(*OPENING)
    assert draw(match, BO, times_seen=3).match.result == Result(Ending.REPETITION)


def test_the_second_repetition_is_only_an_offer():
    assert draw(game(*OPENING), BO, times_seen=2).match.result is None


@pytest.mark.parametrize(
    ("match", "cause"),
    [
        (game(), "a move from each side"),
        (game("c2-c3"), "a move from each side"),
        (replace(game(*OPENING), kind=Practice(1)), "plays to the end"),
    ],
)
def test_a_draw_is_not_offered_too_early_or_to_the_computer(match, cause):
    with pytest.raises(Refusal, match=cause):
        draw(match, ANN)


@pytest.mark.parametrize(
    "act",
    [
        lambda match, player: draw(match, player, times_seen=3),
        lambda match, player: offers.ask_takeback(match, player, OPENING),
        lambda match, player: offers.to_answer(match, player, 1),
    ],
)
def test_only_the_players_of_a_game_under_way_may_act(offered, act):
    for match, player, cause in [
        (offered, CY, "not playing"),
        (challenge(), ANN, "hasn't started"),
        (finished(), ANN, "is over"),
    ]:
        with pytest.raises(Refusal, match=cause):
            act(match, player)


def test_an_offer_is_not_repeated_until_a_move_is_made(offered):
    with pytest.raises(Refusal, match="already asked"):
        draw(offered, ANN)
    match = declined(offered, BO).match
    with pytest.raises(Refusal, match="was declined"):
        draw(match, ANN)
    [again] = draw(move(match, "b2-b5").match, ANN).match.offers
    assert again.id == 2  # The first offer's buttons must not answer this one.


def test_a_draw_offer_outlasts_its_makers_move_and_no_more(offered):
    both = offers.ask_takeback(offered, ANN, OPENING).match
    after_own = move(both, "b2-b5").match
    assert after_own.offers == offered.offers
    assert move(after_own, "g8-g7").match.offers == ()


def test_declining_touches_only_that_offer(offered):
    change = declined(offers.ask_takeback(offered, ANN, OPENING).match, BO)
    assert [offer.declined for offer in change.match.offers] == [False, True]
    assert told(change) == [(OfferDeclined, Side.BLACK), (Refresh, None)]


def test_only_the_opponent_answers_and_only_a_standing_offer(offered):
    assert offers.to_answer(offered, BO, 1) == offered.offers[0]
    for match, player, offer_id, cause in [
        (offered, ANN, 1, "your own"),
        (offered, BO, 2, "no longer stands"),
        (declined(offered, BO).match, BO, 1, "no longer stands"),
    ]:
        with pytest.raises(Refusal, match=cause):
            offers.to_answer(match, player, offer_id)


@pytest.mark.parametrize(
    ("player", "played", "keep"),
    [
        (ANN, ["c2-c3"], 0),
        (ANN, OPENING, 0),
        (BO, OPENING, 1),
        (ANN, [*OPENING, "b2-b5"], 2),
        (BO, [*OPENING, "b2-b5"], 1),
        (ANN, [*OPENING, "pass", "g8-g7"], 0),  # A pass was never chosen.
    ],
)
def test_a_takeback_goes_back_to_before_the_askers_last_choice(player, played, keep):
    [offer] = offers.ask_takeback(game(*OPENING), player, played).match.offers
    assert (offer.kind, offer.keep) == (OfferKind.TAKEBACK, keep)


@pytest.mark.parametrize("played", [[], ["c2-c3"], ["c2-c3", "pass"]])
def test_there_is_nothing_to_take_back_before_a_choice(played):
    with pytest.raises(Refusal, match="nothing to take back"):
        offers.ask_takeback(game(*played[:1]), BO, played)


def test_the_opponents_takeback_is_answered_first():
    match = offers.ask_takeback(game(*OPENING), ANN, OPENING).match
    with pytest.raises(Refusal, match="Answer that first"):
        offers.ask_takeback(match, BO, OPENING)
    match = offers.ask_takeback(declined(match, BO).match, BO, OPENING).match
    assert match.open_offer(OfferKind.TAKEBACK).by is Side.BLACK


@pytest.mark.parametrize(
    ("keep", "white_left", "black_left"),
    [
        (0, 3 * DAY, 3 * DAY),
        (1, 4 * DAY - HOUR, 3 * DAY),
        (2, 4 * DAY - HOUR, 4 * DAY - HOUR),
    ],
)
def test_taking_back_rewinds_the_board_and_the_clocks(keep, white_left, black_left):
    moves = [*OPENING, "b2-b5"]
    match, history = game(), list(accepted().moves)
    for hours, text in enumerate(moves, 1):
        change = move(match, text, at(hours * HOUR))
        match = deliver(change.match, at(hours * HOUR)).match
        history += change.moves
    match = plans.add(draw(match, BO).match, ANN, ["g8-g7", "b3-b6"]).match

    change = offers.take_back(match, history[: keep + 1][-2:], at(5 * HOUR))
    after = change.match
    assert after.position == game(*moves[:keep]).position
    assert (after.moves_played, after.last_moves) == (keep, tuple(moves[:keep]))
    assert (after.clock.white, after.clock.black) == (white_left, black_left)
    assert after.clock.turn is after.position.turn
    assert after.offers == after.plans == ()
    # The serial goes on rising, so that a panel from before can't play on this board.
    assert after.serial == match.serial + 1
    assert after.holds == {Hold.BOARD} and after.clock.deadline is None
    assert told(change) == [(TakenBack, None), (NewBoard, None)]
