// The lines of Differo's board, with every way to fill each judged in advance.
#pragma once

#include <algorithm>

#include "board.hpp"
#include "game.hpp"

class DifferoLines {
  public:
    explicit DifferoLines(const Weights& weights) {
        for (unsigned pieces = 1; pieces < in_base_three.size(); ++pieces) {
            in_base_three[pieces] = 3 * in_base_three[pieces / 2] + static_cast<int>(pieces % 2);
        }
        lay_out_lines();
        for (Line& line : lines) {
            tabulate_points(line, weights);
            tabulate_fillings(line, weights);
        }
    }

  protected:
    using Hexagon = Board<5>;
    static constexpr int SPAN = Hexagon::SPAN, LINES = 3 * SPAN;
    // Where each kind of weight begins, as in evaluation.py.
    static constexpr int SURPLUSES = 7, PIECE = 0, ROW = PIECE + SPAN * SPAN * SURPLUSES,
                         LINE = ROW + SPAN * SURPLUSES, LANDING = LINE + SPAN * SURPLUSES,
                         TABLE = LANDING + SPAN * SPAN;
    static constexpr int WIDE_SURPLUSES = 9, JOINING = 4 * TABLE,
                         JOINING_TABLE = SPAN * SPAN * WIDE_SURPLUSES;
    enum Joining : uint8_t { ENTRY, OWN, OPPOSING, JOINING_TABLES };
    static constexpr int WEIGHTS = JOINING + 2 * JOINING_TABLES * JOINING_TABLE;

    // For each axis of slopes, the points at which a piece could join one: slope after slope.
    using EntryPoints = std::array<uint64_t, 2>;
    using ByTurn = std::array<int16_t, 2>;

    // One way to fill a line. Points along it are bits, and the arrays are by side.
    struct Filling {
        std::array<uint16_t, 2> pieces, landings;
        ByTurn values;
        std::array<ByTurn, 2> if_joinable;
        int surplus; // White's, from 0 for -4
    };

    struct Line {
        int axis = 0, first = 0, length = 0;
        int offset = 0; // among the points of its axis
        std::vector<Filling> fillings;
        // By a set of its points: the entries that landing on them gives, and their worth as
        // entries.
        std::vector<EntryPoints> entries;
        std::vector<std::array<std::array<ByTurn, 2>, WIDE_SURPLUSES>> entry_values;

        int point(int along) const { return first + along * axis; }
    };

    struct Crossing {
        int line, along, place_value;
    };

    std::array<Line, LINES> lines; // The rows come first, from White's end.
    std::array<std::array<Crossing, 3>, Hexagon::BITS> crossings{};

    static void add_steps(const Line& line, Side side, unsigned mine, unsigned theirs,
                          Steps& found) {
        const int distance = __builtin_popcount(mine) - __builtin_popcount(theirs);
        if (distance <= 0) {
            return;
        }
        const unsigned empty = ((1U << line.length) - 1) ^ mine ^ theirs;
        const unsigned up = line.axis == 1 || side == WHITE ? mine & empty >> distance : 0;
        const unsigned down = line.axis == 1 || side == BLACK ? mine & empty << distance : 0;
        for (unsigned movers = up | down; movers; movers &= movers - 1) {
            const int along = __builtin_ctz(movers);
            const int start = line.point(along);
            if (up >> along & 1) {
                found.add(Step::between(start, start + distance * line.axis));
            }
            if (down >> along & 1) {
                found.add(Step::between(start, start - distance * line.axis));
            }
        }
    }

  private:
    std::array<int, 1 << SPAN> in_base_three{};

    // As in rules.py: by axis, and then by their last points.
    void lay_out_lines() {
        int count = 0;
        for (int kind = 0; kind < 3; ++kind) {
            const int axis = Hexagon::AXES[kind];
            for (int last = 0, offset = 0; last < Hexagon::BITS; ++last) {
                if (!Hexagon::has(last) || Hexagon::has(last + axis)) {
                    continue;
                }
                Line& line = lines[count];
                line = {axis, last, 1, offset, {}, {}, {}};
                for (; Hexagon::has(line.first - axis); line.first -= axis) {
                    ++line.length;
                }
                for (int along = 0; along < line.length; ++along) {
                    crossings[line.point(along)][kind] = {count, along, in_base_three[1 << along]};
                }
                offset += line.length;
                ++count;
            }
        }
    }

    void tabulate_points(Line& line, const Weights& weights) const {
        line.entries.resize(1U << line.length);
        line.entry_values.resize(1U << line.length);
        for (unsigned points = 1; points < line.entries.size(); ++points) {
            line.entries[points] = line.entries[points & (points - 1)];
            for (int kind = 1; kind < 3; ++kind) {
                const Crossing& each = crossings[line.point(__builtin_ctz(points))][kind];
                // A step along a slope does not join that slope.
                const uint64_t is_another{lines[each.line].axis != line.axis};
                line.entries[points][kind - 1] |= is_another
                                                  << (lines[each.line].offset + each.along);
            }
            for (int surplus = 0; surplus < WIDE_SURPLUSES; ++surplus) {
                for (Side side : {WHITE, BLACK}) {
                    line.entry_values[points][surplus][side] = by_turn([&](Side turn) {
                        return judge_joining(line, side, turn, ENTRY, points, surplus, weights);
                    });
                }
            }
        }
    }

