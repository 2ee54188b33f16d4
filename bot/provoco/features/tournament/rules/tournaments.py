"""A round robin: who is in it, and when it starts and ends. See also `round_robin`."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from operator import attrgetter

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.powers import Actor, Power, Role, to_close
from provoco.base.rules.times import DAY, HOUR
from provoco.features.tournament.rules.round_robin import (
    Pairing,
    Standing,
    Withdrawn,
    schedule,
    standings,
)
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.competition import Competition
from provoco.match.rules.state import Result
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.game import Variant
from provoco_engine.text import Text, Words

FEWEST, MOST = 3, 16
USUAL_AT_ONCE = 4
MOST_A_SERVER = 10
MAX_NAME_LENGTH = 60
NO_SHOWS_TO_WITHDRAW = 2
LAPSES_AFTER = 14 * DAY


class TournamentCompetition(Competition):
    topic, table, column, emblem = "tournament", "tournaments", "tournament_id", "🏆"
    is_unfinished = "stage IN ('open', 'running')"
    cancelling_forfeits = True  # Or else cancelling would be a way to dodge a loss.

    def plain_title(self, variant: Variant) -> Text:
        return Text("{game} tournament", game=variant.title)

    def cost_of_cancelling(self, opponent: Words) -> Text:
        return Text("{opponent} will get the tournament point.", opponent=opponent)

    def rated_or_not(self, rated: bool) -> Text:
        return Text("Rated tournament game.") if rated else Text("Unrated tournament game.")


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class CalledOff(StrEnum):
    BY_ORGANISER = "by organiser"
    BY_MODERATOR = "by moderator"
    BY_ROLE = "by role"  # one of the server's organisers
    LAPSED = "lapsed"
    TOO_FEW = "too few"
    BOT_REMOVED = "bot removed"


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    name: str
    organiser: Player
    place: Place
    opening: Position
    control: TimeControl
    double: bool = False
    at_once: int = USUAL_AT_ONCE
    """How many of its games a player may have under way."""
    starts_at: float | None = None
    commentary: bool = True
    stage: Stage = Stage.OPEN
    entrants: tuple[Player, ...] = ()
    withdrawn: Withdrawn = field(default_factory=dict)
    pairings: tuple[Pairing, ...] = ()
    called_off: CalledOff | None = None
    """Why it was called off. Databases of format 1 didn't record that."""
    announcement_id: int | None = None
    """The post that names its winners."""
    called_off_by: Player | None = None
    lapses_at: float | None = None
    """When a tournament with no start date lapses, if nobody has started it."""

    @property
    def is_finished(self) -> bool:
        return self.stage in (Stage.OVER, Stage.CANCELLED)

    @property
    def competition(self) -> Competition:
        return TournamentCompetition(self.id, self.name)

    def entrant(self, player_id: int) -> Player | None:
        return next((each for each in self.entrants if each.id == player_id), None)

    def with_result(self, match_id: int, result: Result | None) -> "Tournament":
        games = (
            replace(each, result=result) if each.match_id == match_id else each
            for each in self.pairings
        )
        return replace(self, pairings=tuple(games))

    @property
    def still_in(self) -> list[Player]:
        return [each for each in self.entrants if each.id not in self.withdrawn]

    @property
    def has_others(self) -> bool:
        """Whether anyone but its organiser is in it."""
        return any(each.id != self.organiser.id for each in self.entrants)

    @property
    def has_games_to_open(self) -> bool:
        return not all(each.match_id or each.is_settled(self.withdrawn) for each in self.pairings)

    @property
    def players_may_start(self) -> bool:
        """Whether any entrant may start it, as its organiser was erased and it has no date."""
        return self.organiser.user_id is None and self.starts_at is None

    @property
    def standings(self) -> list[Standing]:
        return standings([each.id for each in self.entrants], self.pairings, self.withdrawn)

    @property
    def winners(self) -> list[Player]:
        """The players in first place. There are none if no move was ever made."""
        if not any(game.movers for game in self.pairings):
            return []
        first = {
            row.player_id
            for row in self.standings
            if row.rank == 1 and row.points and not row.is_absent
        }
        return [each for each in self.still_in if each.id in first]


def check(tournament: Tournament) -> None:
    if not tournament.control.by_correspondence:
        raise Refusal(
            Text("A tournament needs a clock that starts at 24 hours or more. Try relaxed.")
        )
    if len(tournament.name) > MAX_NAME_LENGTH:
        raise Refusal(
            Text("A name has at most {limit} characters. Try a shorter one.", limit=MAX_NAME_LENGTH)
        )


def is_twin(one: Tournament, other: Tournament) -> bool:
    """Whether one command, sent twice, could have made both. Its date may be "2 days"."""
    terms = attrgetter(
        *("organiser.id", "place.parent_id", "stage", "name", "opening", "control", "double"),
        *("at_once", "commentary"),
    )
    return terms(one) == terms(other) and abs((one.starts_at or 0) - (other.starts_at or 0)) < HOUR


def join(tournament: Tournament, player: Player) -> Tournament:
    _require_unfinished(tournament)
    if tournament.entrant(player.id) and player.id not in tournament.withdrawn:
        raise Refusal(Text("You've already joined. I'll ping you when it's your move."))
    if tournament.stage is Stage.RUNNING:
        raise Refusal(Text("That tournament has started. You can join a /ladder at any time."))
    if len(tournament.entrants) >= MOST:
        raise Refusal(
            Text("It's full, at {limit} players. Start another with /tournament.", limit=MOST)
        )
    return replace(tournament, entrants=(*tournament.entrants, player))


