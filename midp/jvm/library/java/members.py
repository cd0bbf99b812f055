"""Shorthand for Java members that need no code of their own.

Assign a `constant_method`, `java_getter` or `slot_field` to any name in the body of a `java_class`.
Declare a `delegate` with `methods_of`.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from midp.jvm.formats.classfile import MemberRef
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java
from midp.jvm.runtime.objects import Object


def constant_method(*signatures: str, result: object = None) -> Callable[..., Any]:
    """A Java method, static or not, that ignores its arguments and returns `result`."""
    return java(*signatures)(lambda *_: result)


def java_getter(signature: str, attribute: str) -> Callable[[Any], Any]:
    """A Java method that returns an attribute, which may be dotted."""
    read = attrgetter(attribute)
    return java(signature)(lambda self: read(self))


def slot_field(signature: str, slot: str) -> property:
    """A Java field that reads and writes the Python attribute named `slot`."""
    getter = java(signature)(lambda self: getattr(self, slot))
    return property(getter, lambda self, value: setattr(self, slot, value))


def delegate(signature: str, slot: str) -> Callable[..., Any]:
    """A method that calls the same Java method on the wrapped stream in the attribute `slot`."""
    return lambda self, *arguments: call(getattr(self, slot), signature, *arguments)


def is_overridden(receiver: Object, name: str, descriptor: str) -> bool:
    """Whether calling this method of a library class on `receiver` would run code of the jar."""
    if not receiver.from_jar:
        return False
    method = vm().program.find_method(MemberRef(receiver.java_name, name, descriptor))
    return not vm().program.is_library(method.reference.owner)
