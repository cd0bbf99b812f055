"""The virtual machine around translated code: objects, threads, heap, linking and save states.

Read the modules in this order. At run time, each imports only those before it.

    costs, host_limits   what things cost the phone, and what a jar may cost the host
    scene_garbage        making Python free the 3D objects that a game has dropped
    rates, spinning      how a phone's weights scale those costs; loops that only wait
    numbers, objects     Java's values in Python
    frames               a Java frame as data, and the interface of the native back end
    threads, priorities  the records of threads and monitors; which ready thread goes next
    scheduler            runs the threads, and keeps virtual time
    heap                 the phone's heap, and garbage collection
    context              `vm()`, which gives library code the running virtual machine
    allocation           new arrays and strings
    visibility           which library classes a jar gets, and which `Class.forName` finds
    signatures, calls    how library code names Java methods, and calls them
    declare              how a Python class becomes a Java class
    program              a jar's classes and translated methods, shared by all its runs
    exceptions           Python's exceptions as Java's, with stack traces
    initialisation       waiting for a class that another thread is initialising
    overriding           which package-private methods a class overrides
    linker               one run's classes, static fields and functions
    stacks               Java's stack as data, for handlers, collection and save states
    intrinsics           the functions that translated code calls
    virtual_machine      builds the parts above, and connects them
    state                saves and restores a virtual machine

Two dependencies go against this order. The scheduler calls the virtual machine through
`SchedulerHooks`. And `vm()` is used by code that cannot be handed its parts: the functions that
library code calls, and those that a save state refers to by name.
"""
