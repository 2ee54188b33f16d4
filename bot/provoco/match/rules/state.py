"""A match: two people playing one game, from the challenge to the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self, TypeVar

from provoco.base.rules.players import Player, look_alike
from provoco.base.rules.posts import Subject
from provoco.base.rules.times import Uptime
from provoco.match.rules.clocks import Clock
from provoco.match.rules.competition import Competition
from provoco.match.rules.kinds import AgainstComputer, BetweenPeople, Imported, MatchKind
from provoco.match.rules.post_kinds import MATCH
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.handicaps import step_of
from provoco_engine.text import Pattern, Text, Words


class Status(StrEnum):
    CHALLENGE = "challenge"
    UNPLAYED = "unplayed"  # a challenge that was never accepted
    PLAYING = "playing"
    OVER = "over"


class Ending(StrEnum):
    RULES = "rules"
    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    REPETITION = "repetition"
    MOVE_LIMIT = "move limit"
    SILENCE = "silence"  # It has a winner only where `Match.silence_loses`.
    AS_RECORDED = "as recorded"  # An imported record gives a result, and no reason that we know.
    REMOVED = "removed"  # from its competition. It has a winner once both have moved.
    # The rest leave no result.
    UNFINISHED = "unfinished"  # An imported record stops before the end.
    CANCELLED = "cancelled"
    NO_FIRST_MOVE = "no first move"
    NO_CHANNEL = "no channel"
    BOT_REMOVED = "bot removed"
    MODERATOR = "moderator"
    ANNULLED = "annulled"
    CLOSED = "closed"  # by an organiser, in a game that everyone plays
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    CHANNEL_TAKEN = "channel taken"  # Another game began where this one would have been played.
    PLAYING_LIVE = "playing live"  # Its challenger began another live game.


DRAWS = (Ending.RULES, Ending.AGREEMENT, Ending.REPETITION, Ending.MOVE_LIMIT, Ending.AS_RECORDED)


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    winner: Side | None = None
    cancelled_by: Side | None = None
    moderator: Player | None = None

    @property
    def counts(self) -> bool:
        """Whether this is a win or a draw, and not a game closed without either."""
        return self.winner is not None or self.ending in DRAWS

    def points(self, side: Side) -> float:
        if self.winner is None:
            return 0.5
        return 1 if self.winner is side else 0


class Hold(StrEnum):
    """A reason why the clock must not run."""

    BOARD = "board"  # The newest board has not been delivered.
    NO_CHANNEL = "place"  # There is nowhere to deliver it.
    OUTAGE = "outage"  # Discord says that the server is unavailable.
    FAULT = "fault"  # A move in it could not be saved.
    WHITE_AWAY = "white-away"
    BLACK_AWAY = "black-away"

    @staticmethod
    def away(side: Side) -> "Hold":
        return Hold.WHITE_AWAY if side is Side.WHITE else Hold.BLACK_AWAY


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


@dataclass(frozen=True, slots=True)
class Offer:
    id: int
    kind: OfferKind
    by: Side
    declined: bool = False
    keep: int = 0
    """How many moves a takeback would leave."""
    channel_id: int = 0
    message_id: int = 0
    """The notice that has its buttons, once that has been posted."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A secret line from the present position. While it is followed, `side`'s moves are played."""

    side: Side
    moves: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MatchState:
    """All that the rules of play see. `Match` adds where it is posted, and who was reminded."""

    id: int
    kind: MatchKind
    status: Status
    opening: Position
    """Its side to move is the first mover."""
    position: Position
    clock: Clock
    white: Player | None
    black: Player | None
    """A seat is empty only in an open challenge."""
    challenger: Side
    colours_drawn: bool
    """Nobody named the colours, so they are settled only as the game starts."""
    created_at: float
    active_at: float
    moves_played: int = 0
    last_moves: tuple[str, ...] = ()
    """The latest three, oldest first: enough to hold a real move before two passes."""
    furthest_undone: int = 0
    """The highest number of a move that has been taken back."""
    serial: int = 0
    """Names what is on the board. It rises with every new board and is never reused."""
    holds: frozenset[Hold] = frozenset()
    offers: tuple[Offer, ...] = ()
    offers_made: int = 0
    plans: tuple[Plan, ...] = ()
    white_paused: float = 0
    black_paused: float = 0
    """The seconds for which each clock has waited for an answer to get through. See `pauses`."""
    expires_at: Uptime | None = None
    """The uptime at which a challenge lapses, or a game with no channel closes."""
    result: Result | None = None
    away_until: Mapping[Side, float] = field(default_factory=dict, compare=False)
    """The uptime at which each vacation that holds it runs out, as of when it was loaded."""

    @property
    def between_people(self) -> BetweenPeople:
        assert isinstance(self.kind, BetweenPeople)
        return self.kind

    @property
    def level(self) -> int | None:
        """The computer's level, if it is playing."""
        return self.kind.level if isinstance(self.kind, AgainstComputer) else None

    @property
    def rated(self) -> bool:
        return isinstance(self.kind, BetweenPeople) and self.kind.rated

    @property
    def meant_to_be_rated(self) -> bool:
        return self.rated or (isinstance(self.kind, BetweenPeople) and self.kind.past_rated_limit)

    @property
    def competition(self) -> Competition | None:
        return self.kind.competition if isinstance(self.kind, BetweenPeople) else None

    def in_competition(self, competition: Competition | None) -> Self:
        return replace(self, kind=replace(self.between_people, competition=competition))

    @property
    def forfeited_by(self) -> Side | None:
        forfeits = self.competition and self.competition.cancelling_forfeits
        return self.result.cancelled_by if self.result and forfeits else None

    @property
    def subject(self) -> Subject:
        return Subject(MATCH, self.id)

    @property
    def silence_loses(self) -> bool:
        return self.rated and not (self.clock.control.timed or self.between_people.old_silence_rule)

    @property
    def holds_after_board(self) -> frozenset[Hold]:
        """The holds that remain once the board has arrived."""
        return self.holds - {Hold.BOARD, Hold.NO_CHANNEL}

    @property
    def is_finished(self) -> bool:
        """An imported game is never under way here, but may still be so elsewhere."""
        return self.status is Status.OVER and self.result != Result(Ending.UNFINISHED)

    @property
    def was_played_out(self) -> bool:
        return self.result is not None and self.result.ending in (Ending.RULES, Ending.MOVE_LIMIT)

    @property
    def has_set_opening(self) -> bool:
        return self.opening != self.opening.usual_opening

    @property
    def handicap(self) -> int:
        """The step that White gets, or 0."""
        return step_of(self.opening)

    @property
    def has_auto_handicap(self) -> bool:
        return isinstance(self.kind, BetweenPeople) and self.kind.auto_handicap

    def with_colours_swapped(self) -> Self:
        return replace(self, white=self.black, black=self.white, challenger=self.challenger.other)

    @property
    def mover(self) -> Player:
        return self.player(self.position.turn)

    def side_of_move(self, number: int) -> Side:
        return Side.of_move(number, first=self.opening.turn)

    def seat(self, side: Side) -> Player | None:
        return self.white if side is Side.WHITE else self.black

    def player(self, side: Side) -> Player:
        player = self.seat(side)
        assert player is not None, "only an open challenge has an empty seat"
        return player

    @property
    def players(self) -> list[Player]:
        return [each for each in (self.white, self.black) if each]

    def name_of(self, side: Side) -> Words:
        """A player's name in a sentence, with their role if the opponent goes by it too."""
        player, other = self.player(side), self.seat(side.other)
        if other is None or not look_alike(player, other):
            return player.label
        role = side.noun
        if self.status in (Status.CHALLENGE, Status.UNPLAYED):  # The colours may be a secret.
            role = Text("the challenger") if side is self.challenger else Text("invited")
        return Pattern("{name} ({role})", name=player.label, role=role)

    def side_of(self, player: Player) -> Side | None:
        seated = (side for side in Side if (seat := self.seat(side)) and seat.id == player.id)
        return next(seated, None)

    def belongs_to(self, player: Player) -> bool:
        return self.side_of(player) is not None or self.kind == Imported(player.id)

    def viewpoint_of(self, player: Player) -> Side | None:
        return self.challenger if self.kind.everyone_plays else self.side_of(player)

    def waits_for(self, player: Player) -> bool:
        return self.status is Status.PLAYING and self.side_of(player) is self.position.turn

    def acting_side(self, player: Player) -> Side:
        """The side of someone who wants to act in this game, if they can."""
        side, number = self.side_of(player), self.id
        if side is None:
            raise Refusal(self.kind.why_onlookers_cannot_move(number))
        if self.status is Status.CHALLENGE:
            raise Refusal(
                Text(
                    "Game #{number} hasn't started. The challenge must be accepted first.",
                    number=number,
                )
            )
        if self.status is Status.UNPLAYED:
            raise Refusal(
                Text("Game #{number} never started. Start another with /challenge.", number=number)
            )
        if self.status is Status.OVER:
            raise GameOver(self)
        return side

    def offer(self, offer_id: int) -> Offer | None:
        return next((each for each in self.offers if each.id == offer_id), None)

    def open_offer(self, kind: OfferKind) -> Offer | None:
        return next((each for each in self.offers if each.kind is kind and not each.declined), None)


State = TypeVar("State", bound=MatchState)
"""A rule of play gives back the same type as it was given."""


class GameOver(Refusal):
    def __init__(self, match: MatchState) -> None:
        super().__init__(
            Text("Game #{number} is over. Start another with /challenge.", number=match.id)
        )
        self.match = match
