"""The Python functions that enter native code.

Each takes the same arguments as the translated function that it replaces. While native code runs,
the entry function's Python frame shows where the native frames belong in the thread's stack.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from types import CodeType, FrameType
from typing import Any

from midp.jvm.native.routines import addresses
from midp.jvm.native.support import calls

_FILE, _LINE_OF_CALL = "<native>", 2
_FAST_CALL = 0x80  # CPython's METH_FASTCALL


class _MethodDefinition(ctypes.Structure):
    _fields_ = (
        *(("name", ctypes.c_char_p), ("code", ctypes.c_void_p)),
        *(("flags", ctypes.c_int), ("doc", ctypes.c_char_p)),
    )


@cache
def _definition() -> _MethodDefinition:
    definition = _MethodDefinition(b"enter", addresses([calls.enter])[0], _FAST_CALL, None)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(definition))  # Its functions may outlast us.
    return definition


def make_enter(run: int) -> Callable[..., Any]:
    """`calls.enter` as a built-in function, for the run at this address."""
    arguments = ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
    new = ctypes.PYFUNCTYPE(ctypes.py_object, *arguments)(("PyCFunction_NewEx", ctypes.pythonapi))
    enter: Callable[..., Any] = new(ctypes.addressof(_definition()), run, None)
    return enter


@cache
def entry_code(count: int) -> CodeType:
    """A function of `count` arguments, then the defaults that `Execution` gives it."""
    listed = "".join(f"p{index}, " for index in range(count))
    source = (
        f"def entry({listed}enter, site, execution, refused, fallback):\n"
        f" result = enter(site, execution.stack or execution.new_stack(), {listed})\n"
        f" return fallback({listed}) if result is refused else result"
    )
    module = compile(source, _FILE, "exec")
    return next(each for each in module.co_consts if isinstance(each, CodeType))


def is_in_native_code(frame: FrameType) -> bool:
    return frame.f_code.co_filename == _FILE and frame.f_lineno == _LINE_OF_CALL