def doubled(tournament: Tournament, actor: Actor) -> Tournament:
    _require_unfinished(tournament)
    actor.towards(tournament.organiser.id).require(Power.ARRANGE)
    if not tournament.double and tournament.has_others:
        raise Refusal(
            Text("Others have joined for one game each. Use `double` in your next /tournament.")
        )
    return replace(tournament, double=True)


def leave(tournament: Tournament, player: Player) -> Tournament:
    _require_unfinished(tournament)
    if player.id in tournament.withdrawn:
        raise Refusal(Text("You're already withdrawn. See /tournament for others."))
    if not tournament.entrant(player.id):
        raise Refusal(Text("You're not in this tournament, so there's nothing to do."))
    return without(tournament, {player.id})


def removable(tournament: Tournament, actor: Actor) -> list[Player]:
    """The entrants whom this actor may remove. Refuses an actor who may remove none."""
    _require_unfinished(tournament)
    if tournament.stage is Stage.OPEN:
        actor.towards(tournament.organiser.id).require(Power.ARRANGE)
    else:
        actor.require(Power.REMOVE_PLAYER, own_case=actor.may_be_among(tournament.entrants))
    return [each for each in tournament.still_in if each.id != actor.player.id]


def to_remove(tournament: Tournament, entrant_id: int, actor: Actor) -> Player:
    for entrant in removable(tournament, actor):
        if entrant.id == entrant_id:
            return entrant
    raise Refusal(Text("That player is already out of it, so there's nothing to do."))


def gone(tournament: Tournament, left_server: Collection[int]) -> set[int]:
    """The ids of the players to withdraw, for leaving the server or missing first moves."""
    missed = Counter(game.no_show for game in tournament.pairings)
    playing = tournament.still_in if tournament.stage is Stage.RUNNING else []
    return {
        each.id
        for each in playing
        if each.id in left_server or missed[each.id] >= NO_SHOWS_TO_WITHDRAW
    }


def without(tournament: Tournament, player_ids: Collection[int]) -> Tournament:
    if tournament.stage is Stage.RUNNING:
        turn = max(tournament.withdrawn.values(), default=0) + 1
        withdrawn = {**tournament.withdrawn, **dict.fromkeys(player_ids, turn)}
        return replace(tournament, withdrawn=withdrawn)
    entrants = tuple(each for each in tournament.entrants if each.id not in player_ids)
    return replace(tournament, entrants=entrants)


def start(tournament: Tournament, actor: Actor) -> Tournament:
    _require_unfinished(tournament)
    if tournament.stage is Stage.RUNNING:
        raise Refusal(Text("It has already started. Press Games on its card to follow it."))
    if not tournament.players_may_start:
        actor.towards(tournament.organiser.id).require(Power.ARRANGE)
    elif not (tournament.entrant(actor.player.id) or actor.may(Power.ARRANGE)):
        raise Refusal(Text("Only its players or a moderator can start it. Press Join first."))
    if len(tournament.entrants) < FEWEST:
        raise Refusal(
            Text("A tournament needs {limit} players. Wait for more to join.", limit=FEWEST)
        )
    return _started(tournament)


def call_off(tournament: Tournament, actor: Actor) -> Tournament:
    if tournament.stage is Stage.CANCELLED:
        raise Refusal(Text("It's already called off. Start another with /tournament."))
    _require_unfinished(tournament)
    actor = actor.towards(tournament.organiser.id)
    has_a_stake = tournament.stage is Stage.RUNNING and actor.may_be_among(tournament.entrants)
    actor.require(to_close(tournament.has_others), own_case=has_a_stake)
    if Role.MODERATOR in actor.roles:
        why = CalledOff.BY_MODERATOR
    else:
        why = CalledOff.BY_ORGANISER if Role.STARTER in actor.roles else CalledOff.BY_ROLE
    return replace(cancel(tournament, why), called_off_by=actor.player)


def cancel(tournament: Tournament, why: CalledOff) -> Tournament:
    return replace(tournament, stage=Stage.CANCELLED, called_off=why)


def advance(tournament: Tournament, wall: float) -> Tournament:
    """Start or lapse if it is time, and finish if every game is settled."""
    if tournament.stage is Stage.OPEN and tournament.starts_at and wall >= tournament.starts_at:
        enough = len(tournament.entrants) >= FEWEST
        return _started(tournament) if enough else cancel(tournament, CalledOff.TOO_FEW)
    if tournament.stage is Stage.OPEN and tournament.lapses_at and wall >= tournament.lapses_at:
        return cancel(tournament, CalledOff.LAPSED)
    settled = all(each.is_settled(tournament.withdrawn) for each in tournament.pairings)
    if tournament.stage is Stage.RUNNING and settled:
        return replace(tournament, stage=Stage.OVER)
    return tournament


def _started(tournament: Tournament) -> Tournament:
    pairings = schedule([each.id for each in tournament.entrants], tournament.double)
    return replace(tournament, stage=Stage.RUNNING, pairings=pairings)


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.stage is Stage.OVER:
        raise Refusal(Text("That tournament is over. Start another with /tournament."))
    if tournament.stage is Stage.CANCELLED:
        raise Refusal(Text("That tournament was called off. Start another with /tournament."))
