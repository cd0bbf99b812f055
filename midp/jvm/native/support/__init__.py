"""The routines that compiled methods call. `native.routines` describes their language.

primitives   reading and writing memory, and CPython's C functions
numbers      Python's ints and floats, to and from machine words
references   reference counts
calls        from Python to native code and back
objects      type tests and allocation
"""
