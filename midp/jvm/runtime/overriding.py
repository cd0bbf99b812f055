"""Which package-private methods a class overrides (JVM specification, 5.4.5).

A virtual call reads an attribute of the receiver. For a package-private method that attribute is
named after the package too, and a class has it only if its own method overrides that one.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from midp.jvm.analysis.resolution import PackageMethod, is_package_private, is_virtual, package_of
from midp.jvm.formats.classfile import ClassFile, MemberRef
from midp.jvm.runtime.declare import bind_lazily, selector_of


def namesakes(method: MemberRef, classes: list[ClassFile]) -> Iterator[tuple[PackageMethod, bool]]:
    """For each package, its first package-private method like `method`, and if that is overridden.

    `classes` are the method's class and its superclasses in the jar. Only a method of the same
    package overrides, until one of those is public or protected: then any does.
    """
    first: dict[str, MemberRef] = {}
    widened = set()
    for file in reversed(classes):
        declared = file.methods.get(method[1:])
        if declared and is_virtual(declared):
            package = package_of(file.name)
            if is_package_private(declared):
                first.setdefault(package, declared.reference)
            elif package in first:
                widened.add(package)
    for package, reference in first.items():
        yield PackageMethod(*reference), package == package_of(method.owner) or package in widened


class _Binding(NamedTuple):
    cls: type
    method: PackageMethod
    make: Callable[[], Callable[..., Any]]


class ForeignOverrides:
    """The methods that override across packages without `Fix.PACKAGE_ACCESS`, and not with it.

    They can be switched, since a run may load a state of another engine revision.
    """

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._bindings: list[_Binding] = []

    def add(self, cls: type, method: PackageMethod, make: Callable[[], Callable[..., Any]]) -> None:
        self._bindings.append(_Binding(cls, method, make))
        if self._enabled:
            bind_lazily(cls, method, make)

    def switch(self, enabled: bool) -> None:
        if enabled != self._enabled:
            self._enabled = enabled
            for binding in self._bindings:
                if enabled:
                    bind_lazily(*binding)
                else:
                    delattr(binding.cls, selector_of(binding.method))
