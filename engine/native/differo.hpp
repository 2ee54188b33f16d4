// Differo. A state is kept line by line, so that judging it is a matter of looking things up.
#pragma once

#include "differo_lines.hpp"

class Differo : DifferoLines {
  public:
    using DifferoLines::DifferoLines;
    using DifferoLines::WEIGHTS;

    struct State {
        // How each line is filled, in base three: 1 for White, 2 for Black, its first point lowest.
        std::array<uint16_t, LINES> fillings{};
        Side turn = WHITE;
        uint64_t hash = 0;
    };

    State pack(const Setup& setup) const {
        State state;
        state.turn = setup.turn;
        for (Side side : {WHITE, BLACK}) {
            for (auto points = setup.points<Hexagon>(side); points;) {
                add_piece(state, side, points.take_lowest(), 1);
            }
        }
        return state;
    }

    void steps(const State& state, Steps& found) const {
        if (is_lost(state)) {
            return;
        }
        for (int line = 0; line < LINES; ++line) {
            const auto& pieces = filling_of(state, line).pieces;
            add_steps(lines[line], state.turn, pieces[state.turn], pieces[other(state.turn)],
                      found);
        }
    }

    State apply(State state, Step step) const {
        add_piece(state, state.turn, step.start, -1);
        add_piece(state, state.turn, step.end, 1);
        state.turn = other(state.turn);
        return state;
    }

    static Side winner(const State& state) { return other(state.turn); }

    int evaluate(const State& state) const {
        if (is_lost(state)) {
            return -DECIDED - 1;
        }
        int score = 0;
        std::array<EntryPoints, 2> entries{};
        for (int line = 0; line < LINES; ++line) {
            const Filling& filling = filling_of(state, line);
            score += filling.values[state.turn];
            for (Side side : {WHITE, BLACK}) {
                const EntryPoints& more = lines[line].entries[filling.landings[side]];
                entries[side] = {entries[side][0] | more[0], entries[side][1] | more[1]};
            }
        }
        return score < DECIDED / 2 ? score + judge_joins(state, entries) : DECIDED;
    }

    static void keep_promising(const State&, Steps&) {}

    static uint64_t hash(const State& state) { return state.hash ^ state.turn; }

  private:
    const Filling& filling_of(const State& state, int line) const {
        return lines[line].fillings[state.fillings[line]];
    }

    bool is_lost(const State& state) const {
        return filling_of(state, state.turn == WHITE ? 0 : SPAN - 1).pieces[other(state.turn)];
    }

    void add_piece(State& state, Side side, int point, int count) const {
        for (const Crossing& each : crossings[point]) {
            state.fillings[each.line] += count * (side + 1) * each.place_value;
        }
        state.hash ^= scrambled(2 * point + side + 1);
    }

    int judge_joins(const State& state, const std::array<EntryPoints, 2>& entries) const {
        int total = 0;
        for (int slope = SPAN; slope < LINES; ++slope) {
            const Line& line = lines[slope];
            const Filling& filling = filling_of(state, slope);
            for (Side side : {WHITE, BLACK}) {
                const uint64_t points =
                    entries[side][slope / SPAN - 1] >> line.offset & ((1U << line.length) - 1);
                total += line.entry_values[points][filling.surplus][side][state.turn] +
                         int{points != 0} * filling.if_joinable[side][state.turn];
            }
        }
        return total;
    }
};
