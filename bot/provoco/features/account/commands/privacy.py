"""/block and /forget-me."""

from typing import Annotated

import discord

from provoco.base.rules.players import GUEST_ID
from provoco.base.store import blocks
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request, person
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import question
from provoco.chat.screens.controls import SelectOption
from provoco.chat.screens.limits import MAX_OPTIONS
from provoco.chat.screens.markdown import bullet, heading, lines
from provoco.chat.screens.screen import Screen
from provoco.features.account import actions, controls
from provoco_engine.errors import Refusal
from provoco_engine.text import Plural, Text

ERASED = "erased:"  # in a select's value, before a fingerprint

WHAT_STAYS = Text(
    "If someone has blocked you, their block stays. For a while, so do whom you've just "
    "challenged and what you've used of each limit, such as vacation days. All these use a "
    "scrambled code in place of your id."
)
FORGETTING = lines(
    heading(Text("Erase your data?")),
    bullet(Text("Your games under way are resigned, and you leave any tournaments and ladders.")),
    bullet(Text("Your settings, ratings, practice games, imports and own blocks are erased.")),
    bullet(Text("So are your notes, puzzle records, streaks, guesses and votes.")),
    bullet(Text('Your opponents keep their games, with you as "Anonymous".')),
    bullet(WHAT_STAYS),
    Text(
        "\n"
        "Messages already posted stay on Discord. **This can't be undone.** To keep "
        "it all, dismiss this."
    ),
)


@command("block", Text("Stop someone from challenging you, or see whom you've blocked"))
async def block(
    request: Request,
    player: Annotated[discord.User | None, Option(Text("Whom to block. They aren't told"))] = None,
) -> None:
    if player and player.bot:
        raise Refusal(
            Text("Bots never challenge anyone. To hear less from me, turn pings off in /settings.")
        )
    if player:
        await actions.block(request.host, request.player, person(player))
    await _show_blocked(request)


@handles(controls.UNBLOCK)
async def unblock(request: Request, _select: int) -> None:
    chosen = request.picked
    other = bytes.fromhex(chosen.removeprefix(ERASED)) if chosen.startswith(ERASED) else int(chosen)
    if await actions.unblock(request.host, request.player, other):
        await _show_blocked(request, Text("Unblocked."))
    else:
        await _show_blocked(request, Text("Nobody was unblocked, as that list was out of date."))


@command("forget-me", Text("Erase what Provoco knows about you"))
async def ask_before_forgetting(request: Request) -> None:
    if request.player.id == GUEST_ID:
        nothing = Text("I have nothing stored under your name or id, so there's nothing to do.")
        await request.show(lines(nothing, WHAT_STAYS))
    else:
        await request.show(question(FORGETTING, controls.FORGET_ME.button()))


@handles(controls.FORGET_ME)
async def forget(request: Request) -> None:
    catalog = request.catalog  # while their choice of language is still known
    await actions.forget(request.host, request.player, request.now)
    erased = Text("Your data is erased, and leaves the backups within 14 days. Come back any time.")
    await request.replies.send(Screen(erased), catalog, replacing=True)


async def _show_blocked(request: Request, note: Text | None = None) -> None:
    db, player = request.host.db, request.player
    choices = [
        SelectOption(label=each.label, value=str(each.id))
        for each in await blocks.of_player(db, player)
    ] + [
        SelectOption(label=Text("Anonymous (erased their data)"), value=ERASED + each.hex())
        for each in await blocks.erased_of_player(db, player)
    ]
    if not choices:
        nobody = Text("You've blocked nobody. To block someone, name them in /block.")
        await request.show(lines(note, nobody))
        return
    rows = [
        [controls.UNBLOCK.select(choices[at : at + MAX_OPTIONS], at)]
        for at in range(0, len(choices), MAX_OPTIONS)
    ]
    who = (
        choices[0].label
        if len(choices) == 1
        else Plural("{count} person", "{count} people", count=len(choices))
    )
    blocked = Text(
        "You've blocked {who}. They can't challenge you, accept your open challenges, "
        "or meet you on a ladder.",
        who=who,
    )
    await request.show(Screen(lines(note, blocked), rows=rows))
