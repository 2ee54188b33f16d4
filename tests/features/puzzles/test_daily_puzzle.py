"""The daily puzzle. Simulated time begins at midnight, UTC."""

import re
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from provoco.features.puzzles.rules.judge import winning_move
from tests import puzzling
from tests.club import DAY

TABLES = "puzzle_attempts", "puzzles_seen", "puzzle_levels", "daily_streaks"


@pytest.fixture
async def di(monkeypatch, club):
    puzzling.use_small_book(monkeypatch)
    return club.moderator()


async def turn_on(club, di, **options):
    return await club.say(di, "admin puzzles", channel=club.lobby, **options)


async def solve(club, who, post=None):
    """It goes straight to each Confirm, since a month of taps would take long."""
    panel = await club.press(who, post or club.last(club.lobby), "Solve it")
    while "Solved" not in panel:
        [hint] = [part["custom_id"] for part in panel.parts if part.get("label") == "Hint"]
        move = winning_move(puzzling.attempt_of(club, panel))
        panel = await club.press_id(who, panel, hint.replace("puzzle-hint", "confirm") + move)
    return panel


def streak_in(panel):
    return int(re.search(r"streak here: (\d+)", panel.text)[1])


def days_posted(club):
    """Those that were deleted too."""
    rows = club.sql("SELECT posted_at FROM daily_posts WHERE message_id ORDER BY number")
    return [datetime.fromtimestamp(at, UTC).timetuple().tm_yday for (at,) in rows]


async def test_a_moderator_turns_it_on_and_off(club, di):
    assert "Daily puzzle: off" in await club.say(di, "admin status")
    assert "at 09:00 UTC" in await turn_on(club, di, hour=9)
    await club.let_pass(hours=8)
    assert days_posted(club) == []
    await club.let_pass(hours=2)
    await turn_on(club, di, hour=10)  # A new hour brings no second post.
    await club.let_pass(hours=2)
    assert "Daily puzzle: off" in await club.say(di, "admin puzzles")
    await club.let_pass(days=2)
    assert days_posted(club) == [1]


async def test_the_post_counts_its_solvers_in_one_edit_and_the_next_gives_the_answer(club, di):
    await turn_on(club, di)
    first = club.last(club.lobby)
    assert "Nobody has solved it" in first and first.files and not first.pinged
    await solve(club, club.ann)
    assert streak_in(await solve(club, club.ann)) == 1  # A second press counts for nothing.
    await club.press(club.bo, await club.press(club.bo, first, "Solve it"), "Hint")
    await solve(club, club.bo)
    await club.press(club.cy, first, "Solve it")
    await club.let_pass(seconds=11)
    [post] = club.posts(club.lobby)
    assert "2 people have solved it (1 at the first try)" in post and post.files
    assert "g3" not in post
    path = f"/messages/{post.message.id}"
    assert len([each for each in club.env.http_requests if each.path.endswith(path)]) == 1

    await club.let_pass(days=1)
    assert "were ||g3-g6 · g3-i5||" in club.last(club.lobby)
    unfinished = await club.press(club.cy, first, "Solve it")
    assert "doesn't add to your streak" in await puzzling.solve(club, club.cy, unfinished)
    assert "doesn't add to your streak" in await solve(club, di, first)


async def test_a_month_of_restarts_and_outages_gives_one_post_a_day_and_true_streaks(club, di):
    await turn_on(club, di, hour=9)
    await club.let_pass(hours=12)
    day, streaks = 1, {}
    while day <= 31:  # It is noon.
        streaks["ann"] = streak_in(await solve(club, club.ann))
        if day in (9, 10, 14, 15, 17):
            streaks[day] = streak_in(await solve(club, club.bo))
        if day == 10:
            await club.restart(down_for=4 * DAY)
            day += 3
        elif day == 20:  # Discord fails until well past the hour.
            await club.let_pass(hours=20, seconds=3500)
            club.env.inject_error(
                "POST", f"/channels/{club.lobby.id}/messages", status=500, times=9
            )
            await club.let_pass(hours=3, seconds=100)
        elif day < 31:
            if day % 6 == 0:
                await club.restart()
            await club.let_pass(days=1)
        day += 1
    assert days_posted(club) == [*range(1, 11), *range(14, 32)]
    assert streaks == {"ann": 28, 9: 1, 10: 2, 14: 3, 15: 4, 17: 1}
    ids = [each for (each,) in club.sql("SELECT puzzle_id FROM daily_posts ORDER BY number")]
    for grade in "123":  # The small book has two of each, which take turns.
        assert all(a != b for a, b in pairwise(each for each in ids if each[0] == grade))


async def test_an_answer_is_left_out_while_people_are_playing_its_position(club, di):
    await turn_on(club, di)
    await solve(club, club.cy)
    await club.start(clock="none")
    club.sql("UPDATE matches SET position = ?", puzzling.attempt_of(club).puzzle.position.text)
    await club.let_pass(days=1, seconds=1)
    assert "Daily puzzle 2" in club.last(club.lobby) and "g3" not in club.last(club.lobby)


