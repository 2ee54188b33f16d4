"""Share, and Look on what was shared."""

THERE_AND_BACK = ["b3-e3", "d7-g7", "e3-b3", "g7-d7"]


async def test_a_second_share_posts_nothing(club):
    game = await club.start()
    viewer = await club.press(club.cy, game.last, "Look")
    await club.cy.click(viewer.message, label="Share")
    await club.restart()
    assert "already shared" in await club.press(club.cy, viewer, "Share")
    assert len(game.saying("cy shares")) == 1
    assert "Looking at Differo #1" in await club.press(club.bo, game.last, "Look")
    await club.let_pass(hours=1)
    await club.cy.click((await club.press(club.cy, game.last, "Look")).message, label="Share")
    assert len(game.saying("cy shares")) == 2


async def test_a_share_that_discord_refused_can_be_tried_again(club):
    game = await club.start()
    viewer = await club.press(club.cy, game.last, "Look")
    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    assert "didn't confirm that post" in await club.press(club.cy, viewer, "Share")
    await club.cy.click(viewer.message, label="Share")
    assert len(game.saying("cy shares")) == 1


async def test_a_long_line_is_shared_whole_and_look_opens_it_for_good(club):
    game = await club.start()
    panel = await club.press(club.cy, await club.press(club.cy, game.last, "Look"), "Try a move")
    panel = await club.tap(club.cy, panel, ",".join(THERE_AND_BACK * 4))
    await club.cy.click(panel.message, label="Share")
    post = game.last
    await game.play("c2-c3")
    club.sql("DELETE FROM lines")  # as happens after a week
    for seen in (post, await club.press(club.bo, post, "Look")):
        assert "`1.` b3-e3" in seen and "`16.` g7-d7" in seen


async def test_look_shows_the_shared_position_after_a_takeback(club):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    await club.cy.click((await club.press(club.cy, game.last, "Look")).message, label="Share")
    post = game.last
    await club.say(club.bo, "takeback", game.channel)
    await club.press(club.ann, game.last, "Accept takeback")
    look = await club.press(club.cy, post, "Look")
    assert "Trying a line" in look and "White: **" in look


async def test_a_shared_practice_position_opens_for_others_but_its_game_does_not(club):
    await club.say(club.ann, "practice", game="differo", colour="white")
    await club.ann.click((await club.say(club.ann, "board")).message, label="Share")
    post = club.last(club.lobby)
    panel = await club.tap(club.bo, await club.press(club.bo, post, "Look"), "b2-b5")
    assert "`1.` b2-b5" in panel and "Stop trying" not in panel.buttons
    assert "b2-b5" not in await club.press(club.bo, panel, "As shared")
    assert "can't find game" in await club.say(club.bo, "board", number=1)
    elsewhere = await club.say(club.bo, "help", club.guild.create_text_channel("other"))
    assert "Trying" not in club.answer(await club.use_id(club.bo, "shared:1", on=elsewhere))

    await club.use_id(club.ann, "forget-me")
    assert "has been erased" in await club.press(club.bo, post, "Look")
