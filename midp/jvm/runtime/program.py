"""What every run of a jar shares: its classes, how their names resolve, and their translations."""

from collections.abc import Iterator
from functools import cache

from midp.jvm.analysis.flow import Flow, Weights
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import (
    INTERFACE,
    PRIVATE,
    STATIC,
    ClassFile,
    ClassFormatError,
    Field,
    Method,
    Reference,
    java_name,
    parse_class,
)
from midp.jvm.formats.jar import Jar
from midp.jvm.pygen.function import Translation, translate, translate_from
from midp.jvm.pygen.names import Symbol, descriptor_of, identifier
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import DECLARATIONS, install

OBJECT = "java/lang/Object"
NO_CLASS = "java/lang/NoClassDefFoundError"
STAND_INS = (
    *("javax/bluetooth/", "javax/microedition/io/file/", "com/nokia/mid/ui/orientation/"),
    *(f"com/nokia/mid/ui/{name}" for name in ("IconCommand", "KeyboardVis", "VirtualKeyboard")),
)
"""How the names begin of the classes that can be used, but that we do not claim to have."""
_ANCESTOR_LIMIT = 64
_WEIGHTS = Weights(costs.INVOKE, costs.NEW, costs.CATCH, costs.LEAST_BLOCK, costs.CARRY_LIMIT)


@cache
def _library_class(name: str) -> ClassFile:
    """One of our classes, described as a jar's would be."""
    install()
    declaration = DECLARATIONS[name]
    described = ClassFile(
        name, declaration.flags, declaration.parent, declaration.interfaces, {}, {}
    )
    for member in declaration.members:
        reference = Reference(name, member.signature.name, member.signature.descriptor)
        if member.signature.parameters is None:
            described.fields[reference[1:]] = Field(reference, member.signature.flags)
        else:
            described.methods[reference[1:]] = Method(reference, member.signature.flags)
    return described


