"""One run's classes, static fields and functions: the globals of its translated code.

Translated code has no builtins. In their place stands the linker, so a global that is not yet
defined comes to `__missing__`. That is where a class is initialised, or found to be absent, at
the moment it is reached; and once the global is defined, no check remains to be paid for.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any, cast

from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import (
    ABSTRACT,
    INTERFACE,
    PRIVATE,
    STATIC,
    SYNCHRONIZED,
    Field,
    Reference,
    java_name,
)
from midp.jvm.pygen.emitter import SCHEDULER_GLOBALS
from midp.jvm.pygen.function import Translation
from midp.jvm.pygen.names import Symbol, identifier, kind_of
from midp.jvm.pygen.values import RANGES
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call_non_resumable, deeper, sequence
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import bind_lazily
from midp.jvm.runtime.objects import (
    LIBRARY,
    Array,
    Class,
    Object,
    String,
    define_array,
    java_error,
)
from midp.jvm.runtime.program import NO_CLASS, Program

_ZEROS = {"i": 0, "j": 0, "f": 0.0, "d": 0.0, "a": None}


class Linker(dict[str, Any]):
    def __init__(self, program: Program, support: dict[str, Any]) -> None:
        """`support` is everything else that translated code can name."""
        super().__init__()
        self.program = program
        self._support = support | {"__builtins__": self}
        self.globals: dict[str, Any] = self._support.copy()
        self.initialised: dict[str, bool] = {}  # False if its initialiser threw
        self.strings: dict[str, String] = {}
        self.class_objects: dict[str, Class] = {}
        self._classes: dict[str, type[Object]] = dict(LIBRARY)
        self._arrays: dict[str, type[Array]] = {}
        self._functions: dict[Reference, Callable[..., Any]] = {}
        self._allocators: dict[str, Callable[[], Object]] = {}

    def __missing__(self, name: str) -> Any:
        parts = self.program.symbols[name]
        value: Any
        match Symbol(name[0]):
            case Symbol.STATIC:
                value = self._static(Reference(*parts))
            case Symbol.FUNCTION:
                method = Reference(*parts)
                if self.program.method(method).flags & STATIC and not self._is_ready(parts[0]):
                    return partial(self.call, method)  # The arguments come before the initialiser.
                value = self.function(method)
            case Symbol.INITIALISED:
                self.initialise(parts[0])
                value = True
            case Symbol.NEW:
                value = self.allocator(parts[0])
            case Symbol.TYPE:
                value = parts[0]
            case Symbol.STRING:
                value = self.intern(String(parts[0]))
            case Symbol.CLASS:
                value = self.class_object(parts[0])
            case _:
                raise java_error(*parts)
        self.globals[name] = value
        return value

    # What a saved state holds

    def statics(self) -> dict[str, Any]:
        return {name: value for name, value in self.globals.items() if name.startswith("s_")}

    def relink(self, statics: dict[str, Any]) -> None:
        """Forget every link but these."""
        kept = {name: self.globals[name] for name in SCHEDULER_GLOBALS}
        self.globals.clear()
        self.globals.update(self._support, **kept, **statics)

    # Classes

    def intern(self, string: String) -> String:
        return self.strings.setdefault(string.text, string)

    def class_object(self, name: str) -> Class:
        if name not in self.class_objects:
            self.program.type_names(name)
            self.class_objects[name] = Class(name)
        return self.class_objects[name]

    def array_class(self, name: str) -> type[Array]:
        if name not in self._arrays:
            self._arrays[name] = define_array(name, self.program.type_names(name))
        return self._arrays[name]

    def python_class(self, name: str) -> type[Object]:
        if name.startswith("["):
            return self.array_class(name)
        if name not in self._classes:
            self._classes[name] = self._define(name)
        return self._classes[name]

    def _fields(self, name: str, static: bool) -> dict[str, Field]:
        fields = self.program.class_file(name).fields.values()
        symbol = Symbol.STATIC if static else Symbol.FIELD
        chosen = (field for field in fields if bool(field.flags & STATIC) == static)
        return {identifier(symbol, *field.reference): field for field in chosen}

    def _define(self, name: str) -> type[Object]:
        file = self.program.lineage(name)[0]
        parent = self.python_class(file.parent)
        fields = self._fields(name, static=False)
        size = costs.HEADER_BYTES if parent is Object else parent.instance_bytes
        for field in fields.values():
            is_wide = field.reference.descriptor in "JD"
            size += costs.WIDE_FIELD_BYTES if is_wide else costs.FIELD_BYTES
        members = {"java_name": name, "java_types": self.program.type_names(name)}
        kind = type(
            identifier(Symbol.TYPE, name),
            (parent,),
            {"__slots__": tuple(fields), "from_jar": True, "instance_bytes": size, **members},
        )
        for method in file.methods.values():
            if not method.flags & (STATIC | PRIVATE) and method.reference.name != "<init>":
                bind_lazily(kind, method.reference, partial(self.function, method.reference))
        return kind

    def _is_ready(self, name: str) -> bool:
        return name in LIBRARY or self.initialised.get(name, False)

    def initialise(self, name: str) -> None:
        """Run a class's static initialiser, unless it has run or is running."""
        if self._is_ready(name):
            return
        if name in self.initialised:
            raise java_error(NO_CLASS, f"Could not initialize class {java_name(name)}")
        file = self.program.lineage(name)[0]
        statics = {
            key: self.initial_value(field) for key, field in self._fields(name, True).items()
        }
        statics |= {key: self.intern(text) for key, text in statics.items() if type(text) is String}
        self.initialised[name] = True
        self.globals.update(statics)
        try:
            self.initialise(file.parent)
            if initialiser := file.methods.get(("<clinit>", "()V")):
                call_non_resumable(self.function(initialiser.reference))
        except Exception as error:
            self.initialised[name] = False
            self.relink({key: value for key, value in self.statics().items() if key not in statics})
            thrown = vm().frames.to_thrown(error)
            if "java/lang/Error" in thrown.value.java_types:
                raise thrown from None
            cause = java_name(thrown.value.java_name)
            if type(message := getattr(thrown.value, "message", None)) is String:
                cause += f": {message.text}"
            wrapped = java_error("java/lang/ExceptionInInitializerError", cause)
            wrapped.value.trace = thrown.value.trace
            raise wrapped from None

    @staticmethod
    def initial_value(field: Field) -> Any:
        descriptor, value = field.reference.descriptor, field.constant
        if isinstance(value, str):
            return String(value)
        if isinstance(value, int) and descriptor in RANGES:
            low, high = RANGES[descriptor]
            return (value - low) % (high - low + 1) + low
        return _ZEROS[kind_of(descriptor)] if value is None or descriptor[0] == "[" else value

    def _static(self, field: Reference) -> Any:
        if member := self.program.library.get(field):
            value = member.implementation
            if isinstance(value, str):
                return self.intern(String(value))
            return value() if callable(value) else value
        self.initialise(field.owner)
        return self.globals[identifier(Symbol.STATIC, *field)]

    def allocator(self, name: str) -> Callable[[], Object]:
        """What `new` calls: it charges the heap and zeroes the fields."""
        lineage = self.program.lineage(name)
        if lineage[0].flags & (ABSTRACT | INTERFACE):
            raise java_error("java/lang/InstantiationError", java_name(name))
        self.initialise(name)
        if name not in self._allocators:
            kind = self.python_class(name)
            zeroing = [
                f" made.{slot} = {_ZEROS[kind_of(field.reference.descriptor)]}"
                for file in lineage
                if file.name not in LIBRARY
                for slot, field in self._fields(file.name, static=False).items()
            ]
            source = [
                "def new():",
                f" heap.free -= {kind.instance_bytes}",
                f" if heap.free < 0: heap.collect({kind.instance_bytes})",
                *[f" heap.charge_host({kind.host_instance_bytes})"]
                * bool(kind.host_instance_bytes),
                " made = blank(kind)",
                *zeroing,
                " return made",
            ]
            scope = {"__builtins__": {}, "heap": vm().heap, "blank": object.__new__, "kind": kind}
            exec("\n".join(source), scope)
            self._allocators[name] = cast(Callable[[], Object], scope["new"])
        return self._allocators[name]

    # Methods

    def call(self, method: Reference, *arguments: Any) -> Any:
        """Call without dispatch, initialising the class first."""
        self.initialise(method.owner)
        return self.function(method)(*arguments)

    def function(self, method: Reference) -> Callable[..., Any]:
        if method not in self._functions:
            self._functions[method] = self._make_function(method)
        return self._functions[method]

    def bind(self, translation: Translation) -> Callable[..., Any]:
        return FunctionType(translation.code, self.globals)

    def _make_function(self, method: Reference) -> Callable[..., Any]:
        flags = self.program.method(method).flags
        if member := self.program.library.get(method):
            if flags & ABSTRACT:
                raise Unresolved("java/lang/AbstractMethodError", method.name)
            return member.function
        body = self.bind(self.program.translation(method))
        if not flags & SYNCHRONIZED:
            return body
        if flags & STATIC:
            return lambda depth, *rest: _synchronized(
                self.class_object(method.owner), method, deeper(depth), *rest
            )
        return lambda this, depth, *rest: _synchronized(this, method, this, deeper(depth), *rest)


def _synchronized(lock: Object, method: Reference, *arguments: Any) -> Any:
    scheduler = vm().scheduler
    return sequence(
        partial(scheduler.enter, lock),
        partial(_run_body, method, *arguments),
        cleanup=partial(scheduler.leave, lock),
    )


def _run_body(method: Reference, *arguments: Any) -> Any:
    linker = vm().linker
    return linker.bind(linker.program.translation(method))(*arguments)
