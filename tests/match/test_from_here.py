import discord

import provoco_engine as engine
from tests.games import arranged

PLAY, CHALLENGE = "Play the computer from here", "Challenge from here"
AFTER_ONE = engine.start("differo").play("c2-c3")


async def after_move_one(club, who, channel=None):
    return await club.say(who, "board", channel, number=1, at=1)


async def test_playing_the_computer_from_a_finished_game(club):
    await club.beat(club.ann, club.bo)
    for _ in range(2):
        panel = await club.press(club.cy, await after_move_one(club, club.cy), PLAY)
        assert "You play Black" in panel and "Your move in Differo #2" in panel
    question = await club.say(club.cy, "resign", number=2)
    await club.press(club.cy, question, question.buttons[0])
    await club.press(club.cy, await club.say(club.cy, "board", number=2), "Play again")
    assert club.sql("SELECT opening FROM matches WHERE level") == [(AFTER_ONE.text,)] * 2


async def test_nothing_starts_from_a_game_under_way_or_from_its_import(club):
    game = await club.start()
    moves = ["c2-c3", "f6-f5", "b3-e3", "d7-g7", "b2-b3"]
    position = engine.start("differo")
    for number in range(len(moves)):
        moves[number] = str(position.legal_steps()[0])
        position = position.play(moves[number])
    await game.play(*moves)
    assert not {PLAY, CHALLENGE} & set((await game.look()).buttons)
    for old in ("play-from:1:1", "post-challenge:1:1:white.0.usual"):
        assert "isn't over" in await club.press_id(club.ann, await game.look(), old)
    copy = await club.say(club.bo, "import", text=f'[Game "Differo"] {" ".join(moves)} 1-0')
    assert "People are playing" in await club.press(club.bo, copy, PLAY)
    assert club.sql("SELECT * FROM matches WHERE level") == []


async def test_a_challenge_from_a_position_is_unrated_shown_and_kept_for_the_rematch(club):
    await club.beat(club.ann, club.bo)
    panel = await club.press(club.ann, await after_move_one(club, club.ann), CHALLENGE)
    panel = await club.pick_member(club.ann, panel, club.bo)
    for choice in ("You play White", "Clock: no clock"):
        panel = await club.pick(club.ann, panel, choice)
    post = next(part["custom_id"] for part in panel.parts if part.get("label") == "Post challenge")
    assert "is out" in await club.press(club.ann, panel, "Post challenge")
    assert "already open" in club.answer(await club.use_id(club.ann, post))
    card = club.last(club.lobby)
    assert "Unrated" in card and "Black to move first" in card and "no clock" in card
    assert card.pinged == {"bo"} and "c3" in card.files[0].description

    await club.press(club.bo, card, "Accept")
    game = club.game_on(card, club.lobby, club.ann, club.bo)
    assert game.last.pinged == {"bo"}
    await club.say(club.bo, "move", game.channel, move="f6-f5")
    export = await club.say(club.bo, "export", game.channel)
    record = engine.read_record(await export.files[0].read())
    assert (record.opening, record.moves) == (AFTER_ONE, ("f6-f5",))
    await game.resign(club.ann)
    await club.press(club.ann, game.last, "Rematch")
    again = club.last(club.lobby)
    assert "Unrated" in again and again.files[0].description == card.files[0].description


async def test_a_hidden_games_position_stays_in_its_channel(club):
    [bot_role] = [role for role in club.guild.roles.values() if role.id != club.guild.id]
    hidden = club.guild.create_text_channel(
        "hidden",
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            **{
                each: discord.PermissionOverwrite(view_channel=True)
                for each in (club.ann, club.bo, bot_role)
            },
        },
    )
    await club.beat(club.ann, club.bo, channel=hidden)
    outside = await after_move_one(club, club.ann)
    assert "Not everyone here" in await club.press(club.ann, outside, CHALLENGE)
    post = "post-challenge:1:1:white.0.usual"
    assert "Not everyone here" in await club.press_id(club.ann, outside, post)
    assert "can't find" in club.answer(await club.use_id(club.cy, "play-from:1:1"))
    panel = await club.press(club.ann, await after_move_one(club, club.ann, hidden), CHALLENGE)
    assert "is out" in await club.press(club.ann, panel, "Post challenge")
    assert club.posts(club.lobby) == []


async def test_a_forced_pass_is_made_first_and_an_ended_game_starts_nothing(club):
    async def viewer(black):
        position = arranged("impedio", white="a1", black=black).text
        return await club.say(club.ann, "import", text=f'[Game "Impedio"] [Position "{position}"]')

    panel = await club.press(club.ann, await viewer("e5:5"), CHALLENGE)
    assert "White must pass there, so Black begins." in panel
    await club.press(club.ann, panel, "Post challenge")
    assert "Black to move first" in club.last(club.lobby)
    assert {PLAY, CHALLENGE}.isdisjoint((await viewer("e5")).buttons)
    assert "Nothing is left" in club.answer(await club.use_id(club.ann, "play-from:3:0"))
