"""Who plays whom in a round robin, and how they stand. Players are named by their ids."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from provoco.match.rules.state import Result
from provoco_engine import Side

_FORFEITS = {Side.WHITE: (0, 1), Side.BLACK: (1, 0), None: (0, 0)}
"""The points of a game that wasn't played out, by the side that is to blame."""

Withdrawn = Mapping[int, int]
"""When each player withdrew: 1 for the first to go, and so on. Those who went together tie."""


@dataclass(frozen=True, slots=True)
class Pairing:
    white: int
    black: int
    match_id: int | None = None
    result: Result | None = None
    moves_played: int = 0

    def points(self, withdrawn: Withdrawn) -> tuple[float, float] | None:
        """White's and Black's points, or None until the game is settled."""
        if self.result and self.result.counts:
            return self.result.points(Side.WHITE), self.result.points(Side.BLACK)
        if self.result:
            return _FORFEITS[self.result.cancelled_by]
        if self.match_id is not None:
            return None
        white, black = (withdrawn.get(each, math.inf) for each in (self.white, self.black))
        if white == black:
            return _FORFEITS[None] if self.white in withdrawn else None
        # The first to go forfeits it, so that a later withdrawal takes no point back.
        return _FORFEITS[Side.WHITE if white < black else Side.BLACK]

    def is_settled(self, withdrawn: Withdrawn) -> bool:
        return self.points(withdrawn) is not None

    @property
    def movers(self) -> tuple[int, ...]:
        """The players who have moved in this game."""
        return (self.white, self.black)[: self.moves_played]

    @property
    def no_show(self) -> int | None:
        """The player who forfeited this game without moving, if any."""
        side = self.result and self.result.cancelled_by
        player = self.white if side is Side.WHITE else self.black
        return player if side and player not in self.movers else None


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player_id: int
    points: float
    sonneborn_berger: float
    against: dict[int, float]
    """The points scored against each opponent, in the games that are settled."""
    is_absent: bool
    """They have missed a first move, and never made a move."""


def schedule(players: Sequence[int], double: bool) -> tuple[Pairing, ...]:
    """Every game, in rounds. Alternating on the sum of two indexes keeps colours balanced."""
    seats = sorted(combinations(range(len(players)), 2), key=lambda pair: sum(pair) % len(players))
    coloured = (pair if sum(pair) % 2 else pair[::-1] for pair in seats)
    games = [Pairing(players[white], players[black]) for white, black in coloured]
    return (*games, *(Pairing(game.black, game.white) for game in games if double))


def ready(pairings: Sequence[Pairing], withdrawn: Withdrawn, room: Mapping[int, int]) -> list[int]:
    """The indexes of the games to open now. `room` is how many more each player may be given.

    A double round robin's second leg waits for its first, or one could copy the other's moves.
    """
    under_way = [(game.white, game.black) for game in pairings if game.match_id and not game.result]
    free, seated, chosen = dict(room), set(under_way), []
    for index, game in enumerate(pairings):
        waiting = game.match_id is None and game.points(withdrawn) is None
        has_room = free[game.white] > 0 and free[game.black] > 0
        if waiting and has_room and (game.black, game.white) not in seated:
            seated.add((game.white, game.black))
            free[game.white] -= 1
            free[game.black] -= 1
            chosen.append(index)
    return chosen


def standings(
    players: Sequence[int], pairings: Sequence[Pairing], withdrawn: Withdrawn
) -> list[Standing]:
    """Rank by points, then Sonneborn-Berger. The absent follow, and then those who withdrew."""
    movers = {player for game in pairings for player in game.movers}
    absent = {game.no_show for game in pairings} - movers
    against: dict[int, dict[int, float]] = {player: {} for player in players}
    for game in pairings:
        if points := game.points(withdrawn):
            against[game.white][game.black] = against[game.white].get(game.black, 0) + points[0]
            against[game.black][game.white] = against[game.black].get(game.white, 0) + points[1]
    total = {player: sum(against[player].values()) for player in players}
    ranking = {
        player: (
            player not in withdrawn,
            player not in absent,
            total[player],
            sum(scored * total[opponent] for opponent, scored in against[player].items()),
        )
        for player in players
    }
    return [
        Standing(
            1 + sum(other > ranking[player] for other in ranking.values()),
            player,
            *ranking[player][2:],
            against[player],
            player in absent,
        )
        for player in sorted(players, key=ranking.__getitem__, reverse=True)
    ]
