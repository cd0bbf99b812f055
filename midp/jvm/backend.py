"""A jar as the Emulator drives it: frames of virtual time, and states."""

import sys
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from midp.jvm.library.midp.lcdui.canvas import Panel
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.midlet import Application
from midp.jvm.peek import Peek
from midp.jvm.runtime import state
from midp.jvm.runtime.context import running
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.virtual_machine import VirtualMachine
from midp.jvm.suite import choose_midlet, open_program, suite_identity
from midp.phone import Device, Event
from midp.util.files import StrPath

FPS = 25
_FLUSH_FRAMES = 16
"""How often all queued draws are run. A queue takes memory, and keeps its source images alive."""
_PYTHON_DEPTH = 50_000  # enough that Java's own limit on calls always comes first


class _DeepRecursion:
    """Python's limit is the whole process's, so it is raised only while some thread runs a jar."""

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


class JarState(NamedTuple):
    """A captured machine, and the frames that have been run since, if it could not be captured."""

    captured: bytes
    events: tuple[Event, ...]
    frame: int


class JarBackend:
    """Implements the emulator's `Backend` for a MIDlet."""

    def __init__(self, program: Program, title: str, midlet: str, watch: Sequence[str]) -> None:
        self.name, self.content_hash = title, program.jar.digest[:16]
        self.part_hashes = {"": self.content_hash}
        self.identity = suite_identity(program, title)
        self.defaults: Mapping[str, Any] = {"fps": FPS}
        self.outcome = tuple(watch)
        self.console: list[str] = []
        self.errors: list[dict[str, Any]] = []
        self._program, self._midlet = program, midlet
        self._watched = {name: Peek(program, midlet, name) for name in watch}
        self._captured = b""
        self._events_since: list[Event] = []
        self._os_thread = threading.get_ident()

    @property
    def game(self) -> NoReturn:
        raise AttributeError("a jar has no Python instance: use peek")

    def prepare(self, device: Device) -> None:
        """Nothing to do: a jar's classes load as it runs."""

    def start(self, device: Device) -> None:
        jar, package = self._program.jar, self._midlet.rpartition("/")[0]
        machine = self._vm = VirtualMachine(self._program, device)
        self.console, self.errors = machine.console, machine.errors
        device.heap = machine.heap
        device.resources = lambda name: jar.resource("/" + name) or jar.resource(name, package)
        # Parked threads hold the virtual machine, but not this object.
        self._finalizer = weakref.finalize(self, _end_threads, machine)
        self._finalizer.atexit = False
        with self._running():
            machine.singleton(Application).launch(self._midlet)
            machine.singleton(Display)
            machine.singleton(Panel)

    @contextmanager
    def _running(self) -> Iterator[VirtualMachine]:
        token = running.set(self._vm)
        try:
            with _deep_recursion:
                yield self._vm
        finally:
            running.reset(token)

    def step(self, events: Sequence[Event]) -> None:
        if not self._captured:
            self.save()
        if self._os_thread != threading.get_ident():  # A greenlet cannot change threads.
            self.load(self.save()[0])
        self._events_since += events
        with self._running():
            self._run_frame(events)

    def _run_frame(self, events: Sequence[Event]) -> None:
        machine = self._vm
        if not machine.singleton(Application).destroyed:
            display = machine.singleton(Display)
            with _reporting(machine):
                display.begin_frame(events)
            machine.scheduler.run_until((machine.frame + 1) * 1000 // machine.device.fps)
            with _reporting(machine):
                display.end_frame()
        machine.frame += 1
        if machine.frame % _FLUSH_FRAMES == 0:
            for surface in machine.device.mutable_surfaces:
                surface.flush()

    @property
    def exited(self) -> bool:
        with self._running() as machine:
            return machine.singleton(Application).destroyed

    def watch(self) -> dict[str, Any]:
        return {name: peek.read(self._vm) for name, peek in self._watched.items()}

    def peek(self, name: str) -> Any:
        return Peek(self._program, self._midlet, name).read(self._vm, strict=True)

    def save(self) -> tuple[JarState, int]:
        with self._running() as machine:
            if state.can_capture(machine):
                self._captured, self._events_since = state.capture(machine), []
        saved = JarState(self._captured, tuple(self._events_since), self._vm.frame)
        return saved, len(self._captured)

    def load(self, saved: JarState) -> None:
        self._captured, self._events_since = saved.captured, list(saved.events)
        self._os_thread = threading.get_ident()
        script: dict[int, list[Event]] = {}
        for event in saved.events:
            script.setdefault(event.frame, []).append(event)
        with self._running() as machine:
            state.restore(machine, saved.captured)
            while machine.frame < saved.frame:
                self._run_frame(script.get(machine.frame, ()))

    def close(self) -> None:
        _end_threads(self._vm)


def _end_threads(machine: VirtualMachine) -> None:
    with _deep_recursion:  # Python aborts if a deep stack is unwound under its usual limit.
        machine.scheduler.close()


@contextmanager
def _reporting(machine: VirtualMachine) -> Iterator[None]:
    """Unverified code can show an object that was never constructed. That is the game's error."""
    try:
        yield
    except Exception as error:
        machine.report(error)


def open_jar(path: StrPath, midlet: str | None = None, watch: Sequence[str] = ()) -> JarBackend:
    """A .jar or .jad, ready for an Emulator. Raises InputError if it cannot be run."""
    program, title = open_program(path), Path(path).name
    return JarBackend(program, title, choose_midlet(program, title, midlet), watch)
