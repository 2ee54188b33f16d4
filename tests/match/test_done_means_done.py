"""An answer says that something was done only if it was."""

from tests.competing import create

RECORD = '[Game "Differo"] c2-c3 f6-f5 *'


async def test_a_plan_that_the_game_has_followed_is_not_called_deleted(club):
    game = await club.start()
    await game.play("f3-c3")
    panel = await club.press(club.ann, await game.look(), "Plan replies")
    panel = await club.tap(club.ann, panel, "d7-g7,d3-d5,f7-f5,b4-h4")
    listing = await club.press(club.ann, panel, "Save plan")
    await game.play("d7-g7")
    listing = await club.pick(club.ann, listing, listing.options[0])
    assert "Nothing was deleted" in listing and listing.options == ["4.f7-f5 5.b4-h4"]
    assert "Deleted." in await club.pick(club.ann, listing, listing.options[0])
    await club.say(club.bo, "move", game.channel, move="f7-f5")
    assert club.sql("SELECT moves_played FROM matches") == [(4,)]


async def test_an_import_is_deleted_once(club):
    await club.say(club.ann, "import", text=RECORD)
    for who, words in [(club.bo, "already"), (club.ann, "Deleted."), (club.ann, "already")]:
        assert words in club.answer(await club.use_id(who, "delete-import-now:1"))


async def test_a_block_is_lifted_once(club):
    blocked = await club.say(club.ann, "block", player=club.bo)
    value = blocked.selects[0]["options"][0]["value"]
    for words in ("Unblocked.", "Nobody was unblocked"):
        assert words in club.answer(await club.use_id(club.ann, "unblock:0", value))


async def test_notes_with_nothing_to_show_are_not_called_saved(club):
    await club.start()
    form = await club.use_id(club.ann, "notes:1")
    assert "are erased" in await club.fill_in(club.ann, form, "\u202e")


async def test_nobody_is_let_back_into_a_tournament_that_has_started(club):
    await club.press_and_confirm(
        club.ann, await create(club, [club.ann, club.bo, club.cy]), "Start"
    )
    result = await club.use_id(club.moderator(), "readmit-entrant:1", str(club.member("ed").id))
    assert "too late" in club.answer(result)
