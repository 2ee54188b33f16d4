"""A walk through every screen that can be reached, under a pseudo-locale.

Any plain English that reaches Discord has bypassed the catalog. And `Club.answer` fails on a
private screen that leaves nothing to press.
"""

import io
import json
import re
import string

import pytest
from babel.messages import pofile

import provoco_assets
from provoco.app import FEATURES
from provoco.base.store import outbox
from provoco.chat.delivery.deliverers import Deliverer
from provoco.chat.feature import handlers_of
from provoco.chat.requests.router import Route
from provoco.chat.screens import languages
from provoco.features.review import actions as review_actions
from provoco.match.actions import challenges, computer
from provoco_engine.games import GAMES
from provoco_engine.search.player import Strength
from tests import make_database, puzzling
from tests.club import DAY, MEMBER_SELECT, Seen, all_commands
from tests.games import moves_of, shortest_game
from tools import messages

CIRCLED = "".join(map(chr, range(ord("Ⓐ"), ord("ⓩ") + 1)))
LETTERS = string.ascii_uppercase + string.ascii_lowercase
DISGUISE, UNDISGUISE = str.maketrans(LETTERS, CIRCLED), str.maketrans(CIRCLED, LETTERS)
SHOWN = {"content", "description", "label", "placeholder", "name"}
NAMES = "|".join(f"{game.capitalize()}|{provoco_assets.designer(game)}" for game in GAMES)
SAME_IN_EVERY_LANGUAGE = re.compile(
    rf"<[^ ]+>|\b([a-m][0-9]+|[NS][EW]|Provoco|{NAMES}"
    r"|AutoMod|UTC|Discord|English|ann|bo|cy|di|mo|live|fast|daily|slow|none)\b"
)


def disguised(template):
    return re.sub(
        r"{\w[^}]*}|<[@#]\S+>|(\w)", lambda x: x[0].translate(DISGUISE) if x[1] else x[0], template
    )


@pytest.fixture
def pseudo_locale(monkeypatch):
    catalog = pofile.read_po(io.BytesIO(messages.TEMPLATE.read_bytes()), locale="en")
    catalog.fuzzy = False
    for message in filter(lambda each: each.id, catalog):
        message.string = (
            tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
        )
    pofile.write_po(source := io.BytesIO(), catalog)
    monkeypatch.setattr(provoco_assets, "translation", {"en": source.getvalue()}.get)
    languages.catalog_for.cache_clear()
    yield
    languages.catalog_for.cache_clear()


def words_in(payload):
    if isinstance(payload, dict):
        yield from (payload[key] for key in SHOWN & payload.keys() if payload[key])
        payload = list(payload.values())
    for each in payload if isinstance(payload, list) else ():
        yield from words_in(each)


def english_in(texts):
    return {
        text for text in texts if re.search("[A-Za-z]{2}", SAME_IN_EVERY_LANGUAGE.sub("", text))
    }


async def explore(club, who, seen, used):
    """Use each kind of control that is new, in this message and in those that it leads to."""
    carrier = seen if seen.message.flags.ephemeral else None
    for part in seen.parts:
        name = part.get("custom_id", "").partition(":")[0]
        kind = (name, re.sub(r"[a-m]?[0-9]+", "", part.get("label", "")), seen.text[:12])
        if name == "rules":  # Every page has its own words.
            kind = re.sub(r"/\w+", "", part["custom_id"])
        if name and not part.get("disabled") and name != "forget-me" and kind not in used:
            used.add(kind)
            value = part["options"][0]["value"] if "options" in part else None
            value = str(club.bo.id) if part["type"] == MEMBER_SELECT else value
            result = await club.use_id(who, part["custom_id"], value, on=carrier)
            if name == "share":  # Its answer is public.
                answer = Seen(club, result.response.message)
            else:
                answer = (
                    await club.fill_in(who, result, "e5") if result.modal else club.answer(result)
                )
            await explore(club, who, answer, used)


async def study_a_win(club, used):
    """A review, and the last screen of a practice game that is won."""
    won = moves_of(shortest_game("differo"))
    record = f'[Game "Differo"] {" ".join(won)}'
    viewer = await club.say(club.cy, "import", text=record)
    await explore(club, club.cy, await club.press(club.cy, viewer, "Review"), used)
    viewer = await club.say(club.cy, "import", text=record)
    viewer = await club.press(club.cy, viewer, "Back")
    await club.press(club.cy, viewer, "Play the computer from here")
    [(number,)] = club.sql("SELECT max(id) FROM matches")
    await explore(club, club.cy, await club.say(club.cy, "move", move=won[-1], number=number), used)


async def solve_puzzles(club, moderator, used):
    """The daily one with a slip and then to its end, and the solution of another."""
    await club.say(moderator, "admin puzzles", channel=club.lobby, game="differo")
    post = club.last(club.lobby)  # Exploring may post more in the lobby.
    panel = await club.press(club.cy, post, "Solve it")
    await explore(
        club, club.cy, await puzzling.play(club, club.cy, panel, puzzling.wrong(club)), used
    )
    panel = await club.press(club.bo, post, "Solve it")
    await puzzling.solve(club, club.bo, panel)
    await club.restart(down_for=2 * DAY)  # for the next post, with no clock running down
    panel = await club.press(club.bo, club.last(club.lobby), "Solve it")
    question = await club.press(club.bo, await club.press(club.bo, panel, "Hint"), "Solution")
    await explore(club, club.bo, question, used)


