import asyncio
import multiprocessing
import os
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import pytest

import provoco_engine as engine
from provoco.base.rules.players import guest
from provoco.base.runtime import workers
from provoco.base.runtime.processes import Processes
from provoco.features.review import actions as review_actions
from provoco.match.actions import computer
from provoco_engine.search.player import Strength
from tests.club import Seen
from tests.games import moves_of, shortest_game

RUN_IN_A_PROCESS = Processes.run  # A club runs its jobs in threads instead.


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    monkeypatch.setattr(computer, "HINT", Strength(nodes=1500))
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=1500))


@pytest.mark.parametrize("options", [{"game": "differo"}, {"game": "unmergo", "size": 3}])
async def test_a_practice_game_is_played_by_hints_in_a_dm_and_posts_nothing(club, options):
    me = club.cy.user
    panel = club.answer(await me.slash("practice", level=1, colour="black", **options))
    assert "Move 1: White" in panel and "level 1, beginner" in panel
    while "Hint" in panel.buttons:
        hint = await club.press(me, panel, "Hint")
        assert "I'd play" in hint and "not played yet" in hint
        panel = await club.confirm(me, hint)
    assert "wins:" in panel or "Draw:" in panel
    assert not club.posts(club.lobby) and not club.dms(club.cy)
    assert "White: **cy**" in await club.press(me, panel, "Play again")


async def test_a_takeback_is_granted_at_once_and_games_reopens_the_panel(club):
    await club.say(club.ann, "practice", game="differo", colour="white")
    panel = await club.say(club.ann, "move", move="c2-c3")
    assert "Move 2: Black" in panel
    assert "Taken back" in await club.press(club.ann, panel, "Take back")
    assert club.sql("SELECT max(number) FROM moves") == [(0,)]
    assert "plays to the end" in await club.draw(club.ann)
    listing = await club.say(club.ann, "games")
    assert "Hint" in (await club.pick(club.ann, listing, "Differo #1: ann vs Computer")).buttons
    assert "can't find" in await club.say(club.bo, "board", number=1)


async def test_a_turn_left_by_a_full_queue_is_taken_after_a_restart(club, monkeypatch):
    monkeypatch.setattr(workers, "MOST_WAITING", 0)
    assert "a lot to work on" in await club.say(
        club.ann, "practice", game="impedio", colour="black"
    )
    monkeypatch.setattr(workers, "MOST_WAITING", 100)
    await club.restart()
    assert club.sql("SELECT moves_played FROM matches") == [(1,)]


async def test_a_dead_worker_is_replaced(club, monkeypatch):
    monkeypatch.setattr(Processes, "run", RUN_IN_A_PROCESS)
    others = set(multiprocessing.active_children())
    await club.say(club.ann, "practice", game="differo", colour="black", level=1)
    [worker] = set(multiprocessing.active_children()) - others
    worker.kill()
    assert "Move 1: White" in await club.say(club.bo, "practice", game="differo", colour="black")


async def test_an_answer_to_a_position_that_has_changed_is_dropped(club, monkeypatch):
    gate, run = asyncio.Event(), workers.Workers.run

    async def held(*arguments):
        await club.env.external_wait(gate.wait(), reason="thinking")
        return await run(*arguments)

    monkeypatch.setattr(workers.Workers, "run", held)
    await club.say(club.ann, "practice", game="differo", colour="white", level=3)
    thinking = await club.say(club.ann, "move", move="c2-c3")
    assert "is thinking" in thinking
    await (await club.start()).play("c2-c3")  # People don't wait for the computer.
    panel = await club.press(club.ann, await club.press(club.ann, thinking, "Take back"), "More")
    gate.set()
    await club.env.settle()
    assert "Resign" in Seen(club, panel.message).buttons
    assert club.sql("SELECT moves_played FROM matches") == [(0,), (1,)]


async def test_people_take_turns_in_a_bounded_queue(monkeypatch):
    monkeypatch.setattr(workers, "MOST_WORKERS", 1)
    pool = workers.Workers()
    jobs = [pool.run(guest(player, ""), time.perf_counter) for player in (1, 1, 1, 1, 1, 2)]
    first, second, *_, refused, other_player = await asyncio.gather(*jobs, return_exceptions=True)
    assert first < other_player < second and isinstance(refused, workers.Busy)
    with pytest.raises(workers.Crashed):
        await pool.run(guest(1, ""), partial(os._exit, 1))
    pool.close()


async def test_there_is_no_help_in_a_game_between_people(club):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    panel = await club.press(club.ann, game.last, "Move")
    assert "Hint" not in panel.buttons and "Review" not in (await game.look()).buttons
    for custom_id, refusal in [("hint:1", "no hints"), ("review:1:0", "isn't over")]:
        assert refusal in await club.press_id(club.ann, game.last, custom_id)


async def test_a_review_finds_a_missed_win_and_is_kept(club, monkeypatch):
    *start, winning = moves_of(shortest_game("differo"))
    position = engine.read_record('[Game "Differo"]\n' + " ".join(start)).position
    # Moving the piece that could have won, but elsewhere or not at all, lets the chance go.
    lost = min(
        position.legal_steps(),
        key=lambda step: (
            -computer.think(position.play(step), Strength(nodes=1500), 1).score
            if position.play(step).legal_steps()
            else 10**7
        ),
    )
    game = await club.start()
    await game.play(*start, lost)
    await game.resign(club.ann)
    overview = await club.press(club.bo, game.last, "Review")
    assert f"Move {len(start) + 1}" in overview.buttons
    assert overview.files[0].filename == "graph.png"

    point = await club.press(club.bo, overview, f"Move {len(start) + 1}")
    assert f"Better: {winning}" in point.files[1].description and winning != lost
    monkeypatch.setattr(workers, "MOST_WAITING", 0)
    assert (await club.press(club.bo, game.last, "Review")).text == overview.text


async def test_a_job_that_crashes_takes_no_other_with_it():
    processes = Processes()
    sound, bad = await asyncio.gather(
        processes.run(partial(time.sleep, 3)),
        processes.run(partial(os._exit, 1)),
        return_exceptions=True,
    )
    processes.close()
    assert sound is None and isinstance(bad, BrokenExecutor)
