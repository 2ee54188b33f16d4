"""Who may see what. Every screen and every post asks here.

A game or a competition may be seen by whoever can view its channel now. Once that is gone or
hidden from the bot, the roles that last could view it still may, and it stays closed to the rest.
"""

from collections.abc import Iterable

import discord
from discord.abc import GuildChannel

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.viewers import Viewers
from provoco.base.store import channels
from provoco.base.store.database import Reader
from provoco.chat.delivery import hidden_channels


class Audiences:
    """Answers who may see what is in one server's channels."""

    def __init__(self, db: Reader, guild: discord.Guild) -> None:
        self._db, self._guild = db, guild

    def member_may_see(
        self, member: discord.Member, place: Place, asking_in: object = None
    ) -> bool:
        """`asking_in` is a channel that they are known to be in just now."""
        if place.guild_id != self._guild.id:
            return False
        if _is_inside(asking_in, place):
            return True
        channel = self.known_channel(place.parent_id)
        if channel is None:
            usual, roles = member.guild_permissions, [each.id for each in member.roles[1:]]
            viewers = self._viewers_of(place)
            return usual.administrator or viewers.let_in(self._guild.id, roles, usual.view_channel)
        # Who belongs to a private thread is not known from outside it.
        rights = channel.permissions_for(member)
        return rights.view_channel and (rights.manage_threads or not place.private)

    async def player_may_see(self, player: Player, place: Place) -> bool:
        """As `member_may_see`, for someone who isn't asking from this server. Costs a request."""
        member = await member_of(self._guild, player)
        return member is not None and self.member_may_see(member, place)

    def channel_may_see(
        self, channel_id: int, place: Place, players: Iterable[Player] = ()
    ) -> bool:
        """Whether all who can view this channel may see `place`. Its `players` always may."""
        if place.guild_id != self._guild.id:
            return False
        if channel_id in (place.room_id, place.channel_id):
            return True
        thread, allowed = self._guild.get_thread(channel_id), self._viewers_of(place)
        readers = self._viewers(thread.parent_id if thread else channel_id)
        bot = [each.id for each in (self._guild.me, self._guild.self_role) if each]
        besides = [*bot, *(each.user_id for each in players)]
        return allowed.include(readers, besides) if readers else allowed.is_public

    def may_move_to(self, channel_id: int, place: Place, players: Iterable[Player]) -> bool:
        """If nobody recorded who could see a lost channel, its game goes by that of its card."""
        if not place.private and self._viewers(place.parent_id) is None:
            place = Place(place.guild_id, place.card_channel_id, place.card_channel_id)
        return self.channel_may_see(channel_id, place, players)

    def card_may_tell_of(self, place: Place) -> bool:
        """Whether the card may give details. It may not if fewer people can see the game."""
        return self.channel_may_see(place.card_channel_id, place)

    def are_the_same(self, one: Place, other: Place) -> bool:
        """Whether a move from one to the other would neither let anyone in nor leave anyone out."""
        return self.channel_may_see(one.room_id, other) and self.channel_may_see(other.room_id, one)

    def known_channel(self, channel_id: int) -> GuildChannel | None:
        """The channel, or None if it is gone or Discord hides its permissions."""
        return None if hidden_channels.includes(channel_id) else self._guild.get_channel(channel_id)

    def to_remember(self, channel_ids: Iterable[int]) -> dict[int, Viewers]:
        """The viewers to store for each known channel, without rules that name a person."""
        known = filter(None, map(self.known_channel, channel_ids))
        return {channel.id: self._by_roles_alone(_viewers_now(channel)) for channel in known}

    def _by_roles_alone(self, viewers: Viewers) -> Viewers:
        of_roles = {key: rule for key, rule in viewers.rules.items() if self._guild.get_role(key)}
        keeps_someone_out = not all(viewers.rules[key] for key in viewers.rules.keys() - of_roles)
        if keeps_someone_out:
            return Viewers.nobody(self._guild.id)
        return Viewers(viewers.is_public, of_roles)

    def _viewers_of(self, place: Place) -> Viewers:
        viewers = None if place.private else self._viewers(place.parent_id)
        return viewers or Viewers.nobody(self._guild.id)

    def _viewers(self, channel_id: int) -> Viewers | None:
        channel = self.known_channel(channel_id)
        return _viewers_now(channel) if channel else channels.last_known(self._db, channel_id)


def _is_inside(channel: object, place: Place) -> bool:
    if isinstance(channel, discord.Thread):
        return place.room_id in (channel.id, channel.parent_id)
    return isinstance(channel, GuildChannel) and channel.id == place.room_id


def _viewers_now(channel: GuildChannel) -> Viewers:
    rules, everyone = _rules_of(channel), channel.permissions_for(channel.guild.default_role)
    return Viewers(everyone.view_channel and all(rules.values()), rules)


def _rules_of(channel: GuildChannel) -> dict[int, bool]:
    rules = {target.id: each.view_channel for target, each in channel.overwrites.items()}
    return {target: allowed for target, allowed in rules.items() if allowed is not None}


async def member_of(guild: discord.Guild, player: Player) -> discord.Member | None:
    """Fetch a member, since none are cached. None for someone who has left."""
    if player.user_id is None:
        return None
    try:
        return await guild.fetch_member(player.user_id)
    except discord.NotFound:
        return None
