"""How a Python class becomes one of the library's Java classes.

    @java_class("java/util/Stack")
    class Stack(Vector):
        @java("Object push(Object)")
        def push(self, item): ...

Arguments are converted by the signature. A `String` arrives as a `str`, and an array as its
`array.array` or list. Null is a NullPointerException, unless the type is `Object` or ends in `?`.
A type that ends in `!` arrives as the Java object, unconverted and unchecked. The type `Text`
declares one overload for each thing that Java can print, and arrives as a `str`. A `String` result
may be a `str`, and an array result any iterable. A parameter named `depth` gets the call depth.
An `anchor` is an int of Graphics' anchor flags; TOP or LEFT is added if it names only one side.

An upper-case attribute of a class, or a keyword of `java_interface`, is a constant: an int is an
`int`, and a str a `String`. For any other type write `C4 = Constant("byte", 60)`, or
`**Constant.all("byte", C4=60, SILENCE=-1)` among an interface's keywords. A static field that holds
an object is a function under `@java("static Font DEFAULT")`, and an instance field is a property,
which Java can assign if it has a setter.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from midp.jvm.analysis.resolution import selector_parts
from midp.jvm.analysis.stack_types import RANGES, kind_of
from midp.jvm.formats.classfile import ABSTRACT, INTERFACE, STATIC, MemberRef
from midp.jvm.pygen.names import ELEMENTS, Symbol, identifier
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import array_of, new_string
from midp.jvm.runtime.calls import charge_scan, text_of
from midp.jvm.runtime.numbers import double_text, float_text, to_float
from midp.jvm.runtime.objects import LIBRARY, Object, Throwable, null_pointer
from midp.jvm.runtime.signatures import PRIMITIVES, Signature, class_named, type_descriptor

_Function = TypeVar("_Function")
_Class = TypeVar("_Class", bound=type[Object])

_AS_TEXT = {
    **{"boolean": "('true' if {} else 'false')", "char": "chr({} & 0xFFFF)", "int": "str(+{})"},
    **{"long": "str(+{})", "float": "float_text({})", "double": "double_text({})"},
    **{"char[]": "''.join(map(chr, {}.chars))", "String": "text_of({})", "Object": "text_of({})"},
}
"""For each overload of `Text`, the source that converts its argument to a `str`.

The plus makes a number of a library method's True, which unverified code can pass as an int.
"""
_ADAPTER_GLOBALS = (
    array_of,
    double_text,
    float_text,
    new_string,
    null_pointer,
    charge_scan,
    text_of,
)


class Constant(NamedTuple):
    """A static final field's value, with its primitive type as Java writes it."""

    type: str
    value: int | float

    @staticmethod
    def all(written: str, /, **values: int | float) -> dict[str, Any]:
        """Constants of one type, by name."""
        return {name: Constant(written, value) for name, value in values.items()}

    def java_value(self) -> int | float:
        """The value as translated code holds it. Raises ValueError if the type cannot hold it."""
        descriptor = PRIMITIVES[self.type]
        if descriptor in "FD":
            return to_float(self.value) if descriptor == "F" else float(self.value)
        low, high = RANGES.get(descriptor) or RANGES[kind_of(descriptor)]
        if not isinstance(self.value, int) or not low <= self.value <= high:
            raise ValueError(f"a {self.type} is from {low} to {high}, so it cannot be {self.value}")
        return int(self.value)


@dataclass
class LibraryMember:
    """A method or field of a library class. `work` is charged for each call."""

    signature: Signature
    implementation: Any
    """A function, a property, a constant, or None if it is abstract or forwarded to the peer."""
    work: int = 0
    text_index: int = -1  # the index of the parameter that was declared as `Text`, or -1

    @cached_property
    def function(self) -> Callable[..., Any]:
        """The method as translated code calls it."""
        scope: dict[str, Any] = {function.__name__: function for function in _ADAPTER_GLOBALS}
        exec(_adapter(self), scope | {"implementation": self.implementation}, scope)
        adapter: Callable[..., Any] = scope["adapter"]
        return adapter


