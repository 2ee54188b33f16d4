cimport cython
from provoco_engine.search cimport bits
from provoco_engine.search.node cimport Steps, Weights, number_of

cdef int SPAN, SURPLUSES, PIECE, ROW, LINE, LANDING, TABLE, WIDE_SURPLUSES, JOINING, JOINING_TABLE
cdef int STEP_COUNT, WORTH, PIECES, LANDINGS, IF_JOINABLE, STEPS, FILLING, UNKNOWN, DECIDED
cdef int LENGTH[27]
cdef int OFFSET[27]
cdef int FIRST[28]
cdef int SEEN[27][2][9]
cdef long long ENTRIES[27][2][512]

@cython.final
cdef class Lines:
    cdef Weights weights
    cdef short[::1] known, entry_worths
    cdef int filling(self, int line, int code, int turn)
    cdef void list_steps(self, int* codes, int turn, Steps found)
    cdef bint is_lost(self, int* codes, int turn)
    @cython.locals(afresh=bint, fillings=int[27], entries=cython.longlong[4], points=int)
    cdef int judge(self, int* codes, int turn, Weights weights)
    cdef int _judge_join(self, Weights weights, int at, int line, int turn, int role, int entries) noexcept
    @cython.locals(pieces=int[3], place=int)
    cdef void _work_out(self, int at, int line, int code, int turn)
    cdef tuple _steps(self, int at, int line, int turn, int role)
    @cython.locals(along=int)
    cdef int _worth(self, Weights weights, int at, int line, int turn)
    cdef int _if_joinable(self, Weights weights, int at, int line, int turn, int role) noexcept
    cdef int _joining(self, Weights weights, int at, int line, int turn, int role, int part, int points) noexcept
    cdef int _surplus(self, int at, int role) noexcept
    cdef int _wide_surplus(self, int at, int role) noexcept
