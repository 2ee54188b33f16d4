// Differo. A state is kept line by line, and every possible line is judged in advance.
#pragma once

#include <algorithm>

#include "board.hpp"
#include "game.hpp"

class Differo {
    using Hexagon = Board<5>;
    static constexpr int SPAN = Hexagon::SPAN, LINES = 3 * SPAN;
    // Where each kind of weight begins, as in evaluation.py.
    static constexpr int SURPLUSES = 7, PIECE = 0, ROW = PIECE + SPAN * SPAN * SURPLUSES,
                         LINE = ROW + SPAN * SURPLUSES, LANDING = LINE + SPAN * SURPLUSES,
                         TABLE = LANDING + SPAN * SPAN;

  public:
    static constexpr int WEIGHTS = 4 * TABLE;

    struct State {
        // By side and by line, a bit for each piece. The lowest is the line's first point.
        std::array<std::array<uint16_t, LINES>, 2> pieces{};
        Side turn = WHITE;
    };

    explicit Differo(const Weights& weights) {
        lay_out_lines();
        for (unsigned pieces = 1; pieces < in_base_three.size(); ++pieces) {
            in_base_three[pieces] = 3 * in_base_three[pieces / 2] + static_cast<int>(pieces % 2);
        }
        for (Line& line : lines) {
            judge_every_way(line, weights);
        }
    }

    State pack(const Setup& setup) const {
        State state;
        state.turn = setup.turn;
        for (Side side : {WHITE, BLACK}) {
            for (auto points = setup.points<Hexagon>(side); points;) {
                toggle(state, side, points.take_lowest());
            }
        }
        return state;
    }

    void steps(const State& state, Steps& found) const {
        if (is_lost(state)) {
            return;
        }
        const auto& mine = state.pieces[state.turn];
        const auto& theirs = state.pieces[other(state.turn)];
        for (int line = 0; line < LINES; ++line) {
            add_steps(lines[line], state.turn, mine[line], theirs[line], found);
        }
    }

    State apply(State state, Step step) const {
        toggle(state, state.turn, step.start);
        toggle(state, state.turn, step.end);
        state.turn = other(state.turn);
        return state;
    }

    static Side winner(const State& state) { return other(state.turn); }

    int evaluate(const State& state) const {
        if (is_lost(state)) {
            return -DECIDED - 1;
        }
        int score = 0;
        for (int line = 0; line < LINES; ++line) {
            const int way = way_of(state.pieces[WHITE][line], state.pieces[BLACK][line]);
            score += lines[line].values[way][state.turn];
        }
        return score < DECIDED / 2 ? score : DECIDED;
    }

    static uint64_t hash(const State& state) {
        uint64_t hash = state.turn;
        for (int row = 0; row < SPAN; ++row) {
            const uint64_t both = state.pieces[WHITE][row] << SPAN | state.pieces[BLACK][row];
            hash = scrambled(hash + 1) ^ both;
        }
        return scrambled(hash);
    }

  private:
    struct Line {
        int axis = 0, first = 0, length = 0;
        std::vector<std::array<int16_t, 2>> values; // by the way it is filled, and the side to move
    };

    struct Crossing {
        uint16_t line, bit;
    };

    std::array<Line, LINES> lines; // The rows come first, from White's end.
    std::array<std::array<Crossing, 3>, Hexagon::BITS> crossings{};
    std::array<int, 1 << SPAN> in_base_three{};

    static bool is_lost(const State& state) {
        return state.turn == WHITE ? state.pieces[BLACK][0] : state.pieces[WHITE][SPAN - 1];
    }

    int way_of(unsigned white, unsigned black) const {
        return in_base_three[white] + 2 * in_base_three[black];
    }

    void toggle(State& state, Side side, int point) const {
        for (const auto [line, bit] : crossings[point]) {
            state.pieces[side][line] ^= bit;
        }
    }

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
            const int start = line.first + along * line.axis;
            if (up >> along & 1) {
                found.add(Step::between(start, start + distance * line.axis));
            }
            if (down >> along & 1) {
                found.add(Step::between(start, start - distance * line.axis));
            }
        }
    }

    // As in rules.py: by axis, and then by their last points.
    void lay_out_lines() {
        uint16_t count = 0;
        for (int kind = 0; kind < 3; ++kind) {
            const int axis = Hexagon::AXES[kind];
            for (int last = 0; last < Hexagon::BITS; ++last) {
                if (!Hexagon::has(last) || Hexagon::has(last + axis)) {
                    continue;
                }
                Line& line = lines[count];
                line = {axis, last, 1, {}};
                for (; Hexagon::has(line.first - axis); line.first -= axis) {
                    ++line.length;
                }
                for (int along = 0; along < line.length; ++along) {
                    const auto bit = static_cast<uint16_t>(1 << along);
                    crossings[line.first + along * axis][kind] = {count, bit};
                }
                ++count;
            }
        }
    }

    void judge_every_way(Line& line, const Weights& weights) const {
        const unsigned full = (1U << line.length) - 1;
        line.values.resize(way_of(0, full) + 1);
        Steps scratch;
        auto worth = [&](Side side, unsigned mine, unsigned theirs, bool to_move) {
            scratch.count = 0;
            add_steps(line, side, mine, theirs, scratch);
            const int table = (to_move ? 0 : 2) + (line.axis == 1 ? 0 : 1);
            const bool wins = to_move && reaches_goal(side, scratch);
            return wins ? DECIDED
                        : judge(line, side, mine, theirs, scratch, &weights[table * TABLE]);
        };
        for (unsigned white = 0; white <= full; ++white) {
            for (unsigned black = 0; black <= full; ++black) {
                if (!(white & black)) {
                    line.values[way_of(white, black)] = {
                        static_cast<int16_t>(worth(WHITE, white, black, true) +
                                             worth(BLACK, black, white, false)),
                        static_cast<int16_t>(worth(BLACK, black, white, true) +
                                             worth(WHITE, white, black, false))};
                }
            }
        }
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
            const auto [x, y] =
                as_seen(side, line.axis, line.first + __builtin_ctz(mine) * line.axis);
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
