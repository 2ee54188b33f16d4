"""The crowd's game, from its start to the next one."""

import re
from concurrent.futures import BrokenExecutor

import discord
import pytest

import provoco_engine as engine
from provoco.match.actions import computer
from provoco.match.rules.practice import LEVEL_NAMES
from provoco_engine.moves import whole_moves
from tests import shortcuts
from tests.features.crowd.voting import CLOSED, Crowd, begin


@pytest.mark.parametrize("game", ["differo", "impedio", "unmergo"])
async def test_a_whole_game_by_votes(club, game):
    """Each turn has a tie, a changed vote, or a restart as the vote closes."""
    crowd, chosen = await begin(club, game=game, hours=1), []
    await club.press(club.cy, crowd.last, "Follow")
    while not crowd.position.outcome:
        moves = [each.text for each in whole_moves(crowd.position)]
        first, other, serial = moves[0], moves[-1], crowd.last.message.id
        votes = [[(club.ann, first), (club.bo, other)], [(club.bo, other), (club.bo, first)]]
        [(number,)] = club.sql("SELECT serial FROM matches")
        for who, move in votes[len(chosen) % 2]:
            if chosen:  # Only the first turn is tapped, or this would take long.
                await club.use_id(who, f"vote-for:1:{number}:{move}")
            else:
                await crowd.propose(who, move)
        chosen.append(first)
        await club.let_pass(seconds=3680)
        assert crowd.last.message.id == serial
        if len(chosen) % 8 == 2:
            await club.restart(down_for=60)
        await club.let_pass(seconds=120)
    assert [move for move in crowd.played[::2] if move != "pass"] == chosen
    assert len(crowd.posts) == len(chosen) + 1  # one board a vote
    told = re.findall(r"^Move (\d+):", "\n".join(each.text for each in crowd.posts), re.MULTILINE)
    assert told == [str(number + 1) for number in range(len(crowd.played))]
    result = crowd.last
    assert result.buttons == ["Next game", "Look", "Review"] and len(result.files) == 2
    assert not any(
        post.pinged - {"cy"} or re.search(r"\b(ann|bo)\b", post.text) for post in crowd.posts
    )
    assert "Review of" in await club.press(club.cy, result, "Review")
    await club.restart()
    assert "#2" in await club.press(club.cy, result, "Next game")
    assert club.sql("SELECT voting_hours, challenger FROM matches") == [(1, "white"), (1, "black")]
    [*_, following] = club.lobby.threads
    assert club.last(following).pinged == {"cy"}


async def test_a_deleted_board_comes_back_with_the_next_vote(club):
    crowd = await begin(club)
    club.env.backend.delete_message(crowd.channel.id, crowd.last.message.id)
    panel = await club.press(
        club.bo, await club.say(club.bo, "move", crowd.channel), "Propose a move"
    )
    await club.tap(club.bo, panel, "c2-c3")
    assert "c2-c3: 1 vote" in crowd.last


async def test_the_computer_answers_after_a_restart(club, monkeypatch):
    crowd = await begin(club)
    await crowd.propose(club.ann)
    with monkeypatch.context() as patch:
        patch.setattr("provoco.base.runtime.workers.MOST_WAITING", 0)
        await club.let_pass(**CLOSED)
        assert "is thinking" in await club.say(club.bo, "crowd")
        assert "wasn't counted" in await crowd.back(club.bo, "A")
    await club.restart()
    assert len(crowd.played) == len(crowd.posts) == 2


async def test_a_fortnights_silence_closes_it_and_colours_alternate(club):
    crowd = await begin(club, level=4, hours=6)
    await club.let_pass(days=13, hours=23)
    assert len(crowd.posts) == 1
    await club.let_pass(hours=2)
    assert "nobody voted for 14 days" in crowd.last
    await club.press(club.bo, crowd.last, "Play again")
    assert "one at a time" in await club.press(club.cy, crowd.last, "Play again")
    [board] = Crowd(club).posts
    assert "as Black" in board and "Move 1: White" in board and "level 4" in board
    assert "6 hours" in board


