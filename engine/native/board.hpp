// The hexagonal board with SIZE points a side. It follows provoco_engine/board.py.
#pragma once

#include "points.hpp"

template <int SIZE> struct Board {
    static constexpr int SPAN = 2 * SIZE - 1;
    static constexpr int WIDTH = 2 * SIZE;
    static constexpr int DIAGONAL = WIDTH + 1;
    static constexpr int BITS = (SPAN - 1) * WIDTH + SPAN;
    static constexpr std::array<int, 3> AXES{1, WIDTH, DIAGONAL};

    using Set = Points<BITS / 64 + 1>;

    static constexpr bool has(int point) {
        const int x = point % WIDTH;
        const int y = point / WIDTH;
        return point >= 0 && point < BITS && x < SPAN && x - y < SIZE && y - x < SIZE;
    }

    template <class Test> static constexpr Set where(Test test) {
        Set found;
        for (int point = 0; point < BITS; ++point) {
            if (has(point) && test(point % WIDTH, point / WIDTH)) {
                found |= Set::only(point);
            }
        }
        return found;
    }

    static constexpr Set ALL = where([](int, int) { return true; });
    static constexpr Set N = where([](int, int y) { return y == SPAN - 1; });
    static constexpr Set NE = where([](int x, int) { return x == SPAN - 1; });
    static constexpr Set SE = where([](int x, int y) { return x - y == SIZE - 1; });
    static constexpr Set S = where([](int, int y) { return y == 0; });
    static constexpr Set SW = where([](int x, int) { return x == 0; });
    static constexpr Set NW = where([](int x, int y) { return y - x == SIZE - 1; });
    static constexpr Set RIM = N | NE | SE | S | SW | NW;

    // These points and their neighbours.
    static constexpr Set grow(Set points) {
        points |= points << 1 | points << DIAGONAL;
        return (points | points >> 1 | points >> DIAGONAL) & ALL;
    }

    // The points of `within` that are joined to `seed`.
    static Set spread(Set seed, const Set& within) {
        while (const Set more = grow(seed) & within & ~seed) {
            seed |= more;
        }
        return seed;
    }

    // Takes one group out of a set that isn't empty.
    static Set take_group(Set& points) {
        const Set group = spread(Set::only(points.lowest()), points);
        points = points ^ group;
        return group;
    }

    // How many pairs of these points are neighbours, and how many threes.
    static std::array<int, 2> links_and_triangles(const Set& points) {
        const Set across = points & points >> 1;
        const Set up = points & points >> WIDTH;
        const Set diagonal = points & points >> DIAGONAL;
        return {across.count() + up.count() + diagonal.count(),
                (diagonal & across).count() + (diagonal & up).count()};
    }
};