async def test_a_late_post_is_not_followed_at_once_by_the_next(club, di):
    await turn_on(club, di)
    await club.restart(down_for=2 * DAY - 600)
    await club.let_pass(days=1, hours=1)
    assert days_posted(club) == [1, 2, 4]


async def test_a_lost_channel_pauses_it_and_breaks_no_streak(club, di):
    await turn_on(club, di)
    await solve(club, club.ann)
    path = f"/channels/{club.lobby.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=2)
    await club.let_pass(days=2, hours=1)
    assert "Daily puzzle: paused" in await club.say(di, "admin status")
    assert "paused" not in await turn_on(club, di)
    assert days_posted(club) == [1, 3]
    assert streak_in(await solve(club, club.ann)) == 2


async def test_forget_me_erases_every_row(club, di):
    await turn_on(club, di)
    await solve(club, club.ann)
    await puzzling.solve(club, club.ann, await club.say(club.ann, "puzzle"))
    assert all(club.sql(f"SELECT * FROM {table}") for table in TABLES)
    await club.press(club.ann, await club.say(club.ann, "forget-me"), "Erase my data")
    assert not any(club.sql(f"SELECT * FROM {table}") for table in TABLES)
    assert club.sql("SELECT id FROM players WHERE id > 0") == []


async def test_a_server_that_removes_the_bot_gets_no_posts_and_is_erased(club, di):
    await turn_on(club, di)
    await solve(club, club.ann)
    await club.let_pass(seconds=11)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.let_pass(days=2)
    assert club.sql("SELECT count(*) FROM daily_posts") == [(1,)]
    await club.let_pass(days=30)
    for table in ("daily_schedules", "daily_posts", "daily_streaks", "puzzle_attempts", "outbox"):
        assert club.sql(f"SELECT * FROM {table}") == []


async def test_a_post_cannot_be_solved_from_another_server(club, di):
    await turn_on(club, di)
    [button] = [part["custom_id"] for part in club.last(club.lobby).parts if "custom_id" in part][
        :1
    ]
    other = club.env.create_guild("other")
    stranger, club.lobby = other.add_member(club.cy.user), other.create_text_channel("games")
    await club.env.settle()
    assert "no longer here" in club.answer(await club.use_id(stranger, button))


async def test_no_daily_puzzle_moves_a_level_and_the_profile_shows_both(club, di):
    await turn_on(club, di)
    old = club.last(club.lobby)
    await club.press(club.cy, old, "Solve it")
    await club.let_pass(days=1, hours=1)
    for _ in range(4):
        assert "already out" in await solve(club, club.ann, old)
    await solve(club, club.ann)
    assert club.sql("SELECT * FROM puzzle_levels") == []
    for _ in range(2):
        await puzzling.solve(club, club.ann, await club.say(club.ann, "puzzle"))
    profile = await club.say(club.ann, "profile")
    assert "Differo 2" in profile and streak_in(profile) == 1
    assert "Puzzle" not in await club.say(club.bo, "profile", player=club.ann)
    await club.let_pass(days=2)
    assert "streak" not in await club.say(club.ann, "profile")


async def test_the_solution_asks_first_only_if_it_would_end_a_streak(club, di):
    async def press_solution(who):
        panel = await club.press(who, club.last(club.lobby), "Solve it")
        return await club.press(who, await club.press(who, panel, "Hint"), "Solution")

    await turn_on(club, di)
    await solve(club, club.ann)
    await club.let_pass(days=1, hours=1)
    assert "Solution:" in await press_solution(club.bo)
    question = await press_solution(club.ann)
    assert "ends your streak** of 1" in question
    assert "to play and win" in await club.press(club.ann, question, "Keep trying")
    assert "Solution:" in await club.press(
        club.ann, await press_solution(club.ann), "Show the solution"
    )
    assert "streak" not in await club.say(club.ann, "profile")


async def test_the_post_says_when_it_closes_for_as_long_as_that_is_true(club, di):
    def closes():
        found = re.search(r"Open until <t:(\d+)", club.last(club.lobby).text)
        return found and (int(found[1]) - midnight) / 3600

    midnight = club.env.now().timestamp() // DAY * DAY
    await turn_on(club, di)
    assert closes() == 24
    await club.press(club.cy, club.last(club.lobby), "Solve it")
    await turn_on(club, di, hour=9)
    await club.let_pass(seconds=11)
    assert closes() == 33
    await club.let_pass(hours=34)
    await club.let_pass(seconds=11)
    assert ["Open until" in post for post in club.posts(club.lobby)] == [False, True]
    await club.say(di, "admin puzzles")
    await club.let_pass(seconds=11)
    assert closes() is None


async def test_the_week_runs_from_easy_to_hard(club):
    await turn_on(club, club.moderator(), game="differo")
    grades = {}
    for _ in range(7):
        post = club.last(club.lobby)
        grades[post.message.created_at.weekday()] = int(re.search(r"Grade (\d)", post.text)[1])
        await club.let_pass(days=1, seconds=60)
    assert [grades[day] for day in range(7)] == [1, 2, 2, 3, 3, 4, 5]
