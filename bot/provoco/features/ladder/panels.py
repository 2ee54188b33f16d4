"""One person's view of a ladder: its order, where they stand, and what they can do about it."""

from collections.abc import Sequence
from contextlib import suppress

from provoco.base.rules.players import Player
from provoco.base.rules.powers import Power
from provoco.chat.delivery import venues
from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.delivery.venues import Venue
from provoco.chat.requests import actors, members
from provoco.chat.requests.request import Request
from provoco.chat.requests.sections import Section
from provoco.chat.screens.common import out_of_sight
from provoco.chat.screens.controls import Control, MemberSelect, SelectOption
from provoco.chat.screens.markdown import heading, lines, sentences
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.ladder import controls, screens, store
from provoco.features.ladder.actions import pairings, power_to_close
from provoco.features.ladder.rules import MOST_AT_ONCE, Ladder, LadderRow, Member
from provoco.match.panels import placing
from provoco.match.screens import links
from provoco_engine.text import Pattern, Plural, Text

OUT_OF_SIGHT = Text("That ladder is in a channel that you can't see. Ask a moderator.")
STRANDED = Text(
    "It's paused, as I can't open its games. A moderator can move it, with /ladder and its game "
    "in another channel."
)


async def venues_of(request: Request, ladder: Ladder) -> list[Venue]:
    """The channels in which a ladder's games can open. With none, it is stranded."""
    guild = request.interaction.client.get_guild(ladder.place.guild_id)
    return await venues.for_games(request.host.db, guild, ladder.place) if guild else []


async def obstacle(request: Request, ladder: Ladder) -> Text | None:
    """Why this person can't be given games on the ladder, if they can't."""
    if not (choices := await venues_of(request, ladder)):
        return STRANDED
    return await placing.why_shut_out(choices, request.player)


async def listed(request: Request) -> list[Ladder]:
    """This server's ladders: those the asker can see, then those they can only leave or close."""
    db, guild_id = request.host.db, members.server_id(request)
    own, manages = (
        await store.of_player(db, request.player),
        await actors.may(request, Power.CLOSE_UNSEEN),
    )
    found = [
        each
        for each in (await store.open_on_server(db, guild_id)).values()
        if members.can_view(request, each.place) or each in own or manages
    ]
    return sorted(
        found, key=lambda each: (not members.can_view(request, each.place), each not in own)
    )


async def show(request: Request, ladder: Ladder, note: Text | None = None) -> None:
    if not await members.may_see(request, ladder.place):
        await request.show(await _out_of_sight(request, ladder, note))
        return
    table = await store.standings(request.host.db, ladder)
    own = _place_of(request.player, table)
    about: Text | None
    if own:
        about = await _standing(request, ladder, table)
    else:
        about = None if await venues_of(request, ladder) else STRANDED
    text = lines(
        heading(screens.title(ladder)),
        sentences(note, about),
        Text("Clock: {clock}.", clock=ladder.control.words) if own else screens.terms(ladder),
        screens.order(table, request.now.wall),
    )
    looking = [screens.games_button(ladder), links.RULES.button(ladder.game, 0)]
    if own:
        rows = await _members_rows(request, ladder, looking)
    else:
        rows = [[controls.JOIN_LADDER.button(ladder.id), *looking]]
    actor = (await actors.actor(request, ladder.place)).towards(ladder.starter_id)
    if actor.may(Power.MANAGE_MEMBERS):
        picker = controls.REMOVE_MEMBER
        rows.append([MemberSelect(picker.id(ladder.id), picker.label, None)])
    others = await _other_ladders(request, ladder)
    if actor.may(await power_to_close(request.host.db, ladder)):
        others.append(controls.CLOSE_LADDER.button(ladder.id, 0))
    await request.show(Screen(text, rows=[*rows, others], tone=Tone.PLAY))


