from dataclasses import replace

import pytest

from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.rules.players import Settings
from provoco.base.rules.powers import Actor, Role
from provoco.base.rules.times import DAY, GRACE, HOUR
from provoco.match.rules import places
from provoco.match.rules.changes import Change, with_holds
from provoco.match.rules.post_kinds import BoardByDm, Card, ChannelChanged, ChannelLost, NewBoard
from provoco.match.rules.state import Ending, Hold, Result, Status
from provoco_engine import Side
from provoco_engine.errors import Refusal
from tests.match.rules.matches import (
    ANN,
    BO,
    CY,
    OPENING,
    PLACE,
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

ELSEWHERE = Place(PLACE.guild_id, card_channel_id=20, parent_id=20)
BOTH_TOLD = [(ChannelLost, None)]


def lost(problem=ChannelProblem.DELETED):
    """An hour into White's 3 days."""
    return places.hold_without_channel(game(), problem, at(HOUR)).match


def test_the_clock_starts_when_the_board_arrives():
    waiting = accepted().match
    assert waiting.clock.deadline is None
    change = deliver(waiting, at(HOUR), board_id=7)
    assert change.match.clock.deadline == HOUR + 3 * DAY
    assert (change.match.board.message_id, change.match.holds, told(change)) == (7, set(), [])


def test_a_board_that_arrives_twice_gives_no_time():
    assert deliver(game(), at(HOUR)).match.clock.deadline == 3 * DAY


def test_an_outdated_board_is_noted_but_starts_no_clock():
    match = move(game(), "c2-c3").match
    after = deliver(match, serial=match.serial - 1, board_id=7).match
    assert (after.board.message_id, after.holds, after.clock.deadline) == (7, {Hold.BOARD}, None)


def test_a_result_that_arrives_starts_no_clock():
    after = deliver(finished(), board_id=7).match
    assert (after.board.message_id, after.clock.deadline) == (7, None)


def test_a_board_lifts_no_other_hold():
    after = deliver(places.outage(accepted().match, True, START).match).match
    assert (after.holds, after.clock.deadline) == ({Hold.OUTAGE}, None)


def test_only_a_mover_who_wants_a_dm_is_sent_one():
    match = replace(accepted().match, black=replace(BO, settings=Settings(pings="dm")))
    assert told(deliver(match)) == []
    match = move(match, "c2-c3").match
    assert [type(post) for post in deliver(match).posts] == [BoardByDm]
    assert told(deliver(match, serial=match.serial - 1)) == []


@pytest.mark.parametrize(
    ("problem", "retries"),
    [(ChannelProblem.DELETED, 0), (ChannelProblem.LOCKED, 1), (ChannelProblem.SHUT_OUT, 1)],
)
def test_losing_the_channel_holds_the_game_and_tells_both_players(problem, retries):
    change = places.hold_without_channel(game(), problem, at(HOUR))
    match = change.match
    assert (match.place.problem, match.holds) == (problem, {Hold.BOARD, Hold.NO_CHANNEL})
    assert (match.clock.white, match.clock.deadline) == (3 * DAY - HOUR, None)
    assert match.expires_at == HOUR + 30 * DAY
    assert told(change) == BOTH_TOLD + [(NewBoard, None)] * retries


def test_a_second_loss_tells_nobody_and_does_not_put_off_the_closing():
    change = places.hold_without_channel(
        lost(ChannelProblem.SHUT_OUT), ChannelProblem.DELETED, at(9 * DAY)
    )
    assert told(change) == []
    assert (change.match.place.problem, change.match.expires_at) == (
        ChannelProblem.DELETED,
        HOUR + 30 * DAY,
    )


def test_a_loss_after_the_deadline_saves_nobody():
    assert (
        places.hold_without_channel(
            game(), ChannelProblem.DELETED, at(3 * DAY)
        ).match.clock.deadline
        == 3 * DAY
    )


@pytest.mark.parametrize("match", [challenge(), finished()])
def test_only_a_game_under_way_is_held(match):
    assert places.hold_without_channel(match, ChannelProblem.DELETED, START) == Change(match)
    assert places.outage(match, True, START) == Change(match)
    assert places.try_again(match) == Change(match)


def test_a_channel_counts_as_back_only_once_a_board_has_arrived_there():
    assert told(places.try_again(game())) == []
    match = lost(ChannelProblem.SHUT_OUT)
    change = places.try_again(match)
    assert change.match == match and told(change) == [(NewBoard, None)]
    back = deliver(match, at(9 * DAY)).match
    assert (back.place.problem, back.expires_at, back.holds) == (None, None, set())
    assert back.clock.deadline == 12 * DAY - HOUR


def actor(player, is_moderator):
    return Actor(player, Role.MODERATOR if is_moderator else Role.ANYONE)


@pytest.mark.parametrize(
    ("problem", "player", "moderator", "others"),
    [
        (ChannelProblem.DELETED, ANN, False, [Side.BLACK]),
        (ChannelProblem.SHUT_OUT, BO, False, [Side.WHITE]),
        (ChannelProblem.LOCKED, BO, False, [Side.WHITE]),
        (ChannelProblem.LOCKED, CY, True, [Side.WHITE, Side.BLACK]),
    ],
)
def test_a_game_moves_and_waits_for_its_new_board(problem, player, moderator, others):
    before = lost(problem)
    change = places.relocate(before, actor(player, moderator), ELSEWHERE, at(DAY))
    match = change.match
    assert (match.place, match.expires_at, match.serial) == (ELSEWHERE, None, before.serial + 1)
    assert (match.holds, match.clock.deadline) == ({Hold.BOARD}, None)
    news = [(ChannelChanged, side) for side in others]
    assert told(change) == [(NewBoard, None), *news, (Card, None)]


@pytest.mark.parametrize(
    ("match", "player", "moderator", "cause"),
    [
        (game(), ANN, True, "isn't waiting"),
        (places.bot_removed(lost(), at(DAY)).match, ANN, True, "isn't waiting"),
        (lost(), CY, False, "not playing"),
    ],
)
def test_what_moving_a_game_needs(match, player, moderator, cause):
    with pytest.raises(Refusal, match=cause):
        places.relocate(match, actor(player, moderator), ELSEWHERE, at(DAY))


def test_an_outage_counts_from_before_it_was_reported():
    held = places.outage(game(), True, at(HOUR)).match
    assert (held.clock.white, held.clock.deadline) == (3 * DAY - HOUR + GRACE, None)
    assert places.outage(held, True, at(DAY)).match == held
    after = places.outage(held, False, at(9 * DAY)).match
    assert (after.holds, after.clock.deadline) == (set(), 12 * DAY - HOUR + GRACE)


def test_an_outage_just_after_a_board_adds_no_time():
    assert places.outage(game(), True, at(1)).match.clock.white == 3 * DAY


@pytest.mark.parametrize(("late_by", "saved"), [(GRACE - 1, True), (GRACE, False)])
def test_an_outage_saves_a_player_only_if_it_may_have_begun_in_time(late_by, saved):
    match = places.outage(game(), True, at(3 * DAY + late_by)).match
    assert (match.clock.deadline is None) == saved


def test_the_end_of_an_outage_lifts_no_other_hold():
    match = with_holds(game(), frozenset({Hold.OUTAGE, Hold.BLACK_AWAY}), START)
    after = places.outage(match, False, at(DAY)).match
    assert (after.holds, after.clock.deadline) == ({Hold.BLACK_AWAY}, None)


@pytest.mark.parametrize(
    ("match", "status", "result"),
    [
        (challenge(), Status.UNPLAYED, Result(Ending.BOT_REMOVED)),
        (game(*OPENING), Status.OVER, Result(Ending.BOT_REMOVED)),
        (finished(), Status.OVER, Result(Ending.RESIGNATION, Side.WHITE)),
    ],
)
def test_removing_the_bot_closes_what_is_open_in_silence(match, status, result):
    change = places.bot_removed(match, START)
    assert (change.match.status, change.match.result, told(change)) == (status, result, [])
    assert change.match.expires_at is None and change.match.clock.deadline is None
