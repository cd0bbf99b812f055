"""One run's classes, static fields and functions: the globals of its translated code.

The linker takes the place of the translated code's builtins, so Python calls `__missing__` for any
global that is not yet defined. That initialises a class, or finds it missing, exactly when the code
first reaches it. Once the global is defined, using it costs no further check.
"""

from collections.abc import Callable
from functools import cache, partial
from types import FunctionType
from typing import Any

from midp.jvm.analysis.resolution import INITIALISER, NO_CLASS, Unresolved, is_virtual
from midp.jvm.analysis.stack_types import RANGES, kind_of
from midp.jvm.formats import classfile
from midp.jvm.formats.classfile import ABSTRACT, STATIC, Field, MemberRef, java_name
from midp.jvm.pygen.function import Translation
from midp.jvm.pygen.names import Symbol, identifier, is_identifier
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call_non_resumable, callee_depth, sequence
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import bind_lazily
from midp.jvm.runtime.exceptions import ExceptionConverter
from midp.jvm.runtime.heap import JavaHeap
from midp.jvm.runtime.initialisation import Initialisation
from midp.jvm.runtime.objects import LIBRARY, Class, Object, String, define_array, java_error
from midp.jvm.runtime.overriding import namesakes
from midp.jvm.runtime.scheduler import Scheduler
from midp.jvm.runtime.threads import VmThread
from midp.phone.engine import Fix

_ZEROS = {"i": 0, "j": 0, "f": 0.0, "d": 0.0, "a": None}


