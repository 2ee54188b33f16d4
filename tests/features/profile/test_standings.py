import re
from itertools import combinations


async def test_a_rated_game_changes_both_ratings_once_and_shows_it(club):
    game = await club.beat(club.ann, club.bo)
    await club.restart()
    assert "Ratings: ann 1637? (+137), bo 1363? (-137)" in game.last
    assert "1637?" in club.last(club.lobby) and club.sql("SELECT count(*) FROM rating_changes") == [
        (2,)
    ]
    board = await club.say(club.bo, "leaderboard")
    assert "`1.` ann **1637?**" in board and "You're **2** of 2" in board
    assert "Finish a rated game" in await club.press(club.bo, board, "Impedio")


async def test_what_is_not_rated(club):
    assert "Rated game" in await club.challenge(clock="slow")
    assert "Unrated game" in await club.challenge("unmergo", size=3)
    assert "Only the standard" in await club.say(
        club.ann, "challenge", game="unmergo", size=3, rated=True
    )
    assert "Ratings" not in (await club.beat(club.ann, club.bo, rated=False)).last
    await (await club.start()).resign(club.ann)
    assert club.sql("SELECT * FROM ratings") == []

    games = [await club.beat(club.ann, club.bo) for _ in range(6)]
    assert ["Ratings" in game.last for game in games] == [True] * 5 + [False]
    await club.let_pass(days=1, seconds=1)
    assert "Ratings" in (await club.beat(club.bo, club.ann)).last


async def test_annulling_takes_the_change_back(club):
    async def annul(game):
        await club.press(di, await club.say(di, "admin annul", number=game.number), "Annul game")

    di = club.moderator()
    first = await club.beat(club.ann, club.bo)
    ratings = club.sql("SELECT * FROM ratings")
    await annul(await club.beat(club.bo, club.ann))
    assert club.sql("SELECT * FROM ratings") == ratings

    await club.beat(club.ann, club.cy)
    [(before,)] = club.sql("SELECT max(value) FROM ratings")
    await annul(first)
    assert "annulled by di" in first.last and "already annulled" in await club.say(
        di, "admin annul", number=1
    )
    [(after, players)] = club.sql("SELECT max(value), count(*) FROM ratings")
    assert (round(before - after), players) == (137, 2)


async def test_the_leaderboard_is_paged(club):
    for number in range(11):
        await club.beat(club.member(f"player{number}"), club.bo)
    first = await club.say(club.bo, "leaderboard", game="differo")
    assert "`10.`" in first and "`11.`" not in first and "of 12" in first
    assert "`12.`" in await club.press(club.bo, first, "Next")


async def test_a_profile_has_records_a_head_to_head_a_plot_and_recent_games(club):
    assert "hasn't finished" in await club.say(club.cy, "profile")
    for winner, loser in [(club.ann, club.bo), (club.ann, club.cy), (club.bo, club.ann)]:
        await club.beat(winner, loser)
    profile = await club.say(club.bo, "profile", player=club.ann)
    assert "2–0–0 as White, 0–0–1 as Black" in profile and "**Against you:** 1–0–1" in profile
    assert "in 3 games" in profile.files[0].description and len(profile.options) == 3


async def test_one_lucky_win_does_not_top_a_champion(club):
    for name in ("di", "ed", "flo", "gus"):
        await club.beat(club.ann, club.member(name))
    await club.beat(club.bo, club.ann)
    first, second = (await club.say(club.cy, "leaderboard")).text.splitlines()[1:3]
    assert re.fullmatch(r"`1.` ann \*\*\d+\?\*\* · 5 games", first)
    assert re.fullmatch(r"`2.` bo \*\*\d+\?\*\* · 1 game", second)


async def test_a_club_of_six_is_listed_by_its_results_however_long_it_is_idle(club):
    async def listed():
        board = await club.say(club.ann, "leaderboard")
        return re.findall(r"` (\w+) \*\*(\d+)", board.text)

    players = [club.ann, club.bo, club.cy, *map(club.member, ["di", "ed", "flo"])]
    for stronger, weaker in [*combinations(players, 2)] * 2:
        await club.beat(stronger, weaker)
    at_first = await listed()
    assert [name for name, _ in at_first] == [each.name for each in players]
    assert sorted(at_first, key=lambda row: -int(row[1])) == at_first
    await club.restart(down_for=400 * 86400)
    assert await listed() == at_first


async def test_whoever_has_only_won_is_never_below_whoever_has_only_lost(club):
    for winner in (club.ann, club.ann, club.ann, club.cy):
        await club.beat(winner, club.bo)
    board = await club.say(club.ann, "leaderboard")
    assert re.findall(r"` (\w+) ", board.text) == ["ann", "cy", "bo"]


async def test_a_profile_plots_from_the_second_rated_game(club):
    for plots in (0, 1):
        await club.beat(club.ann, club.bo)
        assert len((await club.say(club.ann, "profile")).files) == plots


async def test_practice_wins_are_counted_by_level_for_their_player_alone(club):
    for level in (1, 3, 1, 2):
        await club.say(club.ann, "practice", game="differo", colour="white", level=level)
        question = await club.say(club.ann, "resign")
        await club.press(club.ann, question, question.buttons[0])
    club.sql("UPDATE matches SET ending = 'rules', winner = iif(level = 2, 'black', 'white')")
    wins = "**Practice wins in Differo:** 2 at level 1, 1 at level 3"
    assert (await club.say(club.ann, "profile")).text.endswith(wins)
    await club.beat(club.ann, club.bo)
    assert wins in await club.say(club.ann, "profile")
    assert "Practice" not in await club.say(club.bo, "profile", player=club.ann)
