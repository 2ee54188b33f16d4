cdef extern from *:
    ctypedef unsigned long long Points "unsigned __int128"
    int __builtin_popcountll(unsigned long long) noexcept
    int __builtin_clzll(unsigned long long) noexcept

cdef inline int count(Points points) noexcept:
    return __builtin_popcountll(points >> 64) + __builtin_popcountll(points)

# The set must not be empty.
cdef inline int length(Points points) noexcept:
    return 128 - __builtin_clzll(points >> 64) if points >> 64 else 64 - __builtin_clzll(points)
