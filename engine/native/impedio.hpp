// Impedio.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "board.hpp"
#include "game.hpp"

class Impedio {
    using Hexagon = Board<5>;
    using Set = Hexagon::Set;
    enum Stage : uint8_t { OPEN, PASSED, BOTH_PASSED, CONNECTED };
    static constexpr int DEAREST = 10, COSTS = DEAREST + 1, WAYS = 6, SOLE = 3, COUNTS = 17;
    static constexpr int MOST_PATHS = 19, MOST_SIDES = 3, LARGEST_GROUP = 15;
    // Where each kind of weight begins, as in evaluation.py.
    static constexpr int WAY = 0, COUNT = WAY + WAYS * COSTS,
                         PATHS = COUNT + (1 + 2 * COSTS) * COUNTS,
                         GROUP = PATHS + 2 * COSTS * (MOST_PATHS + 1),
                         TABLE = GROUP + (MOST_SIDES + 1) * (LARGEST_GROUP + 1);
    static constexpr int ON_PATHS = 13, BLOCKABLE = 16, RACES = 4, SQUARE = COSTS * COSTS;
    static constexpr std::array<std::array<Set, 2>, 3> ACROSS{
        {{Hexagon::N, Hexagon::S}, {Hexagon::NE, Hexagon::SW}, {Hexagon::SE, Hexagon::NW}}};

  public:
    static constexpr int WEIGHTS = 2 * TABLE + RACES * SQUARE;

    struct State {
        Set mine, theirs, piles;
        uint64_t hash_of_heights = 0;
        std::array<uint8_t, Hexagon::BITS> heights{};
        Side turn = WHITE;
        uint8_t stage = OPEN;
    };

    explicit Impedio(Weights weights) : weights(std::move(weights)) {
        for (Set points = Hexagon::ALL; points;) {
            const int point = points.take_lowest();
            for (int axis : Hexagon::AXES) {
                add_ray(point, axis);
                add_ray(point, -axis);
            }
        }
        Set disc;
        for (Set& ring : rings) {
            ring = disc ? Hexagon::grow(disc) ^ disc : Set::only(Hexagon::BITS / 2);
            disc |= ring;
        }
    }

    static State pack(const Setup& setup) {
        State state;
        state.turn = setup.turn;
        state.mine = setup.points<Hexagon>(setup.turn);
        state.theirs = setup.points<Hexagon>(other(setup.turn));
        for (Set held = state.mine | state.theirs; held;) {
            const int point = held.take_lowest();
            set_height(state, point, std::abs(setup.heights[point]));
        }
        state.stage = static_cast<uint8_t>(setup.passes);
        for (Set left = state.theirs; left;) {
            if (connects(Hexagon::take_group(left))) {
                state.stage = CONNECTED;
            }
        }
        return state;
    }

    void steps(const State& state, Steps& found) const {
        if (state.stage >= BOTH_PASSED) {
            return;
        }
        for (Set piles = state.mine & state.piles; piles;) {
            const int point = piles.take_highest();
            found.add_each(point, reach_of(state, point) & ~state.theirs);
        }
        if (!found.count) {
            found.add({});
        }
    }

    State apply(State state, Step step) const {
        if (step.end == Step::NOWHERE) {
            const bool they_can_move{reach_of(state, state.theirs) & ~state.mine};
            state.stage = static_cast<uint8_t>(they_can_move ? OPEN : state.stage + 1);
        } else {
            const int left_behind = distance[step.start][step.end];
            const int was = state.heights[step.end];
            set_height(state, step.end, was + state.heights[step.start] - left_behind);
            set_height(state, step.start, left_behind);
            state.mine |= Set::only(step.end);
            if (!was && connects(state.mine) &&
                connects(Hexagon::spread(Set::only(step.end), state.mine))) {
                state.stage = CONNECTED;
            }
        }
        std::swap(state.mine, state.theirs);
        state.turn = other(state.turn);
        return state;
    }

    static Side winner(const State& state) {
        return state.stage == CONNECTED ? other(state.turn) : NOBODY;
    }

    int evaluate(const State& state) const {
        if (state.stage != OPEN) {
            return state.stage == CONNECTED ? -DECIDED - 1 : 0;
        }
        const auto [mine, theirs] = muster(state);
        if (mine.costs[0] <= 1) {
            return DECIDED;
        }
        return judge(mine, theirs, state.piles, weights.data()) +
               judge(theirs, mine, state.piles, &weights[TABLE]) +
               race(0, mine.costs[0], theirs.costs[0]) +
               race(1, mine.costs[SOLE], theirs.costs[SOLE]) +
               race(2, mine.costs[0], mine.costs[SOLE]) +
               race(3, theirs.costs[0], theirs.costs[SOLE]);
    }

    void keep_promising(const State& state, Steps& steps) const {
        const auto [mine, theirs] = muster(state);
        steps.narrow_to(mine.paths | theirs.paths);
    }

    static uint64_t hash(const State& state) {
        return hash_with(state.hash_of_heights + 2 * state.stage + state.turn, state.mine);
    }

  private:
    struct Army {
        Set held, reach, sole_reach, paths;
        std::array<int, WAYS> costs;
    };

    // For each cost from nothing, the points beside those that it reaches from one side.
    using Edges = std::array<Set, DEAREST>;

    Weights weights;
    std::array<Set, 5> rings;
    std::array<std::array<Set, Hexagon::SPAN + 1>, Hexagon::BITS> reach; // by point and height
    std::array<std::array<uint8_t, Hexagon::BITS>, Hexagon::BITS> distance{};

