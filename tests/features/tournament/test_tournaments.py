from tests.competing import OPENING, create, play_out, propose, under_way


def reread(club, card):
    return next(post for post in club.posts(club.lobby) if post.message.id == card.message.id)


async def test_five_players_through_a_withdrawal_a_loss_on_time_and_restarts(club):
    players = ann, bo, cy, di, ed = [
        club.ann,
        club.bo,
        club.cy,
        club.member("di"),
        club.member("ed"),
    ]
    card = await create(club, players, name="Winter *Cup*", clock="3 days")
    assert "Only whoever started it" in await club.press_and_confirm(bo, card, "Start")
    await club.press_and_confirm(ann, card, "Start")
    games = under_way(club, players)
    assert len(games) == 10
    for pair, game in games.items():
        if pair != "de":
            await game.play("c2-c3", "f6-f5")

    for pair, loser in [("ab", bo), ("ac", ann), ("bd", di), ("ce", cy)]:
        await games[pair].resign(loser)
        await club.restart()
    for pair in ("ad", "cd"):
        for player in games[pair].players:
            await club.draw(player, games[pair].channel)
    await club.press(ed, await club.press(ed, reread(club, card), "Leave"), "Withdraw")
    assert "9 of 10 games" in reread(club, card)
    if games["bc"].players[0] is bo:
        await games["bc"].play("b2-b5")
    await club.restart(down_for=10 * 86400)
    await club.let_pass(days=3, hours=1)
    assert "cy ran out of time" in games["bc"].last

    # Worked out by hand. ann beat bo and ed, and drew with di: 2½, and SB = 3 + 1 + 2/2.
    # bo beat cy, di and ed: 3, SB = 1½ + 2 + 1. cy beat ann and drew with di: 1½, SB = 2½ + 2/2.
    # di had two draws and ed's forfeit: 2, SB = 2½/2 + 1½/2 + 1. ed beat cy: 1, SB = 1½.
    assert reread(club, card).text.splitlines()[3:] == [
        "**bo wins!**",
        "`A` **bo** 3 · SB 4.5",
        "`B` **ann** 2½ · SB 5",
        "`C` **di** 2 · SB 3",
        "`D` **cy** 1½ · SB 3.5",
        "`E` **ed** 1 · SB 1.5 · withdrawn",
        "```",
        "  A B C D E",
        "A × 0 1 1 1",
        "B 1 × ½ 0 1",
        "C 0 ½ × ½ 1",
        "D 0 1 ½ × 0",
        "E 0 0 0 1 ×",
        "```",
        "SB (Sonneborn-Berger) breaks ties: the points of everyone you beat, plus half the "
        "points of everyone you drew with.",
    ]
    await club.restart()
    [news] = [post for post in club.posts(club.lobby) if "Cup\\* is over" in post]
    assert news.pinged == {"ann", "bo", "cy", "di"}
    [start] = club.saying("has started")
    assert start.pinged == {"ann", "bo", "cy", "di", "ed"}


async def test_a_set_start_few_games_at_once_and_cancelled_games(club):
    players = [club.ann, club.bo, club.cy]
    card = await create(club, players, starts="2 days", double=True, at_once=1)
    await club.restart(down_for=3 * 86400)
    for _ in range(6):
        [game] = under_way(club, players).values()
        await game.play(OPENING[0])
        assert "forfeits the point" in await game.resign(game.players[0])
    assert "ann, bo and cy share first place" in reread(club, card)
    assert club.sql("SELECT * FROM ratings") == []


async def test_too_few_players_call_it_off(club):
    card = await create(club, [club.ann, club.bo, club.cy], starts="1 hour")
    await club.press(club.cy, card, "Leave")
    assert "open, 2 players" in await club.say(club.cy, "tournament")
    assert "needs 3 players" in await club.press_and_confirm(club.ann, card, "Start")
    await club.let_pass(hours=2)
    assert "called off" in reread(club, card)


async def test_the_card_comes_back_after_a_failure_or_a_deletion(club):
    club.env.inject_error("POST", f"/channels/{club.lobby.id}/messages", status=503)
    await propose(club, club.ann, game="impedio", starts="1 day")
    await club.let_pass(seconds=70)
    club.env.backend.delete_message(club.lobby.id, club.last(club.lobby).message.id)
    await club.let_pass(days=1)
    assert "called off" in club.last(club.lobby)


