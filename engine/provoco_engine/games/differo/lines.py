"""Each way to fill a line of Differo's board, with its steps and its worth, found once."""

from array import array
from functools import cache
from itertools import accumulate

from provoco_engine.board import indexes
from provoco_engine.games.differo.rules import BOARD, GOAL, LINES, steps_along
from provoco_engine.search import bits
from provoco_engine.search.node import Steps, Weights, number_of
from provoco_engine.search.scores import DECIDED
from provoco_engine.values import Side, Step

SPAN = len(BOARD.rows)
SURPLUSES = 7  # one's own pieces on a line less the opponent's, from -2 to 4

# There are four tables of weights: for the side to move and the other, along rows and slopes.
# Each has these parts, in this order.
PIECE = 0  # by its point and its line's surplus
ROW = PIECE + SPAN * SPAN * SURPLUSES  # a piece again, by its row alone, which rare points share
LINE = ROW + SPAN * SURPLUSES  # by which line it is, and its surplus
LANDING = LINE + SPAN * SURPLUSES  # a step, by where it ends
TABLE = LANDING + SPAN * SPAN

# A piece that joins a slope changes how far all of its pieces move. So three tables follow for
# the side to move, and three for the other, about each slope that it could join from another line.
# They weigh the points where it could enter, its own pieces there, and the opponent's.
WIDE_SURPLUSES = 9  # from -4 to 4
JOINING = 4 * TABLE
JOINING_TABLE = SPAN * SPAN * WIDE_SURPLUSES
SIZE = JOINING + 6 * JOINING_TABLE

# All that is known of one way to fill a line, with one side to move, is 16 numbers in a row.
# Points are bits along the line, and where there are two, the mover's comes first.
STEP_COUNT, WORTH, PIECES, LANDINGS, IF_JOINABLE, STEPS, FILLING = 0, 1, 2, 4, 6, 8, 16
UNKNOWN = -(1 << 15)

SIDES = list(Side)
POINTS = [list(indexes(line)) for _, line in LINES]
"""Of each line. The rows come first, and then each axis of slopes."""
LENGTH = [len(each) for each in POINTS]
FIRST = list(accumulate((2 * FILLING * pow(3, len(each)) for each in POINTS), initial=0))
"""Where each line's fillings begin."""
OFFSET = [sum(map(len, POINTS[line - line % SPAN : line])) for line in range(len(LINES))]
"""Where it begins among the 61 points of its axis, when they are laid end to end."""


def _as_seen(side: Side, axis: int, point: int) -> int:
    """From this side's own end, and mirrored so that points which play alike share a weight."""
    y, x = divmod(point, BOARD.width)
    if side is Side.BLACK:
        x, y = SPAN - 1 - x, SPAN - 1 - y
    mirrored = y + SPAN // 2 - x
    return y * SPAN + (min(x, mirrored) if axis == 1 else x if axis == BOARD.width else mirrored)


