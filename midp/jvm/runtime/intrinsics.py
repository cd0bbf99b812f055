"""The functions and constants that translated code can name, besides the jar's own symbols."""

import math
from typing import Any, NoReturn

from midp.jvm.formats.classfile import java_name
from midp.jvm.runtime import numbers
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object, Throwable, Thrown, java_error, null_pointer
from midp.jvm.runtime.scheduler import Scheduler
from midp.jvm.runtime.stacks import CallStacks
from midp.phone.engine import Fix


def throw(value: Object | None) -> Thrown:
    value = value or null_pointer()
    if not isinstance(value, Throwable):
        return java_error("java/lang/VerifyError", "only a Throwable can be thrown")
    return Thrown(value)


def bad_cast(value: Object) -> NoReturn:
    raise java_error("java/lang/ClassCastException", java_name(value.java_name))


def store_reference(array: Any, index: int, value: Object | None) -> None:
    """Store into an array of references, checking the index and the value's class."""
    if not 0 <= index < array.array_length:
        raise IndexError
    if value is not None and array.element not in value.java_types:
        raise java_error("java/lang/ArrayStoreException", java_name(value.java_name))
    array.references[index] = value


def large_frame(size: int) -> int:
    """What a method with very many variables or instructions adds to the call depth."""
    return size if vm().device.has(Fix.HOST_LIMITS) else 1


def intrinsics(scheduler: Scheduler, stacks: CallStacks) -> dict[str, Any]:
    """All of them, by their names in generated source."""
    functions = (
        *(numbers.wrap32, numbers.wrap64, numbers.divide32, numbers.divide64, numbers.remainder),
        *(numbers.to_float, numbers.long_to_float, numbers.to_int, numbers.to_long),
        *(numbers.float_divide, numbers.float_remainder, numbers.compare),
        *(throw, bad_cast, store_reference, new_array, null_pointer, large_frame),
        *(scheduler.poll, stacks.find_handler, Exception),
    )
    return {
        **{function.__name__: function for function in functions},
        **{"enter_monitor": scheduler.enter, "leave_monitor": scheduler.leave},
        **{"run_frame": stacks.run, "NAN": math.nan, "INFINITY": math.inf, "TOO_BIG": 1 << 31},
    }
