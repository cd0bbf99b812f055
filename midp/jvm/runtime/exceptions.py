"""Turning Python's exceptions into Java's, with Java's stack traces.

Translated code makes few checks of its own. Using null raises AttributeError, a bad index raises
IndexError, and so on; the Java exception is made only when something catches the Python one.
"""

from collections.abc import Iterator
from itertools import chain, islice, starmap
from traceback import walk_tb
from types import FrameType

from midp import errors
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import MemberRef, java_name
from midp.jvm.pygen.names import Symbol
from midp.jvm.runtime.calls import Steps
from midp.jvm.runtime.frames import JavaFrame
from midp.jvm.runtime.heap import JavaHeap
from midp.jvm.runtime.objects import LIBRARY, StackTrace, Throwable, Thrown, java_error
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.scheduler import Scheduler, outward_from

_TRACE_LIMIT = 24
_ERROR_PACKAGES = ("java/lang/", "java/io/", "javax/microedition/rms/", "javax/microedition/media/")
"""Where the Java classes of the exceptions in `midp.errors` are."""


class ExceptionConverter:
    def __init__(self, program: Program, heap: JavaHeap, scheduler: Scheduler) -> None:
        self.program, self._heap, self._scheduler = program, heap, scheduler
        self._locations: dict[tuple[MemberRef, int], tuple[MemberRef, int]] = {}
        """Interned, so that traces share their entries."""

    def to_thrown(self, error: Exception) -> Thrown:
        """The Java exception that a Python one stands for, with its trace filled in."""
        thrown = error if isinstance(error, Thrown) else java_error(*self._java_equivalent(error))
        if not getattr(thrown.value, "trace", None):
            thrown.value.trace = self.record_trace(error)
            self._heap.charge_host_unchecked(Throwable.host_instance_bytes)
        # Otherwise these would keep every unwound frame alive while a handler runs or sleeps.
        error.__traceback__ = error.__context__ = None
        return thrown

    def record_trace(self, error: Exception, caller: FrameType | None = None) -> StackTrace:
        """Where an error was raised. Native frames leave no traceback, so it is kept in the error.

        `caller` is the innermost frame that is still running; by default, the catcher's caller.
        """
        kept: dict[str, StackTrace] = vars(error)
        if "java_trace" not in kept:
            traceback = error.__traceback__
            caller = caller or (traceback.tb_frame.f_back if traceback else None)
            kept["java_trace"] = self.trace(caller, [*walk_tb(traceback)][::-1])
        return kept["java_trace"]

    def trace(self, caller: FrameType | None, unwound: list[tuple[FrameType, int]]) -> StackTrace:
        """The innermost Java frames of the current thread.

        They are those in `unwound`, as (frame, line number), then `caller` and its own callers.
        """
        found = chain(filter(None, starmap(self._location, unwound)), self.callers(caller))
        innermost = islice(found, _TRACE_LIMIT)
        return tuple([self._locations.setdefault(each, each) for each in innermost])

    def callers(self, caller: FrameType | None) -> Iterator[tuple[MemberRef, int]]:
        """The methods and offsets that led to a frame of the current thread, innermost first."""
        thread = self._scheduler.current
        running = (
            frame[:2] if isinstance(frame, JavaFrame) else self._location(frame, frame.f_lineno)
            for frame in self._scheduler.frames(thread, outward_from(caller))
        )
        waiting = (each[:2] for each in reversed(thread.saved_frames) if type(each) is not Steps)
        return filter(None, chain(running, waiting))

    def _location(self, frame: FrameType, line_number: int) -> tuple[MemberRef, int] | None:
        translation = self.program.translations.get(id(frame.f_code))
        if translation is None or (line := translation.line(line_number)).pc < 0:
            return None
        # Where an expression is split into lines depends on where the translation was entered.
        pc = line.pc if line.safepoint else translation.flow.statement_end(line.pc)
        return translation.flow.method.reference, pc

    def _java_equivalent(self, error: Exception) -> tuple[str, str | None]:
        """The class and message of the Java exception."""
        name, message = type(error).__name__, str(error)
        if isinstance(error, Unresolved):
            return error.args[0], error.args[1]
        if type(error).__module__ == errors.__name__:
            for package in _ERROR_PACKAGES:
                if package + name in LIBRARY:
                    return package + name, message
        if isinstance(error, AttributeError):
            if message.startswith("'NoneType'"):
                return "java/lang/NullPointerException", None
            if (error.name or "").startswith(Symbol.SELECTOR + "_"):
                owner = java_name(getattr(error.obj, "java_name", "?"))
                method = "".join(self.program.symbols.get(error.name or "", ("?",))[:2])
                return "java/lang/NoSuchMethodError", f"{owner}.{method}"
        if isinstance(error, IndexError):
            return "java/lang/ArrayIndexOutOfBoundsException", None
        if isinstance(error, ZeroDivisionError):
            return "java/lang/ArithmeticException", "/ by zero"
        if isinstance(error, MemoryError):
            return "java/lang/OutOfMemoryError", None
        if isinstance(error, RecursionError):
            return "java/lang/StackOverflowError", None
        # Code that a verifier would have refused, or a bug in midp.
        return "java/lang/InternalError", f"{name}: {message}"

    def describe(self, throwable: Throwable) -> list[str]:
        """The trace as Java prints it, with source lines if the jar has them."""
        described = []
        for method, pc in throwable.trace:
            lines = [line for start, line in self.program.method(method).lines if start <= pc]
            where = f"line {lines[-1]}" if lines else f"offset {pc}"
            described.append(f"{java_name(method.owner)}.{method.name} ({where})")
        return described
