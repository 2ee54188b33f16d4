"""An answer that doesn't get through stops the clocks of that person, and of nobody else."""

import pytest

from provoco.base.runtime import workers
from provoco.features.review import actions as review_actions
from provoco_engine.search.player import Strength
from tests.chat.test_one_persons_load import hold

pytestmark = pytest.mark.parametrize("club", [{"heartbeat": 30}], indirect=True)


@pytest.fixture
async def game(club):
    """ann is to move, and has two minutes."""
    game = await club.start(clock="2m+0")
    await game.play("c2-c3", "f6-f5")
    return game


async def fail(club, who, status=503, code=0):
    """Every attempt at answering this person's command fails."""
    for path in ("/interactions/*", "/webhooks/*"):
        club.env.inject_error("*", path, status=status, code=code, times=None)
    await who.slash(club.lobby, "help")
    club.env.backend.faults.clear()


async def clock_seen_by(club, who, game):
    board = await club.say(who, "board", number=game.number)
    return board.text.partition("**ann** · ")[2].splitlines()[0]


@pytest.mark.parametrize("whose", ["cy", "bo"])
async def test_someone_elses_failed_answer_stops_no_clock(club, game, whose):
    await fail(club, getattr(club, whose))
    assert await club.health() is None
    await club.let_pass(seconds=211)
    assert "ann ran out of time" in game.last


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 50035), (404, 10062)])
async def test_a_players_clock_waits_until_they_get_an_answer(club, game, caplog, status, code):
    other = await club.start(white=club.cy, clock="2m+0")
    await club.let_pass(seconds=100)
    await fail(club, club.ann, status, code)
    await club.let_pass(seconds=200)
    assert "cancelled" in other.last and await clock_seen_by(club, club.bo, game) == "20 seconds"
    await club.say(club.ann, "help")
    await club.let_pass(seconds=5)
    assert await clock_seen_by(club, club.bo, game) == "15 seconds"
    caplog.clear()


async def test_it_waits_for_five_minutes_at_most_and_through_a_restart(club, game):
    await fail(club, club.ann)
    await club.restart()
    await club.let_pass(seconds=310)
    assert await clock_seen_by(club, club.bo, game) == "1 minute 50 seconds"


async def test_failing_again_and_again_buys_half_an_hour_in_a_game(club, game):
    for _ in range(8):
        await fail(club, club.ann)
        await club.let_pass(seconds=230)
    assert await clock_seen_by(club, club.bo, game) == "1 minute 20 seconds"
    await game.play("b2-b5", "g8-g7")
    await fail(club, club.ann)
    await club.let_pass(seconds=171)
    assert "ann ran out of time" in game.last


async def test_a_pause_that_a_typed_move_cuts_short_uses_up_only_what_it_took(club, game):
    await fail(club, club.ann)
    await club.let_pass(seconds=1)
    await game.play("b2-b5")
    assert club.sql("SELECT round(white_paused), black_paused FROM matches") == [(1, 0)]


async def test_a_failure_after_the_deadline_saves_nobody(club, game):
    await club.let_pass(seconds=121)
    await fail(club, club.ann)
    await club.let_pass(seconds=90)
    assert "ann ran out of time" in game.last


async def test_a_player_whose_panels_are_refused_is_told_to_type(club, game, caplog):
    club.env.inject_error("*", "/webhooks/*", status=400, code=50035, times=2)
    answer = club.answer(await club.ann.click(game.last.message, label="Move"))
    assert "type a move with /move" in answer
    await club.let_pass(seconds=240)
    await game.play("b2-b5")
    caplog.clear()


async def test_failed_answers_to_several_people_in_a_row_stop_every_clock(club, game):
    people = [club.bo, club.cy, club.member("di")]
    for who in people[:2]:
        await fail(club, who)
    await club.say(club.ann, "help")
    await fail(club, people[2])
    await club.let_pass(seconds=10)
    assert await club.health() is None
    for who in people[:2]:
        await fail(club, who)
    await club.let_pass(seconds=240)
    assert "answers to commands" in await club.health()
    assert await clock_seen_by(club, club.bo, game) == "2 minutes"


async def test_failures_that_are_far_apart_are_not_in_a_row(club):
    for who in (club.ann, club.bo, club.cy):
        await club.let_pass(seconds=200)
        await fail(club, who)
    assert await club.health() is None


async def test_a_failed_edit_of_an_old_review_gives_nobody_time(club, monkeypatch):
    release = hold(club, monkeypatch, workers.Workers, "run")
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=10))
    finished = await club.beat(club.ann, club.cy)
    game = await club.start(clock="10m+0")
    await club.press(club.ann, finished.last, "Review")
    await club.let_pass(seconds=300)
    club.env.inject_error("*", "/webhooks/*", status=503, times=None)
    await release()
    club.env.backend.faults.clear()
    await club.let_pass(seconds=60)
    assert await clock_seen_by(club, club.bo, game) == "4 minutes"
