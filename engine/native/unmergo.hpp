// Unmergo.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "board.hpp"
#include "game.hpp"

template <int SIZE> class Unmergo {
    using Hexagon = Board<SIZE>;
    using Set = typename Hexagon::Set;
    enum Stage : uint8_t { PLACING, PASSED, BOTH_PASSED, RELOCATING };
    static constexpr int QUIET_PLACEMENTS = 3, POINTS = 3 * SIZE * (SIZE - 1) + 1;
    static constexpr int COUNTS = 16, ROW = 2 * COUNTS + 1;

  public:
    // A row for each number of empty points, when placing and then when relocating.
    static constexpr int WEIGHTS = 2 * (POINTS + 1) * ROW;

    struct State {
        Set mine, theirs;
        Side turn = WHITE;
        uint8_t stage = PLACING;
    };

    Unmergo(Weights weights, bool mandatory) : weights(std::move(weights)), mandatory(mandatory) {}

    static State pack(const Setup& setup) {
        return {setup.points<Hexagon>(setup.turn), setup.points<Hexagon>(other(setup.turn)),
                setup.turn, static_cast<uint8_t>(setup.mid_move ? RELOCATING : setup.passes)};
    }

    void steps(const State& state, Steps& found) const {
        if (state.stage == BOTH_PASSED) {
            return;
        }
        if (state.stage == RELOCATING) {
            const Set empty = Hexagon::ALL ^ state.mine ^ state.theirs;
            for (Set movable = state.theirs & Hexagon::grow(empty); movable;) {
                const int point = movable.take_highest();
                found.add_each(point, Hexagon::grow(Set::only(point)) & empty);
            }
        } else {
            found.add_each(Step::NOWHERE, open_points(state.mine, state.theirs));
        }
        if (!found.count || (state.stage == RELOCATING && !mandatory)) {
            found.add({});
        }
    }

    State apply(const State& state, Step step) const {
        const Side next = other(state.turn);
        if (state.stage == RELOCATING) {
            const Set moved =
                step.end == Step::NOWHERE ? Set{} : Set::only(step.start) | Set::only(step.end);
            return {state.theirs ^ moved, state.mine, next, PLACING};
        }
        if (step.end == Step::NOWHERE) {
            const int stage = open_points(state.theirs, state.mine) ? PLACING : state.stage + 1;
            return {state.theirs, state.mine, next, static_cast<uint8_t>(stage)};
        }
        const Set mine = state.mine | Set::only(step.end);
        if (mandatory && (mine | state.theirs).count() <= QUIET_PLACEMENTS) {
            return {state.theirs, mine, next, PLACING};
        }
        return {mine, state.theirs, state.turn, RELOCATING};
    }

    static Side winner(const State& state) {
        const std::vector<int> mine = sizes_of_groups(state.mine);
        const std::vector<int> theirs = sizes_of_groups(state.theirs);
        if (mine == theirs) {
            return NOBODY;
        }
        const bool i_win =
            mine.size() == theirs.size() ? mine < theirs : mine.size() > theirs.size();
        return i_win ? state.turn : other(state.turn);
    }

    int evaluate(const State& state) const {
        const Set empty = Hexagon::ALL ^ state.mine ^ state.theirs;
        const Surroundings mine(state.mine);
        const Surroundings theirs(state.theirs);
        const int* row =
            &weights[((state.stage == RELOCATING) * (POINTS + 1) + empty.count()) * ROW];
        return judge(state.mine, mine, theirs, empty, row) +
               judge(state.theirs, theirs, mine, empty, &row[COUNTS]) + row[ROW - 1];
    }

    static void keep_promising(const State&, Steps&) {}

    static uint64_t hash(const State& state) {
        return hash_with(hash_with(2 * state.stage + state.turn, state.mine), state.theirs);
    }

  private:
    // The points that have some of these pieces round them, and those that have two runs of them.
    struct Surroundings {
        Set touched, two_runs;

        explicit Surroundings(const Set& pieces) {
            const std::array<Set, 6> round{
                pieces >> 1, pieces >> Hexagon::DIAGONAL, pieces >> Hexagon::WIDTH,
                pieces << 1, pieces << Hexagon::DIAGONAL, pieces << Hexagon::WIDTH};
            for (int i = 0; i < 6; ++i) {
                const Set start = round[i] & ~round[(i + 5) % 6];
                two_runs |= touched & start;
                touched |= start;
            }
            touched |= round[0];
        }
    };

    Weights weights;
    bool mandatory;

    static Set open_points(const Set& mine, const Set& theirs) {
        Set touched, crowded;
        for (Set left = mine; left;) {
            const Set around = Hexagon::grow(Hexagon::take_group(left));
            crowded |= touched & around;
            touched |= around;
        }
        return Hexagon::ALL ^ (mine | theirs | crowded);
    }

    static std::vector<int> sizes_of_groups(Set pieces) {
        std::vector<int> sizes;
        while (pieces) {
            sizes.push_back(Hexagon::take_group(pieces).count());
        }
        std::sort(sizes.begin(), sizes.end(), std::greater{});
        return sizes;
    }

    static int judge(const Set& pieces, const Surroundings& own, const Surroundings& others,
                     const Set& empty, const int* row) {
        const Set gaps = empty & own.two_runs;
        const Set lone = pieces & ~own.touched;
        const Set room = empty & ~own.touched;
        const Set beside_gaps = Hexagon::grow(gaps);
        const Set walled_in = ~Hexagon::grow(empty);
        const auto [links, triangles] = Hexagon::links_and_triangles(pieces);
        const std::array<int, COUNTS> counts{
            pieces.count() - links + triangles,
            lone.count(),
            room.count(),
            gaps.count(),
            (lone & beside_gaps).count(),
            (pieces & own.touched & ~own.two_runs & beside_gaps).count(),
            (pieces & own.two_runs).count(),
            (lone & walled_in).count(),
            (pieces & walled_in).count(),
            (pieces & Hexagon::RIM).count(),
            (lone & Hexagon::RIM).count(),
            links,
            pieces.count(),
            (room & others.two_runs).count(),
            (gaps & ~others.two_runs).count(),
            (room & Hexagon::RIM).count(),
        };
        return std::inner_product(counts.begin(), counts.end(), row, 0);
    }
};
