"""Which package-private methods a class overrides (JVM specification, 5.4.5).

A virtual call reads an attribute of the receiver. For a package-private method that attribute is
named after the package too, and a class has it only if its own method overrides that one.
"""

from collections.abc import Iterator

from midp.jvm.analysis.resolution import PackageMethod, is_package_private, is_virtual, package_of
from midp.jvm.formats.classfile import ClassFile, MemberRef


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
