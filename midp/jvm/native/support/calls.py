"""From Python to native code and back. `execution.Execution` is the Python side.

Python may park the thread, collect garbage or throw in any call. So native code first pins its
frames and writes out the fuel, and afterwards reads again whatever may have changed.
"""

import sys

from midp.jvm.native import layout
from midp.jvm.native.cpython import ITEMS, SIZE, WORD
from midp.jvm.native.layout import FAILED, FAILURE, FAILURE_IS_RESULT, FUEL, STACK, TOP
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import from_python, integer_of, store_integer, to_python
from midp.jvm.native.support.primitives import (
    Py_DecRef,
    PyDict_GetItem,
    PyErr_Fetch,
    PyErr_NormalizeException,
    PyErr_SetObject,
    PyException_SetTraceback,
    PyList_SetSlice,
    PyLong_AsLongLong,
    PyObject_GetItem,
    PyObject_Vectorcall,
    PyObject_VectorcallMethod,
    call_method,
    load,
    scratch,
    store,
)
from midp.jvm.native.support.references import (
    KEPT_PER_PYTHON_CALL,
    NULL,
    SPARE_KEPT,
    decref,
    incref,
    keep,
    pin,
    site_at,
    trim_kept,
    type_of,
)

REFUSED = object()
"""What `enter` returns if it cannot run the method: Python must."""

_UPDATE_LINKS, _NOTE_ERROR, _FIND_TARGET, _CONTINUE_FRAME, _CATCH, _TAKE_RESULT = map(
    sys.intern,
    ("update_links", "note_error", "find_target", "continue_frame", "catch", "take_result"),
)


@routine
def _ask(run: int, name: int, argument: int) -> int:
    """Call a method of the Execution. Returns a counted reference, or 0 if it raised."""
    arguments = scratch(2)
    store(arguments, load(run + layout.EXECUTION))
    store(arguments + WORD, argument)
    return PyObject_VectorcallMethod(name, arguments, 2, 0)


@inline
def _leave(run: int, top: int) -> int:
    """Get ready for Python to run. Returns the thread's stack."""
    stack = load(run + STACK)
    if load(run + FUEL) != FAILED:
        store_integer(load(run + layout.FUEL_SLOT), load(run + FUEL))
    store(stack + TOP, top)
    store(stack + layout.IS_FULL, False)
    store(stack + layout.KEPT_LIMIT, load(stack + layout.KEPT_LIMIT) - KEPT_PER_PYTHON_CALL)
    pin(run, top, False)
    return stack


@routine
def _read_state(run: int, stack: int) -> bool:
    """Catch up with what Python has done. Returns False if that raised."""
    if load(load(run + layout.GLOBALS) + SIZE) != load(run + layout.GLOBAL_COUNT):
        result = _ask(run, id(_UPDATE_LINKS), NULL)
        if not result:
            return False
        decref(result)
    store(run + STACK, stack)
    store(run + layout.STACK_LIMIT, stack + layout.USABLE_STACK_BYTES)
    store(run + layout.HOST_STACK_LIMIT, load(stack + layout.HOST_LIMIT))
    store(run + FUEL, PyLong_AsLongLong(load(load(run + layout.FUEL_SLOT))))
    store(run + layout.DEPTH_LIMIT, integer_of(load(load(run + layout.DEPTH_LIMIT_SLOT))))
    return True


@routine
def _take_exception() -> int:
    """A counted reference to the exception that is being raised, which is then cleared."""
    parts = scratch(3)
    PyErr_Fetch(parts, parts + WORD, parts + 2 * WORD)
    PyErr_NormalizeException(parts, parts + WORD, parts + 2 * WORD)
    if load(parts + 2 * WORD):
        PyException_SetTraceback(load(parts + WORD), load(parts + 2 * WORD))
    Py_DecRef(load(parts))
    Py_DecRef(load(parts + 2 * WORD))
    return load(parts + WORD)


@inline
def _fail(run: int, failure: int, is_result: int) -> int:
    store(run + FAILURE, failure)
    store(run + FAILURE_IS_RESULT, is_result)
    store(run + FUEL, FAILED)
    return 0


@routine
def _come_back(run: int, stack: int, kind: int, result: int) -> int:
    """Take what Python returned, a counted reference or 0, as a native result of this kind."""
    bits = scratch(1)
    if result:
        store(run + STACK, stack)
        if kind == ord("a") or not from_python(kind, result, bits):
            keep(run, result)
            if _read_state(run, stack):
                return result if kind == ord("a") else _fail(run, result, True)
        else:
            decref(result)
            if _read_state(run, stack):
                return load(bits)
    error = _take_exception()
    noted = _ask(run, id(_NOTE_ERROR), error)
    if not noted:
        decref(error)
        error = _take_exception()
    Py_DecRef(noted)
    store(run + STACK, stack)
    return _fail(run, keep(run, error), False)


