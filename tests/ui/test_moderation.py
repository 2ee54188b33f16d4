"""/admin, blocks and erasure."""

import discord


def everything(club):
    tables = [name for (name,) in club.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return repr({table: club.sql(f"SELECT * FROM {table}") for table in tables if table != "host"})


async def test_a_member_without_manage_server_can_do_nothing_under_admin(club):
    game = await club.start()
    [admin] = [each for each in await club.env.bot.tree.fetch_commands() if each.name == "admin"]
    club.guild.set_command_permissions(admin, {club.ann: True})  # as a server may
    before = everything(club)
    arguments = {"threads": {"on": False}, "clock": {"clock": "live"}}
    for command in club.env.bot.tree.get_command("admin").commands:
        answer = await club.say(
            club.ann, f"admin {command.name}", game.channel, **arguments.get(command.name, {})
        )
        assert "needs the Manage Server" in answer
    for name in ("end", "annul"):
        assert "needs the Manage Server" in await club.press_id(
            club.ann, game.last, f"ruling:1:{name}"
        )
    assert everything(club) == before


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
    await club.say(club.bo, "challenge", game="differo")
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
    assert str(zed.id) in everything(club)
    assert "is erased" in await club.press(zed, question, "Erase my data")
    assert not any(trace in everything(club) for trace in (str(zed.id), "zedekiah", "dark"))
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
    assert str(club.guild.id) in everything(club)
    await club.let_pass(days=1, hours=1)
    assert str(club.guild.id) not in everything(club) and club.sql("SELECT * FROM moves") == []
    assert club.sql("SELECT name FROM players ORDER BY id") == [("",), ("bo",)]
