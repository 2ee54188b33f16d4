cimport cython
from provoco_engine.search cimport bits
from provoco_engine.search.bits cimport Points

@cython.final
cdef class Loop:
    cdef int length
    cdef int points[128]
    cdef int offsets[6]
    cdef int distances[6]
    cdef Points all, rim
    cdef Points bit[256]
    cdef Points have_neighbour[6]
    @cython.locals(found=Points)
    cdef Points of(self, points)
    cdef Points beside(self, Points points, int direction) noexcept
    cdef Points grow(self, Points points) noexcept
    @cython.locals(more=Points)
    cdef Points first_group(self, Points points) noexcept

@cython.final
cdef class Surroundings:
    cdef Loop loop
    cdef Points pieces, touched, two_runs
    cdef int links, triangles
    @cython.locals(near=Points[6])
    cdef void survey(self, Points pieces) noexcept
