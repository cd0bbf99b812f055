"""Java's stack as plain data: read from Python's frames, and run again from the data.

Catching an exception and resuming a saved thread are the same thing here. Both take a method's
variables out of a frame, and enter a translation that starts at the right offset.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from types import FrameType
from typing import Any, NamedTuple

from midp import errors
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import Reference, java_name
from midp.jvm.pygen.names import Symbol
from midp.jvm.runtime.calls import LIBRARY_DEPTH, Steps, run_steps
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.linker import Linker
from midp.jvm.runtime.objects import LIBRARY, Throwable, Thrown, java_error
from midp.jvm.runtime.program import Program

_TRACE_LIMIT = 24


class Frame(NamedTuple):
    method: Reference
    pc: int
    resume_pc: int
    kinds: str
    """Of the stack at `resume_pc`. If `stack` is one short, a call's result completes it."""
    stack: tuple[Any, ...]
    variables: dict[str, Any]
    """The live ones, and `depth`."""


Saved = Frame | Steps
Place = tuple[Reference, int]  # a method and an offset


def outwards(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


class Frames:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._places: dict[Place, Place] = {}  # so that traces share their entries

    # Saving and resuming

    def capture(self, innermost: FrameType | None) -> list[Saved]:
        """A Python stack, outermost first. It can be resumed unless it holds a brief call.

        All other Python frames are in their last act, so nothing is lost with them.
        """
        saved: list[Saved] = []
        for frame in outwards(innermost):
            if frame.f_code is run_steps.__code__:
                steps = frame.f_locals["steps"]
                saved.append(steps._replace(todo=steps.todo.copy()))
            elif translation := self.program.translations.get(id(frame.f_code)):
                _, pc, site = translation.line(frame.f_lineno)
                if site:  # Else it has passed on to a handler, or set off a class initialiser.
                    held = frame.f_locals
                    live = {name: held.get(name) for name in ("depth", *translation.flow.live(pc))}
                    stack = tuple(held[name] for name in site.stack)
                    method = translation.flow.method.reference
                    saved.append(Frame(method, pc, site.resume_pc, site.kinds, stack, live))
        return saved[::-1]

    def held_for_initialisers(self, innermost: FrameType | None) -> Iterator[Any]:
        """What `capture` leaves out: the values of methods that have set off an initialiser."""
        for callee, frame in pairwise(outwards(innermost)):
            translation = self.program.translations.get(id(frame.f_code))
            if translation and callee.f_code is Linker.__missing__.__code__:
                names = translation.variables_in_use(frame.f_lineno, callee.f_locals["name"])
                yield from map(frame.f_locals.get, names)
            elif (frame.f_code, callee.f_code) == (
                Linker.call.__code__,
                Linker.initialise.__code__,
            ):
                yield from frame.f_locals["arguments"]

    def size(self, innermost: FrameType | None, saved: list[Saved]) -> int:
        """Of a thread's stack, in the units of the depth limit, whether or not it was resumed."""
        total = sum(
            self.program.flow(frame.method).frame_size
            if isinstance(frame, Frame)
            else LIBRARY_DEPTH
            for frame in saved
        )
        for frame in outwards(innermost):
            if frame.f_code is run_steps.__code__:
                total += LIBRARY_DEPTH
            elif translation := self.program.translations.get(id(frame.f_code)):
                total += translation.flow.frame_size * (translation.line(frame.f_lineno).pc >= 0)
        return total

    def resume(self, saved: list[Saved], error: Thrown | None) -> None:
        """Finish the frames from the innermost out, handing each result or error to the next."""
        result = None
        while saved:
            if error:
                self.to_thrown(error)
            frame = saved.pop()
            try:
                if isinstance(frame, Steps):
                    result = run_steps(frame, result, error)
                elif error:
                    result = self.run(self._handler(frame.method, frame.pc, frame.variables, error))
                else:
                    stack = (*frame.stack, result)[: len(frame.kinds)]
                    result = self.run(frame._replace(stack=stack))
                error = None
            except Exception as raised:
                error = self.to_thrown(raised)
        if error:
            raise error

    def run(self, frame: Frame) -> Any:
        """Run a method from where `frame` resumes, and through any handlers, to its end."""
        while True:
            translation = self.program.translation(frame.method, (frame.resume_pc, frame.kinds))
            live = map(frame.variables.get, translation.flow.live(frame.resume_pc))
            try:
                return vm().linker.bind(translation)(frame.variables["depth"], *live, *frame.stack)
            except Exception as error:
                frame = self.find_handler(error, inner=True)

    # Exceptions

    def find_handler(self, error: Exception, inner: bool = False) -> Frame:
        """Where the function that caught `error`, or the one it called, goes on; or raise again."""
        traceback = error.__traceback__
        if traceback and inner:
            traceback = traceback.tb_next
        thrown = self.to_thrown(error)
        if traceback is None:
            raise thrown
        translation = self.program.translations[id(traceback.tb_frame.f_code)]
        pc = translation.line(traceback.tb_lineno).pc
        return self._handler(translation.flow.method.reference, pc, traceback.tb_frame, thrown)

    def _handler(
        self, method: Reference, pc: int, variables: dict[str, Any] | FrameType, thrown: Thrown
    ) -> Frame:
        for start, end, target, catches in self.program.flow(method).method.handlers:
            if start <= pc < end and catches in thrown.value.java_types:
                held = variables if isinstance(variables, dict) else dict(variables.f_locals)
                return Frame(method, pc, target, "a", (thrown.value,), held)
        raise Thrown(thrown.value) from None

    def to_thrown(self, error: Exception) -> Thrown:
        """The Java exception that a Python one stands for, with its trace filled in."""
        thrown = error if isinstance(error, Thrown) else java_error(*self._meaning(error))
        if not getattr(thrown.value, "trace", None):
            unwound = []
            traceback = error.__traceback__
            caller = traceback.tb_frame.f_back if traceback else None
            while traceback:
                unwound.append((traceback.tb_frame, traceback.tb_lineno))
                traceback = traceback.tb_next
            thrown.value.trace = self.trace(caller, unwound[::-1])
            vm().heap.charge_host_unchecked(Throwable.host_instance_bytes)
        # These hold every frame that was unwound, for as long as a handler runs or sleeps.
        error.__traceback__ = error.__context__ = None
        return thrown

    def trace(
        self, caller: FrameType | None, unwound: list[tuple[FrameType, int]]
    ) -> tuple[Place, ...]:
        places = chain(unwound, ((frame, frame.f_lineno) for frame in outwards(caller)))
        running = (
            (translation.flow.method.reference, pc)
            for frame, number in places
            if (translation := self.program.translations.get(id(frame.f_code)))
            and (pc := translation.line(number).pc) >= 0
        )
        saved = reversed(vm().scheduler.current.frames)
        waiting = (frame[:2] for frame in saved if isinstance(frame, Frame))
        innermost = islice(chain(running, waiting), _TRACE_LIMIT)
        return tuple([self._places.setdefault(place, place) for place in innermost])

    def _meaning(self, error: Exception) -> tuple[str, str | None]:
        name, message = type(error).__name__, str(error)
        if isinstance(error, Unresolved):
            return error.args[0], error.args[1]
        if type(error).__module__ == errors.__name__:
            for package in ("java/lang/", "java/io/", "javax/microedition/rms/"):
                if package + name in LIBRARY:
                    return package + name, message
        if isinstance(error, AttributeError):
            if message.startswith("'NoneType'"):
                return "java/lang/NullPointerException", None
            if (error.name or "").startswith(Symbol.SELECTOR + "_"):
                owner = java_name(getattr(error.obj, "java_name", "?"))
                method = "".join(self.program.symbols.get(error.name or "", ("?",)))
                return "java/lang/NoSuchMethodError", f"{owner}.{method}"
        if isinstance(error, IndexError):
            return "java/lang/ArrayIndexOutOfBoundsException", None
        if isinstance(error, ZeroDivisionError):
            return "java/lang/ArithmeticException", "/ by zero"
        if isinstance(error, MemoryError):
            return "java/lang/OutOfMemoryError", None
        if isinstance(error, RecursionError):
            return "java/lang/StackOverflowError", None
        # Code that a verifier would have refused, or a fault of ours.
        return "java/lang/InternalError", f"{name}: {message}"

    def describe(self, throwable: Throwable) -> list[str]:
        """The trace as Java prints it, with source lines if the jar has them."""
        described = []
        for method, pc in throwable.trace:
            lines = [line for start, line in self.program.method(method).lines if start <= pc]
            where = f"line {lines[-1]}" if lines else f"offset {pc}"
            described.append(f"{java_name(method.owner)}.{method.name} ({where})")
        return described
