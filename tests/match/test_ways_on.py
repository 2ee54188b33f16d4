"""What follows an action: a way on, a way back, and the truth about what happened."""

import pytest

from provoco.match.actions import computer
from tests.games import arranged, moves_of, shortest_game

OPENING = ["c2-c3", "f6-f5"]
REPEATED = ["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 2


@pytest.mark.parametrize(
    ("command", "label"),
    [("draw", "Decline"), ("takeback", "Decline"), ("takeback", "Accept takeback")],
)
async def test_answering_an_offer_in_the_move_panel_leads_on(club, command, label):
    game = await club.start()
    await game.play(*OPENING)
    await club.yes(club.bo, await club.say(club.bo, command, game.channel))
    answer = await club.press(club.ann, await club.say(club.ann, "move", game.channel), label)
    assert answer.buttons[0] == ("Move" if label == "Decline" else "Plan replies")


async def test_how_to_play_leads_back_to_the_practice_game_from_every_page(club):
    panel = await club.say(club.ann, "practice", game="differo", colour="white")
    page = await club.press(club.ann, panel, "How to play")
    while "Next" in page.buttons:
        assert "Back to the game" in page.buttons
        if "Show me" in page.buttons:
            page = await club.press(club.ann, page, "Show me")
        assert "Play the computer" not in page.buttons
        page = await club.press(club.ann, page, "Next")
    assert "Your move in Differo #1" in await club.press(club.ann, page, "Back to the game")


async def test_no_button_starts_a_second_practice_game_beside_the_first(club):
    for _ in range(2):
        assert "Differo #1" in club.answer(await club.use_id(club.ann, "practice:differo"))
    await club.say(club.ann, "move", move="c2-c3")
    assert "already have" in club.answer(await club.use_id(club.ann, "practice:differo"))
    await club.press(club.ann, await club.say(club.ann, "resign"), "Resign")
    for _ in range(2):
        assert "Differo #2" in club.answer(await club.use_id(club.ann, "play-again:1"))


async def test_more_has_plans_and_notes_and_the_viewer_a_rematch(club):
    game = await club.start()
    assert {"Plan replies", "Notes"} <= set((await club.press(club.bo, game.last, "More")).buttons)
    assert (await club.press(club.cy, game.last, "More")).buttons == ["Look", "How to play"]
    await game.resign(club.ann)
    await club.let_pass(days=2)
    assert "is out" in await club.press(club.ann, await game.look(), "Rematch")
    assert not game.saying("rematch")  # That would reopen the thread.


async def test_a_panel_that_is_used_up_leads_to_ones_games(club):
    await club.challenge()
    answer = await club.press(club.bo, await club.say(club.bo, "games"), "Decline #1")
    assert "no games to show" in await club.press(club.bo, answer, "My games")


async def test_a_challenge_from_a_finished_thread_names_anyone_and_gets_its_own_thread(club):
    old = await club.beat(club.ann, club.bo)
    viewer = await club.say(club.ann, "board", old.channel, at=1)
    setup = await club.press(club.ann, viewer, "Challenge from here")
    assert f"everyone in <#{club.lobby.id}>" in setup
    setup = await club.pick(
        club.ann, await club.pick_member(club.ann, setup, club.cy), "You play White"
    )
    posts = len(old.posts)
    await club.press(club.ann, setup, "Post challenge")
    card = club.last(club.lobby)
    assert card.pinged == {"cy"}
    await club.press(club.cy, card, "Accept")
    assert len(old.posts) == posts and len(club.lobby.threads) == 2


async def test_a_rematch_is_seen_and_accepted_in_the_finished_thread(club):
    old = await club.beat(club.ann, club.bo)
    result = old.last
    await club.press(club.ann, result, "Rematch")
    card, notice = club.last(club.lobby), old.last
    assert "asks you for a rematch" in card and "A rematch of game #1" in card
    assert "ann asked for a rematch" in notice and not notice.pinged
    assert "Game on" in await club.press(club.bo, result, "Rematch")
    assert club.game_on(card, club.lobby, club.bo, club.ann).last.pinged == {"bo"}
    assert "already started" in await club.press(club.bo, result, "Rematch")


@pytest.mark.parametrize(("theirs", "mine"), [("bo", "ann"), (None, "ann"), ("bo", None)])
async def test_a_challenge_that_answers_one_already_waiting_makes_no_second_card(
    club, theirs, mine
):
    def to(name):
        return {"opponent": getattr(club, name)} if name else {}

    await club.say(club.ann, "challenge", game="differo", **to(theirs))
    offer = await club.say(club.bo, "challenge", game="differo", **to(mine))
    assert "ann is already waiting" in offer and len(club.posts(club.lobby)) == 1
    await club.press(club.bo, offer, "Post mine anyway")
    assert club.last(club.lobby).pinged == ({"ann"} if mine else set())
    assert "is out" in await club.say(
        club.cy, "challenge", game="differo", opponent=club.member("ed")
    )


async def test_starting_a_live_game_withdraws_both_players_other_live_challenges(club):
    for who, game, clock in (
        (club.ann, "impedio", "live"),
        (club.bo, "unmergo", "live"),
        (club.ann, "unmergo", "daily"),
    ):
        await club.say(who, "challenge", game=game, clock=clock)
    await club.challenge("impedio", club.cy, club.bo, clock="live")
    await club.start(clock="live")
    assert len(club.saying("began a live game")) == 2
    assert club.sql("SELECT id FROM matches WHERE status = 'challenge'") == [(3,), (4,)]


async def test_a_game_that_takes_a_channel_closes_the_other_challenges_in_it(club):
    await club.say(club.moderator(), "admin threads", on=False)
    await club.say(club.cy, "challenge", game="impedio")
    await club.start()
    card, news = club.saying("Another game began in this channel")
    assert card.buttons == [] and news.pinged == {"cy"}


async def test_each_gift_of_time_gives_the_new_total(club):
    game = await club.start(clock="3 days")
    answer = await club.press(club.ann, await club.press(club.ann, game.last, "More"), "Give time")
    for days in (4, 5, 6):
        assert f"bo now has **{days} days**" in answer and "Move" in answer.buttons
        answer = await club.press(club.ann, answer, "Give more")


@pytest.mark.parametrize("label", ["Accept draw", "Claim draw"])
async def test_a_stale_draw_button_makes_no_offer(club, label):
    game = await club.start()
    await game.play(*(REPEATED if label == "Claim draw" else OPENING))
    board = game.last
    if label == "Accept draw":
        await club.draw(club.bo, game.channel)
    stale = await club.press(club.ann, await club.press(club.ann, board, "More"), label)
    await game.play("b2-b5")
    assert "Offer a draw in Differo #1?" in await club.press(club.ann, stale, "Yes, draw")
    assert club.sql("SELECT status, offers FROM matches") == [("playing", "[]")]


async def test_a_button_that_offers_a_draw_asks_again_before_it_accepts_a_later_offer(club):
    game = await club.start()
    await game.play(*OPENING)
    stale = await club.say(club.ann, "draw", game.channel)
    await club.draw(club.bo, game.channel)
    question = await club.press(club.ann, stale, "Yes, offer it")
    assert club.sql("SELECT status FROM matches") == [("playing",)]
    assert "both players agreed" in await club.press(club.ann, question, "Yes, draw")


async def test_line_counts_are_explained_and_told_to_a_screen_reader(club):
    game = await club.start()
    await club.choose_setting(club.ann, "Text board: on, for screen readers")
    panel = await club.press(club.ann, await club.press(club.ann, game.last, "Move"), "Line counts")
    assert "White's pieces minus Black's" in panel and "h4–a4: 6" in panel
    why = await club.pick(club.ann, await club.press(club.ann, panel, "Why not…?"), "b2")
    assert "h4–a4" not in await club.press(club.ann, why, "Carry on")


@pytest.mark.parametrize("entry", ["tap", "hint", "type"])
async def test_a_last_move_says_that_it_ends_the_game_and_warns_of_no_pass(
    club, monkeypatch, entry
):
    monkeypatch.setattr(computer, "HINT", computer.Strength(nodes=50))
    await club.choose_setting(club.ann, "Typed moves: confirm first")
    black = "a1 b1 c1 a2 b2 c2 d2 a3 b3 c3 d3 c5 e5"
    position = arranged("unmergo", "b4 c4 d4 e4 e3", black, size=3).text
    viewer = await club.say(
        club.ann, "import", text=f'[Game "Unmergo"] [Size "3"] [Position "{position}"]'
    )
    panel = await club.press(club.ann, viewer, "Play the computer from here")
    if entry == "tap":
        panel = await club.tap(club.ann, panel, "d5,skip")
    elif entry == "hint":
        panel = await club.press(club.ann, panel, "Hint")
    else:
        panel = await club.say(club.ann, "move", move="d5")
    assert "**You lose**" in panel and "can win" not in panel
    assert panel.buttons[0] == "Confirm and end the game"


async def test_a_pairs_history_gives_their_score_by_name(club):
    await club.beat(club.ann, club.bo)
    await club.beat(club.bo, club.ann)
    await club.beat(club.ann, club.cy)
    pair = await club.say(club.ann, "history", opponent=club.bo)
    assert "ann won 1, bo won 1,** drawn 0" in pair and "White won" not in pair
    assert "ann won 2, lost 1 and drew 0" in await club.say(club.cy, "history", player=club.ann)


async def test_an_annulled_game_keeps_its_date(club):
    game, di = await club.start(), club.moderator()
    await game.play(*moves_of(shortest_game("differo")))
    ended = club.sql("SELECT active_at FROM matches")
    await club.let_pass(days=3)
    await club.press(di, await club.say(di, "admin annul", number=1), "Annul game")
    assert club.sql("SELECT active_at FROM matches") == ended
