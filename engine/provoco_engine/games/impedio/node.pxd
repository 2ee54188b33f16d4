cimport cython
from provoco_engine.games.impedio.army cimport Army, group_at, sides_of
from provoco_engine.search cimport bits
from provoco_engine.search.bits cimport Points
from provoco_engine.search.node cimport Node, Steps, end_of, number_of, start_of

cdef int OPEN, BOTH_PASSED, CONNECTED, DECIDED
cdef Points ALL
cdef Points BIT[89]
cdef Points REACH[89][31]
cdef int DISTANCE[89][89]
cdef bint CONNECTS[64]

cdef class ImpedioNode(Node):
    cdef Army mover, waiter
    cdef ImpedioNode parent
    cdef Points mine, theirs, piles
    cdef int heights[89]
    cdef void _muster(self) noexcept
    @cython.locals(found=Points)
    cdef Points _reach(self, Points held) noexcept
    cdef void _set_height(self, int point, int side, int height) noexcept
