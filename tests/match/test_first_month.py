"""What real servers do to a bot, and the slips that real people make."""

import json

import discord
import pytest
from simcord.http import client as fake_http

from provoco.chat.delivery import hidden_channels
from tests.channels import delete, set_home
from tests.competing import OPENING, card_of, create, games_of, open_ladder, play_out
from tests.match.test_home import chat_in, deny, require_a_tag

LIMITING = "Discord is limiting this server's uploads"


@pytest.fixture
def limit_uploads(monkeypatch):
    """Files are refused in channels, and not in answers to interactions."""
    request, is_limited = fake_http.FakeHTTPClient.request, [True]

    async def refusing(http, route, **more):
        if is_limited and more.get("files"):
            response = type("Response", (), {"status": 403, "reason": "Forbidden"})
            raise discord.Forbidden(response, {"code": 400001, "message": "Limited"})
        return await request(http, route, **more)

    monkeypatch.setattr(fake_http.FakeHTTPClient, "request", refusing)
    return is_limited


async def test_a_game_goes_on_without_pictures_while_uploads_are_limited(club, limit_uploads):
    game, di = await club.start(), club.moderator()
    await game.play(*OPENING)
    await club.draw(club.bo, game.channel)
    board = game.saying("your move")[-1]
    assert LIMITING in board and not board.files and board.pinged == {"ann"}
    assert (await club.press(club.ann, board, "Look")).files
    assert club.sql("SELECT holds FROM matches") == [("",)]
    for command in "admin status", "admin selftest":
        assert LIMITING in await club.say(di, command)
    await game.resign(club.ann)
    assert game.saying("bo wins") and not game.saying("replay")
    limit_uploads.clear()
    assert (await club.start()).last.files and LIMITING not in await club.say(di, "admin status")


async def test_nobody_starts_a_game_whose_boards_they_could_not_read_later(club):
    challenge, ladder = await club.challenge(), await open_ladder(club, [])
    tournament = await create(club, [])
    await deny(club, club.lobby, club.bo.id, is_member=True, read_message_history=True)
    assert "Read Message History" in await club.say(club.bo, "challenge", game="impedio")
    assert "Read Message History" in await club.press(club.bo, challenge, "Accept")
    for card in ladder, tournament:
        assert "can't read earlier messages" in await club.press(club.bo, card, "Join")


@pytest.mark.parametrize(
    ("tags", "given"), [(["Chess", "Go", "📦 Other"], [[3]]), (["Chess", "Go"], [])]
)
async def test_no_game_is_tagged_as_another(club, monkeypatch, tags, given):
    forum = await set_home(club, club.guild.create_forum_channel("play"))
    await require_a_tag(club, forum, monkeypatch, *tags)
    await club.start()
    assert [club.env.backend.get_channel(each.id).applied_tags for each in forum.threads] == given


async def test_a_tournament_follows_its_games_out_of_a_deleted_forum(club):
    forum, three = (
        await set_home(club, club.guild.create_forum_channel("play")),
        [club.ann, club.bo, club.cy],
    )
    card = await create(club, three, await chat_in(club, forum), name="Cup")
    await club.press_and_confirm(club.ann, card, "Start")
    await delete(club, forum)
    home = await set_home(club, club.guild.create_forum_channel("again"))
    for game in games_of(club, three):
        await play_out(game, max(game.players, key=lambda each: each.name))
    [post] = [each for each in home.threads if "Cup" in each.name]
    crosstable, *news = club.posts(post)
    assert "Cup" in crosstable and "ann wins" in news[-1]


async def test_news_that_brings_a_tournament_home_has_a_nonce_of_its_own(club):
    home = await set_home(club, club.guild.create_text_channel("play"))
    room = club.guild.create_text_channel("room")
    await create(club, [club.ann, club.bo, club.cy], room, name="Cup")
    await delete(club, room)
    await club.use_id(club.moderator(), "call-off:1:1")
    sent = [each.json for each in club.env.http_requests if f"/{home.id}/messages" in each.path]
    card, news = [each["nonce"] for each in sent if each and "nonce" in each]
    assert card != news  # Discord would drop the second.


