"""The memory that native code shares with Python. Offsets are in bytes.

A compiled method is a function of `(run, top)` that returns its result's bits. So is every routine
that can stand in for a method. `run` is the address of a virtual machine's table, and `top` that of
the caller's header in the thread's *shadow stack*:

    ... | variables | operands | header | arguments, variables | operands | header | ...
                                 ^ top    the callee's frame

A method writes each variable to its frame when it assigns it. Before any call it writes the
operand stack too, and sets its header to the address of a *site*, which says what is live. So
Python can read every native frame at any time, for a save state, a stack trace or a collection.
"""

import ctypes
from array import array
from dataclasses import dataclass, field

from midp.jvm.formats.classfile import MemberRef
from midp.jvm.native.cpython import WORD
from midp.jvm.native.tiers import Entry, Tier


def _words(count: int) -> range:
    return range(0, count * WORD, WORD)


# ---- A run ----

(
    FUEL,  # or FAILED
    DEPTH_LIMIT,
    STACK,  # the running thread's shadow stack
    STACK_LIMIT,  # no frame starts beyond this address
    HOST_STACK_LIMIT,  # no frame that makes calls starts below this address in the host's stack
    FAILURE,  # an exception, or the result of a call if it is not of the expected kind
    FAILURE_IS_RESULT,
    EXECUTION,  # the Python object that answers native code's calls
    GLOBALS,  # those of translated code
    LINKER,
    GLOBAL_COUNT,  # how many globals there were when the links were last brought up to date
    FUEL_SLOT,  # the addresses at which Python keeps `fuel`, `depth_limit` and `heap.free`
    DEPTH_LIMIT_SLOT,
    HEAP_FREE_SLOT,
    SCHEDULER,
    COUNTS_LARGE_FRAMES,
    COPY_RATE,  # see `runtime.rates`
    EXCESS_RATE,  # the phone's work for a unit of host work beyond the allowance
    TYPE_CACHE,
) = _words(19)
TYPE_CACHE_BYTES = 512 * 4 * WORD
"""The results of type tests. An entry is a class, what it was tested against, and the result."""
DISPATCH, DISPATCH_BYTES = TYPE_CACHE + TYPE_CACHE_BYTES, 4096 * 2 * WORD
"""A hash table of virtual calls' targets. An entry is `class | selector << 48`, and an address."""
SELECTOR_SHIFT, SELECTOR_STRIDE, DISPATCH_MASK = 48, 40503 * 2 * WORD, DISPATCH_BYTES - 2 * WORD
LINKS, LINK_LIMIT = DISPATCH + DISPATCH_BYTES, 30_000
"""A word for each class, static field, string and method that compiled code names."""
RUN_BYTES = LINKS + LINK_LIMIT * WORD

FAILED = -(1 << 63)
"""As the fuel after a call, this means that the call has a FAILURE instead of a result."""

_UNLINKED = ctypes.py_object(None)
UNLINKED_STATIC = ctypes.addressof(_UNLINKED)
"""The link of a static field whose class is not initialised."""

# ---- A shadow stack ----

TOP, KEPT, KEPT_START, KEPT_LIMIT, HOST_LIMIT, IS_FULL, FIRST_HEADER = _words(7)
"""TOP is the innermost header while Python runs, and HOST_LIMIT is the thread's HOST_STACK_LIMIT.

IS_FULL says that the Python code above TOP has been refused an entry, for lack of room. For the
words named KEPT, see `support.references`.
"""
FRAME_WORD_LIMIT = 1000
STACK_BYTES, USABLE_STACK_BYTES = 10_000 * WORD, 7500 * WORD
HOST_STACK_BYTES = 192 << 10
"""How much of the host's own stack a thread's native frames may take, from the outermost one.

When either stack is full, deeper calls are left to Python, whose own calls use neither.
"""
ENTRY_FRAME_BYTES = 128 * WORD
"""The frame between Python and a native method. The word under its header is the previous TOP."""

PINNED, HANDED_OVER = 1, 2
"""Flags in a header: the frame's references are kept alive, and Python has taken over the frame."""
FLAGS = PINNED | HANDED_OVER

# ---- A site ----

(
    FRAME_BYTES,  # the distance to the caller's header, or 0 in the frame of an entry from Python
    NAME,  # the Python function to call: a global, or for a virtual call an attribute
    SELECTOR,  # the number of a virtual method, or 0
    OPERAND,  # a link's offset, or an entry's code
    RESULT_KIND,  # each kind is a character's code, and void is 0
    RETURN_KIND,  # of the method that the site is in
    HAS_HANDLER,
    ARGUMENT_COUNT,
    REFERENCE_COUNT,
    SITE_LISTS,  # the arguments' kinds, then the offsets in the frame of its live references
) = _words(10)
ANY_RESULT = "*"
"""A kind that no value has, so that a result always goes back to Python as it is."""
NO_RESULT = "-"
"""The kind that only None has. It is a poll's, which may give better code to go on in."""


@dataclass(eq=False)
class Site:
    """A place at which native code calls out or stops: what is live there, and what it calls."""

    method: MemberRef
    pc: int
    resume_pc: int
    variables: dict[str, int]  # the offsets in the frame of the live variables, and of `depth`
    stack: list[tuple[str, int]]  # the kind and offset of each entry of the operand stack
    name: str = ""
    arguments: str = ""
    result: str = ""
    callee: MemberRef | None = None
    function: tuple[Entry, Tier] = field(init=False)  # the one that it is in
    record: "array[int]" = field(init=False)
    """The same facts for native code, at the offsets above."""

    def __post_init__(self) -> None:
        held = [*((name[0], offset) for name, offset in self.variables.items()), *self.stack]
        references = [offset for kind, offset in held if kind == "a"]
        self.record = array("q", bytes(SITE_LISTS))
        self.record.extend([*self.arguments.encode(), *references])
        self[NAME], self[RESULT_KIND] = id(self.name), kind_code(self.result)
        self[ARGUMENT_COUNT], self[REFERENCE_COUNT] = len(self.arguments), len(references)

    def __getitem__(self, offset: int) -> int:
        return self.record[offset // WORD]

    def __setitem__(self, offset: int, value: int) -> None:
        self.record[offset // WORD] = value

    @property
    def address(self) -> int:
        return self.record.buffer_info()[0]


def kind_code(kind: str) -> int:
    return ord(kind or "\0")
