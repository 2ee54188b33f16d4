"""/history, Download, finished tournaments, and finding a game by its number."""

import io
import json
import re
import zipfile
from itertools import product

import discord
import pytest

from provoco.match.panels import downloads
from provoco_engine import read_record
from tests.competing import create, under_way
from tests.games import OPENINGS


def numbers(seen):
    return [int(each) for each in re.findall(r"#(\d+)", seen.text)]


async def records_in(answer):
    with zipfile.ZipFile(io.BytesIO(await answer.files[0].read())) as zipped:
        return {
            int(re.search(r"\d+", name)[0]): read_record(zipped.read(name))
            for name in zipped.namelist()
        }


async def suggested(who, channel, typed):
    return [each["value"] for each in await who.autocomplete(channel, "board", "number", typed)]


def copy_game(club, number, **changes):
    names = [row[1] for row in club.sql("PRAGMA table_info(matches)")][1:]
    values = ", ".join("?" if name in changes else name for name in names)
    [(new,)] = club.sql(
        f"INSERT INTO matches SELECT NULL, {values} FROM matches WHERE id = {number} RETURNING id",
        *(changes[name] for name in names if name in changes),
    )
    return new


def hidden_from(club, who):
    hide = discord.PermissionOverwrite(view_channel=False)
    return club.guild.create_text_channel("hidden", overwrites={who: hide})


async def test_pages_run_from_the_latest_ending_and_open_in_the_viewer(club):
    assert "no finished games" in await club.say(club.ann, "history")
    slow = await club.start(rated=False)
    await club.beat(club.bo, club.ann, rated=False)
    for _ in range(10):
        copy_game(club, 2)
    await club.let_pass(seconds=5)
    await slow.play("c2-c3", "f6-f5", "b2-b5")
    await slow.resign(club.ann)
    first = await club.say(club.ann, "history")
    assert numbers(first) == [1, *range(12, 3, -1)] and "12 games · page 1 of 2" in first
    assert "**Differo**: White won 11, Black 1, drawn 0 · 2 moves on average" in first
    await club.restart()
    second = await club.press(club.ann, first, "Next")
    assert numbers(second) == [3, 2] and second.buttons == ["Previous", "Download"]
    viewer = await club.pick(club.ann, second, "Differo #2: bo vs ann (over)")
    assert "Differo #2" in viewer and "Review" in viewer.buttons
    assert "no finished games" in await club.say(club.ann, "history", game="impedio")
    assert "Leave one" in await club.say(club.ann, "history", everyone=True, player=club.bo)


async def test_the_figures_count_only_results_between_people_from_the_usual_opening(club):
    await club.beat(club.ann, club.bo)
    annulled, di = await club.beat(club.ann, club.bo), club.moderator()
    assert "White won 2," in await club.say(club.ann, "history")
    await club.press(di, await club.say(di, "admin annul", number=annulled.number), "Annul game")
    await (await club.start()).resign(club.ann)
    await club.say(club.ann, "practice", game="differo", colour="white")
    question = await club.say(club.ann, "resign")
    await club.press(club.ann, question, question.buttons[0])
    club.sql("UPDATE matches SET ending = 'rules', winner = 'white' WHERE level")
    copy_game(club, 1, opening=club.sql("SELECT position FROM matches WHERE id = 1")[0][0])
    copy_game(club, 1, ending="agreement", winner=None, moves_played=10)
    listing = await club.say(club.ann, "history")
    assert "White won 1, Black 0, drawn 1 · 6 moves on average" in listing
    assert "6 games" in listing and "leave out the computer's games" in listing


async def test_nothing_comes_from_a_channel_thread_or_server_that_the_asker_cannot_see(club):
    ann, bo, cy, lobby = club.ann, club.bo, club.cy, club.lobby
    hidden = hidden_from(club, cy)
    await club.env.bot.get_channel(lobby.id).create_thread(name="secret")
    [secret] = lobby.threads
    for who in (ann, bo):
        club.env.backend.add_thread_member(secret.id, who.id)
    for channel in (lobby, hidden, secret):
        await club.beat(ann, bo, channel=channel)
    await club.beat(ann, cy)
    club.sql("UPDATE matches SET card_channel_id = ?1, parent_id = ?1 WHERE id = 4", hidden.id)
    other = club.env.create_guild("other")
    there, far = (
        other.create_text_channel("games"),
        [other.add_member(x.user) for x in (ann, bo, cy)],
    )
    await club.env.settle()
    for loser in far[1:]:
        game = await club.start("differo", far[0], loser, there)
        await game.play("c2-c3", "f6-f5")
        await club.press(loser, await club.say(loser, "resign", game.channel), "Resign")
    await club.start(channel=hidden)
    await club.start()

    async def check(who, channel, expected, **options):
        listing = await club.say(who, "history", channel, **options)
        assert numbers(listing) == expected and f"-# {len(expected)} game" in listing
        assert f"{'ann' if 'opponent' in options else 'White'} won {len(expected)}," in listing
        assert list(await records_in(await club.press(who, listing, "Download"))) == expected

    await check(cy, lobby, [6, 4])
    await check(cy, lobby, [4, 1], everyone=True)
    await check(cy, lobby, [6, 4, 1], player=ann)
    await check(cy, lobby, [1], player=ann, opponent=bo)
    await check(cy, lobby, [6, 4], player=ann, opponent=cy)
    assert [n for n in range(1, 9) if await suggested(cy, lobby, str(n))] == [1, 4, 6, 8]

    stranger = club.member("stranger")
    await check(stranger, lobby, [4, 2, 1], everyone=True)
    club.env.backend.add_thread_member(secret.id, stranger.id)
    await check(stranger, secret, [3, 2, 1], player=bo)
    await check(club.moderator(manage_threads=True), lobby, [4, 3, 2, 1], everyone=True)
    assert numbers(club.answer(await cy.user.slash("history"))) == [6, 4]
    assert "only works in a server" in club.answer(await cy.user.slash("history", everyone=True))


