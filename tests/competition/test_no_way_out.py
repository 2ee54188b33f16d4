"""Nobody escapes a loss or a limit, or spoils the club for the rest."""

import pytest

from tests.competing import OPENING, card_of, create, games_of, open_ladder, play_out, under_way


@pytest.fixture
def three(club):
    return [club.ann, club.bo, club.cy]


async def tournament(club, players, **options):
    await club.press_and_confirm(club.ann, await create(club, players, **options), "Start")
    return under_way(club, players)


def rating_of(club, who):
    sql = "SELECT round(value) FROM ratings JOIN players ON id = player_id WHERE name = ?"
    return club.sql(sql, who.name)


async def withdraw(club):
    await club.use_id(club.ann, "leave:1:1")


async def be_removed(club):
    await club.use_id(club.moderator(), "remove-entrant:1:1")


async def leave_the_server(club):
    club.guild.remove_member(club.ann)
    await club.let_pass(days=1, seconds=5)


async def be_erased(club):
    await club.forget(club.ann)


async def miss_two_games(club):
    for game in games_of(club, club.players):
        if club.ann in game.players and club.bo not in game.players:
            await game.resign(club.ann)


@pytest.mark.parametrize("way", [withdraw, be_removed, leave_the_server, be_erased, miss_two_games])
async def test_every_way_out_of_a_tournament_loses_the_rated_game_in_hand(club, three, way):
    club.players = [*three, club.member("ed")]
    game = (await tournament(club, club.players))["ab"]
    await game.play(*OPENING)
    await way(club)
    assert game.saying("bo wins") and rating_of(club, club.bo) == [(1690,)]
    assert "on time" not in game.saying("bo wins")[0].files[0].description
    mo = club.moderator("mo")
    await club.press(mo, await club.say(mo, "admin annul", number=game.number), "Annul game")
    assert rating_of(club, club.bo) == []


async def test_a_removal_names_its_moderator_to_everyone_whatever_the_players_settings(club, three):
    await club.choose_setting(club.ann, "Declined, lapsed or held games: don't tell me")
    game = (await tournament(club, three))["ab"]
    await game.play(*OPENING)
    await be_removed(club)
    assert "ann was removed from the tournament by di" in game.last
    [news] = club.saying("ann was removed from Differo tournament by di")
    assert not news.pinged


async def test_leaving_the_server_loses_any_other_game_on_time(club):
    game = await club.start()
    await game.play(*OPENING)
    club.guild.remove_member(club.ann)
    await club.let_pass(days=30)
    assert rating_of(club, club.bo) == [(1690,)]


async def test_erasure_does_not_reset_the_limit_on_rated_games(club):
    rated = []
    for _ in range(7):
        rated.append("Ratings" in (await club.beat(club.ann, club.bo)).last)
        await club.forget(club.bo)
    assert rated == [True] * 5 + [False] * 2
    assert "Ratings" in (await club.beat(club.cy, club.bo)).last
    await club.let_pass(days=1, seconds=1)
    assert "Ratings" in (await club.beat(club.ann, club.bo)).last
    await club.let_pass(days=1)
    assert club.sql("SELECT action, done_at FROM counted_actions") == [("played", 0)]


async def test_erasure_does_not_refill_the_years_vacation(club):
    await club.press(club.ann, await club.say(club.ann, "vacation"), "Start vacation")
    await club.let_pass(days=20)
    for _ in range(2):
        await club.forget(club.ann)
        assert "**10 days** left" in await club.say(club.ann, "vacation")
        await club.choose_setting(club.ann, "Theme: dark")
    await club.restart(down_for=366 * 86400)
    assert "**30 days** left" in await club.say(club.ann, "vacation")
    assert club.sql("SELECT * FROM erased_vacations") == []


async def test_a_pairs_two_games_of_a_double_round_robin_come_one_after_the_other(club, three):
    first = (await tournament(club, three, double=True))["ab"]
    assert len(games_of(club, three)) == 3
    await play_out(first, club.bo)
    assert under_way(club, three)["ab"].players == first.players[::-1]


async def ladder(club, players):
    """Of the first two. The first gets White."""
    card = await open_ladder(club, players[:1])
    await club.let_pass(seconds=5)
    await club.press(players[1], card, "Join")


@pytest.mark.parametrize("first", [tournament, ladder])
async def test_another_competitions_games_hold_up_no_tournament(club, three, first):
    await first(club, three)
    before = len(games_of(club, three))
    await tournament(club, three[::-1])
    assert before and len(games_of(club, three)) == before + 3


async def test_whoever_was_never_asked_to_move_can_still_win(club, three):
    games = await tournament(club, three)
    winner, erased = games["ab"].players[::-1]
    await games["ab"].play(OPENING[0])
    await club.forget(erased)
    [last] = games_of(club, three)
    await last.resign(club.cy)
    table = card_of(club, "tournaments")
    assert f"**{winner.name} wins!**\n`A` **{winner.name}** 2" in table
    assert "`C` **Anonymous** 0 · SB 0 · withdrawn" in table


@pytest.mark.parametrize("at_once", [1, 4])
async def test_nobody_wins_a_tournament_in_which_nobody_moved(club, three, at_once):
    await tournament(club, [*three, *map(club.member, ["di", "ed", "flo"])], at_once=at_once)
    await club.let_pass(days=90)
    assert "Nobody won it." in card_of(club, "tournaments")