def test_the_catalog_has_every_template():
    assert messages.TEMPLATE.read_bytes() == messages.extract(), "Run make messages."


async def test_every_screen_has_a_way_on_and_no_english_bypasses_the_catalog(
    pseudo_locale, club, monkeypatch
):
    for module, budget in [
        (computer, "HINT"),
        (review_actions, "REVIEW"),
    ]:
        monkeypatch.setattr(module, budget, Strength(nodes=50))
    puzzling.use_small_book(monkeypatch)
    monkeypatch.setattr(challenges, "MAX_CHALLENGES", 50)
    kinds, add = set(), outbox.add
    monkeypatch.setattr(
        outbox, "add", lambda *each, **more: kinds.add(type(each[3])) or add(*each, **more)
    )
    club.read = lambda payload: json.loads(
        json.dumps(payload, ensure_ascii=False).translate(UNDISGUISE)
    )

    await make_database.finished_games(club)
    await make_database.the_crowds_games(club)
    await make_database.a_ladders_month(club)
    await make_database.a_crowds_game_played_out(club)
    await make_database.miss_two_first_moves(club)
    await make_database.open_games(club)
    await make_database.every_notice(club)
    di, used, needed = (
        club.moderator("di"),
        set(),
        {"game": "impedio", "on": True, "clock": "fast", "language": "auto"},
    )
    game = await club.start("unmergo", di, club.cy, size=3)
    await game.play("a1", "e5,skip")
    rematch = await club.start("impedio")  # so that a profile has a second game to plot
    await rematch.play(*moves_of(shortest_game("impedio")))
    for days in range(6):  # so that lists have a second page
        await club.say(di, "challenge", game="differo", clock=f"{days + 1} days")
    await club.say(di, "block", player=club.ann)
    await explore(club, di, await club.say(di, "tournament", game="differo"), used)
    for name, command in all_commands().items():
        options = {one.name: needed[one.name] for one in command.parameters if one.required}
        await explore(club, di, await club.say(di, name, game.channel, **options), used)
    same = {"game": "unmergo", "size": 7, "relocation": "mandatory"}  # as cy's, which is waiting
    assert "Post mine anyway" in (await club.say(di, "challenge", opponent=club.cy, **same)).buttons
    repeated = await club.start(black=club.cy)
    await repeated.play(*["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 2)
    await club.press_and_confirm(
        club.cy, await club.press(club.cy, repeated.last, "More"), "Claim draw"
    )
    await club.press(club.cy, repeated.last, "Rematch")
    for _ in range(3):
        lost = await club.beat(di, club.cy)
    await club.press(club.cy, lost.last, "Rematch with a handicap")
    await explore(club, di, await club.say(di, "import", text='[Game "Differo"] c2-c3'), used)
    for _ in range(2):  # so that Confirm can lead on to another game
        game = await club.start("unmergo", di, club.bo, size=3)
    await club.tap(di, await club.say(di, "move", game.channel), "a1,skip")
    trying = await club.press(di, await game.look(), "Try a move")
    await explore(club, di, await club.tap(di, trying, "a1,skip,e5,skip,c1,skip"), used)
    for who in (club.ann, club.bo):
        for command in ("games", "history", "profile", "tournament"):
            await explore(club, who, await club.say(who, command), used)
    club.sql("UPDATE servers SET settings = '{}'")
    await study_a_win(club, used)
    await solve_puzzles(club, di, used)
    await make_database.the_rest(club)

    sent = [each.json for each in club.env.http_requests if not each.path.endswith("/commands")]
    assert english_in(words_in(sent)) == set()
    embeds = [each["embeds"] for each in sent if isinstance(each, dict) and "embeds" in each]
    assert embeds and not [text for text in words_in(embeds) if "-# " in text]
    offered = set(re.findall(r'"custom_id": "([^:"]+)', json.dumps(sent)))
    assert offered == {each.action.name for each in handlers_of(FEATURES, Route)}
    assert kinds == {kind for each in handlers_of(FEATURES, Deliverer) for kind in each.kinds}


async def test_every_description_and_choice_of_a_command_is_translated(
    pseudo_locale, translated_commands, club
):
    def shown(entry):
        if "value" in entry:
            yield entry.get("name_localizations", {}).get("en-US", entry["name"])
        else:
            yield entry.get("description_localizations", {}).get("en-US", entry["description"])
        for each in [*entry.get("options", []), *entry.get("choices", [])]:
            yield from shown(each)

    [synced] = [each.json for each in club.env.http_requests if each.path.endswith("/commands")]
    texts = [text for command in synced for text in shown(command)]
    assert len(texts) > 100 and english_in(texts) == set()
