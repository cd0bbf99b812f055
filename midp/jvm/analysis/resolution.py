"""Resolving the classes, fields and methods that bytecode names (JVM specification, 5.4.3)."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from midp.jvm.analysis.bytecode import FIELD_OPERATIONS, Instruction
from midp.jvm.formats import classfile
from midp.jvm.formats.classfile import ClassFile, MemberRef, Method, describe_member, java_name
from midp.jvm.formats.jar import Jar

OBJECT = "java/lang/Object"
INITIALISER = "<clinit>", "()V"
NO_CLASS = "java/lang/NoClassDefFoundError"
_BAD_CLASS = "java/lang/ClassFormatError"
_SUPERCLASS_LIMIT = 64
PROTECTED = 0x4


class Unresolved(Exception):
    """A class or member cannot be linked. The arguments are the Java error's class and message."""


class PackageMethod(MemberRef):
    """A package-private method, which only some of the methods with its name override."""

    __slots__ = ()


def package_of(name: str) -> str:
    return name.rpartition("/")[0]


def is_virtual(method: Method) -> bool:
    """Whether a method can override another, and be overridden."""
    is_direct = method.flags & (classfile.STATIC | classfile.PRIVATE)
    return not is_direct and method.reference.name != "<init>"


def is_package_private(method: Method) -> bool:
    """Whether a method of a jar has no access modifier."""
    return not method.flags & (classfile.PUBLIC | PROTECTED | classfile.PRIVATE)


def selector_parts(method: MemberRef) -> tuple[str, ...]:
    """What a virtual call of a method shares with the methods that it may run."""
    return (*method[1:], package_of(method.owner)) if type(method) is PackageMethod else method[1:]