@dataclass
class LibraryClass:
    """The Java side of a library class: its place in the hierarchy, and its members."""

    python_class: type[Object]
    flags: int
    parent: str
    interfaces: tuple[str, ...]
    members: list[LibraryMember] = field(default_factory=list)

    def add(self, text: str, implementation: Any, work: int) -> None:
        signature = Signature.parse(text)
        parameters = signature.parameters or ()
        if "Text" not in parameters:
            self.members.append(LibraryMember(signature, implementation, work))
            return
        at = parameters.index("Text")
        for name in _AS_TEXT:
            types = (*parameters[:at], name, *parameters[at + 1 :])
            overload = signature._replace(parameters=types)
            self.members.append(LibraryMember(overload, implementation, work, at))


DECLARATIONS: dict[str, LibraryClass] = {}


def java(*signatures: str, work: int = 0) -> Callable[[_Function], _Function]:
    """Mark a method, static method or property's getter as these Java members.

    `work` is charged for each call. `new(...)` is a constructor. A static field's function is
    called once in each run.
    """

    def mark(function: _Function) -> _Function:
        vars(function).setdefault("java", []).extend((text, work) for text in signatures)
        return function

    return mark


def java_class(
    name: str,
    *,
    implements: str = "",
    abstract: bool = False,
    declares: str = "",
    forwards: str = "",
    constants: type | None = None,
    work: int = 0,
) -> Callable[[_Class], _Class]:
    """Declare a class. It has the constants of the Python class `constants` as well as its own.

    `declares` lists abstract methods, one a line. `forwards` lists methods that go straight to
    the method of the same name of `self.peer`, with any argument that has a peer replaced by it.
    `work` is the least that is charged for a call of any of its methods.
    """

    def declare(cls: _Class) -> _Class:
        names = (vars(base).get("java_name") for base in cls.__mro__[1:])
        parent = next(filter(None, names), "")
        interfaces = tuple(implements.replace(",", " ").split())
        declaration = LibraryClass(cls, ABSTRACT if abstract else 0, parent, interfaces)
        for line in filter(str.strip, declares.splitlines()):
            declaration.add(f"abstract {line.strip()}", None, work)
        for line in filter(str.strip, forwards.splitlines()):
            declaration.add(line, None, work)
        inherited = {key: getattr(constants, key) for key in dir(constants) if key.isupper()}
        for key, value in (inherited | dict(vars(cls))).items():
            if isinstance(value, Constant):
                declaration.add(f"static {value.type} {key}", value.java_value(), 0)
            elif key.isupper() and key[0] != "_" and isinstance(value, int | str):
                written = "String" if isinstance(value, str) else "int"
                declaration.add(f"static {written} {key}", value, 0)
            function = getattr(value, "fget", None) or getattr(value, "__func__", value)
            for text, own_work in getattr(function, "java", ()):
                target = value if isinstance(value, property) else function
                declaration.add(text, target, max(work, own_work))
        cls.java_name = name
        slots = sum(len(vars(base).get("__slots__", ())) for base in cls.__mro__)
        if slots > costs.FREE_SLOTS:  # Such a class costs the host far more than the phone.
            least = costs.HOST_BYTES_PER_SLOT * slots
            cls.host_instance_bytes = max(cls.host_instance_bytes, least)
        LIBRARY[name], DECLARATIONS[name] = cls, declaration
        return cls

    return declare


def methods_of(cls: type[Object]) -> Callable[..., Callable[[_Function], _Function]]:
    """Like `java`, for functions outside the class, which must be declared already."""

    def method(*signatures: str, work: int = 0) -> Callable[[_Function], _Function]:
        def add(function: _Function) -> _Function:
            for text in signatures:
                DECLARATIONS[cls.java_name].add(text, function, work)
            return function

        return add

    return method


def java_interface(
    name: str, declares: str = "", extends: str = "", **constants: int | str | Constant
) -> None:
    """Declare an interface. `declares` lists its methods, one a line."""
    cls = type(name.rpartition("/")[2], (Object,), {"__slots__": (), **constants})
    java_class(name, implements=extends, abstract=True, declares=declares)(cls)
    DECLARATIONS[name].flags |= INTERFACE


