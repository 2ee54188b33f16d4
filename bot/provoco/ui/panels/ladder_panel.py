"""One person's view of a ladder: its order, where they stand, and what they can do about it."""

from collections.abc import Sequence

from provoco.core.challenges import MAX_GAMES
from provoco.core.competitions import Presence
from provoco.core.ladders import MOST_AT_ONCE, Ladder, Member, Rung
from provoco.core.players import Player
from provoco.store import ladders, servers
from provoco.ui.delivery import venues
from provoco.ui.delivery.venues import Venue
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls, ladder_cards, markdown
from provoco.ui.messages.actions import Control, MemberSelect, SelectOption
from provoco.ui.messages.markdown import heading, lines, sentences
from provoco.ui.messages.screen import Screen, Tone
from provoco_engine.text import Plural, Text

STRANDED = Text(
    "It's paused, as I can't open its games. A moderator can move it, with /ladder and its game "
    "in another channel."
)


async def venues_of(request: Request, ladder: Ladder) -> list[Venue]:
    """Where its games open. With none, it is stranded."""
    guild = request.interaction.client.get_guild(ladder.place.guild_id)
    settings = await servers.settings(request.host.db, ladder.place.guild_id)
    return venues.of_competition(guild, settings, ladder.place) if guild else []


async def obstacle(request: Request, ladder: Ladder) -> Text | None:
    """Why this person can't be given games on it."""
    if not (choices := await venues_of(request, ladder)):
        return STRANDED
    if await venues.presence_in_any(choices, request.player) is Presence.HERE:
        return None
    return Text(
        "Its games are in threads of <#{channel}>, where you can't write. Ask a moderator.",
        channel=choices[0].id,
    )


async def visible(request: Request) -> list[Ladder]:
    """This server's, and first those that this person is on."""
    db, guild_id = request.host.db, access.server_id(request)
    own = await ladders.of_player(db, request.player)
    found = [
        each
        for each in (await ladders.open_on_server(db, guild_id)).values()
        if each in own or access.can_view(request, each.place) or access.manages_server(request)
    ]
    return sorted(found, key=lambda each: each not in own)


async def show(request: Request, ladder: Ladder, note: Text | None = None) -> None:
    rungs = await ladders.standings(request.host.db, ladder)
    own = _place_of(request.player, rungs)
    about: Text | None
    if own:
        about = await _standing(request, ladder, rungs)
    else:
        about = None if await venues_of(request, ladder) else STRANDED
    text = lines(
        heading(ladder_cards.title(ladder)),
        sentences(note, about),
        Text("Clock: {clock}.", clock=ladder.control.words) if own else ladder_cards.terms(ladder),
        ladder_cards.order(rungs, request.now.wall),
    )
    looking = [ladder_cards.games_button(ladder), controls.RULES.button(ladder.game, 0)]
    if own:
        rows = _members_rows(request, ladder, rungs[own - 1].member, looking)
    else:
        rows = [[controls.JOIN_LADDER.button(ladder.id), *looking]]
    others = [
        controls.LADDER.labelled(ladder_cards.title(each)).button(each.game)
        for each in (await visible(request) if request.interaction.guild_id else [])
        if each.id != ladder.id
    ]
    if access.manages_server(request) and request.interaction.guild_id == ladder.place.guild_id:
        remove = MemberSelect(
            controls.REMOVE_MEMBER.id(ladder.id), controls.REMOVE_MEMBER.label, None
        )
        rows.append([remove] if rungs else [])
        others.append(controls.CLOSE_LADDER.button(ladder.id, 0))
    await request.show(Screen(text, rows=[*rows, others], tone=Tone.PLAY))


async def own_standings(request: Request) -> list[Text]:
    """A line for each of this server's that they are on."""
    db = request.host.db
    return [
        Text(
            "🪜 {ladder}: {standing}",
            ladder=ladder_cards.link(each),
            standing=await _standing(request, each, await ladders.standings(db, each)),
        )
        for each in await ladders.of_player(db, request.player)
        if each.place.guild_id == request.interaction.guild_id
    ]


async def places_of(request: Request, player: Player) -> list[Text]:
    """On those of this server's that the asker can see."""
    found = [
        (each, await ladders.standings(request.host.db, each)) for each in await visible(request)
    ]
    return [
        Text(
            "🪜 {ladder}: **{place}** of {total}",
            ladder=ladder_cards.link(ladder),
            place=place,
            total=len(rungs),
        )
        for ladder, rungs in found
        if (place := _place_of(player, rungs))
    ]


def _place_of(player: Player, rungs: Sequence[Rung]) -> int | None:
    return next(
        (at for at, each in enumerate(rungs, 1) if each.member.player.id == player.id), None
    )


async def _standing(request: Request, ladder: Ladder, rungs: Sequence[Rung]) -> Text:
    if not (place := _place_of(request.player, rungs)):
        return Text("You're not on the ladder.")
    doing = await obstacle(request, ladder) or _doing(request, rungs[place - 1].member, len(rungs))
    return sentences(Text("You're **{place}** of {total}.", place=place, total=len(rungs)), doing)


def _doing(request: Request, member: Member, members: int) -> Text:
    now = request.host.now()
    if member.playing >= member.at_once:
        return Plural(
            "You have {count} game on it.", "You have {count} games on it.", count=member.playing
        )
    if member.on_vacation:
        return Text("You get no new games while you're on vacation.")
    if member.playing_in_all >= MAX_GAMES:
        return Text(
            "You have {limit} games under way, the limit. One must finish first.", limit=MAX_GAMES
        )
    if member.free_at > now.uptime:
        when = markdown.ago(now.wall + member.free_at - now.uptime)
        return Text("I'll look for your next opponent {when}.", when=when)
    return sentences(
        Text("I'm looking for an opponent for you, and will ping you when it's your move."),
        Text("The same pair waits two days to meet again.") if members > 2 else None,
    )


def _members_rows(
    request: Request, ladder: Ladder, member: Member, looking: list[Control]
) -> list[list[Control]]:
    is_resting = not member.wants_a_game(request.host.now().uptime) and member.wants_a_game(
        member.free_at
    )
    ready = [controls.END_REST.button(ladder.id)] if is_resting else []
    choices = [
        SelectOption(
            Plural("{count} game at a time", "{count} games at a time", count=count),
            str(count),
            count == member.at_once,
        )
        for count in range(1, MOST_AT_ONCE + 1)
    ]
    return [
        [*ready, *looking, controls.LEAVE_LADDER.button(ladder.id)],
        [controls.GAMES_AT_ONCE.select(choices, ladder.id)],
    ]
