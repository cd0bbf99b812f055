"""Declaring an M3G class by tables of signatures, whose methods call those of its peer.

A line of a table is a signature as in `runtime/declare.py`. It calls the peer's method of the same
name, or if it ends in `= module.function`, that function of `midp.m3g`, with the peer first. M3G
objects are swapped for their peers on the way in, and back on the way out.

Floats cross in both directions as Java's own, whatever the number system that the jar runs in.
"""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, TypeVar

from midp.jvm.formats.classfile import java_name
from midp.jvm.library.jsr.m3g import PACKAGE
from midp.jvm.library.jsr.m3g.charging import Counted
from midp.jvm.pygen.names import ELEMENTS
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import DECLARATIONS, LibraryMember, java_class
from midp.jvm.runtime.numbers import to_float
from midp.jvm.runtime.objects import LIBRARY, Object, java_error, null_pointer
from midp.jvm.runtime.signatures import PRIMITIVES, Signature

_CASTS = {"float": "to_float", "int": "int", "boolean": "bool"}


class Wrapper(Object):
    """The Python base of the M3G classes. It has no `peer` until its constructor has succeeded."""

    __slots__ = ("peer",)
    peer: Any
    peer_class: ClassVar[str]  # as "module.Class", in `midp.m3g`

    def attach(self, peer: Any) -> None:
        """Take a new peer. Unverified code may have run another class's constructor to make it."""
        if type(peer).__name__ != self.peer_class.rpartition(".")[2]:
            raise java_error("java/lang/VerifyError", "a constructor of the wrong class was called")
        self.peer = peer


_Class = TypeVar("_Class", bound=type[Wrapper])


def m3g_class(
    module: str, *, abstract: bool = False, plain: str = "", maths: str = "", counted: str = ""
) -> Callable[[_Class], _Class]:
    """Declare a class whose peer is in this module of `midp.m3g`. The tables differ in their cost.

    `plain` methods read or set a few values, and `maths` methods work on a matrix or a rotation.
    A method that counts steps, or charges the heap, must be among the `counted`.
    """

    def declare(cls: _Class) -> _Class:
        java_class(f"{PACKAGE}/{cls.__name__}", abstract=abstract)(cls)
        cls.peer_class = f"{module}.{cls.__name__}"
        members = DECLARATIONS[cls.java_name].members
        for table, work, is_counted in (
            (plain, costs.M3G_PLAIN_CALL, False),
            (maths, costs.M3G_MATHS_CALL, False),
            (counted, costs.M3G_COUNTED_CALL, True),
        ):
            for line in filter(str.strip, table.splitlines()):
                text, _, callee = line.partition(" = ")
                signature = _with_full_names(Signature.parse(text))
                member = _PeerCall(signature, None, work, callee=callee, counted=is_counted)
                if signature.name == "<init>":
                    member.callee = cls.peer_class
                    member.work = costs.M3G_NEW if is_counted else work
                members.append(member)
        return cls

    return declare


def _with_full_names(signature: Signature) -> Signature:
    """Every class in a table is M3G's, although Siemens has a Light too."""
    written = (signature.result, *(signature.parameters or ()))
    result, *parameters = [f"{PACKAGE}/{it}" if it[0].isupper() else it for it in written]
    return signature._replace(result=result, parameters=tuple(parameters))


@dataclass
class _PeerCall(LibraryMember):
    """A line of a table. Its function is written, and its callee imported, at the first call."""

    callee: str = ""
    counted: bool = False

    @cached_property
    def function(self) -> Callable[..., Any]:
        scope: dict[str, Any] = {each.__name__: each for each in _ADAPTER_GLOBALS}
        if self.callee:
            module, name = self.callee.split(".")
            scope["callee"] = getattr(import_module(f"midp.m3g.{module}"), name)
        exec(self._source(), scope)
        adapter: Callable[..., Any] = scope["adapter"]
        return adapter

    def _source(self) -> str:
        method, result = self.signature.name, self.signature.result
        parameters = {f"p{at}": it for at, it in enumerate(self.signature.parameters or ())}
        arguments = ", ".join(_argument(*each, method) for each in parameters.items())
        if method == "<init>":
            call = f"self.attach(callee({arguments}))"
        elif self.callee:
            call = f"callee(self.peer, {arguments})"
        else:
            call = f"self.peer.{method}({arguments})"
        if result != "void":
            call = f"{_CASTS.get(result, 'wrapper_of')}({call})"
        block = "with Counted(): " if self.counted else ""
        return f"def adapter(self, depth, {', '.join(parameters)}):\n {block}return {call}"


def _argument(name: str, written: str, method: str) -> str:
    """The source that converts the parameter `name`, whose type is `written`."""
    element, is_array = written.rstrip("[]?"), "[" in written
    if element not in PRIMITIVES:
        source = f"{'peers_of' if is_array else 'peer_of'}({name}, {element!r})"
    elif not is_array:
        source = f"{_CASTS[element]}({name})"
    elif element == "float" and method.startswith("set"):
        source = f"java_floats({name}.floats)"
    else:
        source = f"{name}.{ELEMENTS[PRIMITIVES[element]]}"
    return f"{name} and {source}" if written.endswith("?") else source


def peer_of(value: Any, class_name: str) -> Any:
    """The peer of an argument. Its class is checked, since the renderer's kernels trust it."""
    if class_name not in (value or null_pointer()).java_types:
        found, wanted = java_name(value.java_name), java_name(class_name)
        raise java_error("java/lang/VerifyError", f"a {found} was passed as a {wanted}")
    return value.peer


def peers_of(values: Any, class_name: str) -> list[Any]:
    """The peers of an array's elements, with its nulls."""
    vm().scheduler.spend_native(costs.M3G_VALUE * len(values.references))
    return [each and peer_of(each, class_name) for each in values.references]


def java_floats(values: Sequence[float]) -> Sequence[float]:
    """A float[] whose values a peer may keep. In another number system it is a list of those."""
    if isinstance(values, array):
        return values
    vm().scheduler.meter(costs.HOST_WORK_PER_FLOAT_CONVERTED * len(values))
    return array("f", values)


def wrapper_of(peer: Any) -> Any:
    """The Java object of an Object3D, or null. A loaded or duplicated one gets it only now."""
    if peer is None:
        return None
    if peer.owner is None:
        wrapper = unowned_wrapper(peer)
        vm().allocate(wrapper.instance_bytes)
        peer.owner = wrapper
    return peer.owner


def unowned_wrapper(peer: Any) -> Wrapper:
    """A new Java object for a peer, which the peer and the heap know nothing of."""
    cls: Any = LIBRARY[f"{PACKAGE}/{type(peer).__name__}"]
    wrapper: Wrapper = object.__new__(cls)
    wrapper.peer = peer
    return wrapper


_ADAPTER_GLOBALS = (Counted, java_floats, peer_of, peers_of, to_float, wrapper_of)
