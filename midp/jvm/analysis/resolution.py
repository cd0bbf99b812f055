"""Resolving the classes, fields and methods that bytecode names (JVM specification, 5.4.3)."""

from collections.abc import Mapping
from functools import cache

from midp.jvm.analysis.bytecode import FIELD_OPERATIONS, Instruction
from midp.jvm.formats import classfile
from midp.jvm.formats.classfile import ClassFile, MemberRef, Method, describe_member, java_name
from midp.jvm.formats.jar import Jar

OBJECT = "java/lang/Object"
NO_CLASS = "java/lang/NoClassDefFoundError"
_BAD_CLASS = "java/lang/ClassFormatError"
_SUPERCLASS_LIMIT = 64


class Unresolved(Exception):
    """A class or member cannot be linked. The arguments are the Java error's class and message."""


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
        raise Unresolved("java/lang/NoSuchMethodError", describe_member(reference))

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

    def resolve(self, op: Instruction, caller: str) -> Instruction:
        """An instruction of the class `caller`, with its operand replaced by the member meant.

        A call becomes "virtual" if it needs dispatch, and otherwise "static" or "special". A
        static field's access gets the variant "may_initialise", unless the field's class must be
        initialised already. If resolution fails, the operation becomes "unresolved", and its
        operand is the error to throw when it is reached.
        """
        try:
            if op.operation == "invoke":
                target = self._call_target(op.operand, op.kind, caller)
                variant = "static" if op.kind == "static" else "special" if target else "virtual"
                return op._replace(kind=variant, operand=target or op.operand)
            if op.operation in FIELD_OPERATIONS:
                static = op.operation.endswith("static")
                field = self.resolve_field(op.operand, static)
                ready = not static or self.is_ancestor(field.owner, caller)
                return op._replace(kind="" if ready else "may_initialise", operand=field)
        except Unresolved as error:
            return op._replace(operation="unresolved", operand=error.args)
        return op
