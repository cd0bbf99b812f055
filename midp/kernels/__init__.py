"""What numba-compiled code shares: the decorator, its cache, bit masks and SIMD."""
