"""Vacations, gifts of time, pings, takebacks, plans and the next game."""

import pytest

OPENING = ["c2-c3", "f6-f5"]


async def vacation(club, who, label):
    return await club.press(who, await club.say(who, "vacation"), f"{label} vacation")


async def test_a_vacation_holds_slow_games_drains_and_refills_nothing(club):
    slow, live = await club.start(clock="3 days"), await club.start(clock="23 hours")
    await slow.play(*OPENING)
    await club.let_pass(days=1)
    await vacation(club, club.ann, "Start")
    assert "on vacation" in slow.last and "clocks are stopped" in slow.last
    newer = await club.start(clock="fast")
    await club.let_pass(days=10)
    assert "**20 days** left" in await vacation(club, club.ann, "End")
    assert "**ann** · 2 days\n" in await slow.look()
    assert "cancelled" in live.last and not newer.saying("cancelled")

    await vacation(club, club.ann, "Start")
    await club.let_pass(days=20, hours=1)
    [notice] = slow.saying("vacation is over")
    assert notice.pinged == {"ann"}
    assert "Start vacation" not in (await club.say(club.ann, "vacation")).buttons
    await club.let_pass(days=2)
    assert "ann ran out of time" in slow.last
    await club.restart(down_for=365 * 86400)
    assert "**30 days** left" in await club.say(club.ann, "vacation")


async def test_a_vacation_cannot_undo_a_fallen_flag(club):
    game = await club.start(clock="1 day")
    await game.play(*OPENING)
    await club.let_pass(days=1, seconds=10)
    await vacation(club, club.ann, "Start")
    assert "Time ran out" in await club.say(club.ann, "move", game.channel, move="b2-b5")
    await club.let_pass(seconds=90)
    assert "ann ran out of time" in game.last


async def test_a_vacation_can_start_by_itself_and_the_silent_still_lose(club):
    await club.choose_setting(club.ann, "Vacation: by itself before a loss on time, until I end it")
    game = await club.start(clock="1 day")
    await game.play(*OPENING)
    await club.let_pass(days=30)
    assert "your vacation has started" in game.last and game.last.pinged == {"ann"}
    assert "**ann** · 4 hours 48 minutes · on vacation" in await game.look()
    await club.let_pass(days=1, hours=1)
    assert "ann ran out of time" in game.last


async def test_time_is_given_to_the_opponent_even_above_the_cap(club):
    game = await club.start(clock="3 days")
    await club.press(club.bo, await club.press(club.bo, game.last, "More"), "Give time")
    assert "bo gave their opponent 1 day" in game.last
    await game.play("c2-c3")
    assert "**ann** · 4 days" in game.last and "**bo** · 3 days" in game.last


@pytest.mark.parametrize(
    ("choice", "dms_closed", "in_thread", "by_dm"),
    [("off, apart from reminders", False, 1, 0), ("by DM", False, 0, 2), ("by DM", True, 2, 0)],
)
async def test_turn_pings_go_where_asked_and_the_reminder_always_comes(
    club, choice, dms_closed, in_thread, by_dm
):
    await club.choose_setting(club.bo, f"Turn pings: {choice}")
    if dms_closed:
        path = f"/channels/{club.bo.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=403, code=50007, times=None)
    game = await club.start(clock="3 days")
    await game.play("c2-c3")
    await club.let_pass(days=2, hours=12)
    assert (sum("bo" in post.pinged for post in game.posts), len(club.dms(club.bo))) == (
        in_thread,
        by_dm,
    )
    if by_dm:
        assert "Your move" in await club.press(club.bo.user, club.dms(club.bo)[0], "Move")


async def test_a_takeback_rewinds_whole_moves_and_the_clocks(club):
    game = await club.start("unmergo", clock="3d+0")
    assert "nothing to take back" in await club.say(club.ann, "takeback", game.channel)
    for move in ("e5", "a1,e5-e6", "c3,skip"):
        await club.let_pass(hours=5)
        await game.play(move)
    stale = await club.tap(club.bo, await club.press(club.bo, game.last, "Move"), "i9,skip")
    await club.say(club.bo, "takeback", game.channel)
    assert "bo asks to take back moves 2–3" in game.last
    await club.press(club.ann, game.last, "Accept takeback")
    assert "**ann** · 2 days 19 hours" in game.last and "**bo** · 3 days" in game.last
    assert "White, 1 group: e5. Black" in game.last.files[0].description
    game.moves_played = 1
    await game.play("a1,e5-e6", "c3,skip")
    assert "moved on" in await club.press(club.bo, stale, "Confirm")


async def test_an_accept_button_answers_only_its_own_offer(club):
    game = await club.start()
    await game.play(*OPENING)
    await club.say(club.ann, "takeback", game.channel)
    first = game.last.parts[1]["custom_id"]
    await game.play("b2-b5")
    await club.say(club.ann, "takeback", game.channel)
    await club.draw(club.ann, game.channel)
    assert "no longer stands" in await club.press_id(club.bo, game.last, first)
    assert "Answer that first" in await club.say(club.bo, "takeback", game.channel)
    assert "After move 3 of 3" in await game.look()


async def plan(club, game, *moves):
    panel = await club.press(club.ann, await game.look(), "Plan replies")
    for move in moves:
        panel = await club.tap(club.ann, panel, move)
    return await club.press(club.ann, panel, "Save plan")


async def test_plans_are_secret_fire_at_once_and_are_dropped_when_the_game_turns(club):
    game = await club.start("unmergo", size=3)
    confirmation = await club.say(club.ann, "move", game.channel, move="c3")
    assert confirmation.buttons == ["Plan replies", "Notes"]
    await plan(club, game, "a1,skip", "e3,skip")
    await plan(club, game, "a1,skip", "e5,a1-a2", "c1,skip", "c5,skip")
    await plan(club, game, "b1,skip", "e4,skip")
    listing = await plan(club, game, "a3,skip", "e4,skip")
    listing = await club.pick(club.ann, listing, "2.a3 3.e4")
    assert listing.options == ["2.a1 3.e5,a1-a2 4.c1 5.c5", "2.b1 3.e4"]
    assert "Plan replies" not in (await club.say(club.bo, "board", game.channel)).buttons
    assert len(game.posts) == 2

    await club.restart()
    answer = await club.say(club.bo, "move", game.channel, move="a1,skip")
    assert "White placed e5 and relocated a1 to a2. **It's your move again" in answer
    assert game.last.pinged == {"bo"}
    await club.say(club.bo, "move", game.channel, move="b1,skip")
    assert game.last.pinged == {"ann"} and club.sql("SELECT plans FROM matches") == [("[]",)]


async def test_a_takeback_drops_plans(club):
    game = await club.start()
    await game.play(*OPENING, "b2-b5")
    await plan(club, game, "g8-g7", "b3-b6")
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Accept takeback")
    assert club.sql("SELECT plans FROM matches") == [("[]",)]


async def test_next_game_opens_the_most_urgent_and_later_passes_it_over(club):
    games = [await club.start(clock=clock) for clock in ("slow", "fast", "daily", "none")]
    assert "Next game (4 waiting)" in (await club.say(club.ann, "games")).buttons
    answer = await club.say(club.ann, "move", games[3].channel, move="c2-c3")
    panel = await club.press(club.ann, answer, "Next game (3 waiting)")
    for number in (2, 3):
        assert f"Your move in Differo #{number}" in panel
        panel = await club.press(club.ann, panel, "Later")
    assert "Your move in Differo #1" in panel