@pytest.mark.parametrize(
    ("level", "winner", "then"),
    [(2, "white", 3), (2, "black", 1), (1, "black", 1), (5, "white", 5)],
)
async def test_the_level_follows_the_result(club, level, winner, then):
    await begin(club, level=level)
    club.sql("UPDATE matches SET status = 'over', ending = 'rules', winner = ?", winner)
    assert f"level {then}, {LEVEL_NAMES[then]}" in (await begin(club)).last


@pytest.mark.parametrize(("named", "then"), [({"level": 3}, 3), ({}, 1)])
async def test_a_level_that_was_named_is_kept_in_the_next_game(club, named, then):
    crowd = await begin(club, hours=1, **named)
    while not crowd.position.outcome:
        [(serial,)] = club.sql("SELECT serial FROM matches")
        await club.use_id(club.ann, f"vote-for:1:{serial}:{crowd.position.legal_steps()[0]}")
        await club.let_pass(hours=1, seconds=100)
    assert crowd.position.outcome.winner == "black"
    assert f"level {then}," in Crowd(club).posts[0] and Crowd(club).number == 2


async def test_a_lost_channel_holds_the_vote_until_it_is_continued(club):
    crowd = await begin(club)
    await crowd.propose(club.ann, "c2-c3")
    await club.press(club.cy, crowd.last, "Follow")
    await club.let_pass(hours=20)
    club.env.backend.delete_channel(crowd.channel.id)
    await club.let_pass(days=5)
    assert "on hold" in club.last(club.lobby) and club.last(club.lobby).pinged == {"cy"}
    held = await club.press(club.bo, club.last(club.lobby), "Crowd's game")
    assert "on hold" in held and crowd.played == []
    assert "on again" in await club.press(club.bo, held, "Continue here")
    crowd = Crowd(club)
    assert "**A** c2-c3: 1 vote" in crowd.last and not club.saying("new channel")
    await club.let_pass(hours=3)
    assert crowd.played == []
    await club.let_pass(hours=2)
    assert len(crowd.played) == 2


async def test_it_outlives_the_whole_channel(club):
    doomed = club.guild.create_text_channel("doomed")
    await begin(club, doomed)
    club.env.backend.delete_channel(doomed.id)
    await club.env.settle()
    await club.press(club.bo, await club.say(club.bo, "crowd"), "Continue here")
    assert "Vote" in Crowd(club).last.buttons


async def test_only_organisers_start_or_close_it(club):
    di = club.moderator()
    await club.say(di, "admin tournaments")
    assert "Ask a moderator" in await club.say(club.ann, "crowd")
    assert "Ask a moderator" in await club.say(club.ann, "crowd", game="differo")
    await club.press(di, await club.say(di, "crowd"), "Impedio")
    assert "Close the game" not in (await club.say(club.ann, "crowd")).buttons
    panel = await club.say(club.ann, "crowd")
    assert "or a moderator" in await club.press_id(club.ann, panel, "close-crowd:1:1")
    question = await club.press(di, await club.say(di, "crowd"), "Close the game")
    await club.press(di, question, "Close the game")
    assert "No result: closed by di" in Crowd(club).last


async def test_a_hidden_one_stays_hidden(club):
    deny = discord.PermissionOverwrite(view_channel=False)
    hidden = club.guild.create_text_channel("staff", overwrites={club.bo: deny})
    await begin(club, hidden)
    assert "can't see" in await club.say(club.bo, "crowd")
    assert "No games" in await club.say(club.bo, "watch")
    panel = await club.say(club.bo, "help")
    assert "can't find" in await club.press_id(club.bo, panel, "vote-for:1:1:c2-c3")


