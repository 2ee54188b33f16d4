cimport cython
from provoco_engine.search cimport bits
from provoco_engine.search.bits cimport Points
from provoco_engine.search.node cimport Weights

cdef int DEAREST, COSTS, WAYS, COUNTS, MOST_PATHS, MOST_SIDES, LARGEST_GROUP
cdef int WAY, COUNT, PATHS, GROUP, TABLE, ON_PATHS, BLOCKABLE
cdef Points ALL
cdef Points SIDES[6]
cdef Points RINGS[5]
cdef Points BIT[128]

cdef Points grow(Points points) noexcept
@cython.locals(more=Points)
cpdef Points group_at(int point, Points within) noexcept
@cython.locals(touched=int)
cpdef int sides_of(Points points) noexcept

@cython.final
cdef class Flood:
    cdef Points edges[64]
    @cython.locals(reached=Points, last_edge=Points, joined=Points)
    cpdef int cost(self, int side, Points held, Points near, Points far, int most) noexcept

@cython.final
cdef class Army:
    cdef Weights weights
    cdef Flood out, back
    cdef Points held, reach, sole_reach, paths
    cdef int table
    cdef int costs[6]
    cdef int counts[17]
    cdef void muster(self, Points held, Points reach, Points others_reach, Points empty) noexcept
    @cython.locals(paths=Points)
    cdef Points _cheapest_paths(self, int side, int cost, Points empty) noexcept
    cdef void _sort_three(self, int first) noexcept
    cdef int judge(self, Army others, Points piles) noexcept
    cdef int judge_races(self, Army others) noexcept
    cdef int _race(self, int race, int one, int other) noexcept
    cdef int _judge_groups(self) noexcept
    cdef int _weigh(self, int place, int times) noexcept
    cdef void _count(self, Army others, Points piles) noexcept