    void tabulate_fillings(Line& line, const Weights& weights) const {
        const unsigned full = (1U << line.length) - 1;
        line.fillings.resize(2 * in_base_three[full] + 1);
        for (uint16_t white = 0; white <= full; ++white) {
            for (uint16_t black = 0; black <= full; ++black) {
                if (!(white & black)) {
                    Filling& filling =
                        line.fillings[in_base_three[white] + 2 * in_base_three[black]];
                    filling.pieces = {white, black};
                    const int surplus = __builtin_popcount(white) - __builtin_popcount(black);
                    filling.surplus = std::clamp(surplus, -4, 4) + 4;
                    add_side(filling, line, WHITE, weights);
                    add_side(filling, line, BLACK, weights);
                }
            }
        }
    }

    static void add_side(Filling& filling, const Line& line, Side side, const Weights& weights) {
        const unsigned mine = filling.pieces[side];
        const unsigned theirs = filling.pieces[other(side)];
        Steps steps;
        add_steps(line, side, mine, theirs, steps);
        for (int i = 0; i < steps.count; ++i) {
            filling.landings[side] |= 1 << (steps.list[i].end - line.first) / line.axis;
        }
        filling.values = by_turn([&](Side turn) {
            const int table = (side == turn ? 0 : 2) + (line.axis == 1 ? 0 : 1);
            const bool wins = side == turn && reaches_goal(side, steps);
            return filling.values[turn] +
                   (wins ? DECIDED
                         : judge(line, side, mine, theirs, steps, &weights[table * TABLE]));
        });
        filling.if_joinable[side] = by_turn([&](Side turn) {
            return judge_joining(line, side, turn, OWN, mine, filling.surplus, weights) +
                   judge_joining(line, side, turn, OPPOSING, theirs, filling.surplus, weights);
        });
    }

    template <class Value> static ByTurn by_turn(Value value) {
        return {static_cast<int16_t>(value(WHITE)), static_cast<int16_t>(value(BLACK))};
    }

    static int judge_joining(const Line& line, Side side, Side turn, Joining kind, unsigned points,
                             int whites_surplus, const Weights& weights) {
        const int table = JOINING + ((side == turn ? 0 : JOINING_TABLES) + kind) * JOINING_TABLE;
        const int surplus = side == WHITE ? whites_surplus : WIDE_SURPLUSES - 1 - whites_surplus;
        int total = 0;
        for (; points; points &= points - 1) {
            const auto [x, y] = as_seen(side, line.axis, line.point(__builtin_ctz(points)));
            total += weights[table + (y * SPAN + x) * WIDE_SURPLUSES + surplus];
        }
        return total;
    }

    static bool reaches_goal(Side side, const Steps& steps) {
        return std::any_of(steps.list.begin(), steps.list.begin() + steps.count, [&](Step step) {
            return step.end / Hexagon::WIDTH == (side == WHITE ? SPAN - 1 : 0);
        });
    }

    static int judge(const Line& line, Side side, unsigned mine, unsigned theirs,
                     const Steps& steps, const int* weights) {
        if (!mine) {
            return 0;
        }
        const int surplus =
            std::clamp(__builtin_popcount(mine) - __builtin_popcount(theirs), -2, 4) + 2;
        const auto [first_x, first_y] = as_seen(side, line.axis, line.first);
        int total = weights[LINE + (line.axis == 1 ? first_y : first_x) * SURPLUSES + surplus];
        for (; mine; mine &= mine - 1) {
            const auto [x, y] = as_seen(side, line.axis, line.point(__builtin_ctz(mine)));
            total += weights[PIECE + (y * SPAN + x) * SURPLUSES + surplus];
            total += weights[ROW + y * SURPLUSES + surplus];
        }
        for (int i = 0; i < steps.count; ++i) {
            const auto [x, y] = as_seen(side, line.axis, steps.list[i].end);
            total += weights[LANDING + y * SPAN + x];
        }
        return total;
    }

    static std::array<int, 2> as_seen(Side side, int axis, int point) {
        int x = point % Hexagon::WIDTH;
        int y = point / Hexagon::WIDTH;
        if (side == BLACK) {
            x = SPAN - 1 - x;
            y = SPAN - 1 - y;
        }
        const int mirrored = y + SPAN / 2 - x;
        return {axis == 1 ? std::min(x, mirrored) : axis == Hexagon::WIDTH ? x : mirrored, y};
    }
};