def java_exceptions(package: str, parent: str, names: str) -> None:
    """Declare exceptions that add nothing to their parent."""
    for name in names.split():
        cls = type(name, (LIBRARY[class_named(parent)],), {"__slots__": ()})
        method = methods_of(java_class(f"{package}/{name}")(cls))
        method("new()", "new(String!)")(Throwable.__init__)


@cache
def install() -> dict[MemberRef, LibraryMember]:
    """Finish the classes once all are declared, and return their members by reference."""
    members = {}
    for declaration in DECLARATIONS.values():
        declaration.interfaces = tuple(map(class_named, declaration.interfaces))
    for name, declaration in DECLARATIONS.items():
        cls = declaration.python_class
        cls.java_types = frozenset(_supertypes(name))
        for member in declaration.members:
            reference = MemberRef(name, member.signature.name, member.signature.descriptor)
            members[reference] = member
            if member.signature.flags & (STATIC | ABSTRACT) or reference.name == "<init>":
                continue
            if member.signature.parameters is None:
                setattr(cls, identifier(Symbol.FIELD, *reference), member.implementation)
            else:
                bind_lazily(cls, reference, lambda member=member: member.function)
    return members


def _supertypes(name: str) -> Iterable[str]:
    yield name
    for supertype in filter(None, (DECLARATIONS[name].parent, *DECLARATIONS[name].interfaces)):
        yield from _supertypes(supertype)


def selector_of(method: MemberRef) -> str:
    """The attribute through which a virtual method is called."""
    return identifier(Symbol.SELECTOR, *selector_parts(method))


def bind_lazily(cls: type, method: MemberRef, make: Callable[..., Callable[..., Any]]) -> None:
    """Give a class a placeholder for a virtual method, which its first call replaces."""
    attribute = selector_of(method)

    def first_call(*arguments: Any) -> Any:
        function = make()
        setattr(cls, attribute, function)
        return function(*arguments)

    setattr(cls, attribute, first_call)


def _adapter(member: LibraryMember) -> str:
    """The source of a function that converts a member's arguments and result, and calls it.

    It is built only from the library's own signatures, never from a jar's text.
    """
    signature, forwarded = member.signature, member.implementation is None
    names = [f"p{index}" for index in range(len(signature.parameters or ()))]
    arguments = [
        _AS_TEXT[written].format(name)
        if index == member.text_index
        else _argument(name, written, forwarded)
        for index, (name, written) in enumerate(zip(names, signature.parameters or (), strict=True))
    ]
    receiver = [] if signature.flags & STATIC else ["self"]
    if forwarded:
        call = f"self.peer.{signature.name}({', '.join(arguments)})"
    else:
        code = getattr(member.implementation, "__code__", None)
        if code and "depth" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            arguments.append("depth=depth")
        call = f"implementation({', '.join(receiver + arguments)})"
    if signature.result == "String":
        call = f"new_string({call})"
    elif signature.result.endswith("]"):
        call = f"array_of({type_descriptor(signature.result)!r}, {call})"
    return f"def adapter({', '.join([*receiver, 'depth', *names])}): return {call}"


def _argument(name: str, written: str, forwarded: bool) -> str:
    """The source that converts the parameter `name`, whose type is `written`."""
    bare = written.rstrip("?")
    if bare == "anchor":  # 13 is the horizontal bits, 4 LEFT, 114 the vertical bits, and 16 TOP.
        return f"{name} and {name} | (0 if {name} & 13 else 4) | (0 if {name} & 114 else 16)"
    if written.endswith("!") or bare in PRIMITIVES or bare == "Object":
        return name
    if bare.endswith("]"):
        attribute = ELEMENTS[type_descriptor(bare)[1]]
    elif bare == "String":
        text = f"{name}.text"
        attribute = f"text if len({text}) < {costs.LONG_TEXT_CHARS} else charge_scan({text})"
    elif forwarded:
        attribute = "peer"
    else:
        return name if written.endswith("?") else f"{name} or null_pointer()"
    return f"{name} and ({name}.{attribute})" if written.endswith("?") else f"{name}.{attribute}"
