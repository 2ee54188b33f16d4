import io

import discord
from PIL import Image

import provoco_engine as engine
from tests.games import random_game

MOVES = ["c2-c3", "f6-f5", "b2-b5", "g8-g7"]


async def test_the_viewer_steps_through_a_game(club):
    game = await club.start()
    await game.play(*MOVES)
    viewer = await club.press(club.cy, game.last, "Look")
    for button, at in [("First", 0), ("Next", 1), ("Last", 4), ("Back", 3)]:
        viewer = await club.press(club.cy, viewer, button)
        assert f"After move {at} of 4" in viewer
    assert "`3.` b2-b5  `4.` g8-g7" in await club.press(club.cy, viewer, "Moves")
    assert "Black moved f6 to f5" in await club.say(club.cy, "board", number=1, at=2)
    assert "from 0 to 4" in await club.say(club.cy, "board", number=1, at=5)


async def test_a_long_line_is_tried_without_touching_the_game(club):
    game = await club.start("impedio")
    panel = await club.press(club.cy, await club.press(club.cy, game.last, "Look"), "Try a move")
    line = random_game(engine.start("impedio"), seed=1, limit=14)
    for move, _ in line:
        panel = await club.tap(club.cy, panel, move)
        assert "Nothing here is played" in panel and "Confirm" not in panel.buttons
    await club.restart()
    panel = await club.press(club.cy, panel, "Back")
    assert f"`13.` {line[12][0]}" in panel and len(game.posts) == 1
    club.sql("DELETE FROM lines")
    assert "expired" in await club.press(club.cy, panel, "Back")


async def test_a_shared_line_is_a_spoiler_while_the_game_runs(club):
    game = await club.start()
    viewer = await club.press(club.cy, game.last, "Look")
    await club.cy.click(viewer.message, label="Share")
    assert "cy shares a position" in game.last and not game.last.files[0].is_spoiler()
    panel = await club.tap(club.cy, await club.press(club.cy, viewer, "Try a move"), "b2-b5")
    await club.cy.click(panel.message, label="Share")
    assert "||`1.` b2-b5||" in game.last and game.last.files[0].is_spoiler()
    await club.press(club.bo, await club.say(club.bo, "resign", game.channel), "Cancel game")
    await club.cy.click(panel.message, label="Share")
    assert "b2-b5" in game.last and "||" not in game.last


async def test_watch_lists_games_and_challenges_and_follow_joins_a_thread(club):
    assert "No games" in await club.say(club.cy, "watch")
    game = await club.start()
    await game.play(*MOVES)
    assert "following" in await club.press(club.cy, club.last(club.lobby), "Follow")
    joining = f"{game.channel.id}/thread-members/{club.cy.id}"
    assert any(request.path.endswith(joining) for request in club.env.http_requests)
    await club.say(club.bo, "challenge", game="impedio")
    listing = await club.say(club.cy, "watch")
    assert "bo challenges **anyone**" in listing and "move 5, active <t:" in listing
    assert f"/{game.channel.id}/{game.last.message.id}" in listing
    assert "Looking at Differo #1" in await club.pick(club.cy, listing, "Differo #1: ann vs bo")


async def test_a_finished_game_has_a_replay_a_record_and_a_rematch(club):
    game = await club.start(clock="fast")
    await game.play(*MOVES)
    await club.press(club.bo, await club.say(club.bo, "resign", game.channel), "Resign")
    result = game.last
    assert "White wins by resignation" in result.files[0].description
    assert Image.open(io.BytesIO(await result.files[1].read())).n_frames == 1 + 5

    record = engine.read_record(await (await club.say(club.cy, "export", number=1)).files[0].read())
    assert list(record.moves) == MOVES
    assert [record.tags[tag] for tag in ("White", "Result", "Termination")] == [
        "ann",
        "1-0",
        "resignation",
    ]
    assert (await club.say(club.cy, "export", number=1, format="gif")).files[
        0
    ].filename == "replay.gif"

    assert "Only its players" in await club.press(club.cy, result, "Rematch")
    assert "is out" in await club.press(club.ann, result, "Rematch")
    card = club.last(club.lobby)
    assert "ann plays Black" in card and "1 day each" in card and card.pinged == {"bo"}
    assert "already asked" in await club.press(club.ann, result, "Rematch")
    assert "Game on" in await club.press(club.bo, result, "Rematch")
    assert (
        "your move as White against ann" in club.game_on(card, club.lobby, club.bo, club.ann).last
    )


async def test_a_game_is_hidden_from_those_who_cannot_see_its_channel(club):
    [bot_role] = [role for role in club.guild.roles.values() if role.id != club.guild.id]
    hidden = club.guild.create_text_channel(
        "staff",
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            **dict.fromkeys(
                [club.ann, club.bo, bot_role], discord.PermissionOverwrite(view_channel=True)
            ),
        },
    )
    elsewhere = club.env.create_guild("elsewhere")
    abroad = elsewhere.create_text_channel("general")
    visitors = [elsewhere.add_member(each.user) for each in (club.ann, club.cy)]
    await club.env.settle()
    await club.start(channel=hidden)
    await club.start()

    for who, channel, number in [(club.cy, club.lobby, 1), (visitors[1], abroad, 2)]:
        for command in ("board", "export", "move", "draw", "resign"):
            assert "can't find game" in await club.say(who, command, channel, number=number)
        assert f"#{number}" not in await club.say(who, "watch", channel)
        assert f"#{number}" not in await club.say(who, "games", channel, player=club.ann.user)
    assert "Looking at" in await club.say(visitors[0], "board", abroad, number=1)
    viewer = await club.say(club.ann, "board", number=1)
    assert "in its own channel" in await club.press(club.ann, viewer, "Share")


async def test_rematch_accepts_only_a_challenge_on_the_same_terms(club):
    game = await club.beat(club.ann, club.bo, rated=False)
    await club.challenge("differo", club.bo, club.ann)
    assert "is out" in await club.press(club.ann, game.last, "Rematch")
    listing = await club.say(club.ann, "games")
    assert "withdrawn" in await club.press(club.ann, listing, "Withdraw #3")


async def test_a_list_too_long_for_a_plain_message_still_arrives(club):
    long_named = [club.member(f"{number}" + "_" * 31) for number in range(10)]
    for number, challenger in enumerate(long_named):
        await club.say(challenger, "challenge", game="differo", opponent=long_named[number - 1])
    listing = await club.say(club.cy, "watch")
    assert listing.text.count("Differo #") == 10 and len(listing.text) > 2000
