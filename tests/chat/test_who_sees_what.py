"""Every screen and post, against every kind of channel, for every kind of person.

Things happen in a room, and people ask about them from the lobby. Whatever gives a game away is
told by words that occur nowhere else, and so is whatever gives a competition away.
"""

import io
import re
import zipfile
from itertools import product
from types import SimpleNamespace

import pytest

from provoco.app import FEATURES
from provoco.chat.feature import handlers_of
from provoco.chat.requests.router import Route
from provoco.features.admin import controls as admin_controls
from tests import channels
from tests.club import Seen, all_commands
from tests.competing import card_of, handle

GAME = r"Impedio #[123]\b|hush"
COMPETITION = r"Cup|entrant|climber|Unmergo #7\b"
BOTH, OWN_GAMES, NOTHING = {GAME, COMPETITION}, {GAME}, set()

# What the player, an outsider and a moderator may see, by the room and what then becomes of it.
SIGHT = {
    ("public", "kept"): (BOTH, BOTH, BOTH),
    ("public", "deleted"): (BOTH, BOTH, BOTH),
    ("public", "obscured"): (BOTH, BOTH, BOTH),
    ("public", "taken away"): (OWN_GAMES, NOTHING, NOTHING),
    ("hidden", "kept"): (BOTH, NOTHING, NOTHING),
    ("hidden", "deleted"): (OWN_GAMES, NOTHING, NOTHING),
    ("hidden", "obscured"): (OWN_GAMES, NOTHING, NOTHING),
    ("private thread", "kept"): (OWN_GAMES, NOTHING, NOTHING),
}

# Each command, its options, and what it must show to someone who may see that.
# A number stands for the finished game, the one under way or the challenge.
COMMANDS = [
    ("games", {"player": "ann"}, GAME),
    ("watch", {}, GAME),
    ("history", {"player": "ann"}, GAME),
    ("history", {"everyone": True}, GAME),
    ("board", {"number": 2}, GAME),
    ("export", {"number": 1}, GAME),
    ("profile", {"player": "ann"}, GAME),
    ("ladder", {}, COMPETITION),
    ("ladder", {"game": "differo", "clock": "slow"}, COMPETITION),
    ("tournament", {}, COMPETITION),
    ("crowd", {}, COMPETITION),
    ("crowd", {"game": "unmergo"}, COMPETITION),
    ("challenge", {"game": "impedio"}, None),
    ("leaderboard", {"game": "impedio"}, None),
    *((name, {"number": 2}, None) for name in ("move", "resign", "draw", "takeback")),
    *(("admin " + name, {"number": n}, None) for name in ("end", "annul") for n in (1, 2, 3)),
    *((name, {}, None) for name in ("games", "history", "vacation", "admin status", "block")),
]
NAME_NOTHING = {
    *("help", "rules", "puzzle", "practice", "import", "settings", "forget-me"),
    *(f"admin {name}" for name in ("selftest", "threads", "home", "channels", "clock")),
    *(f"admin {name}" for name in ("language", "tournaments", "puzzles")),
}


async def open_room(club, kind, cast):
    if kind == "hidden":
        return await channels.hidden_channel(club, *cast)
    if kind == "private thread":
        return await channels.private_thread(club, *cast)
    room = club.guild.create_text_channel("room")
    await club.env.settle()
    return room


async def compete(club, room, climber, entrants):
    """A finished tournament and an open one, a ladder and the crowd's game."""
    for name in ("Old Cup", "New Cup"):
        await club.say(club.ann, "tournament", room, game="differo", name=name)
        card = card_of(club, "tournaments")
        for who in entrants if name == "Old Cup" else [club.ann, entrants[0]]:
            await club.press(who, card, "Join")
    await club.use_id(club.ann, "start-now:1")
    for who in entrants[1:]:
        await club.use_id(who, "leave:1:1")
    await club.say(club.ann, "block", player=club.bo)
    await club.say(climber, "block", player=club.ann)  # or else they would get a rated game
    await club.say(club.ann, "ladder", room, game="differo")
    for who in (club.ann, climber):
        await club.press(who, card_of(club, "ladders"), "Join")
    await club.say(club.ann, "crowd", room, game="unmergo")


@pytest.fixture(params=SIGHT, ids=" ".join)
async def scene(request, club):
    (kind, fate), ann = request.param, club.ann
    hush, climber, *entrants = map(
        club.member, ["hush", "climber", *(f"entrant{n}" for n in "abc")]
    )
    people = [ann, club.cy, club.moderator()]
    room = await open_room(club, kind, [ann, hush, climber, *entrants])
    for is_finished in (True, False):
        game = await club.start("impedio", ann, hush, room, rated=False)
        await game.play("d1-d2", "b1-b2")
        if is_finished:
            await game.resign(hush)
        elif kind == "public":
            await club.use_id(club.cy, "follow:2")
    if kind != "private thread":  # which holds one game, and no competition
        await club.say(hush, "challenge", room, game="impedio", rated=False)
        await compete(club, room, climber, entrants)
    games = [number for (number,) in club.sql("SELECT id FROM matches")]
    if kind == "private thread":  # so that the next game isn't taken for one of the room's
        await club.challenge()
    before = {each: len(club.posts(handle(club, each))) for each in open_channels(club, room)}
    if fate == "taken away":
        await channels.shut_out(club, room, *people)
    elif fate != "kept":
        await {"deleted": channels.delete, "obscured": channels.obscure}[fate](club, room)
    sight = dict(zip(people, SIGHT[request.param], strict=True))
    return SimpleNamespace(
        room=room, games=games, sight=sight, before=before, is_public=sight[club.cy] == BOTH
    )