def _entries(line: int, axis: int) -> list[int]:
    """For each set of a line's points, the same among another axis's."""
    end_to_end = [point for each in POINTS[axis * SPAN : (axis + 1) * SPAN] for point in each]
    found = [0]
    for point in POINTS[line]:
        found += [each | (axis != line // SPAN) << end_to_end.index(point) for each in found]
    return found + [0] * (512 - len(found))


SEEN = [
    [[_as_seen(side, axis, point) for point in (each * 2)[:SPAN]] for side in Side]
    for (axis, _), each in zip(LINES, POINTS, strict=True)
]
ENTRIES = [[_entries(line, axis) for axis in (1, 2)] for line in range(len(LINES))]


class Lines:
    """A line's code is in base three, its first point lowest: 1 for White, and 2 for Black."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.known = array("h", [UNKNOWN]) * FIRST[3 * SPAN]
        self.entry_worths = array("h", [UNKNOWN]) * (3 * SPAN * 4 * WIDE_SURPLUSES << SPAN)

    def filling(self, line: int, code: int, turn: int) -> int:
        """Where it is in `known`."""
        at = FIRST[line] + (2 * code + turn) * FILLING
        if self.known[at + STEP_COUNT] == UNKNOWN:
            self._work_out(at, line, code, turn)
        return at

    def list_steps(self, codes: list[int], turn: int, found: Steps) -> None:
        for line in range(3 * SPAN):
            at = self.filling(line, codes[line], turn)
            for place in range(self.known[at + STEP_COUNT]):
                found.add(self.known[at + STEPS + place])

    def is_lost(self, codes: list[int], turn: int) -> bool:
        """Whether the opponent has reached the mover's own end."""
        row = turn * (SPAN - 1)
        return self.known[self.filling(row, codes[row], turn) + PIECES + 1] != 0

    def judge(self, codes: list[int], turn: int, weights: Weights) -> int:
        """If `weights` are recording, nothing is looked up, so that each one gets used."""
        total, afresh = 0, weights.recorded is not None
        fillings, entries = [0] * 27, [0, 0, 0, 0]
        for line in range(3 * SPAN):
            fillings[line] = at = self.filling(line, codes[line], turn)
            total += self._worth(weights, at, line, turn) if afresh else self.known[at + WORTH]
            for role in range(2):
                landings = self.known[at + LANDINGS + role]
                entries[role] |= ENTRIES[line][0][landings]
                entries[2 + role] |= ENTRIES[line][1][landings]
        if total >= DECIDED // 2:
            return DECIDED
        for line in range(SPAN, 3 * SPAN):
            for role in range(2):
                on_axis = entries[role] if line < 2 * SPAN else entries[2 + role]
                if points := on_axis >> OFFSET[line] & (1 << LENGTH[line]) - 1:
                    total += self._judge_join(weights, fillings[line], line, turn, role, points)
        return total

    def _judge_join(
        self, weights: Weights, at: int, line: int, turn: int, role: int, entries: int
    ) -> int:
        """Of a slope that the mover (0) or the other side (1) could join at these points."""
        if weights.recorded is not None:
            pieces = self._if_joinable(weights, at, line, turn, role)
            return pieces + self._joining(weights, at, line, turn, role, 0, entries)
        kind = ((line * 2 + turn) * 2 + role) * WIDE_SURPLUSES + self._wide_surplus(at, role)
        place = kind << SPAN | entries
        if self.entry_worths[place] == UNKNOWN:
            self.entry_worths[place] = self._joining(weights, at, line, turn, role, 0, entries)
        return self.known[at + IF_JOINABLE + role] + self.entry_worths[place]

    def _work_out(self, at: int, line: int, code: int, turn: int) -> None:
        pieces = [0, 0, 0]
        for along in range(LENGTH[line]):
            pieces[code % 3] |= 1 << along
            code //= 3
        self.known[at + PIECES], self.known[at + PIECES + 1] = pieces[1 + turn], pieces[2 - turn]
        for role in range(2):
            ends = {POINTS[line].index(step.end) for step in self._steps(at, line, turn, role)}
            self.known[at + LANDINGS + role] = sum([1 << along for along in ends])
            self.known[at + IF_JOINABLE + role] = self._if_joinable(
                self.weights, at, line, turn, role
            )
        steps = self._steps(at, line, turn, 0)
        for place, step in enumerate(steps):
            self.known[at + STEPS + place] = number_of(step.start, step.end)
        wins = [step for step in steps if GOAL[SIDES[turn]] >> step.end & 1]
        self.known[at + WORTH] = DECIDED if wins else self._worth(self.weights, at, line, turn)
        self.known[at + STEP_COUNT] = len(steps)

    def _steps(self, at: int, line: int, turn: int, role: int) -> tuple[Step, ...]:
        if self._surplus(at, role) <= 0:
            return ()
        own, opposing = self.known[at + PIECES + role], self.known[at + PIECES + 1 - role]
        return steps_along(
            SIDES[turn ^ role], LINES[line][0], _on_board(line, own), _on_board(line, opposing)
        )

    def _worth(self, weights: Weights, at: int, line: int, turn: int) -> int:
        total = 0
        for role in range(2):
            own, seen = self.known[at + PIECES + role], SEEN[line][turn ^ role]
            table = TABLE * (2 * role + (0 if line < SPAN else 1))
            surplus = min(max(self._surplus(at, role), -2), 4) + 2
            which = seen[0] // SPAN if line < SPAN else seen[0] % SPAN
            if own:
                total += weights.of(table + LINE + which * SURPLUSES + surplus, 1)
            for along in range(SPAN):
                if own >> along & 1:
                    total += weights.of(table + PIECE + seen[along] * SURPLUSES + surplus, 1)
                    total += weights.of(table + ROW + seen[along] // SPAN * SURPLUSES + surplus, 1)
            for step in self._steps(at, line, turn, role):
                along = POINTS[line].index(step.end)
                total += weights.of(table + LANDING + seen[along], 1)
        return total

    def _if_joinable(self, weights: Weights, at: int, line: int, turn: int, role: int) -> int:
        own, opposing = self.known[at + PIECES + role], self.known[at + PIECES + 1 - role]
        total = self._joining(weights, at, line, turn, role, 1, own)
        return total + self._joining(weights, at, line, turn, role, 2, opposing)

    def _joining(
        self, weights: Weights, at: int, line: int, turn: int, role: int, part: int, points: int
    ) -> int:
        first = JOINING + (3 * role + part) * JOINING_TABLE + self._wide_surplus(at, role)
        total = 0
        for along in range(SPAN):
            if points >> along & 1:
                total += weights.of(first + SEEN[line][turn ^ role][along] * WIDE_SURPLUSES, 1)
        return total

    def _surplus(self, at: int, role: int) -> int:
        own, opposing = self.known[at + PIECES + role], self.known[at + PIECES + 1 - role]
        return bits.count(own) - bits.count(opposing)

    def _wide_surplus(self, at: int, role: int) -> int:
        return min(max(self._surplus(at, role), -4), 4) + 4


@cache
def _on_board(line: int, points: int) -> int:
    return sum(1 << POINTS[line][along] for along in indexes(points))
