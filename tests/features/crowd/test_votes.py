"""Proposing, backing and counting the crowd's moves."""

from provoco.features.crowd import actions as crowd_actions
from provoco_engine.moves import whole_moves
from tests.club import DAY
from tests.features.crowd.voting import CLOSED, begin


async def test_the_board_shows_the_leaders_and_one_tap_backs_one(club):
    crowd = await begin(club)
    assert "No votes yet" in crowd.last and "level 2" in crowd.last
    before = await crowd.last.files[0].read()
    assert "Your vote is for **b2-b5**" in await crowd.propose(club.ann, "b2-b5")
    await crowd.propose(club.bo, "c2-c3")
    await crowd.back(club.cy, "B")
    assert "**A** b2-b5: 1 vote\n**B** c2-c3: 2 votes\nVoting closes" in crowd.last
    assert await crowd.last.files[0].read() != before
    await crowd.back(club.cy, "B")  # A second press counts once.
    await club.let_pass(**CLOSED)
    assert crowd.played[0] == "c2-c3" and len(crowd.played) == 2
    assert "It had 2 of 3 votes" in crowd.last and "Move 2: Black" in crowd.last


async def test_a_proposal_keeps_its_place_in_a_tie_when_its_proposer_moves_on(club):
    crowd = await begin(club)
    await crowd.propose(club.ann, "c2-c3")
    await crowd.propose(club.bo, "b2-b5")
    await crowd.back(club.cy, "A")
    await crowd.propose(club.ann, "b3-e3")
    await crowd.propose(club.member("di"), "b3-b6")
    await club.let_pass(seconds=60)
    assert "**C** b3-e3: 1 vote\n1 vote for another move" in crowd.last
    await club.let_pass(**CLOSED)
    assert crowd.played[0] == "c2-c3"


async def test_a_proposal_keeps_its_letter(club):
    crowd = await begin(club)
    for who, move in ((club.ann, "c2-c3"), (club.bo, "b2-b5"), (club.cy, "b3-b6")):
        await crowd.propose(who, move)
    panel = await crowd.back(club.ann, "C")
    assert panel.buttons[:2] == ["B: b2-b5", "C: b3-b6"]


async def test_it_closes_early_once_all_who_voted_lately_are_in_but_not_within_an_hour(club):
    crowd = await begin(club)
    await club.let_pass(days=3)
    await crowd.propose(club.ann)
    await crowd.back(club.bo, "A")
    await club.let_pass(hours=23)
    assert crowd.played == [] and "may close early" not in crowd.last
    await club.let_pass(hours=2)
    assert "may close early" in crowd.last
    for who in (club.ann, club.bo):
        await crowd.propose(who)
    await club.let_pass(seconds=3500)
    assert len(crowd.played) == 2
    await club.let_pass(seconds=200)
    for who in (club.ann, club.cy):
        await crowd.propose(who)
    await club.let_pass(hours=5)
    await crowd.propose(club.bo)
    await club.let_pass(seconds=290)
    assert len(crowd.played) == 4
    await club.let_pass(seconds=110)
    assert len(crowd.played) == 6


async def test_a_slow_voter_is_waited_for_three_turns_and_one_voter_never_closes_it_early(club):
    crowd, hours = await begin(club, game="unmergo"), []
    await crowd.propose(club.cy)
    for voters in [[club.ann, club.bo]] * 5 + [[club.ann]] * 4:
        played = crowd.played
        for who in voters:
            await crowd.propose(who)
        await club.let_pass(hours=1, seconds=100)
        hours.append(24 if crowd.played == played else 1)
        await club.let_pass(days=1)
    assert hours == [24] * 4 + [1] + [24] * 4


async def test_a_boards_count_of_votes_outlasts_its_voters(club):
    crowd = await begin(club)
    await crowd.propose(club.ann, "c2-c3")
    await crowd.propose(club.bo, "b2-b5")
    await club.let_pass(**CLOSED)
    await club.forget(club.ann)
    await crowd.propose(club.bo)
    await club.let_pass(seconds=60)
    assert "It had 1 of 2 votes" in crowd.last
    assert club.sql("SELECT count(*) FROM guesses WHERE number = 1") == [(1,)]


async def test_a_late_vote_is_told_so_and_never_lands_on_the_next_position(club):
    crowd = await begin(club, game="unmergo")
    await crowd.propose(club.ann, "e5")
    old = await club.press(club.bo, crowd.last, "Vote")
    tapping = await club.press(club.cy, await club.say(club.cy, "crowd"), "Propose a move")
    await club.let_pass(days=1, seconds=1)
    assert "after voting closed" in await crowd.back(club.bo, "A")
    await club.let_pass(seconds=100)
    assert "wasn't counted" in await club.press(club.bo, old, old.buttons[0])
    assert "wasn't counted" in await club.tap(club.cy, tapping, "a1")
    assert club.sql("SELECT number, move FROM guesses") == [(1, "e5,skip")]


async def test_a_vote_that_was_sent_in_time_counts_though_it_is_handled_late(club, monkeypatch):
    crowd = await begin(club)
    await crowd.propose(club.ann, "c2-c3")
    await club.let_pass(days=1, seconds=-1)
    host, held = club.env.bot.host, []

    async def hold(*arguments):
        held.append(arguments)

    with monkeypatch.context() as patch:
        patch.setattr(crowd_actions, "vote", hold)
        await crowd.propose(club.ann, "b2-b5")
    await club.let_pass(seconds=30)
    with club.env._bot_scope():
        await crowd_actions.vote(host, *held[0][1:])
    await club.let_pass(seconds=100)
    assert crowd.played[0] == "b2-b5" and len(crowd.played) == 2


async def test_an_outage_takes_none_of_the_voting_time(club):
    crowd = await begin(club)
    await crowd.propose(club.ann)
    await club.let_pass(hours=20)
    await club.restart(down_for=3 * DAY)
    await club.let_pass(hours=3)
    assert crowd.played == []
    await club.let_pass(hours=2)
    assert len(crowd.played) == 2


async def test_forget_me_takes_a_vote_away_and_the_only_one_reopens_the_wait(club):
    crowd = await begin(club)
    await crowd.propose(club.ann, "c2-c3")
    await club.press(club.ann, crowd.last, "Follow")
    await club.press(club.ann, await club.say(club.ann, "forget-me"), "Erase my data")
    assert "No votes yet" in crowd.last
    assert not club.sql("SELECT 1 FROM guesses UNION SELECT 1 FROM followers")
    await club.let_pass(days=2)
    await crowd.propose(club.bo, "b2-b5")
    await club.let_pass(**CLOSED)
    assert crowd.played[0] == "b2-b5"


async def test_many_votes_make_few_edits(club):
    crowd = await begin(club)
    await crowd.propose(club.ann)
    for number in range(30):
        await crowd.back(club.member(f"voter{number}"), "A")
        await club.let_pass(seconds=2)
    await club.let_pass(seconds=30)
    path = f"/messages/{crowd.last.message.id}"
    assert len([each for each in club.env.http_requests if each.path.endswith(path)]) <= 6
    assert "31 votes" in crowd.last


async def test_half_a_move_is_no_vote(club):
    crowd = await begin(club, game="unmergo")
    await crowd.propose(club.ann)
    await club.let_pass(**CLOSED)
    half = next(move.text for move in whole_moves(crowd.position) if "-" in move.text).split(",")[0]
    [(serial,)] = club.sql("SELECT serial FROM matches")
    assert "whole move" in club.answer(await club.use_id(club.bo, f"vote-for:1:{serial}:{half}"))
    assert "No votes yet" in crowd.last
