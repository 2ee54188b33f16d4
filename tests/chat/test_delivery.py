"""Chores, retries, repeated notices, and threads on a crowded server."""

import asyncio
from types import SimpleNamespace

import pytest

from provoco.base.rules.posts import Lane
from provoco.base.runtime.deliveries import POST
from provoco.base.runtime.retries import Retries
from provoco.base.store import outbox
from provoco.base.store.outbox import Taken
from provoco.chat.delivery import pace
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.request_monitor import REQUESTS
from provoco.match.posts import boards
from tests.match.test_correspondence import vacation
from tests.match.test_faults import OPENING, change_thread

pytestmark = pytest.mark.usefixtures("real_threads")

PINGS_OFF = "Turn pings: off, apart from reminders"


@pytest.fixture
async def game(club):
    game = await club.start(clock="3 days")
    await game.play(*OPENING)
    return game


def requests(club, method, ending=""):
    sent = club.env.http_requests
    return [each for each in sent if each.method == method and each.path.endswith(ending)]


def fail_posts(club, channel, **error):
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", **error)


async def test_replays_follow_their_results_one_at_a_time_and_hold_up_nothing(club, monkeypatch):
    gate, begun, replay_of = asyncio.Event(), [], boards.replay_of
    replace_body = DiscordApi.replace_body

    def noted_replay(match, played):
        begun.append(match.id)
        return replay_of(match, played)

    async def slow_drawing(*arguments):
        await club.env.external_wait(gate.wait(), reason="drawing")
        await replace_body(*arguments)

    monkeypatch.setattr(boards, "replay_of", noted_replay)
    monkeypatch.setattr(DiscordApi, "replace_body", slow_drawing)
    games = [await club.beat(club.ann, club.bo) for _ in range(2)]
    assert begun == [1] and "is over" in club.last(club.lobby)
    assert all("bo resigned" in game.last and len(game.last.files) == 1 for game in games)
    di = club.moderator()
    await club.press(di, await club.say(di, "admin annul", games[0].channel), "Annul game")
    assert "annulled" in games[0].last
    gate.set()
    await club.env.settle()
    for game in games:
        assert [file.filename for file in game.last.files] == ["board.png", "replay.gif"]
    assert "bo resigned" in games[1].last and "Rematch" in games[1].last.buttons


async def test_requests_are_paced_and_those_that_can_wait_leave_room_for_the_rest(monkeypatch):
    time, sent = SimpleNamespace(now=100), {True: [], False: []}

    async def sleep(_, seconds):
        time.now += seconds

    pacer = pace.Pace(REQUESTS, sleep)
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: time.now))
    for can_wait in [True] * 81 + [False] * 100:
        await pacer.turn(can_wait)
        sent[can_wait].append(time.now)
    assert sent[True][-1] == pytest.approx(102, abs=0.05)
    assert sent[False][4] == sent[True][-1]
    times = sent[True] + sent[False]
    assert all(later - earlier > 1 for earlier, later in zip(times, times[48:], strict=False))


@pytest.mark.parametrize("club", [{"shards": 2}], indirect=True)
async def test_retries_go_on_while_the_clocks_are_stopped_and_are_never_used_up(club, game):
    await club.dispatch("shard_disconnect", 1)
    fail_posts(club, game.channel, status=503, times=160)
    before = len(requests(club, "POST", "/messages"))
    await game.play("b2-b5")
    await club.let_pass(seconds=40)
    assert len(requests(club, "POST", "/messages")) - before == 5  # after 0, 2, 6, 14 and 30 s
    await club.let_pass(hours=3)
    assert "Move 3" in game.last and not club.dms(club.ann)


@pytest.mark.parametrize(("pings_off", "pings"), [(False, 1), (True, 0)])
async def test_a_vacation_turned_on_and_off_pesters_nobody(club, game, pings_off, pings):
    if pings_off:
        await club.choose_setting(club.ann, PINGS_OFF)
    for _ in range(5):
        await vacation(club, club.bo, "Start")
        await vacation(club, club.bo, "End")
        await club.let_pass(seconds=70)
    [notice] = game.saying("vacation is over")
    assert len(notice.pinged) == pings


