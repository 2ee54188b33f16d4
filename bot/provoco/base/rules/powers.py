"""Who may do what on a server."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto
from typing import NamedTuple

from provoco.base.rules.players import Player
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class Role(Flag):
    ANYONE = auto()  # on a server that has named no organisers
    ORGANISER = auto()  # They have the server's organiser role.
    MODERATOR = auto()  # Manage Server
    STARTER = auto()  # of the thing in question


class Power(Enum):
    """What an actor may do, mostly to a competition or to the crowd's game."""

    START = auto()
    START_WITHOUT_LIMIT = auto()
    CLOSE_UNJOINED = auto()  # Nobody else is in it.
    CLOSE_JOINED = auto()
    ARRANGE = auto()  # Before its start: begin it, double it, or turn someone away.
    REMOVE_PLAYER = auto()  # from a competition that has started
    CLOSE_UNSEEN = auto()  # in a channel that one can't view
    MANAGE_MEMBERS = auto()  # Remove a ladder's member, or move the ladder.
    LIFT_REMOVAL = auto()
    RULE_ON_GAME = auto()  # End or annul any game.
    CONTINUE_ANY_GAME = auto()  # that has lost its channel
    CONFIGURE = auto()  # the server's settings


class Rule(NamedTuple):
    who: Role
    refusal: Text
    in_own_case: Text | None = None
    """The refusal for someone with a result at stake. With None, a stake is no obstacle."""


_ORGANISERS = Role.ORGANISER | Role.MODERATOR
_NOT_ORGANISER = Text("On this server, not everyone can start competitions. Ask a moderator.")
_NOT_MODERATOR = Text("That needs the Manage Server permission. Ask a moderator.")
_NOT_STARTER = Text("Only whoever started it, or a moderator, can do that. Ask them.")
_JOINED = Text("Someone else is in it, so it's theirs too. Ask a moderator to close it.")
_STARTED = Text("It has started, so only a moderator can do that. Ask one.")
_OWN_COMPETITION = Text(
    "You may have a stake in it, so that's for another moderator to do. Ask one."
)
_OWN_GAME = Text("You may have a stake in that game, so another moderator must decide. Ask one.")

RULES = {
    Power.START: Rule(Role.ANYONE | _ORGANISERS, _NOT_ORGANISER),
    Power.START_WITHOUT_LIMIT: Rule(Role.MODERATOR, _NOT_MODERATOR),
    Power.CLOSE_UNJOINED: Rule(Role.STARTER | _ORGANISERS, _NOT_STARTER),
    Power.CLOSE_JOINED: Rule(_ORGANISERS, _JOINED, _OWN_COMPETITION),
    Power.ARRANGE: Rule(Role.STARTER | Role.MODERATOR, _NOT_STARTER),
    Power.REMOVE_PLAYER: Rule(Role.MODERATOR, _STARTED, _OWN_COMPETITION),
    Power.CLOSE_UNSEEN: Rule(Role.MODERATOR, _NOT_MODERATOR),
    Power.MANAGE_MEMBERS: Rule(Role.MODERATOR, _NOT_MODERATOR),
    Power.LIFT_REMOVAL: Rule(Role.MODERATOR, _NOT_MODERATOR),
    Power.RULE_ON_GAME: Rule(Role.MODERATOR, _NOT_MODERATOR, _OWN_GAME),
    Power.CONTINUE_ANY_GAME: Rule(Role.MODERATOR, _NOT_MODERATOR),
    Power.CONFIGURE: Rule(Role.MODERATOR, _NOT_MODERATOR),
}


@dataclass(frozen=True, slots=True)
class Actor:
    """Someone who wants to do something, with their roles on the server that it concerns."""

    player: Player
    roles: Role
    was_erased: bool = False
    """They played on this server before they used /forget-me."""

    def may_be_among(self, players: Iterable[Player]) -> bool:
        """Whether the actor is one of these. A once-erased actor may be any erased player."""
        return any(
            each.id == self.player.id or (self.was_erased and each.is_erased) for each in players
        )

    def towards(self, starter_id: int | None) -> "Actor":
        """This actor, with the STARTER role added if `starter_id` is their id."""
        is_starter = self.player.id == starter_id
        return replace(self, roles=self.roles | Role.STARTER) if is_starter else self

    def may(self, power: Power) -> bool:
        return bool(self.roles & RULES[power].who)

    def require(self, power: Power, own_case: bool = False) -> None:
        rule = RULES[power]
        if not self.may(power):
            raise Refusal(rule.refusal)
        if own_case and rule.in_own_case:
            raise Refusal(rule.in_own_case)


def to_close(others_joined: bool) -> Power:
    return Power.CLOSE_JOINED if others_joined else Power.CLOSE_UNJOINED