async def _out_of_sight(request: Request, ladder: Ladder, note: Text | None) -> Screen:
    """The panel for a ladder that the asker can't see. It offers only Leave and Close."""
    buttons = []
    if ladder in await store.of_player(request.host.db, request.player):
        buttons.append(controls.LEAVE_LADDER.button(ladder.id))
    if await actors.may(request, Power.CLOSE_UNSEEN, ladder.place):
        buttons.append(controls.CLOSE_LADDER.button(ladder.id, 0))
    if not buttons:
        return Screen(note or OUT_OF_SIGHT)
    paused = None if await venues_of(request, ladder) else STRANDED
    rows = [buttons, await _other_ladders(request, ladder)]
    return out_of_sight(screens.title(ladder), note, paused, rows=rows)


async def _other_ladders(request: Request, ladder: Ladder) -> list[Control]:
    return [
        links.LADDER.labelled(screens.title(each)).button(each.game)
        for each in (await listed(request) if request.interaction.guild_id else [])
        if each.id != ladder.id
    ]


async def games_section(request: Request) -> Section:
    """A line for each of this server's ladders that the asker is on, and can see."""
    db = request.host.db
    own = [
        Text(
            "🪜 {ladder}: {standing}",
            ladder=screens.link(each),
            standing=await _standing(request, each, await store.standings(db, each)),
        )
        for each in await store.of_player(db, request.player)
        if members.can_view(request, each.place)
    ]
    return Section(own, [links.LADDER.button("")] if request.interaction.guild_id else [])


async def help_section(request: Request) -> Section:
    return Section(buttons=[links.LADDER.button("")] if request.interaction.guild_id else [])


async def status_section(request: Request) -> Section:
    on_server = await store.open_on_server(request.host.db, members.server_id(request))
    return Section(
        [
            Pattern("⚠️ {ladder}: {problem}", ladder=screens.title(each), problem=STRANDED)
            for each in on_server.values()
            if not await venues_of(request, each)
        ]
    )


async def profile_section(request: Request, player: Player) -> Section:
    """The player's rank on each of this server's ladders that the asker can see."""
    found = [
        (each, await store.standings(request.host.db, each))
        for each in await listed(request)
        if members.can_view(request, each.place)
    ]
    places = [
        Text(
            "🪜 {ladder}: **{place}** of {total}",
            ladder=screens.link(ladder),
            place=place,
            total=len(table),
        )
        for ladder, table in found
        if (place := _place_of(player, table))
    ]
    return Section(places)


def _place_of(player: Player, table: Sequence[LadderRow]) -> int | None:
    return next((at for at, each in enumerate(table, 1) if each.player.id == player.id), None)


async def _standing(request: Request, ladder: Ladder, table: Sequence[LadderRow]) -> Text:
    if not (place := _place_of(request.player, table)):
        return Text("You're not on the ladder.")
    doing = None
    with suppress(*DISCORD_ERRORS):  # The rank is worth showing even if Discord fails.
        doing = await obstacle(request, ladder)
    doing = doing or await _doing(request, ladder)
    return sentences(Text("You're **{place}** of {total}.", place=place, total=len(table)), doing)


def _own(request: Request, members: Sequence[Member]) -> Member | None:
    return next((each for each in members if each.player.id == request.player.id), None)


async def _doing(request: Request, ladder: Ladder) -> Text | None:
    members, found = await pairings(request.host.db, ladder, request.host.now())
    member = _own(request, members)
    return screens.games_and_wait(member, found.waits.get(member.player.id)) if member else None


async def _members_rows(
    request: Request, ladder: Ladder, looking: list[Control]
) -> list[list[Control]]:
    now = request.host.now()
    if not (member := _own(request, await store.members(request.host.db, ladder, now.uptime))):
        return [looking]
    labels: list[Text] = [Text("2 games at a time, or 3 if someone has none")]
    labels += [
        Plural("{count} game at a time", "{count} games at a time", count=count)
        for count in range(1, MOST_AT_ONCE + 1)
    ]
    choices = [SelectOption(each, str(at), at == member.at_once) for at, each in enumerate(labels)]
    return [
        [*looking, controls.LEAVE_LADDER.button(ladder.id)],
        [controls.GAMES_AT_ONCE.select(choices, ladder.id)],
    ]
