"""The Python back end, which turns the typed blocks from `analysis` into a Python function.

`names` makes identifiers and `values` makes expressions. `emitter` turns each block into
statements, as a node of a `graph`. `structure` rebuilds the loops and conditionals, and `function`
runs these passes and compiles the result. `float_calls` is the emitter for a jar whose floats run
in another number system.
"""
