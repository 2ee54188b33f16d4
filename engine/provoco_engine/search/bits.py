"""Counting in a set of points. Compiled, bits.pxd has the processor do it."""

count = int.bit_count
length = int.bit_length
