// What the search needs of a game. Each game follows its rules.py and evaluation.py, down to the
// order of its steps, and provides:
//
//   State, with a `turn`        WEIGHTS, how many it takes
//   pack(setup)                 steps(state, found)      apply(state, step)
//   winner(state)               evaluate(state)          hash(state)
//   keep_promising(state, steps)
#pragma once

#include <array>
#include <cstdint>
#include <vector>

constexpr int DECIDED = 20'000;

enum Side : uint8_t { WHITE, BLACK, NOBODY };

constexpr Side other(Side side) { return side == WHITE ? BLACK : WHITE; }

using Weights = std::vector<int>;

// A position, spelled out.
struct Setup {
    const int8_t* heights; // by point: White's above zero, and Black's below
    Side turn;
    bool mid_move;
    int passes;

    template <class Board> typename Board::Set points(Side side) const {
        return Board::where([&](int x, int y) {
            return (side == WHITE ? 1 : -1) * heights[y * Board::WIDTH + x] > 0;
        });
    }
};

// A placement has no start. A pass or a skip has no end either.
struct Step {
    static constexpr int NOWHERE = 191; // beyond the largest board
    static constexpr int COUNT = (NOWHERE + 1) * (NOWHERE + 1);

    uint8_t start = NOWHERE;
    uint8_t end = NOWHERE;

    static constexpr Step between(int start, int end) {
        return {static_cast<uint8_t>(start), static_cast<uint8_t>(end)};
    }

    constexpr int number() const { return start * (NOWHERE + 1) + end; }
};

struct Steps {
    // Unmergo's largest board has 342 pairs of neighbours, and a relocation goes between two.
    static constexpr int MOST = 343;

    std::array<Step, MOST> list;
    int count = 0;

    void add(Step step) { list[count++] = step; }

    // Keeps those that end at one of these points, unless none does.
    template <class Set> void narrow_to(const Set& ends) {
        int kept = 0;
        for (int i = 0; i < count; ++i) {
            if (ends & Set::only(list[i].end)) {
                list[kept++] = list[i];
            }
        }
        count = kept ? kept : count;
    }

    template <class Set> void add_each(int start, Set ends) {
        while (ends) {
            add(Step::between(start, ends.take_lowest()));
        }
    }
};