class Resolver:
    """Looks things up among the library's classes, then the jar's. Failure raises Unresolved."""

    def __init__(self, jar: Jar, library: Mapping[str, ClassFile]) -> None:
        self.jar, self._library = jar, library
        self.class_file = cache(self._load_class)
        self.superclasses = cache(self._find_superclasses)
        self.supertypes = cache(self._find_supertypes)

    def is_library(self, name: str) -> bool:
        return name in self._library

    def _load_class(self, name: str) -> ClassFile:
        if name in self._library:
            return self._library[name]
        data = self.jar.entries.get(name + ".class")
        if data is None or name.startswith("["):
            raise Unresolved(NO_CLASS, java_name(name))
        try:
            parsed = classfile.parse_class(data)
            if parsed.name != name:
                raise classfile.ClassFormatError(f"it holds {java_name(parsed.name)}")
        except classfile.ClassFormatError as error:
            raise Unresolved(_BAD_CLASS, f"{java_name(name)} is malformed: {error}") from None
        return parsed

    def _find_superclasses(self, name: str) -> list[ClassFile]:
        """A class and its superclasses, ending with Object."""
        chain = [self.class_file(name)]
        while chain[-1].name != OBJECT:
            chain.append(self.class_file(chain[-1].parent))
            if len(chain) > _SUPERCLASS_LIMIT or chain[-1].flags & classfile.INTERFACE:
                raise Unresolved(_BAD_CLASS, f"{java_name(name)} has impossible superclasses")
        return chain

    def _find_supertypes(self, name: str) -> dict[str, ClassFile | None]:
        """A class, its superclasses and their interfaces, in the order of a field lookup.

        A missing interface maps to None, since a game can run without it.
        """
        found: dict[str, ClassFile | None] = {}
        todo = [each.name for each in reversed(self.superclasses(name))]
        while todo:
            supertype = todo.pop()
            if supertype not in found:
                try:
                    found[supertype] = file = self.class_file(supertype)
                    todo += reversed(file.interfaces)
                except Unresolved:
                    found[supertype] = None
        return found

    def type_names(self, name: str) -> frozenset[str]:
        """The types that a class or array can be assigned to."""
        element = name.lstrip("[")
        dimensions = len(name) - len(element)
        if not dimensions:
            return frozenset(self.supertypes(name))
        names = {name, OBJECT} | {"[" * n + f"L{OBJECT};" for n in range(1, dimensions)}
        if element.startswith("L"):
            try:
                elements = list(self.supertypes(element[1:-1]))
            except Unresolved:
                elements = [OBJECT]
            names |= {"[" * dimensions + f"L{each};" for each in elements}
        return frozenset(names)

    def is_ancestor(self, ancestor: str, name: str) -> bool:
        """Whether `ancestor` is the class `name` or one of its superclasses."""
        return any(each.name == ancestor for each in self.superclasses(name))

    def find_method(self, reference: MemberRef) -> Method:
        name = OBJECT if reference.owner.startswith("[") else reference.owner
        for owner in (*self.superclasses(name), *filter(None, self.supertypes(name).values())):
            if reference[1:] in owner.methods:
                return owner.methods[reference[1:]]
            if reference.name == "<init>":
                break
        if loose := self._loosely_typed(reference):
            return loose
        raise Unresolved("java/lang/NoSuchMethodError", describe_member(reference))

    def _loosely_typed(self, reference: MemberRef) -> Method | None:
        """The library's static method, where the jar knows its result only as Object or Object[].

        Such a jar was compiled against a stand-in for an API that its author did not have.
        """
        parameters, _, result = reference.descriptor.partition(")")
        if not self.is_library(reference.owner) or result.lstrip("[") != f"L{OBJECT};":
            return None
        start = f"{parameters}){result.removesuffix(OBJECT + ';')}"
        for (name, descriptor), method in self.class_file(reference.owner).methods.items():
            is_static = method.flags & classfile.STATIC
            if is_static and name == reference.name and descriptor.startswith(start):
                return method
        return None

    def resolve_field(self, reference: MemberRef, static: bool) -> MemberRef:
        for owner in filter(None, self.supertypes(reference.owner).values()):
            field = owner.fields.get(reference[1:])
            if field and bool(field.flags & classfile.STATIC) == static:
                return field.reference
        raise Unresolved("java/lang/NoSuchFieldError", describe_member(reference))

    def _call_target(self, reference: MemberRef, variant: str, caller: str) -> MemberRef | None:
        """The method that a call runs, or None if that depends on the receiver."""
        try:
            method = self.find_method(reference)
        except Unresolved:
            if variant in ("virtual", "interface"):
                return None  # The receiver's class may have the method anyway.
            raise
        if bool(method.flags & classfile.STATIC) != (variant == "static"):
            raise Unresolved("java/lang/IncompatibleClassChangeError", describe_member(reference))
        if variant == "static" or method.flags & classfile.PRIVATE or reference.name == "<init>":
            return method.reference
        if variant != "special":
            return None
        if reference.owner != caller and self.is_ancestor(reference.owner, caller):
            method = self.find_method(reference._replace(owner=self.class_file(caller).parent))
        return method.reference

    def _dispatched(self, reference: MemberRef) -> MemberRef:
        """The operand of a virtual call: a PackageMethod if that is what it resolves to."""
        with suppress(Unresolved):
            method = self.find_method(reference)
            owner = self.class_file(method.reference.owner)
            is_public = self.is_library(owner.name) or owner.flags & classfile.INTERFACE
            if is_package_private(method) and not is_public:
                return PackageMethod(*method.reference)
        return reference

    def _static_access(self, op: Instruction, field: MemberRef, caller: Method) -> str:
        """The variant of an instruction that uses a static field."""
        name = caller.reference.owner
        if not self.is_ancestor(field.owner, name):
            return "may_initialise"
        has_waited = caller.flags & classfile.STATIC and field.owner == name
        is_slow = INITIALISER in self.class_file(field.owner).methods
        return "may_wait" if op.operation == "put_static" and is_slow and not has_waited else ""

    def resolve(self, op: Instruction, caller: Method) -> Instruction:
        """An instruction of the method `caller`, with its operand replaced by the member meant.

        A call becomes "virtual" if it needs dispatch, and otherwise "static" or "special". A
        static field's access gets the variant "may_initialise", unless the field's class must have
        begun its initialisation already; then a store gets "may_wait" if another thread could still
        be at it. If resolution fails, the operation becomes "unresolved", and its operand is the
        error to throw when it is reached.
        """
        try:
            if op.operation == "invoke":
                target = self._call_target(op.operand, op.kind, caller.reference.owner)
                variant = "static" if op.kind == "static" else "special" if target else "virtual"
                return op._replace(kind=variant, operand=target or self._dispatched(op.operand))
            if op.operation in FIELD_OPERATIONS:
                static = op.operation.endswith("static")
                field = self.resolve_field(op.operand, static)
                variant = self._static_access(op, field, caller) if static else ""
                return op._replace(kind=variant, operand=field)
        except Unresolved as error:
            return op._replace(operation="unresolved", operand=error.args)
        return op
