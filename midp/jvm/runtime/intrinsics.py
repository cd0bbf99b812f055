"""Everything that translated code can name, besides the jar's own classes and members."""

import math
from typing import Any, NoReturn

from midp.jvm.formats.classfile import java_name
from midp.jvm.runtime import numbers
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.frames import Frames
from midp.jvm.runtime.objects import Object, Throwable, Thrown, java_error, null_pointer
from midp.phone.engine import Fix


def throw(value: Object | None) -> Thrown:
    value = value or null_pointer()
    if not isinstance(value, Throwable):
        return java_error("java/lang/VerifyError", "only a Throwable can be thrown")
    return Thrown(value)


def bad_cast(value: Object) -> NoReturn:
    raise java_error("java/lang/ClassCastException", java_name(value.java_name))


def store_reference(array: Any, index: int, value: Object | None) -> None:
    if not 0 <= index < array.array_length:
        raise IndexError
    if value is not None and array.element not in value.java_types:
        raise java_error("java/lang/ArrayStoreException", java_name(value.java_name))
    array.references[index] = value


def poll(depth: int) -> None:
    return vm().scheduler.poll(depth)


def large_frame(size: int) -> int:
    """What a method with very many variables or instructions adds to the call depth."""
    return size if vm().device.has(Fix.HOST_LIMITS) else 1


def enter_monitor(lock: Object | None) -> None:
    return vm().scheduler.enter(lock)


def leave_monitor(lock: Object | None) -> None:
    return vm().scheduler.leave(lock)


def support(frames: Frames) -> dict[str, Any]:
    functions = (
        *(numbers.wrap32, numbers.wrap64, numbers.divide32, numbers.divide64, numbers.remainder),
        *(numbers.to_float, numbers.long_to_float, numbers.to_int, numbers.to_long),
        *(numbers.float_divide, numbers.float_remainder, numbers.compare),
        *(throw, bad_cast, store_reference, new_array, null_pointer),
        *(poll, large_frame, enter_monitor, leave_monitor, frames.find_handler, Exception),
    )
    constants = {"NAN": math.nan, "INFINITY": math.inf, "OUTSIDE": 1 << 31, "run_frame": frames.run}
    return {function.__name__: function for function in functions} | constants
