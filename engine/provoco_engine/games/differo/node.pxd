cimport cython
from provoco_engine.games.differo.lines cimport Lines
from provoco_engine.search.node cimport Node, Steps, Weights, end_of, start_of

cdef int DECIDED
cdef int CROSSINGS[128][3][2]

cdef class DifferoNode(Node):
    cdef Lines lines
    cdef Weights weights
    cdef DifferoNode parent
    cdef int codes[27]
    cdef void _add(self, int side, int point, int count) noexcept
