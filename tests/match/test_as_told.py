"""Nobody ends up worse off than they were told, or is left waiting without a word."""

import re

import pytest

from provoco.base.rules.players import guest
from tests.club import DAY
from tests.match.test_correspondence import vacation

AUTOMATIC = "Vacation: by itself before a loss on time, until I end it"


async def started(club, **options):
    game = await club.start(**options)
    await game.play("c2-c3", "f6-f5")
    return game


async def test_time_that_was_given_outlasts_takebacks_and_counts_once(club):
    game = await started(club, clock="10m+0")
    await club.use_id(club.bo, "give-time:1")
    for asker, other in [(club.bo, club.ann), (club.ann, club.bo)]:
        await club.say(asker, "takeback", game.channel)
        await club.press(other, game.last, "Accept takeback")
        assert "**ann** · 11 minutes" in game.last and "**bo** · 10 minutes" in game.last


async def test_automatic_vacation_comes_with_the_reminder_that_a_gift_renews(club):
    game = await started(club, clock="1 day")
    await club.let_pass(seconds=DAY - 50 * 60)
    await club.use_id(club.bo, "give-time:1")
    await club.choose_setting(club.ann, AUTOMATIC)
    assert "on vacation" not in await game.look()
    await club.let_pass(days=2)
    assert "**ann** · 4 hours 58 minutes · on vacation" in await game.look()


async def test_automatic_vacation_says_when_there_is_none_left(club):
    await vacation(club, club.ann, "Start")
    club.sql("UPDATE vacations SET banked = 0, ends_at = NULL")
    answer = await club.pick(club.ann, await club.say(club.ann, "settings"), AUTOMATIC)
    assert "no vacation left" in answer


async def test_a_vacation_names_the_games_that_it_does_not_hold(club):
    game = await started(club, clock="1 day")
    await club.let_pass(seconds=DAY + 10)
    await club.start("impedio", clock="live")
    answer = await vacation(club, club.ann, "Start")
    assert "already run out in Differo #1" in answer and "still run in Impedio #2" in answer
    assert game.saying("White's time has run out") and not game.saying("clocks are stopped")
    await club.let_pass(seconds=100)
    assert "ann ran out of time" in game.last


async def test_a_vacation_shows_its_latest_end_and_is_mentioned_to_whoever_plays_on(club):
    game = await started(club)
    own = await vacation(club, club.ann, "Start")
    ends = re.search(r"<t:(\d+):R>", own.text)[1]
    assert f"on vacation until <t:{ends}:f> at the latest" in game.last
    card = await club.challenge(white=club.cy, black=club.ann)
    assert "still on vacation" in await club.press(club.ann, card, "Accept")
    played = await club.say(club.ann, "move", game.channel, move="b2-b5")
    assert "still on vacation" in played
    await club.press(club.ann, played, "End vacation")
    assert "on vacation" not in await game.look()


async def test_a_game_past_the_rated_limit_says_why_and_its_rematch_is_rated_again(
    club, monkeypatch
):
    monkeypatch.setattr("provoco.match.actions.challenges.MOST_RATED_A_DAY", 1)
    why = "rated games in 24 hours"
    early = await club.challenge(clock="slow")
    first = await club.start()
    assert "Rated game" in early and why in await club.press(club.bo, early, "Accept")
    assert why in await club.say(
        club.ann, "challenge", game="differo", opponent=club.bo, colour="white"
    )
    card = club.last(club.lobby)
    assert "Unrated game" in card and why in card

    game = club.game_on(early, club.lobby, club.ann, club.bo)
    assert why in game.last
    await club.let_pass(days=1, hours=1)
    await first.resign(club.bo)
    await game.resign(club.bo)
    for who in (club.ann, club.bo):
        await club.press(who, game.last, "Rematch")
    assert club.sql("SELECT status, rated FROM matches WHERE id = 4") == [("playing", 1)]


async def test_silence_loses_a_rated_game_unless_it_began_under_the_old_rule(club):
    assert "doesn't move for 90 days loses" in await club.challenge(black=club.cy, clock="none")
    new, old = await started(club, clock="none"), await started(club, clock="none")
    club.sql("UPDATE matches SET old_silence_rule = 1 WHERE id = ?", old.number)
    await old.play("b2-b5")
    assert "White loses if there is no move by" in new.last and "loses" not in old.last
    await club.let_pass(days=89)
    assert "left to move" in new.last and "will close" in old.last
    await club.let_pass(days=2)
    assert "bo wins: ann didn't move for 90 days" in new.last and "Ratings:" in new.last
    assert "No result: nobody moved for 90 days" in old.last


async def test_automatic_vacation_puts_off_only_a_silence_that_would_lose(club):
    for who in (club.ann, club.cy):
        await club.choose_setting(who, AUTOMATIC)
    rated = await started(club, clock="none")
    unrated = await started(club, white=club.cy, clock="none", rated=False)
    await club.let_pass(days=91)
    assert "your vacation has started" in rated.last and "No result" in unrated.last


async def test_a_challenger_hears_of_a_refusal_or_a_lapse_but_not_of_their_own_withdrawal(club):
    await club.press(club.ann, await club.challenge(black=club.cy), "Withdraw")
    await club.press(club.bo, await club.challenge(), "Decline")
    await club.challenge(black=club.member("di"), clock="live")
    await club.let_pass(hours=1)
    declined, lapsed = club.saying("won't be played")
    assert "#2 won't be played. The challenge was declined" in declined
    assert "#3 won't be played. The challenge lapsed" in lapsed
    assert declined.pinged == lapsed.pinged == {"ann"} and not club.dms(club.ann)


async def test_with_dms_closed_a_run_of_refusals_makes_one_public_notice(club):
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=3)
    for _ in range(3):
        await club.press(club.bo, await club.challenge(), "Decline")
    [notice] = [post for post in club.posts(club.lobby) if "won't be played" in post]
    assert notice.pinged == {"ann"}


async def test_a_block_closes_the_challenges_between_the_two_and_no_others(club):
    await club.challenge()
    await club.challenge(white=club.bo, black=club.ann)
    await club.challenge(white=club.cy)
    await club.say(club.bo, "block", player=club.ann)
    theirs, own, other, _ = club.posts(club.lobby)
    assert "declined" in theirs and "withdrawn" in own and "Accept" in other.buttons


async def test_a_plan_says_which_it_replaces(club):
    await (await started(club)).play("b2-b5")

    async def save(line):
        return club.answer(await club.use_id(club.ann, f"save-plan:p.1.4.3.{line}"))

    for _ in range(2):
        assert "replaces" not in await save("g8-g7,b3-b6")
    assert "replaces `4.g8-g7 5.b3-b6`" in await save("g8-g7,d2-f2")


async def test_players_of_one_name_are_told_apart(club):
    one, two = (
        club.guild.add_member(club.env.create_user(user, global_name="Sam"))
        for user in ("s1", "s2")
    )
    card = await club.challenge("impedio", white=one, black=two)
    assert "Sam (the challenger) plays White" in card
    game = await club.beat(one, two)
    assert "Sam (White) wins: Sam (Black) resigned" in game.last


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("👩\u200d🚀", None),
        ("🏳\ufe0f\u200d🌈", None),
        ("علی\u200cرضا", None),
        ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", None),
        ("\u200d\u200d", ""),
        ("a\u202e\u200db\U000e0067", "ab"),
    ],
)
def test_a_name_keeps_the_invisible_characters_that_shape_it(name, kept):
    assert guest(1, name).name == (name if kept is None else kept)