async def test_in_a_home_its_card_leads_to_it_whoever_moves_first(club):
    forum = club.guild.create_forum_channel("boards")
    await club.say(club.moderator(), "admin home", channel=forum)
    for _ in engine.Side:
        crowd = await begin(club)
        card = club.last(club.lobby)
        assert f"/{crowd.channel.id}" in card and card.buttons == ["Vote", "Follow"]
        assert crowd.channel.id in [each.id for each in forum.threads]
        await club.use_id(club.ann, f"close-crowd:{crowd.number}:1")


async def test_only_followers_are_pinged(club):
    crowd = await begin(club)
    for who in (club.bo, club.cy, club.cy):
        panel = await club.press(who, crowd.last, "Follow")
    await club.press(club.cy, panel, "Unfollow")
    await crowd.propose(club.ann)
    await club.let_pass(**CLOSED)
    assert crowd.last.pinged == {"bo"}
    await club.let_pass(days=15)
    assert crowd.last.pinged == {"bo"} and len(crowd.posts) == 3


async def test_the_computer_helps_nobody_with_it(club):
    crowd = await begin(club)
    for _ in range(3):
        await crowd.propose(club.ann)
        await club.let_pass(**CLOSED)
    record = f'[Game "Differo"] {" ".join(crowd.played)}'
    ahead = next(whole_moves(crowd.position)).text
    for text in (record, f"{record} {ahead}"):
        here = await club.say(club.bo, "import", text=text)
        by_dm = club.answer(await club.ann.user.slash("import", text=text))
        for who, viewer in ((club.bo, here), (club.ann.user, by_dm)):
            panel = await club.press(who, viewer, "Try a move")
            assert "stays out of it" in await club.press(who, panel, "Ask the computer")
    viewer = club.answer(await club.cy.user.slash("import", text=record))  # who has never voted
    panel = await club.press(club.cy.user, viewer, "Try a move")
    assert "stays out of it" in await club.press(club.cy.user, panel, "Ask the computer")


async def test_the_rest_of_the_bot_knows_it(club):
    assert "/crowd" in await club.say(club.bo, "help")
    crowd = await begin(club)
    assert "Vote with /crowd" in await club.say(club.bo, "watch")
    viewer = await crowd.look()
    assert "Vote" in viewer.buttons and "Guess the move" not in viewer.buttons
    await club.say(club.bo, "practice", game="differo", colour="white")
    assert "played by votes" in await club.say(club.bo, "move", crowd.channel, move="c2-c3")
    await club.let_pass(days=15)
    history = await club.say(club.bo, "history", everyone=True)
    assert "The crowd vs ⚫ Computer" in history and "White won" not in history


async def test_a_deleted_board_comes_back_within_a_day_with_no_vote(club):
    await club.say(club.ann, "crowd", game="differo")
    [thread] = club.lobby.threads
    club.env.backend.delete_message(thread.id, club.last(thread).message.id)
    await club.let_pass(days=3)
    [board] = club.posts(thread)
    assert "Vote" in board.buttons


async def test_one_crowds_crashing_search_holds_up_no_other_game(club, monkeypatch, caplog):
    def choose(position, *more):
        if position.variant.name == "differo":
            raise BrokenExecutor
        return usual(position, *more)

    usual = computer.choose
    monkeypatch.setattr(computer, "choose", choose)
    monkeypatch.setattr(shortcuts, "_copied", lambda value: value)
    elsewhere = club.env.create_guild()
    there, ed = elsewhere.create_text_channel("games"), elsewhere.add_member(club.ann.user)
    await club.env.settle()
    for who, channel, game, move in (
        (club.ann, club.lobby, "differo", "c2-c3"),
        (ed, there, "impedio", "a2-c2"),
    ):
        panel = await club.say(who, "crowd", channel, game=game, hours=1)
        await club.tap(who, await club.press(who, panel, "Vote"), move)
    await club.let_pass(hours=1, seconds=300)
    assert "Move 2: Black" in club.last(there.threads[0])
    assert "The computer can't move in game #1" in await club.health()
    caplog.clear()
