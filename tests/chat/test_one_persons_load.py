"""No one person can keep the bot busy, or get round what protects other people."""

import asyncio

import pytest

from provoco.base.runtime import workers
from provoco.features.review import actions as review_actions
from provoco_engine.search.player import Strength
from tests.club import Seen

pytestmark = pytest.mark.usefixtures("real_threads")


def hold(club, monkeypatch, owner, method):
    """Make each call wait for a permit. Gives a function that hands some out."""
    permits, real = asyncio.Semaphore(0), getattr(owner, method)

    async def held(self, *arguments, **more):
        if arguments[0]:
            await club.env.external_wait(permits.acquire(), reason="held")
        return await real(self, *arguments, **more)

    async def release(count=100):
        for _ in range(count):
            permits.release()
        await club.env.settle()

    monkeypatch.setattr(owner, method, held)
    return release


@pytest.fixture
async def slow_review(club, monkeypatch):
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=50))
    game = await club.beat(club.ann, club.bo)
    return game, hold(club, monkeypatch, workers.Workers, "run")


def answers(club):
    return sum(each.path.startswith("/webhooks/") for each in club.env.http_requests)


async def test_many_presses_of_review_get_one_answer_each_and_one_display(club, slow_review):
    game, release = slow_review
    first = await club.press(club.ann, game.last, "Review")
    for _ in range(20):
        assert "still working" in await club.press(club.ann, game.last, "Review")
    other = await club.press(club.cy, game.last, "Review")
    before = answers(club)
    await club.let_pass(seconds=20)
    assert answers(club) == before
    await release()
    assert "Review of" in Seen(club, first.message) and "Review of" in Seen(club, other.message)
    assert not club.dms(club.ann)


async def test_a_review_that_outlives_its_token_arrives_by_dm(club, slow_review):
    game, release = slow_review
    for who in (club.ann, club.cy):
        await club.press(who, game.last, "Review")
    before = answers(club)
    await club.let_pass(seconds=16 * 60)
    await release()
    assert answers(club) == before
    [to_player], [to_spectator] = club.dms(club.ann), club.dms(club.cy)
    assert "Review of" in await club.press(club.ann.user, to_player, "Review")
    assert "is ready" in to_spectator and str(game.channel.id) in to_spectator
    assert not to_spectator.buttons


async def test_a_review_that_cannot_be_shown_arrives_by_dm(club, slow_review):
    game, release = slow_review
    await club.press(club.ann, game.last, "Review")
    club.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    before = answers(club)
    for _ in range(3):
        await release(1)
        await club.let_pass(seconds=3)
    await release()
    assert answers(club) == before + 1 and "is ready" in club.dms(club.ann)[0]


async def test_a_review_does_not_pull_back_someone_who_has_moved_on(club, slow_review):
    game, release = slow_review
    board = await club.press(club.ann, await club.press(club.ann, game.last, "Review"), "Look")
    await release()
    assert Seen(club, board.message).text == board.text and "is ready" in club.dms(club.ann)[0]


async def test_gifs_come_one_at_a_time_and_five_in_five_minutes(club, monkeypatch):
    async def export(who):
        return await club.say(who, "export", number=1, format="gif")

    await club.beat(club.ann, club.bo)
    release = hold(club, monkeypatch, workers.Workers, "run_short")
    first = await club.ann.slash(club.lobby, "export", number=1, format="gif")
    assert "still drawing" in await export(club.ann)
    await release()
    assert club.answer(first).files
    assert [bool((await export(club.ann)).files) for _ in range(5)] == [True] * 4 + [False]
    assert (await export(club.bo)).files
    await club.let_pass(seconds=301)
    assert (await export(club.ann)).files


async def forget(club, who):
    question = await club.say(who, "forget-me")
    assert "their block stays" in question
    assert "is erased" in await club.press(who, question, "Erase my data")


async def test_a_block_outlasts_forget_me_until_its_maker_lifts_it(club):
    await club.say(club.bo, "block", player=club.ann)
    await forget(club, club.ann)
    await club.restart()
    assert "isn't taking" in await club.say(club.ann, "challenge", game="differo", opponent=club.bo)
    await club.say(club.bo, "challenge", game="differo")
    assert "isn't open to you" in await club.press(club.ann, club.last(club.lobby), "Accept")
    await club.challenge(white=club.cy)
    listing = await club.say(club.bo, "block")
    assert "blocked nobody" in await club.pick(club.bo, listing, "Anonymous (erased their data)")
    await club.challenge()


async def test_a_kept_block_is_not_doubled_and_goes_with_its_maker(club):
    for _ in range(2):
        assert (await club.say(club.bo, "block", player=club.ann)).options == ["ann"]
        await forget(club, club.ann)
    await forget(club, club.bo)
    assert club.sql("SELECT * FROM erased_blocks") == []


async def test_forget_me_earns_no_second_ping_and_the_note_leads_to_no_game(club):
    await club.beat(club.ann, club.cy)
    assert (await club.challenge()).pinged == {"bo"}
    await forget(club, club.ann)
    [in_game, in_challenge] = club.sql("SELECT white_id FROM matches")
    assert in_game != in_challenge
    again = await club.challenge()
    assert again.pinged == set() and (await club.challenge(black=club.cy)).pinged == {"cy"}
    await club.press(club.ann, again, "Withdraw")
    await club.let_pass(days=2)
    assert club.sql("SELECT * FROM erased_challenges") == []
    assert (await club.challenge()).pinged == {"bo"}