    void add_ray(int point, int direction) {
        for (uint8_t away = 1; Hexagon::has(point + away * direction); ++away) {
            distance[point][point + away * direction] = away;
            for (int height = away + 1; height <= Hexagon::SPAN; ++height) {
                reach[point][height] |= Set::only(point + away * direction);
            }
        }
    }

    Set reach_of(const State& state, int point) const {
        return reach[point][std::min<int>(state.heights[point], Hexagon::SPAN)];
    }

    Set reach_of(const State& state, const Set& held) const {
        Set found;
        for (Set piles = held & state.piles; piles;) {
            found |= reach_of(state, piles.take_lowest());
        }
        return found;
    }

    static void set_height(State& state, int point, int height) {
        auto hash_of = [&](int each) { return each ? scrambled(point << 8 | each) : 0; };
        state.hash_of_heights ^= hash_of(state.heights[point]) ^ hash_of(height);
        state.heights[point] = static_cast<uint8_t>(height);
        state.piles = height > 1 ? state.piles | Set::only(point) : state.piles & ~Set::only(point);
    }

    static bool connects(const Set& points) {
        auto on = [&](const Set& side) { return bool{points & side}; };
        return (on(Hexagon::N) && (on(Hexagon::S) || (on(Hexagon::SE) && on(Hexagon::SW)))) ||
               (on(Hexagon::NE) && (on(Hexagon::SW) || (on(Hexagon::S) && on(Hexagon::NW)))) ||
               (on(Hexagon::SE) && on(Hexagon::NW));
    }

    static int crossing_cost(const Set& from, const Set& to, const Set& held, const Set& near,
                             const Set& far, Edges& edges) {
        Set reached, edge = from, last_edge;
        for (int cost = 0; cost < DEAREST; ++cost) {
            while (const Set joined = (edge |= Hexagon::grow(reached)) & held & ~reached) {
                reached |= joined;
            }
            if (reached & to) {
                return cost;
            }
            reached |= (edge & near) | (last_edge & far);
            edges[cost] = last_edge = edge;
        }
        return DEAREST;
    }

    std::array<Army, 2> muster(const State& state) const {
        const Set empty = Hexagon::ALL ^ state.mine ^ state.theirs;
        const Set my_reach = reach_of(state, state.mine) & empty;
        const Set their_reach = reach_of(state, state.theirs) & empty;
        return {army_of(state.mine, my_reach, their_reach, empty),
                army_of(state.theirs, their_reach, my_reach, empty)};
    }

    static Army army_of(const Set& held, const Set& reach, const Set& others_reach,
                        const Set& empty) {
        Army army{held, reach, reach & ~others_reach, {}, {}};
        std::array<Edges, ACROSS.size()> out;
        Edges back;
        for (int way = 0; way < SOLE; ++way) {
            const auto& [from, to] = ACROSS[way];
            army.costs[way] = crossing_cost(from, to, held, reach, empty, out[way]);
            army.costs[SOLE + way] = crossing_cost(from, to, held, army.sole_reach, empty, back);
        }
        int* const costs = army.costs.data();
        const int least = *std::min_element(costs, costs + SOLE);
        for (int way = 0; way < SOLE && least < DEAREST; ++way) {
            if (costs[way] != least) {
                continue;
            }
            crossing_cost(ACROSS[way][1], ACROSS[way][0], held, reach, empty, back);
            for (int left = 0; left < least; ++left) {
                const Set far = left ? back[left - 1] & empty : Set{};
                army.paths |= out[way][least - left - 1] & ((back[left] & reach) | far);
            }
        }
        std::sort(costs, costs + SOLE);
        std::sort(costs + SOLE, costs + WAYS);
        return army;
    }

    int race(int number, int one, int other) const {
        return weights[2 * TABLE + number * SQUARE + one * COSTS + other];
    }

    int judge(const Army& army, const Army& others, const Set& piles, const int* table) const {
        const Set& held = army.held;
        const Set& theirs = others.held;
        const Set beside = Hexagon::grow(held) ^ held;
        const auto [links, triangles] = Hexagon::links_and_triangles(held);
        const std::array<int, COUNTS> counts{
            (held & rings[0]).count(),
            (held & rings[1]).count(),
            (held & rings[2]).count(),
            (held & rings[3]).count(),
            (held & rings[4]).count(),
            (held & piles).count(),
            links,
            triangles,
            (beside & ~theirs).count(),
            (beside & theirs).count(),
            army.reach.count(),
            army.sole_reach.count(),
            (army.reach & beside).count(),
            army.paths.count(),
            (army.paths & army.reach).count(),
            (army.paths & army.sole_reach).count(),
            (army.paths & others.reach).count(),
        };
        const int least = army.costs[0];
        int total = judge_groups(held, &table[GROUP]);
        for (int way = 0; way < WAYS; ++way) {
            total += table[WAY + way * COSTS + army.costs[way]];
        }
        for (int part = 0; part < 2; ++part) {
            const int count = std::min(counts[part ? BLOCKABLE : ON_PATHS], MOST_PATHS);
            total += table[PATHS + (part * COSTS + least) * (MOST_PATHS + 1) + count];
        }
        for (int row : {0, 1 + least, 1 + COSTS + others.costs[0]}) {
            total = std::inner_product(counts.begin(), counts.end(), &table[COUNT + row * COUNTS],
                                       total);
        }
        return total;
    }

    static int judge_groups(Set held, const int* table) {
        int total = 0;
        while (held) {
            const Set group = Hexagon::take_group(held);
            int sides = 0;
            for (const auto& [one, other] : ACROSS) {
                sides += int{bool{group & one}} + int{bool{group & other}};
            }
            total += table[std::min(sides, MOST_SIDES) * (LARGEST_GROUP + 1) +
                           std::min(group.count(), LARGEST_GROUP)];
        }
        return total;
    }
};
