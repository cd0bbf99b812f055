"""The methods of java.lang.Object. The Python class is in `runtime/objects.py`."""

from midp.errors import IllegalArgumentException
from midp.jvm.formats.classfile import java_name
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java_class, methods_of
from midp.jvm.runtime.objects import Class, Object

method = methods_of(java_class("java/lang/Object")(Object))


@method("new()")
def _new(self: Object) -> None:
    pass


@method("Class getClass()")
def _get_class(self: Object) -> Class:
    return vm().linker.class_object(self.java_name)


@method("int hashCode()")
def _hash_code(self: Object) -> int:
    return vm().identity(self)


@method("boolean equals(Object)")
def _equals(self: Object, other: Object | None) -> bool:
    return self is other


@method("String toString()")
def _to_string(self: Object) -> str:
    return f"{java_name(self.java_name)}@{call(self, 'int hashCode()') & 0xFFFF_FFFF:x}"


@method("void wait()", "void wait(long)", "void wait(long, int)")
def _wait(self: Object, ms: int = 0, nanoseconds: int = 0) -> None:
    if ms < 0 or not 0 <= nanoseconds < 1_000_000:
        raise IllegalArgumentException("the timeout is out of range")
    return vm().scheduler.wait(self, ms + (nanoseconds > 0) or None)


@method("void notify()")
def _notify(self: Object) -> None:
    vm().scheduler.notify(self, everyone=False)


@method("void notifyAll()")
def _notify_all(self: Object) -> None:
    vm().scheduler.notify(self, everyone=True)