def open_channels(club, room):
    """Every channel and thread that is no part of the room, with the DMs."""
    everywhere = club.env.backend.channels.values()
    return [each.id for each in everywhere if room.id not in (each.id, each.parent_id)]


async def everything_in(seen):
    texts = [seen.text, *seen.buttons, *seen.options]
    for file in seen.files:
        texts += [file.description or "", file.filename]
        if file.filename.endswith(".txt"):
            texts.append((await file.read()).decode())
        elif file.filename.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(await file.read())) as zipped:
                texts += [zipped.read(name).decode() for name in zipped.namelist()]
    return "\n".join(texts)


async def given_away(seen):
    text = await everything_in(seen)
    return {secret for secret in BOTH if re.search(secret, text)}


def every_id(club, games):
    """Each control, aimed at each thing in the room. A new kind of argument must be added here."""
    [(ann,)] = club.sql("SELECT id FROM players WHERE name = 'ann'")
    aimed = {
        "match": games,
        "match to pass over, or 0": games,
        "entry": [f"t.{number}.1.0.d1-d2" for number in games],
        "tournament": [1, 2],
        "ladder": [1],
        "its id": [1, 2],
        "its topic": ["tournament", "ladder"],
        "player": [ann],
        "user": [club.ann.id],
        "opponent": [-3],
        "game": ["impedio"],
        "game, or empty for any": [""],
        "end or annul": ["annul", "end"],
        "1 once confirmed": [0],
        "clock": ["900.0/30.0/0/1"],
        "colour": ["white"],
        "choices": ["white.0.live"],
        **dict.fromkeys(["choice, or select", "move"], ("d2-",)),
        **dict.fromkeys(["draft", "tag", "point, or select", "which line"], ("",)),
        **dict.fromkeys(
            ["page", "select", "moves played", "move number", "move number, or 0 for the graph"],
            (0,),
        ),
        "1 if it ends the game": [0],
        **dict.fromkeys(["serial", "offer", "step", "share", "hours", "1 if rated"], (1,)),
        **dict.fromkeys(
            ["1 to follow, 0 to stop", "1 if to that match's challenger", "1 with commentary"], (1,)
        ),
    }
    about_oneself = (
        r"puzzle|give-up|show-answer|rules|practice|setting|vacation|block|forget|pings|import"
    )
    picked = {"open": games, "tournament": [1, 2], "delete-plan": [0], "games-at-once": [2]}
    picked |= dict.fromkeys(["remove-member", "readmit-entrant"], (club.ann.id,))
    picked |= {"pick-entrant": [ann]}
    actions = [each.action for each in handlers_of(FEATURES, Route)]
    for action in sorted(actions, key=lambda each: each is admin_controls.RULING):  # It ends them.
        if not re.search(f"{about_oneself}|test-a-tap|save-notes", action.name):
            arguments = product(*(aimed[name] for name, _ in action.parameters))
            for each, value in product(arguments, picked.get(action.name, [None])):
                yield action.id(*each), None if value is None else str(value)


def test_every_command_is_in_a_table():
    assert {name for name, *_ in COMMANDS} | NAME_NOTHING == set(all_commands())


async def test_a_command_shows_exactly_what_its_asker_may_see(club, scene):
    for who, allowed in scene.sight.items():
        for name, options, shows in COMMANDS:
            if name.startswith("admin") and who.name != "di":
                continue
            given = {key: club.ann if value == "ann" else value for key, value in options.items()}
            shown = await given_away(await club.say(who, name, **given))
            assert shown <= allowed, (who.name, name, options)
            assert shows in shown or shows not in allowed, (who.name, name, options)
        suggested = await who.autocomplete(club.lobby, "board", "number", "2")
        assert bool(suggested) == (GAME in allowed)
        profile = await club.say(who, "profile", player=club.ann)
        assert ("1–0–0" in profile) == (GAME in allowed)


async def test_no_control_shows_what_its_user_may_not_see(club, scene):
    for who, allowed in scene.sight.items():
        panel = await club.say(who, "help")
        for custom_id, value in every_id(club, scene.games) if allowed != BOTH else ():
            result = await club.use_id(who, custom_id, value, on=panel)
            if not result.modal:
                seen = Seen(club, [result.response, *result.followups][-1].message)
                assert await given_away(seen) <= allowed, (who.name, custom_id, seen)


async def test_no_post_shows_what_its_readers_may_not_see(club, scene):
    """The player tries to carry things out of the room, and then every clock runs out."""
    ann, di = club.ann, list(scene.sight)[-1]
    await club.choose_setting(ann, "Turn pings: by DM")
    await channels.set_home(club, club.guild.create_text_channel("boards"))
    await club.say(di, "ladder", game="differo")
    for custom_id in ("share:t.2.3.2.", "post-challenge:1:1:white.0.slow", "rematch:1"):
        await club.use_id(ann, custom_id)
    for (number,) in club.sql("SELECT id FROM matches WHERE status = 'playing'"):
        await club.use_id(ann, f"continue:{number}")
    for custom_id in ("close-ladder:1:1", "call-off:2:1"):
        await club.use_id(di, custom_id)
    await club.say(club.cy, "ladder", game="differo")
    await club.let_pass(days=32)

    shown = set()
    for channel_id in open_channels(club, scene.room):
        channel = club.env.backend.get_channel(channel_id)
        readers = [who for who in scene.sight if who.id in (channel.recipient_ids or [])]
        for post in club.posts(handle(club, channel_id))[scene.before.get(channel_id, 0) :]:
            told = await given_away(post)
            if channel.guild_id:
                shown |= told
            assert all(told <= scene.sight[who] for who in readers), post
    assert bool(shown) == scene.is_public