async def test_the_largest_tournament_fits_its_card(club):
    players = [club.member(f"{number:02}" + "_" * 30) for number in range(16)]
    card = await create(club, players, double=True, name="*" * 60)
    assert "It's full" in await club.press(club.bo, card, "Join")
    await club.press_and_confirm(club.ann, card, "Start")
    assert "0 of 240 games" in reread(club, card) and len(club.lobby.threads) == 32


async def test_what_a_tournament_needs(club):
    async def attempt(**options):
        return await club.say(club.ann, "tournament", game="differo", **options)

    di = club.moderator()
    assert "24 hours or more" in await attempt(clock="live")
    assert "at most 60" in await attempt(name="x" * 61)
    await club.say(di, "admin threads", on=False)
    assert "needs threads" in await attempt()
    await club.say(di, "admin tournaments")
    assert "not everyone can start" in await attempt()


async def test_tournaments_can_be_called_off_without_their_channel(club):
    gone, di = club.guild.create_text_channel("gone"), club.moderator()
    for number in range(11):
        answer = await club.say(
            di, "tournament", gone, game="differo", name=f"{number}".ljust(60, "*")
        )
    assert "the limit" in answer
    club.env.backend.delete_channel(gone.id)
    await club.env.settle()
    listing = await club.say(di, "tournament")
    card = await club.pick(di, listing, listing.options[0])
    await club.press(di, await club.press(di, card, "Call off"), "Call off")
    assert len((await club.say(di, "tournament")).options) == 9


async def started(club, **options):
    players = [club.ann, club.bo, club.cy]
    card = await create(club, players, **options)
    await club.press_and_confirm(club.ann, card, "Start")
    return card, under_way(club, players)


async def test_a_second_press_says_that_it_is_already_done(club):
    await started(club)
    di = club.moderator()
    assert "already joined" in club.answer(await club.use_id(club.bo, "join:1"))
    for who, custom_id, first, second in [
        (club.ann, "start:1", "already started", "already started"),
        (club.cy, "leave:1:1", "You've left", "already withdrawn"),
        (club.cy, "leave:1:0", "already withdrawn", "already withdrawn"),
        (di, "call-off:1:1", "It's called off", "already called off"),
        (di, "call-off:1:0", "already called off", "already called off"),
    ]:
        for words in (first, second):
            assert words in club.answer(await club.use_id(who, custom_id))
    assert len(club.saying("is off.")) == 1


async def test_an_annulment_after_the_end_is_announced_as_a_correction(club):
    card, games = await started(club)
    for pair, loser in [("ab", club.bo), ("ac", club.cy), ("bc", club.cy)]:
        await play_out(games[pair], loser)
    assert "**ann wins!**" in reread(club, card)
    await club.restart()
    di = club.moderator()
    for pair, verdict, pinged in [
        ("ac", "ann wins!", set()),  # Level with bo on points, but ahead on SB.
        ("ab", "bo wins!", {"ann", "bo"}),
    ]:
        number = games[pair].number
        await club.press(di, await club.say(di, "admin annul", number=number), "Annul game")
        [announcement] = club.saying("tournament is over")
        [correction] = club.saying(f"di annulled game #{number}")
        assert all(verdict in each for each in (reread(club, card), announcement, correction))
        assert correction.pinged == pinged


async def test_calling_off_keeps_the_crosstable_and_leaves_ordinary_games(club):
    card, games = await started(club)
    await games["ab"].resign(club.bo)
    table = reread(club, card).text.partition("`A`")[2]
    di = club.moderator()
    await club.press(di, await club.press(di, reread(club, card), "Call off"), "Call off")
    [news] = club.saying("is off.")
    assert "by di, a moderator" in news and news.pinged == {"ann", "bo", "cy"}
    assert not club.saying("tournament game")

    question = await club.say(club.cy, "resign", number=games["ac"].number)
    assert "Nobody will win or lose" in question
    assert "No result" in await club.press(club.cy, question, "Cancel game")
    assert "**ann** 1" in table and reread(club, card).text.endswith(table)