async def test_an_old_panel_gives_nothing_that_has_since_been_hidden_or_erased(club):
    await club.beat(club.ann, club.bo)
    await club.say(club.ann, "practice", game="differo", colour="white")
    question = await club.say(club.ann, "resign")
    await club.press(club.ann, question, question.buttons[0])
    everyones = await club.say(club.cy, "history", everyone=True)
    anns = await club.say(club.cy, "history", player=club.ann)
    assert numbers(anns) == [1]
    await club.press(club.ann, await club.say(club.ann, "forget-me"), "Erase my data")
    assert "erased" in await club.press(club.cy, anns, "Download")
    records = await records_in(await club.press(club.cy, everyones, "Download"))
    assert records[1].tags["White"] == "Anonymous"
    club.sql(
        "UPDATE matches SET card_channel_id = ?1, parent_id = ?1", hidden_from(club, club.cy).id
    )
    await club.env.settle()
    assert "no finished games" in await club.press(club.cy, everyones, "Download")
    club.sql("DELETE FROM matches")
    assert "no finished games" in await club.say(club.bo, "history")


async def test_an_import_is_in_no_history_and_only_its_importer_finds_its_number(club):
    await club.say(club.ann, "import", text='[Game "Differo"] [White "ann"] 1. c2-c3 1-0')
    for options in ({}, {"everyone": True}):
        assert "no finished games" in await club.say(club.ann, "history", **options)
    assert [await suggested(who, club.lobby, "1") for who in (club.ann, club.bo)] == [[1], []]


async def test_a_download_says_when_it_is_cut_short_and_is_rationed(club, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_DOWNLOADED", 2)
    for _ in range(3):
        await club.beat(club.ann, club.bo)
    listing = await club.say(club.ann, "history")
    for _ in range(5):
        answer = await club.press(club.ann, listing, "Download")
        assert "Some were left out" in answer and list(await records_in(answer)) == [3, 2]
    assert "past the limit" in await club.press(club.ann, listing, "Download")


async def test_the_longest_page_fits_a_message(club):
    white, black = club.member("*" * 32), club.member("_" * 32)
    await club.beat(white, black)
    for opening, _ in product(OPENINGS, range(2)):
        texts = dict.fromkeys(["opening", "position"], opening.text)
        options = json.dumps(opening.variant.options)
        copy_game(club, 1, game=opening.variant.name, options=options, moves_played=2500, **texts)
    listing = await club.say(club.cy, "history", player=white)
    assert listing.text.count("on average") == len(OPENINGS) and len(listing.text) < 3900


async def test_a_number_finds_a_game_however_old(club):
    await club.beat(club.ann, club.bo)
    for _ in range(120):
        copy_game(club, 1)
    for who in (club.ann, club.cy):
        assert (await suggested(who, club.lobby, "1"))[0] == 1
        assert await suggested(who, club.lobby, "37") == [37]
    assert await suggested(club.cy, club.lobby, "12") == [12, 120, 121]
    assert await suggested(club.cy, club.lobby, "9" * 30) == []


@pytest.mark.parametrize("visible", [True, False])
async def test_a_finished_tournament_is_found_again_with_its_games(club, visible):
    players, di = [club.ann, club.bo, club.cy], club.member("di")
    await club.beat(club.ann, club.bo)
    card = await create(club, players, name="Cup")
    await club.press_and_confirm(club.ann, card, "Start")
    assert "Finished tournaments" not in (await club.say(di, "tournament")).buttons
    for pair, game in under_way(club, players).items():
        await game.play("c2-c3", "f6-f5")
        await game.resign(club.bo if pair == "ab" else club.cy)
    await club.restart()
    listing = await club.press(di, await club.say(di, "tournament"), "Finished tournaments")
    assert "3 players · ann wins!" in listing
    table = await club.pick(di, listing, "Cup")
    assert "A × 1 1" in table and "breaks ties" in table
    if visible:
        assert list(await records_in(await club.press(di, table, "Download"))) == [2, 3, 4]
        club.sql("UPDATE matches SET parent_id = ? WHERE id = 3", hidden_from(club, di).id)
        await club.env.settle()
        assert list(await records_in(await club.press(di, table, "Download"))) == [2, 4]
    else:
        club.sql(
            "UPDATE tournaments SET card_channel_id = ?1, parent_id = ?1", hidden_from(club, di).id
        )
        await club.env.settle()
        assert "elsewhere" in await club.press(di, table, "Download")
        assert (await club.say(di, "tournament")).buttons == ["My games", "Help"]


async def test_the_most_played_game_comes_first(club):
    game = await club.start("unmergo")
    await game.play("e5", "d3,skip")
    await game.resign(club.bo)
    copy_game(club, 1)
    await club.beat(club.ann, club.bo)
    figures = re.findall(r"\*\*(\w+)\*\*: White won", (await club.say(club.ann, "history")).text)
    assert figures == ["Unmergo", "Differo"]