class Program:
    """Lookups raise Unresolved. Nothing here changes what a game sees, so none of it is saved."""

    def __init__(self, jar: Jar) -> None:
        self.jar = jar
        self.library = install()
        self.symbols: dict[str, tuple[str, ...]] = {}
        self.translations: dict[int, Translation] = {}  # by the id of their code
        self._files: dict[str, ClassFile] = {}
        self._lineages: dict[str, list[ClassFile]] = {}
        self._supertypes: dict[str, dict[str, ClassFile | None]] = {}
        self._flows: dict[Reference, Flow] = {}
        self._entries: dict[tuple[Reference, tuple[int, str] | None], Translation] = {}

    # Classes

    def class_file(self, name: str) -> ClassFile:
        if name in DECLARATIONS:
            return _library_class(name)
        if name not in self._files:
            data = self.jar.entries.get(name + ".class")
            if data is None or name.startswith("["):
                raise Unresolved(NO_CLASS, java_name(name))
            try:
                parsed = parse_class(data)
                if parsed.name != name:
                    raise ClassFormatError(f"it holds {java_name(parsed.name)}")
            except ClassFormatError as error:
                problem = f"{java_name(name)} is malformed: {error}"
                raise Unresolved("java/lang/ClassFormatError", problem) from None
            self._files[name] = parsed
        return self._files[name]

    def lineage(self, name: str) -> list[ClassFile]:
        """A class and its superclasses, ending with Object."""
        if name not in self._lineages:
            line = [self.class_file(name)]
            while line[-1].name != OBJECT:
                line.append(self.class_file(line[-1].parent))
                if len(line) > _ANCESTOR_LIMIT or line[-1].flags & INTERFACE:
                    problem = f"{java_name(name)} has impossible superclasses"
                    raise Unresolved("java/lang/ClassFormatError", problem)
            self._lineages[name] = line
        return self._lineages[name]

    def supertypes(self, name: str) -> dict[str, ClassFile | None]:
        """A class and all above it, in the order that fields are looked for.

        An interface that we lack is None: that alone is no reason to stop a game.
        """
        if name not in self._supertypes:
            found: dict[str, ClassFile | None] = {}
            todo = [each.name for each in reversed(self.lineage(name))]
            while todo:
                above = todo.pop()
                if above not in found:
                    try:
                        found[above] = self.class_file(above)
                        todo += reversed(self.class_file(above).interfaces)
                    except Unresolved:
                        found[above] = None
            self._supertypes[name] = found
        return self._supertypes[name]

    def type_names(self, name: str) -> frozenset[str]:
        """The types that a class or array can be assigned to."""
        element = name.lstrip("[")
        dimensions = len(name) - len(element)
        if not dimensions:
            return frozenset(self.supertypes(name))
        names = {name, OBJECT} | {"[" * n + descriptor_of(OBJECT) for n in range(1, dimensions)}
        if element.startswith("L"):
            try:
                above = list(self.supertypes(element[1:-1]))
            except Unresolved:
                above = [OBJECT]
            names |= {"[" * dimensions + f"L{each};" for each in above}
        return frozenset(names)

    def is_ancestor(self, ancestor: str, name: str) -> bool:
        return any(each.name == ancestor for each in self.lineage(name))

    # Members

    def _searched(self, name: str) -> Iterator[ClassFile]:
        name = OBJECT if name.startswith("[") else name
        yield from self.lineage(name)
        yield from filter(None, self.supertypes(name).values())

    def find_method(self, reference: Reference) -> Method:
        for owner in self._searched(reference.owner):
            if reference[1:] in owner.methods:
                return owner.methods[reference[1:]]
            if reference.name == "<init>":
                break
        raise Unresolved("java/lang/NoSuchMethodError", describe(reference))

    def resolve_field(self, reference: Reference, static: bool) -> Reference:
        for owner in filter(None, self.supertypes(reference.owner).values()):
            field = owner.fields.get(reference[1:])
            if field and bool(field.flags & STATIC) == static:
                return field.reference
        raise Unresolved("java/lang/NoSuchFieldError", describe(reference))

    def resolve_call(self, reference: Reference, way: str, caller: str) -> Reference | None:
        try:
            method = self.find_method(reference)
        except Unresolved:
            if way in ("virtual", "interface"):
                return None  # The receiver may have it all the same.
            raise
        if bool(method.flags & STATIC) != (way == "static"):
            raise Unresolved("java/lang/IncompatibleClassChangeError", describe(reference))
        if way == "static" or method.flags & PRIVATE or reference.name == "<init>":
            return method.reference
        if way != "special":
            return None
        if reference.owner != caller and self.is_ancestor(reference.owner, caller):
            method = self.find_method(reference._replace(owner=self.class_file(caller).parent))
        return method.reference

    def _library_work(self, reference: Reference) -> int:
        try:
            member = self.library.get(self.find_method(reference).reference)
        except Unresolved:
            return 0
        return member.work if member else 0

    # Code

    def symbol(self, symbol: Symbol, *parts: str) -> str:
        name = identifier(symbol, *parts)
        self.symbols[name] = parts
        return name

    def method(self, reference: Reference) -> Method:
        return self.class_file(reference.owner).methods[reference[1:]]

    def flow(self, method: Reference) -> Flow:
        if method not in self._flows:
            self._flows[method] = Flow(self.method(method), _WEIGHTS, self._library_work)
        return self._flows[method]

    def translation(self, method: Reference, entry: tuple[int, str] | None = None) -> Translation:
        """`entry` is an offset, and the kinds on the stack there."""
        found = self._entries.get((method, entry))
        if found is None:
            if not self.method(method).code:
                raise Unresolved("java/lang/AbstractMethodError", describe(method))
            try:
                flow = self.flow(method)
                found = translate_from(flow, self, *entry) if entry else translate(flow, self)
            except ClassFormatError as error:
                raise Unresolved("java/lang/VerifyError", f"{describe(method)}: {error}") from None
            self._entries[method, entry] = self.translations[id(found.code)] = found
        return found


def describe(member: Reference) -> str:
    separator = "" if member.descriptor.startswith("(") else ":"
    return f"{java_name(member.owner)}.{member.name}{separator}{member.descriptor}"
