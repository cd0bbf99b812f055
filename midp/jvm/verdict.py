"""Judging whether a MIDlet got started. Nothing here changes a run, or is part of its state.

Many games throw an exception somewhere and play on, and a test MIDlet may only print. So an
exception alone proves nothing, and nor does a blank screen: the verdict needs both, or a start-up
that never completed.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import xxhash

from midp.jvm.library.midp.lcdui.canvas import Canvas, DoubleBuffer
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.library.midp.midlet import Application
from midp.jvm.runtime.virtual_machine import VirtualMachine
from midp.lcdui.image import surface_of
from midp.lcdui.raster.draw import Pixels

_PATIENCE_MS = 3000  # how long the remaining threads may idle on a blank screen after an exception
_MAIN_THREAD = "main"


def content_of(jvm: VirtualMachine) -> Pixels | None:
    """What the game shows, without title, ticker or soft keys; None if that is all one colour."""
    display, screen = jvm.singleton(Display), jvm.device.screen
    visible = display.visible
    with suppress(AttributeError):  # Unverified code can show an object that it never constructed.
        if isinstance(visible, Canvas):
            front = surface_of(jvm.singleton(DoubleBuffer).front).pixels()
            pixels = front[: visible.height(), : visible.width()]
        elif visible and screen and not display.soft_keys.is_open:
            bottom = visible.soft_keys_top()
            pixels = surface_of(screen).pixels()[max(bottom - visible.height(), 0) : bottom]
        else:
            return None
        if pixels.size and pixels.min() != pixels.max():
            return pixels
    return None


class StartMonitor:
    """Watches one run, and says whether its MIDlet has died without getting started."""

    def __init__(self, jvm: VirtualMachine) -> None:
        self._vm = jvm
        self._pictures: set[int] = set()  # the hashes of the first two that differ
        self._had_input = False
        self._at_first_error: tuple[int, int] | None = None  # the idle work, and the lines printed

    def after_frame(self, has_drawn: bool, had_input: bool) -> None:
        """What a MIDlet draws in the frame in which it closes is never seen, and is ignored."""
        jvm = self._vm
        application = jvm.singleton(Application)
        if self._at_first_error is None and jvm.errors:
            self._at_first_error = self._idle_work(), len(jvm.console)
        self._had_input |= had_input
        wanted = 0 if application.destroyed else 1 if application.has_started else 2
        if has_drawn and len(self._pictures) < wanted and (pixels := content_of(jvm)) is not None:
            self._pictures.add(xxhash.xxh3_64_intdigest(pixels.tobytes()))

    def failure(self) -> str | None:
        """How the MIDlet died, as the run stands now; None if it started, or may yet."""
        jvm = self._vm
        if error := self._start_up_error():
            plays_on = len(self._pictures) > 1 or (self._pictures and self._has_threads())
            return None if plays_on else f"{_start_up_step(error)} threw {_describe(error)}"
        if self._pictures:
            return None
        if jvm.singleton(Application).destroyed:
            if jvm.errors:
                return f"it threw {_describe(jvm.errors[0])}, and closed without showing anything"
            if not jvm.console and not self._had_input:
                return "it called notifyDestroyed without showing or printing anything"
            return None
        return self._blank_after_error() if self._at_first_error else None

    def _start_up_error(self) -> Mapping[str, Any] | None:
        """The exception that ended the constructor or `startApp`, if one did."""
        jvm = self._vm
        is_running = any(thread.name == _MAIN_THREAD for thread in jvm.scheduler.threads)
        if is_running or jvm.singleton(Application).has_started:
            return None
        return next((it for it in reversed(jvm.errors) if it["thread"] == _MAIN_THREAD), None)

    def _blank_after_error(self) -> str | None:
        assert self._at_first_error
        jvm, (idle_work, lines) = self._vm, self._at_first_error
        display, pictures = jvm.singleton(Display), jvm.singleton(DoubleBuffer).pictures
        if display.current is None and len(jvm.console) > lines:
            return None  # a console program that went on
        in_paint = [it for it in jvm.errors if any(".paint (" in at for at in it["stack"])]
        failed_paints = sum(error["count"] for error in in_paint)
        # A first paint often throws while another thread is still loading what it needs.
        if failed_paints >= max(pictures, 2 if self._has_threads() else 1):
            return f"every paint threw {_describe(in_paint[0])}"
        awaits_paint = display.current is not display.visible or (
            isinstance(display.current, Canvas) and not pictures
        )
        has_idled = self._idle_work() - idle_work >= _PATIENCE_MS * jvm.scheduler.speed
        if not has_idled and (self._has_threads() or awaits_paint):
            return None
        error = jvm.errors[0]
        return f"it showed nothing, and its thread {error['thread'][:60]} threw {_describe(error)}"

    def _has_threads(self) -> bool:
        """Whether any thread is alive, other than the phone's own for events and sound."""
        return any(not it.repeats or it.name == "Timer" for it in self._vm.scheduler.threads)

    def _idle_work(self) -> int:
        return self._vm.scheduler.idle_work + self._vm.scheduler.waiting_work


def _start_up_step(error: Mapping[str, Any]) -> str:
    outermost = error["stack"][-1] if error["stack"] else ""
    steps = {
        "<clinit>": "a static initialiser",
        "<init>": "its constructor",
        "startApp": "startApp",
    }
    return next((step for name, step in steps.items() if f".{name} (" in outermost), "its start-up")


def _describe(error: Mapping[str, Any]) -> str:
    return ": ".join(filter(None, (error["exception"], (error["message"] or "")[:300])))
