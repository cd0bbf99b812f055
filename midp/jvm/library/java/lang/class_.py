"""The methods of java.lang.Class. The Python class is in `runtime/objects.py`."""

from functools import partial
from typing import Any

from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import ABSTRACT, INTERFACE, PRIVATE, MemberRef, java_name
from midp.jvm.library.java.io.input import ByteArrayInputStream
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import callee_depth, sequence
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java_class, methods_of
from midp.jvm.runtime.objects import Class, Object, java_error, null_pointer
from midp.jvm.runtime.visibility import is_announced
from midp.phone.engine import Fix

method = methods_of(java_class("java/lang/Class")(Class))


@method("static Class forName(String)", work=costs.CLASS_FOR_NAME)
def _for_name(binary_name: str) -> Class:
    """An API that the phone does not announce is not found, so a game that probes does without."""
    name = binary_name.replace(".", "/")
    element = name.lstrip("[")
    dimensions = len(name) - len(element)
    if dimensions and element.startswith("L") and element.endswith(";"):
        element = element[1:-1]
    elif dimensions:
        element = "java/lang/Object" if element in tuple("ZBCSIJFD") else ""
    hidden = "/" in binary_name or dimensions > 255
    hidden |= vm().program.is_library(element) and not is_announced(element, vm().device)
    try:
        vm().program.superclasses("" if hidden else element)
    except Unresolved:
        raise java_error("java/lang/ClassNotFoundException", binary_name) from None
    if not dimensions:
        vm().linker.initialise(name)
    return vm().linker.class_object(name)


@method("Object newInstance()")
def _new_instance(self: Class, depth: int) -> Any:
    constructor = None
    if not _is_array(self) and not vm().program.class_file(self.name).flags & ABSTRACT:
        constructor = vm().program.class_file(self.name).methods.get(("<init>", "()V"))
    if constructor is None:
        raise java_error("java/lang/InstantiationException", java_name(self.name))
    if constructor.flags & PRIVATE:
        raise java_error("java/lang/IllegalAccessException", java_name(self.name))
    instance = vm().linker.allocator(self.name)()
    return sequence(
        partial(construct, instance, callee_depth(depth)), partial(_return_value, instance)
    )


def construct(instance: Object, depth: int = 0) -> None:
    """Run the no-argument Java constructor on a newly allocated object."""
    constructor = vm().program.find_method(MemberRef(instance.java_name, "<init>", "()V"))
    vm().linker.function(constructor.reference)(instance, depth)


def _return_value(value: Object) -> Object:
    """A step that returns `value`. Steps must pickle, so this cannot be a lambda."""
    return value


@method("String getName()")
def _get_name(self: Class) -> str:
    return java_name(self.name)


@method("String toString()")
def _to_string(self: Class) -> str:
    return f"{'interface' if _is_interface(self) else 'class'} {java_name(self.name)}"


@method("boolean isArray()")
def _is_array(self: Class) -> bool:
    return self.name.startswith("[")


@method("boolean isInterface()")
def _is_interface(self: Class) -> bool:
    return not _is_array(self) and bool(vm().program.class_file(self.name).flags & INTERFACE)


@method("boolean isInstance(Object)")
def _is_instance(self: Class, value: Object | None) -> bool:
    return value is not None and self.name in value.java_types


@method("boolean isAssignableFrom(Class)")
def _is_assignable_from(self: Class, other: Class) -> bool:
    return self.name in vm().program.type_names(other.name)


@method("InputStream getResourceAsStream(String?)", work=costs.OPEN_RESOURCE)
def _get_resource_as_stream(self: Class, name: str | None) -> ByteArrayInputStream | None:
    if name is None:
        return None if vm().device.has(Fix.CLDC_DETAILS) else null_pointer()
    data = vm().program.jar.resource(name, self.name.rpartition("/")[0])
    if data is None:
        return None
    vm().allocate(ByteArrayInputStream.instance_bytes)
    return ByteArrayInputStream(data)
