"""The methods of java.lang.Throwable, and the exceptions of java.lang, java.util and java.io.

The Python class Throwable is in `runtime/objects.py`.
"""

import sys
from typing import Any

from midp.jvm.formats.classfile import java_name
from midp.jvm.library.java.members import slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_string
from midp.jvm.runtime.calls import call, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, methods_of
from midp.jvm.runtime.objects import LIBRARY, Object, String, Throwable

method = methods_of(java_class("java/lang/Throwable")(Throwable))
method("new()", "new(String!)")(Throwable.__init__)

for _package, _parent, _names in (
    ("lang", "Throwable", "Exception Error"),
    ("lang", "Exception", "RuntimeException ClassNotFoundException InterruptedException"),
    ("lang", "Exception", "IllegalAccessException InstantiationException"),
    ("lang", "RuntimeException", "ArithmeticException ArrayStoreException ClassCastException"),
    ("lang", "RuntimeException", "IllegalArgumentException IllegalMonitorStateException"),
    ("lang", "RuntimeException", "IllegalStateException IndexOutOfBoundsException"),
    ("lang", "RuntimeException", "NegativeArraySizeException NullPointerException"),
    ("lang", "RuntimeException", "SecurityException UnsupportedOperationException"),
    ("lang", "IllegalArgumentException", "IllegalThreadStateException NumberFormatException"),
    ("lang", "IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException"),
    ("lang", "IndexOutOfBoundsException", "StringIndexOutOfBoundsException"),
    ("lang", "Error", "LinkageError VirtualMachineError"),
    ("lang", "VirtualMachineError", "InternalError OutOfMemoryError StackOverflowError"),
    ("lang", "LinkageError", "ClassFormatError ExceptionInInitializerError VerifyError"),
    ("lang", "LinkageError", "IncompatibleClassChangeError NoClassDefFoundError"),
    ("lang", "IncompatibleClassChangeError", "AbstractMethodError InstantiationError"),
    ("lang", "IncompatibleClassChangeError", "NoSuchFieldError NoSuchMethodError"),
    ("util", "RuntimeException", "EmptyStackException NoSuchElementException"),
    ("io", "Exception", "IOException"),
    ("io", "IOException", "EOFException"),
    ("io", "IOException", "UnsupportedEncodingException UTFDataFormatException"),
):
    java_exceptions(f"java/{_package}", _parent, _names)

_IOException: Any = LIBRARY["java/io/IOException"]


@java_class("java/io/InterruptedIOException")
class InterruptedIOException(_IOException):  # type: ignore[misc]
    __slots__ = ("transferred",)

    transferred_field = slot_field("int bytesTransferred", "transferred")

    @java("new()", "new(String!)")
    def __init__(self, message: String | None = None) -> None:
        Throwable.__init__(self, message)
        self.transferred = 0


def _declare_index_constructor(kind: str) -> None:
    @methods_of(LIBRARY[f"java/lang/{kind}IndexOutOfBoundsException"])("new(int)")
    def with_index(self: Throwable, index: int) -> None:
        Throwable.__init__(self, new_string(f"{kind} index out of range: {index:d}"))


_declare_index_constructor("Array")
_declare_index_constructor("String")


@method("String getMessage()")
def _get_message(self: Throwable) -> String | None:
    return self.message


@method("String toString()")
def _to_string(self: Throwable) -> str:
    message = call(self, "String getMessage()")
    return java_name(self.java_name) + (f": {message.text}" if message else "")


@method("void printStackTrace()", work=costs.PRINT_STACK_TRACE)
def _print_stack_trace(self: Throwable) -> None:
    jvm = vm()
    self.trace = self.trace or jvm.exceptions.trace(sys._getframe(), [])
    jvm.print_line(text_of(self))
    for location in jvm.exceptions.describe(self):
        jvm.print_line(f"\tat {location}")


@method("void printStackTrace(PrintStream)", work=costs.PRINT_STACK_TRACE)
def _print_stack_trace_to(self: Throwable, stream: Object) -> None:
    exceptions = vm().exceptions
    self.trace = self.trace or exceptions.trace(sys._getframe(), [])
    for line in (text_of(self), *(f"\tat {location}" for location in exceptions.describe(self))):
        call(stream, "void println(String)", new_string(line))
