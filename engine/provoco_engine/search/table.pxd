cimport cython

cdef int BUCKET

cdef class Table:
    cdef int last_bucket, last_evaluation
    cdef long long[::1] keys, evaluated
    cdef int[::1] scores, evaluations
    cdef unsigned short[::1] favourites
    cdef unsigned char[::1] depths, bounds
    cdef int find(self, long long key) noexcept
    cdef void store(self, long long key, int score, int favourite, int depth, int bound) noexcept
