cimport cython
from provoco_engine.search.node cimport Node, Steps, number_of
from provoco_engine.search.table cimport Table

cdef int DECIDED, MAX_PLY, PROVEN, WIN, EXACT, AT_LEAST, AT_MOST, KNOWN, NO_STEP
cdef int NODES_BETWEEN_LOOKS, SAFE_LEAD, SAFE_LEAD_DEPTH, SORT_BY_EVALUATION_DEPTH
cdef int UNREDUCED_STEPS, NARROW_PLY, NARROW_DEPTH
cdef long long KILLER, FAVOURITE, TAKEN
cdef double REDUCTION
cdef double LOGS[1024]

@cython.final
cdef class Ply:
    cdef Node node
    cdef Steps steps
    cdef Ply next
    cdef long long[::1] ranks
    cdef int number, best, killer
    cdef int list_steps(self)
    cdef int take_step(self) noexcept

@cython.final
cdef class Tree:
    cdef Ply root
    cdef Table table
    cdef object misjudge
    cdef unsigned int[::1] merit
    cdef readonly long long nodes
    cdef long long next_look
    cdef double last_node, deadline
    @cython.locals(again=bint)
    cdef int _after(self, Ply at, int step, int depth, int alpha, int beta)
    cdef int _evaluate(self, Node node)
    cdef void _require_budget(self)
    @cython.locals(usable=bint)
    cdef int _search(self, Ply at, int depth, int alpha, int beta)
    @cython.locals(rank="long long")
    cdef void _rank(self, Ply at, int favourite, int depth)
    cdef int _best_of(self, Ply at, int favourite, int depth, int alpha, int beta)

cpdef int reduction(int depth, int tried) noexcept
cpdef int sooner(int score, int steps) noexcept