async def test_gifts_are_added_up_for_each_giver_and_edits_are_limited(club, game):
    edits = len(requests(club, "PATCH", str(game.last.message.id)))
    board = game.last
    for giver, presses in ((club.bo, 25), (club.ann, 3)):
        more = await club.press(giver, board, "More")
        for _ in range(presses):
            more = await club.press(
                giver, more, "Give more" if "Give more" in more.buttons else "Give time"
            )
    await club.restart()
    await club.let_pass(seconds=601)
    assert [post.text.partition(" more")[0] for post in game.saying("gave their")] == [
        "bo gave their opponent 1 day",
        "ann gave their opponent 1 day",
        "bo gave their opponent 24 days",
        "ann gave their opponent 2 days",
    ]
    assert len(requests(club, "PATCH", str(board.message.id))) - edits == 21


async def test_someone_with_pings_off_is_neither_added_to_the_thread_nor_pinged_by_offers(club):
    await club.choose_setting(club.bo, PINGS_OFF)
    game = await club.start()
    assert requests(club, "PUT", f"/thread-members/{club.ann.id}")
    assert not requests(club, "PUT", f"/thread-members/{club.bo.id}")
    await game.play(*OPENING)
    await club.draw(club.ann, game.channel)
    assert "bo, ann offers a draw" in game.last and not game.last.pinged


async def test_a_thread_locked_again_and_again_is_told_of_only_a_few_times(club, game):
    for locked in (True, False) * 6:
        await change_thread(club, game, locked=locked)
    assert len(club.saying("is on hold")) == 3


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (400, 200000)])
async def test_a_challenge_that_cannot_be_posted_is_closed_and_its_maker_told(club, status, code):
    fail_posts(club, club.lobby, status=status, code=code, times=None)
    await club.say(club.ann, "challenge", game="differo", opponent=club.bo)
    [told] = club.dms(club.ann)
    assert f"<#{club.lobby.id}>" in told and "Try /challenge in another channel" in told
    assert club.sql("SELECT status FROM matches") == [("unplayed",)] and not club.dms(club.bo)


async def test_a_finished_games_thread_is_archived_within_a_day_unless_it_is_in_use(club):
    done, reused = [await club.beat(club.ann, club.bo) for _ in range(2)]
    await club.start(channel=reused.channel)
    await club.restart()
    await club.let_pass(days=1)
    closed = [each.path for each in requests(club, "PATCH") if each.json == {"archived": True}]
    assert closed == [f"/channels/{done.channel.id}"]


@pytest.mark.parametrize("code", [160006, 160007])
async def test_the_cap_is_named_when_no_thread_can_be_opened(club, code):
    path = "/channels/*/messages/*/threads"
    club.env.inject_error("POST", path, status=400, code=code, times=None)
    game = await club.start()
    assert game.saying("your move") and game.saying("limit of active threads")
    await club.say(club.cy, "challenge", game="differo")
    await club.press(club.ann, club.last(club.lobby), "Accept")
    assert club.saying("on hold: the server is at Discord's limit of active threads")


async def test_the_cap_is_named_when_a_thread_cannot_be_reopened(club, game):
    fail_posts(club, game.channel, status=400, code=160006)
    await game.play("b2-b5")
    assert "limit of active threads" in club.last(club.lobby)
    await club.let_pass(hours=7)
    assert "Move 3" in game.last


async def test_a_new_board_goes_before_those_that_are_being_retried(club, game):
    other = await club.start(white=club.bo, black=club.cy)
    fail_posts(club, game.channel, status=503, times=100)
    await game.play("b2-b5")
    sql = "INSERT INTO outbox (topic, subject_id, kind, lane, due_at, guild_id)"
    club.sql(f"{sql} SELECT topic, ?, kind, lane, due_at, guild_id FROM outbox", other.number)
    [first] = await outbox.next_due(club.env.bot.host.db, {Lane.URGENT: Taken([], [])}, 1, [])
    assert first.subject.id == other.number


def test_a_rate_limit_between_failures_does_not_shorten_the_next_pause():
    retries = Retries(lambda: 0)
    pauses = [retries.note(POST, 1, "503") for _ in range(3)]
    retries.put_off(POST, 1, 1)
    assert [*pauses, retries.note(POST, 1, "503")] == [2, 4, 8, 16]
