"""/admin, blocks and erasure."""

import re

import discord


async def test_a_member_without_manage_server_can_do_nothing_under_admin(club):
    game = await club.start()
    [admin] = [each for each in await club.env.bot.tree.fetch_commands() if each.name == "admin"]
    club.guild.set_command_permissions(admin, {club.ann: True})  # as a server may
    before = club.everything()
    arguments = {
        "threads": {"on": False},
        "clock": {"clock": "live"},
        "language": {"language": "ja"},
    }
    for command in club.env.bot.tree.get_command("admin").commands:
        answer = await club.say(
            club.ann, f"admin {command.name}", game.channel, **arguments.get(command.name, {})
        )
        assert "needs the Manage Server" in answer
    for name in ("end", "annul"):
        assert "needs the Manage Server" in await club.press_id(
            club.ann, game.last, f"ruling:1:{name}"
        )
    assert club.everything() == before


async def test_a_moderator_elsewhere_cannot_end_even_their_own_game(club):
    await club.start()
    guild = club.env.create_guild("elsewhere")
    role = guild.create_role("boss", permissions=discord.Permissions(manage_guild=True))
    boss, channel = (
        guild.add_member(club.ann.user, roles=[role]),
        guild.create_text_channel("general"),
    )
    await club.env.settle()
    assert "can't find game" in await club.say(boss, "admin end", channel, number=1)


async def test_settings_shape_new_games(club):
    di, other = club.moderator(), club.guild.create_text_channel("other")
    await club.say(di, "admin threads", on=False)
    assert "can't read the clock" in await club.say(di, "admin clock", clock="soon")
    await club.say(di, "admin clock", clock="5 days")
    assert "every permission" in await club.say(di, "admin channels", channel=other)
    assert f"<#{other.id}>" in await club.say(club.ann, "challenge", game="differo")
    game = await club.start(channel=other)
    assert game.channel is other and "5 days for every move" in game.last
    assert "Channels for games: all" in await club.say(di, "admin channels")

    await club.press(di, await club.say(di, "admin end", other), "End game")
    assert "ended by di, a moderator" in game.last and game.last.pinged == {"ann", "bo"}


