"""The back end for jars: it runs a virtual machine one frame at a time, and saves its states."""

import sys
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from midp.arithmetic import NumberSystem
from midp.arithmetic.floating import JAVA
from midp.fields.checks import Value
from midp.jvm import floats
from midp.jvm.fields import FieldNames, FieldPath, list_fields
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.library.midp.lcdui.canvas import DoubleBuffer
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.media.system import JarMediaSystem
from midp.jvm.library.midp.midlet import Application
from midp.jvm.native import sampler
from midp.jvm.pygen.function import Translation
from midp.jvm.runtime import state
from midp.jvm.runtime.context import running
from midp.jvm.runtime.objects import StackTrace
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.virtual_machine import VirtualMachine
from midp.jvm.starvation import StarvationMonitor
from midp.jvm.suite import choose_midlet, open_program, suite_identity
from midp.jvm.verdict import StartMonitor, content_of
from midp.lcdui.raster.surface import Surface
from midp.media.system import media_system
from midp.phone import Device, Event, Profile
from midp.phone.keys import events_by_frame
from midp.phone.profile import Size
from midp.util.files import StrPath
from midp.util.notices import inform

FPS = 25
_FLUSH_FRAMES = 16
"""How often all queued draws are run. A queue takes memory, and keeps its source images alive."""
_PYTHON_DEPTH = 50_000  # high enough that Java's own depth limit is always reached first


class _DeepRecursion:
    """Raises Python's recursion limit, which is process-wide, while any OS thread runs a jar."""

    def __init__(self) -> None:
        self._lock, self._users, self._usual = threading.RLock(), 0, 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._usual, _PYTHON_DEPTH))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._usual)


_deep_recursion = _DeepRecursion()


class _Running:
    """Every call into a virtual machine is made inside this."""

    def __init__(self, jvm: VirtualMachine) -> None:
        self._vm = jvm

    def __enter__(self) -> VirtualMachine:
        self._token = running.set(self._vm)
        _deep_recursion.__enter__()
        return self._vm

    def __exit__(self, *_: object) -> None:
        _deep_recursion.__exit__()
        running.reset(self._token)


class JarState(NamedTuple):
    """The last state that could be captured, and the events to replay from it up to `frame`."""

    captured: state.VmState
    events: tuple[Event, ...]
    frame: int
    pokes: tuple[tuple[int, str, Value], ...]  # since the capture: the frame, path and value

    def __deepcopy__(self, memo: object) -> "JarState":
        return self  # It never changes.


