"""Where a game or a competition would live, if one were begun from an interaction."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

import discord

from provoco.base.rules.place import Place, Presence
from provoco.base.rules.players import EVERYONE, Player
from provoco.base.rules.powers import Power
from provoco.base.store import servers
from provoco.chat.delivery import venues
from provoco.chat.delivery.audiences import member_of
from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.delivery.permissions import TO_OPEN_THREADS, missing, needed_to_post
from provoco.chat.requests import actors, members
from provoco.chat.requests.members import server_id
from provoco.chat.requests.request import Request, person
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.state import Status
from provoco.match.screens import wording
from provoco.match.store import matches
from provoco_engine.errors import Refusal
from provoco_engine.text import Text
from provoco_engine.words import all_of


async def place_here(request: Request, others: Sequence[Player] = ()) -> Place:
    """For a game begun in this channel by this person, with these others if they are known."""
    interaction, guild_id = request.interaction, server_id(request)
    assert interaction.channel is not None
    rights = interaction.app_permissions, interaction.permissions
    return await _place_in(request, guild_id, interaction.channel, *rights, others)


async def place_outside_a_game(request: Request, others: Sequence[Player] = ()) -> Place:
    """As `place_here`, but from a game's own thread, in the channel that has that game's card."""
    game = await matches.latest_in(request.host.db, request.interaction.channel_id or 0)
    has_own_thread = game and game.place and game.place.channel_id != game.place.card_channel_id
    outside = (
        await _place_from_afar(request, place_of(game), others) if game and has_own_thread else None
    )
    return outside or await place_here(request, others)


async def place_for_organiser(request: Request, others: Sequence[Player] = ()) -> Place:
    """For the card of something that lasts, and so mustn't take up a channel."""
    await actors.require(request, Power.START)
    place = await place_outside_a_game(request, others)
    if place.channel_id:
        raise Refusal(
            Text(
                "That needs threads for its games. Try a text channel that has them, "
                "or ask a moderator about /admin home and /admin threads."
            )
        )
    return place


async def place_for_competition(request: Request, game: str) -> Place:
    place = await place_for_organiser(request)
    if place.parent_id != (await servers.settings(request.host.db, place.guild_id)).home:
        return place
    home = request.services.api.guild(place.guild_id).get_channel(place.parent_id)
    if isinstance(home, venues.Venue) and (fault := venues.fault_in(home, game)):
        raise Refusal(fault)
    # In the home it gets a post of its own, and doesn't move into someone else's.
    return replace(place, card_channel_id=place.parent_id)


async def place_at_card(request: Request, challenge: Match) -> Place:
    """For a challenge's game, or an old game's rematch: at its card, wherever this is pressed."""
    interaction, place = request.interaction, challenge.place
    if place is None or interaction.channel_id == place.card_channel_id:
        return await place_here(request, challenge.players)
    there = await _place_from_afar(request, place, challenge.players)
    if there is None:
        raise Refusal(
            Text(
                "That game would be played in <#{channel}>, which you or I can't use for "
                "games now. Ask a moderator, or make your own /challenge.",
                channel=place.card_channel_id,
            )
        )
    busy = there.channel_id and await matches.under_way_in(request.host.db, there.channel_id)
    if busy and challenge.status is Status.CHALLENGE:
        raise Refusal(
            Text(
                "Another game is under way in <#{channel}>. Accept once that is over.",
                channel=place.card_channel_id,
            )
        )
    return there


async def place_to_continue(request: Request, match: Match) -> Place:
    """Here, unless that would show the game to anyone new, or put it out of its people's reach."""
    was, audiences = place_of(match), members.audiences(request)
    if was.guild_id != server_id(request):
        raise Refusal(Text("A game stays on its own server. Continue it from a channel there."))
    if match.kind.everyone_plays:
        here = await place_for_organiser(request, [EVERYONE])
        if not audiences.are_the_same(here, was):
            raise Refusal(
                Text("Other people can see this channel. Try one with the same viewers as its own.")
            )
        return here
    here, guild = await place_here(request, match.players), request.interaction.guild
    assert guild is not None
    # Someone who has left the server holds nobody up.
    present = [member for each in match.players if (member := await member_of(guild, each))]
    for member in present:
        members.require_able_to_play(request, member)
    is_theirs_alone = here.private and not await _others_in_thread(request, present)
    if not (is_theirs_alone or audiences.may_move_to(here.room_id, was, match.players)):
        raise Refusal(
            Text(
                "Not everyone here can see game #{number}. Continue it in a channel like its own, "
                "or in a private thread with only its players and me.",
                number=match.id,
            )
        )
    return here