async def test_status_lists_what_the_bot_lacks(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("plain", overwrites=denied)
    assert "I lack Attach Files" in await club.say(club.moderator(), "admin status", channel)


async def test_a_player_can_block_one_person_or_all(club):
    async def challenge(who):
        return await club.say(who, "challenge", game="differo", opponent=club.bo)

    listing = await club.say(club.bo, "block", player=club.ann)
    assert "isn't taking challenges" in await challenge(club.ann) and "is out" in await challenge(
        club.cy
    )
    await club.say(club.bo, "challenge", game="impedio")
    assert "isn't open to you" in await club.press(club.ann, club.last(club.lobby), "Accept")
    assert "blocked nobody" in await club.pick(club.bo, listing, "ann")
    assert "is out" in await challenge(club.ann)
    await club.choose_setting(club.bo, "Direct challenges: none, please")
    assert "isn't taking challenges" in await challenge(club.cy)


async def test_a_repeated_challenge_does_not_ping_again(club):
    first = await club.challenge()
    await club.press(club.bo, first, "Decline")
    second = await club.challenge("impedio", colour="black")
    await club.press(club.ann, second, "Withdraw")
    await club.let_pass(days=2)
    third = await club.challenge()
    assert [card.pinged for card in (first, second, third)] == [{"bo"}, set(), {"bo"}]


async def test_no_row_holds_a_forgotten_user(club):
    zed = club.moderator("zedekiah")
    finished = await club.beat(zed, club.bo)
    running = await club.start("differo", club.bo, zed)
    await running.play("c2-c3", "f6-f5")
    await club.challenge("impedio", zed, club.cy)
    await club.say(zed, "practice", game="differo", colour="white")
    await club.say(zed, "block", player=club.ann)
    await club.say(club.ann, "block", player=zed)
    await club.choose_setting(zed, "Theme: dark")
    await club.press(zed, await club.say(zed, "vacation"), "Start vacation")
    await club.press(
        zed, await club.say(zed, "admin end", number=(await club.start()).number), "End game"
    )
    await club.say(zed, "tournament", game="differo")
    card = club.last(club.lobby)
    for player, label in [(zed, "Join"), (club.ann, "Join"), (club.bo, "Join"), (zed, "Start")]:
        await club.press(player, card, label)

    question = await club.say(zed, "forget-me")
    assert str(zed.id) in club.everything()
    assert "is erased" in await club.press(zed, question, "Erase my data")
    assert not any(trace in club.everything() for trace in (str(zed.id), "zedekiah", "dark"))
    assert "bo wins: Anonymous resigned" in running.last
    assert "Anonymous wins" in await club.say(club.bo, "board", number=finished.number)
    assert "of 1," in await club.say(club.bo, "leaderboard")
    assert "nothing stored" in await club.say(zed, "forget-me")


async def test_a_servers_data_is_erased_thirty_days_after_the_bot_is_removed(club):
    await club.beat(club.ann, club.bo)
    await club.say(club.cy, "tournament", game="differo")
    await club.press(club.cy, club.last(club.lobby), "Join")
    await club.choose_setting(club.bo, "Theme: dark")
    club.env.backend.remove_guild(club.guild.id)
    await club.let_pass(days=29)
    assert str(club.guild.id) in club.everything()
    await club.let_pass(days=1, hours=1)
    assert str(club.guild.id) not in club.everything() and club.sql("SELECT * FROM moves") == []
    assert club.sql("SELECT name FROM players WHERE id > 0") == [("bo",)]


async def test_a_second_ruling_says_that_it_is_already_done(club):
    di = club.moderator()
    await club.start()
    await club.beat(club.ann, club.bo)
    await club.challenge()
    for custom_id, words in [("1:end", "ended"), ("2:annul", "annulled"), ("3:end", "ended")]:
        assert "Done" in club.answer(await club.use_id(di, f"ruling:{custom_id}"))
        assert f"already {words}" in club.answer(await club.use_id(di, f"ruling:{custom_id}"))
    await (await club.start()).resign(club.ann)
    assert "already closed with no result" in await club.say(di, "admin end", number=4)


async def test_a_moderator_annuls_an_unseen_game_only_if_it_is_on_the_leaderboard(club):
    [bot_role] = [role for role in club.guild.roles.values() if role.id != club.guild.id]
    sees = discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys([club.ann, club.bo, bot_role], sees)
    overwrites[club.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    hidden, di = club.guild.create_text_channel("staff", overwrites=overwrites), club.moderator()
    await club.beat(club.ann, club.bo, channel=hidden)
    await club.beat(club.ann, club.bo, channel=hidden, rated=False)
    await club.start(channel=hidden)

    for who in (di, club.cy):
        assert "#1" not in await club.say(who, "profile", player=club.ann)
    for command, number in [("admin annul", 2), ("admin annul", 3), ("admin end", 1), ("board", 1)]:
        assert "can't find game" in await club.say(di, command, number=number)
    question = await club.say(di, "admin annul", number=1)
    done = await club.press(di, question, "Annul game")
    for seen in (question, done):
        assert "game #1" in seen and not re.search(r"\bann\b|Differo|discord.com", seen.text)
    assert "ann" not in await club.say(di, "leaderboard")
    assert "already annulled" in await club.say(di, "admin annul", number=1)


async def test_listing_a_forum_says_what_works_there(club):
    di, forum = club.moderator(), club.guild.create_forum_channel("forum")
    status = await club.say(di, "admin channels", channel=forum)
    assert "use /challenge in it" in status and "need a text channel, or /admin home" in status
    status = await club.say(di, "admin channels", channel=club.lobby)
    assert "/ladder work only in the text channels" in status
    assert "/tournament" not in await club.say(di, "admin channels", channel=forum, allow=False)
    await club.say(di, "admin channels", channel=forum)
    club.env.backend.delete_channel(forum.id)
    await club.env.settle()
    assert "A listed channel is gone" in await club.say(di, "admin status")


async def test_old_panels_still_answer_after_forget_me(club):
    await club.beat(club.ann, club.bo)  # so that ann's seat stays, while nothing of cy's does
    await club.say(club.cy, "practice", game="differo", colour="white")
    for who, player_id in [(club.ann, 1), (club.cy, 3)]:
        commands = ("games", "profile", "settings", "vacation", "forget-me", "board")
        panels = [await club.say(who, command) for command in commands]
        old = [
            (part["custom_id"], part["options"][0]["value"] if "options" in part else None)
            for panel in panels
            for part in panel.parts
            if "custom_id" in part
        ]
        await club.use_id(who, "forget-me")
        for custom_id in (f"games:{player_id}:1", f"profile:{player_id}:differo"):
            assert "has been erased" in club.answer(await club.use_id(club.bo, custom_id))
        for custom_id, value in old:
            assert "Something broke" not in club.answer(await club.use_id(who, custom_id, value))