class JarBackend:
    """Implements the emulator's `Backend` for a MIDlet."""

    is_jar = True
    interceptor: floats.Interceptor | None = None
    """Set this before `start` to replace operations on floats, as `midp compare` does."""
    capture_frames = 0
    """If set, the machine is captured this often, which bounds what a `JarState` has to replay."""

    def __init__(self, program: Program, path: Path, midlet: str, watch: Sequence[str]) -> None:
        self.name, self.content_hash = path.name, program.jar.digest[:16]
        self.part_hashes = {"": self.content_hash}
        self.identity = suite_identity(program, path.name)
        self.defaults: Mapping[str, Any] = {"fps": FPS, "numbers": JAVA}
        self.outcome = tuple(watch)
        self.console: list[str] = []
        self.errors: list[dict[str, Any]] = []
        self.has_drawn = True
        self.program, self._path, self._midlet = program, path, midlet
        self.arguments = program, path.absolute(), midlet, tuple(watch)  # for a copy of the run
        self._auto_phones: dict[Size | None, Profile] = {}
        self._names = FieldNames(program, midlet)
        self._watched = {name: FieldPath(self._names, name) for name in watch}
        self._translations: Mapping[int, Translation] = {}
        self._captured = state.VmState(b"", ())
        self._events_since: list[Event] = []
        self._pokes_since: list[tuple[int, str, Value]] = []
        self._os_thread = threading.get_ident()

    @property
    def game(self) -> NoReturn:
        raise AttributeError("a jar has no Python instance: use peek")

    def auto_phone(self, screen: Size | None) -> Profile:
        from midp.jvm.auto_phone import choose_phone

        if screen not in self._auto_phones:
            self._auto_phones[screen], summary = choose_phone(self.program, self._path, screen)
            inform(f"the phone for {self.name} is {summary}")
        return self._auto_phones[screen]

    def prepare(self, device: Device) -> None:
        """Nothing to do: a jar's classes load as it runs."""

    def start(self, device: Device) -> None:
        jar, package = self.program.jar, self._midlet.rpartition("/")[0]
        jvm = self._vm = VirtualMachine(self.program, device, self._float_operations(device))
        sampler.attach(jvm)
        self._translations = jvm.program.translations
        self.console, self.errors = jvm.console, jvm.errors
        self._starvation = StarvationMonitor(jvm, self.name)
        self._start_monitor = StartMonitor(jvm)
        device.heap, device.media = jvm.heap, JarMediaSystem(device)
        device.resources = lambda name: jar.resource("/" + name) or jar.resource(name, package)
        # Parked threads keep the virtual machine alive, so end them when this object is freed.
        self._finalizer = weakref.finalize(self, _end_threads, jvm)
        self._finalizer.atexit = False
        with _Running(self._vm):
            jvm.singleton(Application).launch(self._midlet)
            jvm.singleton(Display)
            jvm.singleton(DoubleBuffer)

    @cached_property
    def has_floats(self) -> bool:
        """Whether any of the jar's code handles a float or a double."""
        return floats.has_floats(self.program)

    def operations_in(self, system: NumberSystem) -> floats.Operations:
        """The operations on floats and doubles in a system, by names such as "fmul"."""
        return floats.operations(system, self.program)

    def _float_operations(self, device: Device) -> floats.Operations | None:
        """None if the jar can simply use Java's own."""
        system, replace = device.numbers, self.interceptor
        if system is None or (system.name == JAVA and not replace) or not self.has_floats:
            return None
        found = self.operations_in(system)
        return {name: replace(name, each) for name, each in found.items()} if replace else found

    def java_stack(self, frame: FrameType) -> Iterator[tuple[MemberRef, int]]:
        """The methods and offsets that led to a running Python frame, innermost first."""
        return self._vm.exceptions.callers(frame)

    def trace_of(self, error: Mapping[str, Any]) -> StackTrace:
        """The methods and offsets of one of `errors`, innermost first."""
        return self._vm.error_traces.get(tuple(error["stack"]), ())

    def instruction_at(self, frame: FrameType) -> tuple[MemberRef, int] | None:
        """The method and offset that a Python frame is running, if it is a translated method."""
        translation = self._translations.get(id(frame.f_code))
        if translation is None:
            return None
        return translation.flow.method.reference, max(translation.line(frame.f_lineno).pc, 0)

    def step(self, events: Sequence[Event]) -> None:
        is_due = self.capture_frames and self._vm.frame % self.capture_frames == 0
        if is_due or not self._captured.pickled:
            self.save()
        if self._os_thread != threading.get_ident():  # A greenlet cannot change threads.
            self.load(self.save()[0])
        self._events_since += events
        with _Running(self._vm):
            self._run_frame(events)
            if not self.exited:
                self._starvation.after_frame()
            self._start_monitor.after_frame(self.has_drawn, bool(events))

    def _run_frame(self, events: Sequence[Event]) -> None:
        jvm = self._vm
        self.has_drawn = False
        if not jvm.singleton(Application).destroyed:
            display = jvm.singleton(Display)
            _reporting(jvm, display.begin_frame, events, jvm.singleton(Application).on_event)
            end_ms = (jvm.frame + 1) * 1000 // jvm.device.fps
            jvm.scheduler.run_until(end_ms)
            self.has_drawn = display.dirty
            _reporting(jvm, display.end_frame)
            if self.exited:
                media_system(jvm.device).timeline.stop_all(end_ms)
        jvm.frame += 1
        if jvm.frame % _FLUSH_FRAMES == 0:
            for surface in jvm.device.mutable_surfaces:
                surface.flush()

    @property
    def exited(self) -> bool:
        return self._vm.singleton(Application).destroyed

    @property
    def starvation(self) -> str | None:
        return self._starvation.advice

    @property
    def start_failure(self) -> str | None:
        with _Running(self._vm):
            return self._start_monitor.failure()

    @property
    def shows_picture(self) -> bool:
        with _Running(self._vm) as jvm:
            return content_of(jvm) is not None

    def watch(self) -> dict[str, Any]:
        return {name: path.read(self._vm) for name, path in self._watched.items()}

    def watch_with(self, paths: Sequence[str]) -> dict[str, Any]:
        return {path: FieldPath(self._names, path).read(self._vm) for path in paths}

    def peek(self, name: str) -> Any:
        return FieldPath(self._names, name).read(self._vm, strict=True)

    def fields(self, max_elements: int) -> dict[str, Any]:
        return list_fields(self._names, self._vm, max_elements)

    def poke(self, path: str, value: Value) -> None:
        self._write(path, value)
        self._pokes_since.append((self._vm.frame, path, value))

    def _write(self, path: str, value: Value) -> None:
        make_real = partial(floats.poked_float, self._vm.device.numbers, self.program)
        FieldPath(self._names, path, "poke").write(self._vm, value, make_real)

    def save(self) -> tuple[JarState, int]:
        """A state, and the bytes that it adds. What is shared counts only in its first state."""
        counted = set(self._captured.shared)
        with _Running(self._vm) as jvm:
            if state.can_capture(jvm):
                self._captured, self._events_since, self._pokes_since = state.capture(jvm), [], []
        pickled, shared = self._captured
        size = len(pickled) + sum(_shared_bytes(it) for it in shared if it not in counted)
        events, pokes = tuple(self._events_since), tuple(self._pokes_since)
        return JarState(self._captured, events, self._vm.frame, pokes), size

    def prepare_to_load(self, saved: JarState) -> None:
        """Nothing to do: the jar's hash covers all its files."""

    def load(self, saved: JarState) -> None:
        if self._vm.engine != self._vm.device.engine:  # Each revision links classes differently.
            self._finalizer()
            self.start(self._vm.device)
        self._captured, self._events_since = saved.captured, list(saved.events)
        self._pokes_since = list(saved.pokes)
        self._os_thread = threading.get_ident()
        self._starvation.restart()
        by_frame = events_by_frame(saved.events)
        with _Running(self._vm) as jvm:
            state.restore(jvm, saved.captured)

            def run_to(frame: int) -> None:
                while jvm.frame < frame:
                    self._run_frame(by_frame.get(jvm.frame, ()))

            for frame, path, value in saved.pokes:
                run_to(frame)
                self._write(path, value)
            run_to(saved.frame)

    def close(self) -> None:
        _end_threads(self._vm)


def _shared_bytes(shared: state.Shared) -> int:
    return shared.pixels().nbytes if isinstance(shared, Surface) else shared.host_bytes()


def _end_threads(jvm: VirtualMachine) -> None:
    with _deep_recursion:  # Python aborts if a deep stack is unwound under its usual limit.
        jvm.scheduler.close()


def _reporting(jvm: VirtualMachine, action: Callable[..., None], *arguments: object) -> None:
    """Report an exception as the game's: unverified code can show an unconstructed object."""
    try:
        action(*arguments)
    except Exception as error:
        jvm.report(error)


def open_jar(path: StrPath, midlet: str | None = None, watch: Sequence[str] = ()) -> JarBackend:
    """Open a .jar or .jad for an Emulator. Raises InputError if it cannot be run.

    `midlet` chooses a MIDlet by number, title or class. `watch` lists the paths of fields to watch.
    """
    program, path = open_program(path), Path(path)
    return JarBackend(program, path, choose_midlet(program, path.name, midlet), watch)
