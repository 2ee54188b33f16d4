cimport cython
from provoco_engine.games.unmergo.loop cimport Loop, Surroundings
from provoco_engine.search cimport bits
from provoco_engine.search.bits cimport Points
from provoco_engine.search.node cimport Node, Steps, Weights, end_of, number_of, start_of

cdef int PLACING, BOTH_PASSED, RELOCATING, QUIET_PLACEMENTS, COUNTS
cdef int ASCENDING[6]

cdef class UnmergoNode(Node):
    cdef Loop loop
    cdef Weights weights
    cdef Surroundings mover, waiter
    cdef UnmergoNode parent
    cdef Points mine, theirs
    cdef bint mandatory
    @cython.locals(can_go=Points[6])
    cdef void _list_relocations(self, Steps found) noexcept
    @cython.locals(touched=Points, crowded=Points)
    cdef Points _open_points(self) noexcept
    @cython.locals(more_of_size=int[128])
    cpdef int result(self)
    @cython.locals(row=int)
    cpdef int evaluate(self)
    @cython.locals(counts=int[16])
    cdef int _judge(self, int first, Surroundings own, Surroundings others, Points empty, Points walled_in) noexcept
