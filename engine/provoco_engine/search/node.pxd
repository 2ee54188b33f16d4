cimport cython

cdef long long KEYS[8192]

cpdef int number_of(int start, int end) noexcept
cpdef int start_of(int step) noexcept
cpdef int end_of(int step) noexcept

@cython.final
cdef class Steps:
    cdef readonly int[::1] numbers
    cdef public int count
    cpdef void add(self, int step) noexcept

@cython.final
cdef class Weights:
    cdef int[::1] values
    cdef readonly list recorded
    cpdef int of(self, int index, int times) noexcept

# All of it is public, so that a subclass with no .pxd works too.
cdef class Node:
    cdef public int turn, stage
    cdef public long long hash
    cdef public bint sees_threats
    cpdef Node child(self)
    cpdef void load(self, state)
    cpdef void follow(self, int step)
    cpdef void list_steps(self, Steps found)
    cpdef int result(self)
    cpdef int evaluate(self)
    cpdef void keep_promising(self, Steps steps)
    cpdef void toggle(self, int piece) noexcept
    cpdef long long key(self) noexcept

cdef class PlainNode(Node):
    cdef object rules, score, promising, state
    cdef PlainNode parent
    cdef dict met, listed