@routine
def call_python(run: int, top: int) -> int:
    """Stands in for any method: calls the Python function that the site names."""
    site, arguments, result = site_at(top), top + WORD, 1
    count, name = load(site + layout.ARGUMENT_COUNT), load(site + layout.NAME)
    for index in range(count):
        kind = load(site + layout.SITE_LISTS + WORD * index)
        value = to_python(kind, load(arguments + WORD * index))
        store(arguments + WORD * index, value)
        result = result and value
    trim_kept(run, top)
    stack = _leave(run, top)
    if result and load(site + layout.SELECTOR):
        result = PyObject_VectorcallMethod(name, arguments, count, 0)
    elif result:
        function = PyDict_GetItem(load(run + layout.GLOBALS), name)
        function = (
            incref(function) if function else PyObject_GetItem(load(run + layout.LINKER), name)
        )
        result = PyObject_Vectorcall(function, arguments, count, 0) if function else 0
        Py_DecRef(function)
    for index in range(count):
        Py_DecRef(load(arguments + WORD * index))
    return _come_back(run, stack, load(site + layout.RESULT_KIND), result)


@routine
def call_unlinked(run: int, top: int) -> int:
    """Stands in for a method whose code is not known: asks Python for it, then calls it."""
    site = site_at(top)
    for index in range(load(site + layout.ARGUMENT_COUNT)):
        if load(site + layout.SITE_LISTS + WORD * index) == ord("a"):
            keep(run, incref(load(top + WORD + WORD * index)))
    receiver = load(top + WORD) if load(site + layout.SELECTOR) else NULL
    stack = _leave(run, top)
    target = _come_back(run, stack, ord("j"), _ask(run, id(_FIND_TARGET), receiver))
    return 0 if load(run + FUEL) == FAILED else call_method(target, run, top)


@routine
def call_virtual(run: int, top: int) -> int:
    """Stands in for a virtual method that is not at the first place tried in DISPATCH."""
    cls, selector = type_of(load(top + WORD)), load(site_at(top) + layout.SELECTOR)
    at = cls + selector * layout.SELECTOR_STRIDE & layout.DISPATCH_MASK
    while load(run + layout.DISPATCH + at):
        if load(run + layout.DISPATCH + at) == cls | selector << layout.SELECTOR_SHIFT:
            return call_method(load(run + layout.DISPATCH + at + WORD), run, top)
        at = at + 2 * WORD & layout.DISPATCH_MASK
    return call_unlinked(run, top)


@routine
def _finish_in_python(run: int, top: int, name: int, argument: int) -> int:
    store(top, load(top) | layout.HANDED_OVER)
    stack = _leave(run, top)
    result = _ask(run, name, argument)
    return _come_back(run, stack, load(site_at(top) + layout.RETURN_KIND), result)


@routine
def hand_over(run: int, top: int) -> int:
    """Let Python run the rest of a method, and return the method's result."""
    return _finish_in_python(run, top, id(_CONTINUE_FRAME), NULL)


@routine
def unwind(run: int, top: int) -> int:
    """A method's call has failed. Python finishes the method, unless the error just passes it."""
    if load(run + FAILURE_IS_RESULT):
        return _finish_in_python(run, top, id(_TAKE_RESULT), load(run + FAILURE))
    if load(site_at(top) + layout.HAS_HANDLER):
        return _finish_in_python(run, top, id(_CATCH), load(run + FAILURE))
    return 0


@routine
def enter(run_box: int, arguments: int, _count: int) -> int:
    """The Python function `enter(site's address, stack, *arguments)`, which runs a method."""
    run, site = integer_of(run_box), integer_of(load(arguments))
    stack = load(load(arguments + WORD) + ITEMS)
    outer_top = load(stack + TOP)
    # Python may still be reading the arguments of the call that has led here.
    top = outer_top + WORD * load(site_at(outer_top) + layout.ARGUMENT_COUNT)
    top += layout.ENTRY_FRAME_BYTES
    host_top = scratch(1)
    if outer_top == stack + layout.FIRST_HEADER:
        store(stack + layout.HOST_LIMIT, host_top - layout.HOST_STACK_BYTES)
    if top > stack + layout.USABLE_STACK_BYTES or host_top < load(stack + layout.HOST_LIMIT):
        store(stack + layout.IS_FULL, True)
        return incref(id(REFUSED))
    for index in range(load(site + layout.ARGUMENT_COUNT)):
        kind = load(site + layout.SITE_LISTS + WORD * index)
        if not from_python(kind, load(arguments + WORD * (2 + index)), top + WORD + WORD * index):
            return incref(id(REFUSED))
    if not _read_state(run, stack):
        return 0
    store(top - WORD, outer_top)
    store(top, site)
    kept = load(stack + layout.KEPT)
    outer_start, outer_limit = load(stack + layout.KEPT_START), load(stack + layout.KEPT_LIMIT)
    start = load(kept + SIZE)
    store(stack + layout.KEPT_START, start)
    store(stack + layout.KEPT_LIMIT, start + SPARE_KEPT)

    result = call_method(load(site + layout.OPERAND), run, top)

    error = 0
    if load(run + FUEL) != FAILED:
        store_integer(load(run + layout.FUEL_SLOT), load(run + FUEL))
        result = to_python(load(site + layout.RESULT_KIND), result)
    elif load(run + FAILURE_IS_RESULT):
        result = incref(load(run + FAILURE))
    else:
        result, error = 0, incref(load(run + FAILURE))
    store(stack + TOP, outer_top)
    store(stack + layout.IS_FULL, False)
    store(stack + layout.KEPT_START, outer_start)
    store(stack + layout.KEPT_LIMIT, outer_limit)
    if load(kept + SIZE) > start:
        PyList_SetSlice(kept, start, load(kept + SIZE), 0)
    if error:
        PyErr_SetObject(type_of(error), error)
        decref(error)
    return result