async def test_players_hear_why_it_was_called_off(club):
    await create(club, [club.bo, club.cy], starts="1 hour")
    await club.let_pass(hours=2)
    await club.restart()
    [news] = club.saying("is off.")
    assert "needed 3 players by its start, and had 2" in news
    assert news.pinged == {"ann", "bo", "cy"}

    await create(club, [club.bo])
    elsewhere, di = club.guild.create_text_channel("elsewhere"), club.moderator()
    club.env.backend.delete_channel(club.lobby.id)
    await club.env.settle()
    club.lobby = elsewhere
    await club.use_id(di, "call-off:2:1")
    assert all("called off by di, a moderator" in club.dms(who)[-1] for who in (club.ann, club.bo))


async def test_players_start_a_tournament_whose_organiser_was_erased(club):
    di, ed = club.member("di"), club.member("ed")
    card = await create(club, [club.bo, club.cy, di])
    await club.press(club.ann, await club.say(club.ann, "forget-me"), "Erase my data")
    assert "any player may start it" in reread(club, card)
    assert "Press Join first" in await club.press_and_confirm(ed, card, "Start")
    assert "Ask a moderator" in await club.press(di, card, "Call off")
    assert "It has started" in await club.press_and_confirm(di, card, "Start")


async def test_its_card_leads_to_every_game(club):
    card, games = await started(club)
    await play_out(games["ab"], club.bo)
    listing = await club.press(club.member("di"), reread(club, card), "Games")
    assert len(listing.options) == 3 and "ann won" in listing
    assert all(f"/{game.channel.id}" in listing for game in games.values())
    [label] = [each for each in listing.options if f"#{games['ab'].number}" in each]
    panel = await club.pick(club.cy, await club.press(club.cy, reread(club, card), "Games"), label)
    assert "bo resigned" in panel


async def test_two_absentees_are_withdrawn_and_rank_below_everyone_who_played(club):
    players = [club.ann, club.bo, club.cy, club.member("di"), club.member("ed")]
    card, present = await create(club, players, at_once=2, double=True), players[:3]
    await club.press_and_confirm(club.ann, card, "Start")
    while games := under_way(club, players):
        for game in games.values():
            if all(each in present for each in game.players):
                await play_out(game, max(game.players, key=lambda each: each.name))
            elif game.players[0] in present and not game.saying("Move 1"):
                await game.play(OPENING[0])
        await club.let_pass(days=4)
    ranking = reread(club, card).text.splitlines()[4:9]
    assert [line.split("**")[1] for line in ranking[:3]] == ["ann", "bo", "cy"]
    assert all("withdrawn" in line for line in ranking[3:])
    [(given,)] = club.sql(
        "SELECT count(*) FROM matches, players"
        " WHERE players.id IN (white_id, black_id) AND name = 'ed'"
    )
    assert given <= 4  # of eight


async def test_someone_who_has_left_the_server_is_withdrawn_and_loses_the_game_in_hand(club):
    card, games = await started(club, clock="slow")
    await games["ac"].play(*OPENING)
    club.guild.remove_member(club.cy)
    await club.let_pass(days=1, seconds=5)
    assert set(under_way(club, [club.ann, club.bo])) == {"ab"}
    assert "**cy** 0 · SB 0 · withdrawn" in reread(club, card) and "**ann** 1" in reread(club, card)
    assert "ann wins: cy is out of the tournament" in games["ac"].last
    assert "ann 1690? (+190)" in games["ac"].last and "cy 1310? (-190)" in games["ac"].last


async def test_a_moderator_removes_a_player_and_is_named(club):
    card, games = await started(club, at_once=1)
    [game], di = games.values(), club.moderator()
    assert club.ann not in game.players
    entrants = await club.press(di, reread(club, card), "Remove a player")
    question = await club.pick(di, entrants, "cy")
    assert "as if they had resigned" in question
    assert "cy is out" in await club.press(di, question, "Remove")
    [news] = club.saying("cy was removed from Differo tournament by di")
    assert news.pinged == {"cy"}
    assert "cy" in game.last.pinged and "out of the tournament" in game.last
    assert "already out of it" in club.answer(
        await club.use_id(di, question.controls[0]["custom_id"])
    )


