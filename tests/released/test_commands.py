"""The released slash commands. Later releases may add to them, but not remove or alter any.

When a release adds some, add them to the file too. Descriptions and the labels of choices are free
to change, and aren't in it.
"""

import json

from tests.games import DATA

SUBCOMMAND, GROUP = 1, 2
SERVER = 0  # as a context for a command
LIMITS = ("min_value", "max_value", "min_length", "max_length")


def outline(synced):
    """What is promised of a command, a subcommand or an option."""
    channel_types = sorted(synced.get("channel_types", []))
    # discord.py says this in one way for a command, and only in an older way for a group.
    guild_only = synced.get("contexts") == [SERVER] or synced.get("dm_permission") is False
    found = {
        "name": synced["name"],
        "type": synced["type"],
        "required": synced.get("required") or None,
        "autocomplete": synced.get("autocomplete") or None,
        "guild_only": guild_only or None,
        "permissions": synced.get("default_member_permissions"),
        "channel_types": channel_types or None,
        **{limit: synced.get(limit) for limit in LIMITS},
        "choices": [choice["value"] for choice in synced.get("choices", [])] or None,
        "options": [outline(option) for option in synced.get("options", [])] or None,
    }
    return {key: value for key, value in found.items() if value is not None}


def breaches(released, current, path=""):
    """How a list of commands or options fails those who knew the released one."""
    by_name = {each["name"]: each for each in current}
    for old in released:
        where = f"{path} {old['name']}"
        new = by_name.get(old["name"])
        if new is None:
            yield f"{where} is gone"
            continue
        for key in (old.keys() | new.keys()) - {"choices", "options", "channel_types"}:
            if old.get(key) != new.get(key):
                yield f"{where}: {key} was {old.get(key)}, and is {new.get(key)}"
        kinds = old.get("channel_types", [])
        if "channel_types" in new and not (kinds and set(kinds) <= set(new["channel_types"])):
            yield f"{where} takes fewer kinds of channel"
        if "choices" in new and "choices" not in old:
            yield f"{where} took any value, and now has choices"
        if lost := [each for each in old.get("choices", []) if each not in new.get("choices", [])]:
            yield f"{where} has lost the choices {lost}"
        yield from option_breaches(old.get("options", []), new.get("options", []), where)


def option_breaches(released, current, path):
    yield from breaches(released, current, path)
    names = [each["name"] for each in released]
    kept = [each["name"] for each in current if each["name"] in names]
    are_typed_by_name = all(each["type"] == SUBCOMMAND for each in released)
    if len(kept) == len(names) and kept != names and not are_typed_by_name:
        yield f"{path} has its options in another order: {kept}"
    for added in (each for each in current if each["name"] not in names):
        if added.get("required"):
            yield f"{path} has a new required option, {added['name']}"
        if added["type"] in (SUBCOMMAND, GROUP) and not released:
            yield f"{path} can't be used alone, now that it has subcommands"


async def test_every_released_command_is_still_synced(club):
    [sync] = [each for each in club.env.http_requests if each.method == "PUT"]
    released = json.loads((DATA / "released-commands.json").read_text("utf-8"))
    assert released and list(breaches(released, map(outline, sync.json))) == []


def test_additions_pass_and_alterations_do_not():
    def command(*options):
        return [{"name": "play", "type": 1, "options": list(options)}]

    game = {"name": "game", "type": 3, "choices": ["differo", "impedio"]}
    size, new = {"name": "size", "type": 4}, {"name": "new", "type": 3}
    released = command(game, size)
    more_games = game | {"choices": ["differo", "other", "impedio"]}
    assert not list(breaches(released, [*command(more_games, new, size), new]))
    for altered in [
        [],
        command(game),
        command(size, game),
        command(game, size, new | {"required": True}),
        command(game | {"choices": ["differo"]}, size),
        command(game, size | {"choices": [3]}),
        command(game, size | {"type": 3}),
        command(game, size | {"max_value": 5}),
        command(game, size | {"channel_types": [0]}),
    ]:
        assert len(list(breaches(released, altered))) == 1, altered