async def _others_in_thread(request: Request, players: Sequence[discord.Member]) -> int:
    """In this private one, which the players must be in. Discord counts them, but lists none."""
    thread = await request.interaction.client.fetch_channel(request.interaction.channel_id or 0)
    assert isinstance(thread, discord.Thread)
    for member in players:
        if not await _is_in(thread, member):
            raise Refusal(
                Text(
                    "{player} isn't in this private thread. Mention them to add them.",
                    player=person(member).label,
                )
            )
    # With Manage Threads, the bot can use a thread that it is not in.
    return thread.member_count - len(players) - await _is_in(thread, thread.guild.me)


async def _is_in(thread: discord.Thread, member: discord.Member) -> bool:
    try:
        await thread.fetch_member(member.id)
    except discord.NotFound:
        return False
    return True


async def why_shut_out(choices: Sequence[venues.Venue], player: Player) -> Text | None:
    """Why this player couldn't play a competition's games in any of these, if they couldn't."""
    if not choices or await venues.presence_in_any(choices, player) is Presence.HERE:
        return None
    return Text(
        "Its games are in threads of <#{channel}>, where you can't write or can't read earlier "
        "messages. Ask a moderator.",
        channel=choices[0].id,
    )


async def directions(request: Request, match: Match) -> Text:
    """To a game that has just been given a place, and may not have its thread yet."""
    place, game = place_of(match), wording.title(match)
    thread = place.card_id
    home = (await servers.settings(request.host.db, place.guild_id)).home
    if not place.channel_id and (home or match.kind.everyone_plays):
        await request.services.outbox.caught_up(match.subject)
        place, thread = place_of(await matches.get(request.host.db, match.id)), None
    if place.channel_id == request.interaction.channel_id:
        return Text("Find {game} in this channel.", game=game)
    if place.channel_id:
        return Text("Find {game} in <#{channel}>.", game=game, channel=place.channel_id)
    if thread:
        return Text("Find {game} in its thread, <#{thread}>.", game=game, thread=thread)
    return match.kind.where_to_find(game)


async def _place_from_afar(
    request: Request, place: Place, others: Sequence[Player] = ()
) -> Place | None:
    """Discord tells an interaction of its own channel only, so these rights are worked out."""
    interaction = request.interaction
    if guild := interaction.client.get_guild(place.guild_id):
        with contextlib.suppress(Refusal, discord.Forbidden, discord.NotFound):
            # An archived thread is not in the cache.
            cached = guild.get_channel_or_thread(place.card_channel_id)
            channel = cached or await guild.fetch_channel(place.card_channel_id)
            theirs = channel.permissions_for(await guild.fetch_member(interaction.user.id))
            if theirs.view_channel:
                mine = channel.permissions_for(guild.me)
                return await _place_in(request, guild.id, channel, mine, theirs, others)
    return None


async def _place_in(
    request: Request,
    guild_id: int,
    channel: discord.abc.Snowflake,
    rights: discord.Permissions,
    players_rights: discord.Permissions,
    others: Sequence[Player],
) -> Place:
    thread = channel if isinstance(channel, discord.Thread) else None
    if lacking := missing(rights, needed_to_post(in_thread=thread is not None), channel):
        raise Refusal(
            Text(
                "I need {permissions} in this channel. Ask a moderator, or try another.",
                permissions=all_of(lacking),
            )
        )
    if not players_rights.read_message_history:
        raise Refusal(
            Text(
                "You lack Read Message History here, so you couldn't see a game's boards later. "
                "Ask a moderator, or try another channel."
            )
        )
    if thread and thread.locked:
        raise Refusal(Text("This thread is locked. Try another channel."))
    if thread and thread.is_private():
        await _require_bot_in(request, thread)
    settings = await servers.settings(request.host.db, guild_id)
    settings.require_hosts_games(thread.parent_id if thread else channel.id)
    threaded = (
        settings.threads
        and isinstance(channel, discord.TextChannel)
        and not missing(rights, TO_OPEN_THREADS)
        and players_rights.send_messages_in_threads
    )
    place = Place(
        guild_id,
        card_channel_id=channel.id,
        parent_id=thread.parent_id if thread else channel.id,
        private=thread is not None and thread.is_private(),
    )
    guild = request.interaction.client.get_guild(guild_id)
    players = {each.user_id: each for each in (request.player, *others)}.values()
    if threaded or (guild and await venues.home_for_game(request.host.db, guild, place, players)):
        return place
    return replace(place, channel_id=channel.id)


async def _require_bot_in(request: Request, thread: discord.Thread) -> None:
    """Commands arrive even from a private thread that the bot can't see, so it has to ask."""
    try:
        await request.interaction.client.fetch_channel(thread.id)
    except (discord.Forbidden, discord.NotFound):
        raise Refusal(
            Text("I'm not in this private thread. Mention me here to add me, then try again.")
        ) from None
    except DISCORD_ERRORS:
        pass  # That says nothing of the thread. Posting there will find out.
