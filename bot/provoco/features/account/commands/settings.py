"""/settings."""

from provoco.base.rules.players import AUTO
from provoco.chat.requests import members
from provoco.chat.requests.commands import command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.controls import SelectOption
from provoco.chat.screens.languages import LANGUAGES
from provoco.chat.screens.markdown import heading, lines, sentences, small
from provoco.chat.screens.screen import Screen
from provoco.features.account import actions, controls
from provoco.match.actions import opponents
from provoco.match.screens import links
from provoco.match.store import challenge_pings, vacations
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

CHOICES: dict[str, dict[str | bool, Text]] = {
    "theme": {
        "light": Text("Theme: light"),
        "dark": Text("Theme: dark"),
        "high-contrast": Text("Theme: high contrast"),
    },
    "bottom": {
        "white": Text("Board: White at the bottom"),
        "black": Text("Board: flipped, Black at the bottom"),
        "mine": Text("Board: my side at the bottom"),
    },
    "confirm_tapped": {
        True: Text("Tapped moves: confirm first"),
        False: Text("Tapped moves: play at once"),
    },
    "confirm_typed": {
        False: Text("Typed moves: play at once"),
        True: Text("Typed moves: confirm first"),
    },
    "text_board": {
        False: Text("Text board: off"),
        True: Text("Text board: on, for screen readers"),
    },
    "pings": {
        "thread": Text("Turn pings: in the game's thread"),
        "dm": Text("Turn pings: by DM"),
        "off": Text("Turn pings: off, apart from reminders"),
    },
    "news": {
        "anywhere": Text("Declined, lapsed or held games: tell me, by DM if need be"),
        "channel": Text("Declined, lapsed or held games: tell me, but not by DM"),
        "off": Text("Declined, lapsed or held games: don't tell me"),
    },
    "auto_vacation": {
        False: Text("Vacation: only when I start it"),
        True: Text("Vacation: by itself before a loss on time, until I end it"),
    },
    "language": {
        AUTO: Text("Language: as in Discord"),
        **{code: Text("Language: {name}", name=name) for code, name in LANGUAGES.items()},
    },
    "takes_challenges": {
        True: Text("Direct challenges: welcome"),
        False: Text("Direct challenges: none, please"),
    },
}
"""Each field of `Settings`, with its values and their labels."""

CHALLENGE_PINGS = "challenge_pings"  # It is kept for each server, and so is not in `Settings`.
CHALLENGE_PING_CHOICES: dict[str | bool, Text] = {
    False: Text("Open challenges on this server: no pings"),
    True: Text("Open challenges on this server: ping me, at most once a day"),
}


@command("settings", Text("Choose how boards look, and how I reach you"))
async def settings(request: Request) -> None:
    await request.show(await _panel(request, Text("Pick one to change it.")))


@handles(controls.SETTING)
async def change(request: Request, name: str) -> None:
    values = {str(value): value for value in _choices(request).get(name, {})}
    if request.picked not in values:
        raise Refusal(Text("That choice is no longer offered. Open /settings again."))
    changes = {name: values[request.picked]}
    if name == CHALLENGE_PINGS:
        guild_id, wanted = members.server_id(request), bool(changes[name])
        await opponents.want_pings(request.host, guild_id, request.player, wanted)
    else:
        await actions.change_settings(request.host, request.player, **changes)
    more = await _vacation_note(request) if changes.get("auto_vacation") else None
    await request.show(await _panel(request, sentences(Text("Saved."), more)))


@handles(links.CHALLENGE_PINGS)
async def switch_challenge_pings(request: Request, wanted: int) -> None:
    await opponents.want_pings(
        request.host, members.server_id(request), request.player, bool(wanted)
    )
    await request.show(
        Text(
            "I'll ping you beside an open challenge on this server, at most once a day. "
            "Turn that off in /settings."
        )
        if wanted
        else Text(
            "You'll get no pings for this server's open challenges. Change that in /settings."
        )
    )


def _choices(request: Request) -> dict[str, dict[str | bool, Text]]:
    on_a_server = request.interaction.guild_id is not None
    return CHOICES | {CHALLENGE_PINGS: CHALLENGE_PING_CHOICES} if on_a_server else CHOICES


async def _vacation_note(request: Request) -> Text | None:
    vacation = await vacations.get(request.host.db, request.player)
    if vacation.away:
        return Text("You're on vacation now. End it with /vacation.")
    if not vacation.left(request.now):
        return Text("You have no vacation left, so none can start before 1 January.")
    return None


async def _panel(request: Request, note: Text) -> Screen:
    rows = []
    for name, labels in _choices(request).items():
        if name == CHALLENGE_PINGS:
            chosen = await challenge_pings.are_wanted(
                request.host.db, members.server_id(request), request.player
            )
        else:
            chosen = getattr(request.player.settings, name)
        options = [
            SelectOption(label=label, value=str(value), chosen=value == chosen)
            for value, label in labels.items()
        ]
        rows.append([controls.SETTING.select(options, name)])
    text = lines(
        heading(Text("Your settings")),
        note,
        small(Text("Public boards look the same for everyone.")),
    )
    return Screen(text, rows=rows)