async def test_someone_removed_before_the_start_is_told(club):
    card = await create(club, [club.bo, club.cy])
    entrants = await club.press(club.ann, card, "Remove a player")
    await club.press(club.ann, await club.pick(club.ann, entrants, "cy"), "Remove")
    [news] = club.saying("cy was removed")
    assert news.pinged == {"cy"} and "(1 of 16):** bo" in reread(club, card)


async def test_records_and_history_name_the_tournament_and_show_a_forfeit(club):
    _, games = await started(club, name='The "Winter" Cup')
    await play_out(games["ab"], club.bo)
    await games["ac"].resign(games["ac"].players[0])
    played, forfeited = [
        (
            await (await club.say(club.cy, "export", number=games[pair].number)).files[0].read()
        ).decode()
        for pair in ("ab", "ac")
    ]
    assert '[Event "The \\"Winter\\" Cup"]' in played and "[Clock " in played
    assert '[WhiteElo "1500"]' in played and "[BlackRatingDiff " in played
    assert '[Result "0-1"]' in forfeited and '[Termination "forfeit"]' in forfeited
    assert 'The "Winter" Cup' in await club.say(club.bo, "history")


async def test_options_without_a_game_are_not_dropped(club):
    answer = await club.say(club.ann, "tournament", name="Cup", starts="2 days")
    assert "pick its game as well" in answer and not club.posts(club.lobby)


async def test_someone_who_chose_dms_hears_there_and_finds_their_games(club):
    await club.choose_setting(club.cy, "Turn pings: by DM")
    _, games = await started(club)
    [start] = [each for each in club.dms(club.cy) if "has started" in each]
    assert len((await club.press(club.cy.user, start, "Games")).options) == 2
    for pair, loser in [("ab", club.bo), ("ac", club.cy), ("bc", club.cy)]:
        await play_out(games[pair], loser)
    assert club.saying("tournament is over")[0].pinged == {"ann", "bo"}
    assert len([each for each in club.dms(club.cy) if "tournament is over" in each]) == 1


async def test_its_players_still_find_it_and_hear_who_won_once_its_channel_is_gone(club):
    _, games = await started(club)
    await games["ab"].play(*OPENING)
    elsewhere = club.guild.create_text_channel("elsewhere")
    club.env.backend.delete_channel(club.lobby.id)
    await club.env.settle()
    club.lobby = elsewhere
    assert "running" in await club.say(club.bo, "tournament")
    assert "running" in await club.say(club.member("di"), "tournament")
    for player in (club.bo, club.cy):
        await club.use_id(player, "leave:1:1")
    await club.let_pass(seconds=60)
    assert any("ann wins" in each for each in club.dms(club.ann))
    assert "Finished tournaments" in (await club.say(club.bo, "tournament")).buttons


async def test_where_the_first_move_counts_it_suggests_playing_everyone_twice(club):
    made = await club.say(club.ann, "tournament", game="differo")
    assert "Differo favours White" in made
    await club.press(club.ann, made, "Play everyone twice")
    card = club.last(club.lobby)
    for player in (club.ann, club.bo, club.cy):
        await club.press(player, card, "Join")
    await club.press_and_confirm(club.ann, card, "Start")
    assert "0 of 6 games" in reread(club, card)

    made = await club.say(club.ann, "tournament", game="differo")
    await club.press(club.bo, club.last(club.lobby), "Join")
    assert "Others have joined" in await club.press(club.ann, made, "Play everyone twice")
    assert "favours" not in await club.say(club.ann, "tournament", game="differo", double=True)


async def test_a_start_is_confirmed_before_anything_is_posted_and_is_posted_once(club):
    terms = {"game": "unmergo", "size": 3, "name": "Cup", "clock": "slow", "double": True}
    question = await club.say(club.ann, "tournament", starts="03/02/2026 18:00 JST", **terms)
    assert "<t:1772442000:f>" in question and not club.posts(club.lobby)  # the second of March
    await club.restart()
    for words in ("on its way", "already posted"):
        assert words in club.answer(await club.use_id(club.ann, question.controls[0]["custom_id"]))
    [card] = club.posts(club.lobby)
    assert all(each in card for each in ("Cup", "Double", "size 3", "10 days", "<t:1772442000:f>"))
    late = await club.say(club.ann, "tournament", game="differo", starts="1 minute")
    await club.let_pass(seconds=61)
    assert "has passed" in await club.press(club.ann, late, "Yes, post it")
