"""The bot in Japanese. `Club.answer` and simcord hold every message to Discord's limits."""

import io
import re
from string import Formatter

import pytest
import simcord.interactions
from babel.messages import pofile
from markdown_it import MarkdownIt

import provoco_assets
import provoco_engine as engine
from provoco.base.rules.times import DAY, HOUR
from provoco.chat.screens import languages
from provoco.features.lessons.screens import lesson
from provoco.features.puzzles.rules.judge import winning_move
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.clocks import PRESETS, TimeControl
from provoco_engine.games import GAMES
from tests.chat.test_languages import english_in, words_in
from tests.games import FUJIIS, moves_of, shortest_game
from tests.puzzling import attempt_of, wrong
from tools import messages

TRANSLATED = sorted(languages.LANGUAGES.keys() - {"en"})
JAPANESE = re.compile("[ぁ-ヺ一-龥]")


@pytest.fixture
def locales(monkeypatch):
    """What each member's Discord is set to, by user id. simcord itself always says en-US."""
    chosen, usual = {}, simcord.interactions.base_payload

    def localised(*arguments, **keywords):
        record, payload = usual(*arguments, **keywords)
        user = payload.get("user") or payload["member"]["user"]
        return record, payload | {"locale": chosen.get(int(user["id"]), "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", localised)
    return chosen


@pytest.fixture
async def tokyo(club, locales):
    """Everything in Japanese. Afterwards, no English may have reached Discord."""
    di = club.moderator()
    locales.update(dict.fromkeys([each.id for each in (club.ann, club.bo, club.cy, di)], "ja"))
    await club.say(di, "admin language", language="ja")
    yield club
    sent = [each.json for each in club.env.http_requests if not each.path.endswith("/commands")]
    # Commands keep their English names, and Japanese has no spaces to end a name.
    texts = (
        re.sub(r"(?<![\w/:])/(admin )?[a-z-]+", " ", JAPANESE.sub(" ", each))
        for each in words_in(sent)
    )
    assert english_in(texts) == set()


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_or_stale_and_each_has_its_placeholders(language):
    source = provoco_assets.translation(language)
    assert source == messages.updated(messages.TEMPLATE.with_name(f"{language}.po")), (
        "Run make messages."
    )
    for message in filter(lambda each: each.id, pofile.read_po(io.BytesIO(source))):
        english = message.id[1] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert form and not message.fuzzy, english
            assert placeholders(form) == placeholders(english), english
            assert form.count("**") == english.count("**"), english


async def start(club, name, **options):
    await club.say(club.ann, "challenge", game=name, opponent=club.bo, colour="white", **options)
    card = club.last(club.lobby)
    await club.press(club.bo, card, card.buttons[0])
    return club.game_on(card, club.lobby, club.ann, club.bo)


@pytest.mark.parametrize("name", FUJIIS)
async def test_a_game_is_played_in_japanese(tokyo, name):
    trace = shortest_game(name)
    game = await start(tokyo, name, clock="10分+5秒", **trace["options"])
    assert "各10分、1手ごとに5秒加算" in game.last
    for number, move in enumerate(moves_of(trace)):
        if move != "pass":
            who = game.players[number % 2]
            panel = await tokyo.tap(who, await tokyo.press(who, game.last, "指す"), move)
            confirm = next(label for label in panel.buttons if label.startswith("確定"))
            assert "指しました" in await tokyo.press(who, panel, confirm)
    assert "終局しました" in game.last and JAPANESE.search(game.last.files[0].description)


@pytest.mark.parametrize("name", GAMES)
async def test_a_lesson_is_read_and_solved_in_japanese(tokyo, name):
    page, solved = await tokyo.say(tokyo.cy, "rules", game=name), 0
    for expected in lesson(name):
        if expected.exercise:
            page = await tokyo.tap(tokyo.cy, page, expected.exercise.answer().text)
            solved += "正解！" in page
        if "次へ" in page.buttons:
            page = await tokyo.press(tokyo.cy, page, "次へ")
    assert solved >= 2


@pytest.mark.parametrize("name", FUJIIS)
async def test_a_puzzle_is_missed_and_then_solved_in_japanese(tokyo, name):
    async def answer(panel, move):
        panel = await tokyo.tap(tokyo.cy, panel, move)
        return await tokyo.press(tokyo.cy, panel, "確定")

    panel = await answer(await tokyo.say(tokyo.cy, "puzzle", game=name), wrong(tokyo))
    assert "正解！" not in panel
    panel = await tokyo.press(tokyo.cy, panel, panel.buttons[0])
    while "正解！" not in panel:
        panel = await answer(panel, winning_move(attempt_of(tokyo)))
    assert tokyo.sql("SELECT slipped FROM puzzle_attempts") == [(1,)]


async def test_players_of_different_languages_share_a_game(club, locales):
    locales.update({club.bo.id: "ja", club.cy.id: "fr"})
    settings = await club.say(club.bo, "settings")
    await club.pick(club.bo, settings, "手番の通知：DMで")
    game = await start(club, "differo")
    await club.restart()
    assert "Played" in await club.say(club.ann, "move", game.channel, move="c2-c3")
    assert "your move as Black" in game.last and "黒の手番です" in club.dms(club.bo)[-1]
    assert "指しました" in await club.say(club.bo, "move", game.channel, move="ｆ６ーｆ５")
    assert "Looking at" in await club.say(club.cy, "board", game.channel)

    assert "Saved" in await club.pick(club.bo, settings, "言語：English")
    await club.say(club.moderator(), "admin language", language="ja")
    await club.say(club.ann, "move", game.channel, move="b2-b5")
    assert "黒の手番です" in game.last and "your move as Black" in club.dms(club.bo)[-1]


async def test_auto_is_the_servers_own_language(club):
    club.env.backend.edit_guild(club.guild.id, {"preferred_locale": "ja"})
    await club.env.settle()
    assert "対局の申し込みです" in await club.challenge()


async def test_a_language_is_kept_only_of_players_and_is_erased_with_them(club, locales):
    locales[club.ann.id] = "ja"
    await club.say(club.ann, "help")
    assert club.sql("SELECT * FROM players WHERE id > 0") == []
    await start(club, "differo")
    assert club.sql("SELECT language FROM players WHERE name = 'ann'") == [("ja",)]
    await club.use_id(club.ann, "forget-me")
    assert club.sql("SELECT * FROM players WHERE language = 'ja'") == []


async def test_commands_sync_when_only_a_translation_has_changed(
    translated_commands, club, monkeypatch
):
    def synced():
        return [
            each.json
            for each in club.env.http_requests
            if each.method == "PUT" and each.path.endswith("/commands")
        ]

    def described(commands):
        return next(each for each in commands if each["name"] == "resign")[
            "description_localizations"
        ]

    await club.restart()
    assert [described(each) for each in synced()] == [{"ja": "投了する"}]
    mended = provoco_assets.translation("ja").replace('"投了する"'.encode(), '"投了"'.encode())
    with monkeypatch.context() as patch:
        patch.setattr(provoco_assets, "translation", {"ja": mended}.get)
        languages.catalog_for.cache_clear()
        await club.restart()
    languages.catalog_for.cache_clear()
    assert described(synced()[-1]) == {"ja": "投了"}


async def test_every_command_is_described_within_discords_limit(translated_commands, club):
    def translations(entry):
        for key in ("description_localizations", "name_localizations"):
            yield from entry.get(key, {}).values()
        for each in [*entry.get("options", []), *entry.get("choices", [])]:
            yield from translations(each)

    [commands] = [each.json for each in club.env.http_requests if each.path.endswith("/commands")]
    lengths = [len(text) for command in commands for text in translations(command)]
    assert len(lengths) > 100 and max(lengths) <= 100


@pytest.mark.parametrize(
    ("typed", "control"),
    [
        ("3日", TimeControl(3 * DAY, 3 * DAY, 3 * DAY)),
        ("１０分＋５秒", TimeControl(600, 5)),
        ("1手1日12時間", TimeControl(36 * HOUR, 36 * HOUR, 36 * HOUR)),
        ("3日+1日、上限7日", PRESETS["daily"]),
        ("各1週間", TimeControl(7 * DAY, 0)),
    ],
)
def test_a_clock_is_read_in_japanese(typed, control):
    assert read_control(typed) == control


@pytest.mark.parametrize(
    "control", [*PRESETS.values(), TimeControl(5401, 0), read_control("90 days")]
)
def test_a_clock_that_is_printed_in_japanese_reads_back(control):
    printed = control.words.say(languages.catalog_for("ja"))
    assert read_control(printed) == read_control(f"持ち時間：{printed}。") == control


@pytest.mark.parametrize("typed", ["e5 スキップ", "ｅ５、スキップ", "e5 ｽｷｯﾌﾟ", "e5すきっぷ"])
def test_a_skip_is_read_in_japanese(typed):
    opening = engine.start("unmergo").play("a1,skip")
    assert opening.play(typed) == opening.play("e5,skip")


def test_a_pass_is_read_in_japanese():
    with pytest.raises(engine.IllegalMove, match="can't pass"):
        engine.start("differo").play("パス")


def test_no_bold_is_left_raw_beside_japanese_punctuation():
    """Markdown won't open or close bold between a letter and a mark such as 」."""
    catalog = pofile.read_po(io.BytesIO(provoco_assets.translation("ja")))
    texts = [each.string[0] if each.pluralizable else each.string for each in catalog]
    filled = (re.sub(r"{\w[^}]*}", "e5", text) for text in texts)
    markdown = MarkdownIt()
    assert [text for text in filled if "**" in markdown.renderInline(text)] == []


async def test_moves_and_passes_read_as_japanese(tokyo):
    moves = " ".join(moves_of(shortest_game("unmergo")))
    options = "".join(
        f'[{name} "{value}"]' for name, value in shortest_game("unmergo")["options"].items()
    )
    viewer = await tokyo.say(tokyo.ann, "import", text=f'[Game "Unmergo"] {options} {moves}')
    assert "パスしました" in viewer and "` パス" in await tokyo.press(
        tokyo.ann, viewer, "指し手一覧"
    )
    viewer = await tokyo.say(tokyo.ann, "import", text='[Game "Impedio"] a2-c2')
    assert "1手目、白がa2の山を分け、駒3個をc2へ動かしました。" in viewer
    assert "あと" in await tokyo.say(tokyo.ann, "puzzle", game="differo")
    await tokyo.say(tokyo.ann, "practice", game="differo", colour="white")
    assert "パスできません" in await tokyo.say(tokyo.ann, "move", move="パス")