async def test_someone_who_missed_a_game_and_never_moved_ranks_below_those_who_played(club, three):
    games = await tournament(club, [*three, club.member("di")])
    absent = games["ab"].players[0]
    for game in games.values():
        if absent not in game.players:
            await game.play(*OPENING)
            for player in game.players:
                await club.draw(player, game.channel)
        elif game is games["ab"]:
            await game.resign(absent)
        else:
            await game.resign(next(each for each in game.players if each is not absent))
    assert f"`D` **{absent.name}** 2 · SB 2 · no moves" in card_of(club, "tournaments")


@pytest.mark.parametrize(
    ("command", "closing"),
    [
        ("crowd", "close-crowd:{}:1"),
        ("tournament", "call-off:{}:1"),
        ("ladder", "close-ladder:1:1"),
    ],
)
async def test_one_person_starts_five_things_a_day_and_erasure_resets_nothing(
    club, command, closing
):
    for number in range(1, 6):
        assert "a day. Try" not in await club.say(club.ann, command, game="differo")
        await club.use_id(club.ann, closing.format(number))
    await club.use_id(club.ann, "forget-me")
    await club.restart(down_for=3600)
    posts = len(club.posts(club.lobby))
    for other in ("crowd", "tournament", "ladder"):
        assert "Try again in 23 hours" in await club.say(club.ann, other, game="differo")
    assert len(club.posts(club.lobby)) == posts
    assert "a day. Try" not in await club.say(club.bo, command, game="differo")
    await club.let_pass(hours=23)
    assert "on its way" in await club.say(club.ann, "tournament", game="differo")


async def test_one_person_holds_two_tournaments_and_one_that_never_starts_lapses(club):
    for name in ("Cup", "Plate"):
        card = await create(club, [club.bo], name=name)
    assert "If not, it lapses" in card
    await club.forget(club.ann)
    assert "You have 2 tournaments" in await club.say(club.ann, "tournament", game="differo")
    await club.let_pass(days=13, hours=23)
    assert not club.saying("is off")
    await club.let_pass(hours=2)
    assert [news.pinged for news in club.saying("is off. It lapsed")] == [{"bo"}] * 2
    assert "on its way" in await club.say(club.ann, "tournament", game="differo")


async def test_withdrawing_challenges_and_sharing_are_not_free_to_repeat(club):
    for _ in range(10):
        await club.press(club.ann, await club.challenge(), "Withdraw")
    await club.forget(club.ann)
    assert "withdrawn 10 challenges" in await club.say(club.ann, "challenge", game="differo")
    await club.let_pass(days=1)
    game = await club.start()
    await game.play(*["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 3)
    for at in range(12):
        await club.use_id(club.cy, f"share:t.{game.number}.1.{at}.")
    assert len(club.saying("cy shares")) == 10


async def test_cancelling_and_joining_again_stops_at_the_days_limit(club, three):
    card = await open_ladder(club, three[:2])
    answers = []
    for _ in range(5):
        await under_way(club, three)["ab"].resign(club.bo)
        await club.forget(club.bo)
        answers.append(await club.press(club.bo, card, "Join"))
    assert ["5 times a day" in each for each in answers] == [False] * 4 + [True]
    assert not under_way(club, three)
    await club.let_pass(days=1)
    assert "You're on the ladder" in await club.press(club.bo, card, "Join")


@pytest.mark.parametrize("is_lifted", [True, False])
async def test_a_removal_from_a_ladder_stands_for_thirty_days_unless_lifted(club, is_lifted):
    card, di = await open_ladder(club, [club.bo]), club.moderator()
    await club.yes(di, await club.pick_member(di, await club.say(di, "ladder"), club.bo))
    assert "di took you off the Differo ladder for 30 days" in club.last(club.lobby)
    await club.let_pass(days=29)
    assert "can't join for another 1 day" in await club.press(club.bo, card, "Join")
    if is_lifted:
        removed = await club.yes(
            di, await club.pick_member(di, await club.say(di, "ladder"), club.bo)
        )
        assert "may join again" in await club.press(di, removed, "Let them back")
    else:
        await club.let_pass(days=1)
    assert "You're on the ladder" in await club.press(club.bo, card, "Join")


async def test_someone_who_is_off_the_ladder_for_cancelling_can_be_kept_off(club, three):
    card, di = await open_ladder(club, three[:2]), club.moderator()
    await under_way(club, three)["ab"].resign(club.ann)
    question = await club.pick_member(di, await club.say(di, "ladder"), club.ann)
    assert "off the ladder until" in await club.yes(di, question)
    assert "A moderator removed you" in await club.press(club.ann, card, "Join")


async def test_a_moderators_removal_from_an_open_tournament_stands_until_lifted(club):
    card, di = await create(club, [club.bo]), club.moderator()
    await club.use_id(di, "remove-entrant:1:2")
    assert "A moderator removed you" in await club.press(club.bo, card, "Join")
    await club.pick_member(di, await club.press(di, card, "Remove a player"), club.bo)
    assert "You're in" in await club.press(club.bo, card, "Join")


async def test_nobody_wins_by_the_others_withdrawing_before_any_move(club, three):
    await tournament(club, three)
    for who in three[1:]:
        await club.use_id(who, "leave:1:1")
    assert "Nobody won it." in card_of(club, "tournaments")


async def test_nobody_wins_who_missed_a_game_and_never_moved(club, three):
    games = await tournament(club, three)
    await games["ab"].resign(club.ann)
    await games["bc"].play(*OPENING)
    for who in three[1:]:
        await club.use_id(who, "leave:1:1")
    table = card_of(club, "tournaments")
    assert "Nobody won it.**\n`A` **ann** 1" in table
