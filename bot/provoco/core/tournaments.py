"""A round robin: who is in it, and when it starts and ends. See also `round_robin`."""

from dataclasses import dataclass, replace
from enum import StrEnum

from provoco.core.clocks import TimeControl
from provoco.core.match import Place
from provoco.core.players import Player
from provoco.core.round_robin import Pairing, Standing, schedule, standings
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

FEWEST, MOST = 3, 16
USUAL_AT_ONCE = 4
MOST_A_SERVER = 10
MAX_NAME_LENGTH = 60


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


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
    stage: Stage = Stage.OPEN
    entrants: tuple[Player, ...] = ()
    withdrawn: frozenset[int] = frozenset()
    """Player ids, as in the pairings."""
    pairings: tuple[Pairing, ...] = ()

    def entrant(self, player_id: int) -> Player | None:
        return next((each for each in self.entrants if each.id == player_id), None)

    @property
    def standings(self) -> list[Standing]:
        return standings([each.id for each in self.entrants], self.pairings, self.withdrawn)

    @property
    def winners(self) -> list[Player]:
        first = {row.player_id for row in self.standings if row.rank == 1 and row.points}
        return [each for each in self.entrants if each.id in first - self.withdrawn]


def check(tournament: Tournament) -> None:
    if not tournament.control.by_correspondence:
        raise Refusal(
            Text("A tournament needs a clock that starts at 24 hours or more. Try daily.")
        )
    if len(tournament.name) > MAX_NAME_LENGTH:
        raise Refusal(
            Text("A name has at most {limit} characters. Try a shorter one.", limit=MAX_NAME_LENGTH)
        )
    if tournament.place.channel_id is not None:
        raise Refusal(
            Text(
                "A tournament needs threads, and I can't open them here. Try a text channel, "
                "or ask a moderator to check /admin status."
            )
        )


def join(tournament: Tournament, player: Player) -> Tournament:
    _require_open(tournament)
    if tournament.entrant(player.id):
        raise Refusal(Text("You've already joined. I'll ping you when it's your move."))
    if len(tournament.entrants) >= MOST:
        raise Refusal(
            Text("It's full, at {limit} players. Start another with /tournament.", limit=MOST)
        )
    return replace(tournament, entrants=(*tournament.entrants, player))


def leave(tournament: Tournament, player: Player) -> Tournament:
    if not tournament.entrant(player.id) or player.id in tournament.withdrawn:
        raise Refusal(Text("You're not in this tournament, so there's nothing to do."))
    if tournament.stage is Stage.RUNNING:
        return replace(tournament, withdrawn=tournament.withdrawn | {player.id})
    _require_open(tournament)
    return replace(
        tournament, entrants=tuple(each for each in tournament.entrants if each.id != player.id)
    )


def require_in_charge(tournament: Tournament, player: Player, manages_server: bool) -> None:
    if player.id != tournament.organiser.id and not manages_server:
        raise Refusal(
            Text(
                "Only {player} or a moderator can do that. Ask them.",
                player=tournament.organiser.label,
            )
        )


def start(tournament: Tournament) -> Tournament:
    _require_open(tournament)
    if len(tournament.entrants) < FEWEST:
        raise Refusal(
            Text("A tournament needs {limit} players. Wait for more to join.", limit=FEWEST)
        )
    pairings = schedule([each.id for each in tournament.entrants], tournament.double)
    return replace(tournament, stage=Stage.RUNNING, pairings=pairings)


def cancel(tournament: Tournament) -> Tournament:
    if tournament.stage is not Stage.RUNNING:
        _require_open(tournament)
    return replace(tournament, stage=Stage.CANCELLED)


def advance(tournament: Tournament, wall: float) -> Tournament:
    """Start if it is time, and finish if every game is settled."""
    if tournament.stage is Stage.OPEN and tournament.starts_at and wall >= tournament.starts_at:
        return start(tournament) if len(tournament.entrants) >= FEWEST else cancel(tournament)
    settled = all(each.is_settled(tournament.withdrawn) for each in tournament.pairings)
    if tournament.stage is Stage.RUNNING and settled:
        return replace(tournament, stage=Stage.OVER)
    return tournament


def _require_open(tournament: Tournament) -> None:
    if tournament.stage is Stage.RUNNING:
        raise Refusal(Text("That tournament has started. Start another with /tournament."))
    if tournament.stage is Stage.OVER:
        raise Refusal(Text("That tournament is over. Start another with /tournament."))
    if tournament.stage is Stage.CANCELLED:
        raise Refusal(Text("That tournament is cancelled. Start another with /tournament."))
