"""The native back end, which compiles hot methods to machine code through llvmlite.

It is the Python back end with fast paths. Native code works on the same Python objects, charges the
same work at the same offsets, and calls Python for whatever it cannot do itself. Where an
instruction would throw, it hands the method over to the Python back end, which runs that statement
again. So a jar cannot tell the two apart, and a save state holds nothing of this package.

    cpython       where CPython keeps things in memory
    layout        the memory that native code shares with Python: a run, a stack, a site
    machine       turns LLVM's IR into executable code
    routines      turns a small subset of Python into IR
    support/      written in that subset: the routines that compiled methods call
    library/      also in that subset: native versions of the commonest library methods
    tiers         what is compiled, and how well
    symbols       what compiled code names
    emitter       a method's bytecode as IR, using `builder`, `arithmetic`, `frame` and `memory`
    compiler      a program's compiled methods, shared by all its runs
    shadow_stack  reads a thread's native frames
    links         one run's classes, static fields and call targets, as native code finds them
    execution     entering native code through `entries`, and answering its calls
    heat          which methods are worth compiling
    sampler       finds the hot methods. It loads the rest only once there is one.
"""
