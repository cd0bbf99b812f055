"""Object, Class, Throwable and the exceptions."""

import sys
from functools import partial

from midp.errors import IllegalArgumentException
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import ABSTRACT, INTERFACE, PRIVATE, Reference, java_name
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, deeper, sequence, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java_class, java_exceptions, java_interface, methods_of
from midp.jvm.runtime.objects import Class, Object, String, Throwable, java_error
from midp.jvm.runtime.program import STAND_INS

object_method = methods_of(java_class("java/lang/Object")(Object))
class_method = methods_of(java_class("java/lang/Class")(Class))
throwable_method = methods_of(java_class("java/lang/Throwable")(Throwable))
java_class("java/lang/String")(String)
java_interface("java/lang/Runnable", "void run()")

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
    ("io", "IOException", "EOFException InterruptedIOException"),
    ("io", "IOException", "UnsupportedEncodingException UTFDataFormatException"),
):
    java_exceptions(f"java/{_package}", _parent, _names)


@object_method("new()")
def _new_object(self: Object) -> None:
    pass


@object_method("Class getClass()")
def _get_class(self: Object) -> Class:
    return vm().linker.class_object(self.java_name)


@object_method("int hashCode()")
def _hash_code(self: Object) -> int:
    return vm().identity(self)


@object_method("boolean equals(Object)")
def _equals(self: Object, other: Object | None) -> bool:
    return self is other


@object_method("String toString()")
def _object_text(self: Object) -> str:
    return f"{java_name(self.java_name)}@{call(self, 'int hashCode()') & 0xFFFF_FFFF:x}"


@object_method("void wait()", "void wait(long)", "void wait(long, int)")
def _wait(self: Object, ms: int = 0, nanoseconds: int = 0) -> None:
    if ms < 0 or not 0 <= nanoseconds < 1_000_000:
        raise IllegalArgumentException("the timeout is out of range")
    return vm().scheduler.wait(self, ms + (nanoseconds > 0) or None)


@object_method("void notify()")
def _notify(self: Object) -> None:
    vm().scheduler.notify(self, everyone=False)


@object_method("void notifyAll()")
def _notify_all(self: Object) -> None:
    vm().scheduler.notify(self, everyone=True)


@class_method("static Class forName(String)", work=costs.CLASS_FOR_NAME)
def _for_name(written: str) -> Class:
    name = written.replace(".", "/")
    element = name.lstrip("[")
    dimensions = len(name) - len(element)
    if dimensions and element.startswith("L") and element.endswith(";"):
        element = element[1:-1]
    elif dimensions:
        element = "java/lang/Object" if element in tuple("ZBCSIJFD") else ""
    hidden = "/" in written or dimensions > 255 or element.startswith(STAND_INS)
    try:
        vm().program.lineage("" if hidden else element)
    except Unresolved:
        raise java_error("java/lang/ClassNotFoundException", written) from None
    if not dimensions:
        vm().linker.initialise(name)
    return vm().linker.class_object(name)


@class_method("Object newInstance()")
def _new_instance(self: Class, depth: int) -> Object:
    constructor = None
    if not _is_array(self) and not vm().program.class_file(self.name).flags & ABSTRACT:
        constructor = vm().program.class_file(self.name).methods.get(("<init>", "()V"))
    if constructor is None:
        raise java_error("java/lang/InstantiationException", java_name(self.name))
    if constructor.flags & PRIVATE:
        raise java_error("java/lang/IllegalAccessException", java_name(self.name))
    made = vm().linker.allocator(self.name)()
    result: Object = sequence(partial(construct, made, deeper(depth)), partial(_itself, made))
    return result


def construct(made: Object, depth: int = 0) -> None:
    """Run the constructor that takes no arguments."""
    method = vm().program.find_method(Reference(made.java_name, "<init>", "()V"))
    vm().linker.function(method.reference)(made, depth)


def _itself(value: Object) -> Object:
    return value


@class_method("String getName()")
def _class_name(self: Class) -> str:
    return java_name(self.name)


@class_method("String toString()")
def _class_text(self: Class) -> str:
    return f"{'interface' if _is_interface(self) else 'class'} {java_name(self.name)}"


@class_method("boolean isArray()")
def _is_array(self: Class) -> bool:
    return self.name.startswith("[")


@class_method("boolean isInterface()")
def _is_interface(self: Class) -> bool:
    return not _is_array(self) and bool(vm().program.class_file(self.name).flags & INTERFACE)


@class_method("boolean isInstance(Object)")
def _is_instance(self: Class, value: Object | None) -> bool:
    return value is not None and self.name in value.java_types


@class_method("boolean isAssignableFrom(Class)")
def _is_assignable_from(self: Class, other: Class) -> bool:
    return self.name in vm().program.type_names(other.name)


throwable_method("new()", "new(String!)")(Throwable.__init__)


@throwable_method("String getMessage()")
def _message(self: Throwable) -> String | None:
    return self.message


@throwable_method("String toString()")
def _throwable_text(self: Throwable) -> str:
    message = call(self, "String getMessage()")
    return java_name(self.java_name) + (f": {message.text}" if message else "")


@throwable_method("void printStackTrace()", work=costs.PRINT_STACK_TRACE)
def _print_stack_trace(self: Throwable) -> None:
    machine = vm()
    self.trace = self.trace or machine.frames.trace(sys._getframe(), [])
    machine.print_line(text_of(self))
    for place in machine.frames.describe(self):
        machine.print_line(f"\tat {place}")