async def test_a_follower_is_not_asked_again_and_moves_with_the_game(club):
    home = await set_home(club, club.guild.create_text_channel("play"))
    await club.start()
    await club.press(club.cy, await club.say(club.cy, "board", number=1), "Follow")
    assert "Follow" not in (await club.say(club.cy, "board", number=1)).buttons
    await delete(club, home)
    [game] = games_of(club, [club.ann, club.bo])
    joined = f"/channels/{game.channel.id}/thread-members/{club.cy.id}"
    assert any(each.path == joined for each in club.env.http_requests)
    await game.resign(club.ann)
    assert not club.sql("SELECT 1 FROM players WHERE name = 'cy'")


@pytest.mark.parametrize("is_public", [True, False])
async def test_a_game_from_a_home_of_unknown_viewers_goes_by_its_cards_channel(club, is_public):
    """Releases before 1.2.0 recorded no viewers."""
    home = await set_home(club, club.guild.create_text_channel("play"))
    await club.start()
    if not is_public:
        await deny(club, club.lobby, club.guild.create_role("kept out").id, view_channel=True)
    await club.stop()
    club.sql("DELETE FROM channels")
    club.sql("UPDATE matches SET problem = 'deleted', holds = 'board place', running_since = NULL")
    await delete(club, home)
    await club.restart()
    other = club.guild.create_text_channel("other")
    answer = await club.press(
        club.ann, await club.say(club.ann, "games", other), "Continue #1 here"
    )
    assert ("It's on again" if is_public else "Not everyone here can see") in answer


async def test_a_channel_is_hidden_for_as_long_as_discord_flags_it(club):
    async def tell(name, data):
        await club.dispatch("socket_raw_receive", json.dumps({"op": 0, "t": name, "d": data}))

    await tell(
        "GUILD_CREATE", {"channels": [{"id": "7", "flags": 1 << 17}, {"id": "8", "flags": 16}]}
    )
    assert hidden_channels.includes(7) and not hidden_channels.includes(8)
    await tell("CHANNEL_UPDATE", {"id": "7", "flags": 0})
    assert not hidden_channels.includes(7)


async def test_what_cannot_be_undone_asks_first(club):
    game, di = await club.start(), club.moderator()
    await game.play(*OPENING)
    await open_ladder(club, [club.cy])
    card = await create(club, [club.ann, club.bo, club.cy])

    async def asks(who, tap):
        before, question = club.everything(), await tap
        assert "?" in question and club.everything() == before
        await club.yes(who, question)
        assert club.everything() != before

    await asks(club.bo, club.press(club.bo, await club.press(club.bo, game.last, "More"), "Draw"))
    await asks(club.ann, club.press(club.ann, game.last, "Accept draw"))
    await asks(di, club.pick_member(di, await club.say(di, "ladder"), club.cy))
    await asks(club.ann, club.press(club.ann, card, "Start"))


async def test_saying_yes_to_an_offer_never_ends_the_game(club):
    game = await club.start()
    await game.play(*OPENING)
    question = await club.say(club.ann, "draw", game.channel)
    await club.draw(club.bo, game.channel)
    assert "End Differo #1 in a draw?" in await club.yes(club.ann, question)
    assert club.sql("SELECT status FROM matches") == [("playing",)]


@pytest.mark.parametrize(
    ("typed", "read"), [("6pm IST", "18:00 UTC+02:00"), ("18:00", "18:00 UTC.")]
)
async def test_the_question_names_the_offset_that_was_read(club, typed, read):
    assert read in await club.say(
        club.ann, "tournament", game="differo", starts=f"tomorrow {typed}"
    )


async def test_export_sends_the_record_that_was_imported_last(club):
    for move in "c2-c3", "b2-b5", "c2-c3":
        await club.say(club.ann, "import", text=f'[Game "Differo"] {move}')
        await club.let_pass(seconds=5)
    assert b"c2-c3" in await (await club.say(club.ann, "export")).files[0].read()


async def test_news_of_a_rematch_has_no_button_to_outlive_it(club):
    game = await club.beat(club.ann, club.bo)
    await club.press(club.bo, game.last, "Rematch")
    assert "bo asked for a rematch" in game.last and not game.last.buttons


async def test_cards_follow_the_servers_language(club):
    await open_ladder(club, [])
    await create(club, [])
    await club.say(club.moderator(), "admin language", language="ja")
    assert all("Join" not in card_of(club, each).buttons for each in ("ladders", "tournaments"))
