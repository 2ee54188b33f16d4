BOTH = "Play a1 and plan the rest"


async def tried(club, who, line):
    panel = await club.press(who, await club.say(who, "board", number=1), "Try a move")
    return await club.tap(who, panel, line)


async def test_a_tried_move_is_played_once_confirmed(club):
    game = await club.start("unmergo", size=3)
    assert "Play a1…" not in (await tried(club, club.cy, "a1,skip")).buttons
    panel = await club.press(club.ann, await tried(club, club.ann, "a1,e5,skip"), "Play a1…")
    assert "not played yet" in panel
    await club.confirm(club.ann, panel)
    assert "Move 1: White placed a1" in game.last and game.last.pinged == {"bo"}


async def test_a_line_tried_while_waiting_is_saved_as_a_plan(club):
    game = await club.start("unmergo", size=3)
    await club.press(club.bo, await tried(club, club.bo, "a1,e5,skip"), "Save plan")
    await game.play("a1")
    assert "Move 2: Black placed e5" in game.last


async def test_a_line_is_played_and_planned_in_one_press(club):
    game = await club.start("unmergo", size=3)
    first, second = [await tried(club, club.ann, "a1,e5,skip,c1,skip") for _ in range(2)]
    assert "2.e5 3.c1" in await club.press(club.ann, first, BOTH)
    assert "nothing new was played" in await club.press(club.ann, second, BOTH)
    await club.say(club.bo, "move", game.channel, move="e5,skip")
    assert "Move 3: White placed c1" in game.last


async def test_no_plan_is_kept_when_the_opponents_own_plan_answers_first(club):
    await club.start("unmergo", size=3)
    await club.press(club.bo, await tried(club, club.bo, "a1,c3,skip"), "Save plan")
    panel = await club.press(club.ann, await tried(club, club.ann, "a1,e5,skip,c1,skip"), BOTH)
    assert "no plan is left" in panel and "Black placed c3" in panel