class Linker(dict[str, Any]):
    """Links symbols on first use. It is an empty dict only because builtins must be a dict."""

    SAVED = ("initialised", "initialising", "strings", "class_objects")

    def __init__(
        self,
        code_globals: dict[str, Any],
        scheduler: Scheduler,
        heap: JavaHeap,
        exceptions: ExceptionConverter,
    ) -> None:
        self.program, self.exceptions, self._heap = exceptions.program, exceptions, heap
        self.globals, self._scheduler = code_globals, scheduler
        code_globals["__builtins__"] = self
        self.initialised: dict[str, bool] = {}
        """The classes whose initialisers have started. The value is False if one threw."""
        self.initialising: dict[str, Initialisation] = {}
        scheduler.on_switch = self._hide_from
        self.strings: dict[str, String] = {}
        self.class_objects: dict[str, Class] = {}
        self.python_class = cache(self._define_class)
        self.array_class = cache(lambda name: define_array(name, self.program.type_names(name)))
        self.function = cache(self._make_function)
        self.body = cache(self._make_body)
        self._allocator = cache(self._make_allocator)

    def __missing__(self, name: str) -> Any:
        parts = self.program.symbols[name]
        value: Any
        match Symbol(name[0]):
            case Symbol.STATIC:
                value = self._static(MemberRef(*parts))
            case Symbol.FUNCTION:
                method = MemberRef(*parts)
                if self.program.method(method).flags & STATIC and not self.is_ready(parts[0]):
                    return partial(self.call, method)  # Evaluate the arguments, then initialise.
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

    def statics(self) -> dict[str, Any]:
        """The static fields, by identifier."""
        found: dict[str, Any] = {}
        for running in self.initialising.values():
            found |= running.hidden or {}
        return found | self._linked_statics()

    def _linked_statics(self) -> dict[str, Any]:
        return {name: value for name, value in self.globals.items() if name.startswith("s_")}

    def relink(self, statics: dict[str, Any]) -> None:
        """Drop every linked global, so that each is linked again when used; then set `statics`."""
        kept = {name: value for name, value in self.globals.items() if not is_identifier(name)}
        self.globals.clear()
        self.globals.update(kept | statics)
        if self._scheduler.native:
            self._scheduler.native.on_relink()

    # Classes

    def intern(self, string: String) -> String:
        return self.strings.setdefault(string.text, string)

    def class_object(self, name: str) -> Class:
        if name not in self.class_objects:
            self.program.type_names(name)  # which raises if the class is missing
            self.class_objects[name] = Class(name)
        return self.class_objects[name]

    def _fields(self, name: str, static: bool) -> dict[str, Field]:
        fields = self.program.class_file(name).fields.values()
        symbol = Symbol.STATIC if static else Symbol.FIELD
        chosen = (field for field in fields if bool(field.flags & STATIC) == static)
        return {identifier(symbol, *field.reference): field for field in chosen}

    def _define_class(self, name: str) -> type[Object]:
        """The Python class of a Java class or array type."""
        if self.program.is_library(name):
            return LIBRARY[name]
        if name.startswith("["):
            return self.array_class(name)
        file = self.program.superclasses(name)[0]
        parent = self.python_class(file.parent)
        fields = self._fields(name, static=False)
        size = costs.HEADER_BYTES if parent is Object else parent.instance_bytes
        for field in fields.values():
            is_wide = field.reference.descriptor in "JD"
            size += costs.WIDE_FIELD_BYTES if is_wide else costs.FIELD_BYTES
        members = {"__slots__": tuple(fields), "from_jar": True, "instance_bytes": size}
        members |= {"java_name": name, "java_types": self.program.type_names(name)}
        cls = type(identifier(Symbol.TYPE, name), (parent,), members)
        self._bind_methods(cls, name)
        return cls

    def _bind_methods(self, cls: type, name: str) -> None:
        files = self.program.superclasses(name)
        in_jar = [file for file in files if not self.program.is_library(file.name)]
        for method in filter(is_virtual, files[0].methods.values()):
            make = partial(self.function, method.reference)
            bind_lazily(cls, method.reference, make)
            for namesake, is_overridden in namesakes(method.reference, in_jar):
                if is_overridden or not self._scheduler.device.has(Fix.PACKAGE_ACCESS):
                    bind_lazily(cls, namesake, make)

    def is_ready(self, name: str) -> bool:
        """Whether using a class would run no initialiser, wait for none, and throw nothing."""
        if name in self.initialising:
            return self.initialising[name].hidden is None
        return self.program.is_library(name) or self.initialised.get(name, False)

    def _hide_from(self, thread: VmThread | None) -> None:
        """Hide the classes that a thread must wait for, and show the others."""
        if not self.initialising:
            return
        running = self.initialising.values()
        if all(each.admits(thread) == (each.hidden is None) for each in running):
            return
        statics = self.statics()
        work = costs.HOST_WORK_PER_RELINK + costs.HOST_WORK_PER_STATIC_RELINKED * len(statics)
        self._scheduler.meter(work)
        for each in running:
            is_shown = each.admits(thread)
            each.hidden = None if is_shown else {key: statics.pop(key) for key in each.fields}
        self.relink(statics)

    def initialise(self, name: str) -> None:
        """Run a class's static initialiser, or wait while another thread runs it."""
        if name in self.initialising and not self.is_ready(name):
            self.initialising[name].wait(self._scheduler, self.initialising.values())
            self._hide_from(self._scheduler.current)
        if self.is_ready(name):
            return
        if name in self.initialised:
            raise java_error(NO_CLASS, f"Could not initialize class {java_name(name)}")
        file = self.program.superclasses(name)[0]
        fields = self._fields(name, static=True)
        statics = {key: self.initial_value(field) for key, field in fields.items()}
        statics |= {key: self.intern(text) for key, text in statics.items() if type(text) is String}
        self.initialised[name] = True
        self.globals.update(statics)
        if self._scheduler.device.has(Fix.INITIALISER_WAITS):
            self.initialising[name] = Initialisation(self._scheduler.current, list(statics))
        try:
            self.initialise(file.parent)
            if initialiser := file.methods.get(INITIALISER):
                call_non_resumable(self.function(initialiser.reference))
        except Exception as error:
            self.initialised[name] = False
            self._end_initialisation(name)
            linked = self._linked_statics()
            self.relink({key: value for key, value in linked.items() if key not in statics})
            thrown = self.exceptions.to_thrown(error)
            if "java/lang/Error" in thrown.value.java_types:
                raise thrown from None
            cause = java_name(thrown.value.java_name)
            if type(message := getattr(thrown.value, "message", None)) is String:
                cause += f": {message.text}"
            wrapped = java_error("java/lang/ExceptionInInitializerError", cause)
            wrapped.value.trace = thrown.value.trace
            raise wrapped from None
        self._end_initialisation(name)

    def _end_initialisation(self, name: str) -> None:
        if running := self.initialising.pop(name, None):
            running.end(self._scheduler)

    @staticmethod
    def initial_value(field: Field) -> Any:
        """A static field's value before its class's initialiser runs."""
        descriptor, value = field.reference.descriptor, field.constant
        if isinstance(value, str):
            return String(value)
        if isinstance(value, int) and descriptor in RANGES:
            low, high = RANGES[descriptor]
            return (value - low) % (high - low + 1) + low
        return _ZEROS[kind_of(descriptor)] if value is None or descriptor[0] == "[" else value

    def _static(self, field: MemberRef) -> Any:
        if member := self.program.library.get(field):
            value = member.implementation
            if isinstance(value, str):
                return self.intern(String(value))
            return value() if callable(value) else value
        self.initialise(field.owner)
        return self.globals[identifier(Symbol.STATIC, *field)]

    def allocator(self, name: str) -> Callable[[], Object]:
        """Initialise a class, and return the function that allocates a zeroed instance."""
        if self.program.superclasses(name)[0].flags & (ABSTRACT | classfile.INTERFACE):
            raise java_error("java/lang/InstantiationError", java_name(name))
        self.initialise(name)
        return self._allocator(name)

    def zeroed_fields(self, name: str) -> dict[str, Any]:
        """The attributes of a new instance, before its constructor runs."""
        return {
            slot: _ZEROS[kind_of(field.reference.descriptor)]
            for file in self.program.superclasses(name)
            if not self.program.is_library(file.name)
            for slot, field in self._fields(file.name, static=False).items()
        }

    def _make_allocator(self, name: str) -> Callable[[], Object]:
        cls = self.python_class(name)
        source = [
            "def new():",
            f" heap.free -= {cls.instance_bytes}",
            f" if heap.free < 0: heap.collect({cls.instance_bytes})",
            f" heap.charge_host({cls.host_instance_bytes})" if cls.host_instance_bytes else "",
            " made = blank(cls)",
        ]
        source += (f" made.{slot} = {zero}" for slot, zero in self.zeroed_fields(name).items())
        scope: dict[str, Any] = {"heap": self._heap, "blank": object.__new__, "cls": cls}
        exec("\n".join([*source, " return made"]), scope | {"__builtins__": {}}, scope)
        new: Callable[[], Object] = scope["new"]
        return new

    # Methods

    def call(self, method: MemberRef, *arguments: Any) -> Any:
        """Call without dispatch, initialising the class first."""
        self.initialise(method.owner)
        return self.function(method)(*arguments)

    def bind(self, translation: Translation) -> FunctionType:
        return FunctionType(translation.code, self.globals)

    def _make_body(self, method: MemberRef) -> FunctionType:
        """The function that runs a jar's method, without taking any lock."""
        function = self.bind(self.program.translation(method))
        if self._scheduler.native:
            self._scheduler.native.on_function(method, function)
        return function

    def _make_function(self, method: MemberRef) -> Callable[..., Any]:
        """The Python function for a resolved method."""
        flags = self.program.method(method).flags
        if member := self.program.library.get(method):
            if flags & ABSTRACT:
                raise Unresolved("java/lang/AbstractMethodError", method.name)
            return member.function
        body = self.body(method)
        if not flags & classfile.SYNCHRONIZED:
            return body
        if flags & STATIC:
            return lambda depth, *rest: _synchronized(
                self.class_object(method.owner), method, callee_depth(depth), *rest
            )
        return lambda this, depth, *rest: _synchronized(
            this, method, this, callee_depth(depth), *rest
        )


def _synchronized(lock: Object, method: MemberRef, *arguments: Any) -> Any:
    scheduler = vm().scheduler
    return sequence(
        partial(scheduler.enter, lock),
        partial(_run_body, method, *arguments),
        cleanup=partial(scheduler.leave, lock),
    )


def _run_body(method: MemberRef, *arguments: Any) -> Any:
    """Run a synchronized method's code. It is a plain function so that it can be pickled."""
    return vm().linker.body(method)(*arguments)
