"""Ending work between frames when a signal comes, so that the frames and the log are kept.

Python raises KeyboardInterrupt wherever it happens to be: halfway through writing a frame, or in a
destructor, which swallows it. Inside `deferred()` a signal is only noted, and each loop over frames
calls `check()`. A frame that does not end is broken off after `GRACE_SECONDS`, or soon after a
second Ctrl-C. If the game keeps catching that exception, TERM and HUP kill the process.

This module is imported before all the others, so it uses only the standard library.
"""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

SIGNALS = tuple(
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
)
GRACE_SECONDS = 5.0
_SECOND_GRACE_SECONDS = 0.25  # not 0: `timeout` and other wrappers deliver one signal twice
_RETRY_SECONDS = 0.05


class Interrupted(KeyboardInterrupt):
    """A signal ended the work."""

    def __init__(self, signal_number: int) -> None:
        super().__init__()
        self.signal_number = signal_number


class _Request:
    """A signal that has been noted."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number
        self.deadline = time.monotonic() + GRACE_SECONDS
        self.forced = False  # whether Interrupted has been raised in the middle of something


class _ThreadState(threading.local):
    """Signals are handled by the main thread, so other threads never see a request."""

    request: _Request | None = None
    deferring = False
    protected = 0  # how many `protected` blocks are open


_state = _ThreadState()


def listen(signals: Iterable[int] = SIGNALS) -> dict[int, Any]:
    """Install our handler for these signals, and return the handlers that they had.

    One that is ignored (as under nohup), or has a handler of the program's own, is left alone.
    """
    return {
        number: signal.signal(number, _handle)
        for number in signals
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)
    }


@contextmanager
def deferred() -> Iterator[None]:
    """Make Ctrl-C, and any signal given to `listen`, wait for `check()` or the block's end."""
    if _state.deferring or threading.current_thread() is not threading.main_thread():
        yield
        return
    handlers, report_unraisable = listen([signal.SIGINT]), sys.unraisablehook
    sys.unraisablehook = lambda lost: (
        None if isinstance(lost.exc_value, Interrupted) else report_unraisable(lost)
    )
    _state.deferring = True
    try:
        yield
        check()
    except Exception:
        check_swallowed()
        raise
    finally:
        request, _state.request, _state.deferring = _state.request, None, False
        if request:
            request.deadline = -1  # which ends its timer
        sys.unraisablehook = report_unraisable
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def protected() -> Iterator[None]:
    """A short block, such as writing one frame, that not even a second Ctrl-C breaks off."""
    _state.protected += 1
    try:
        yield
    finally:
        _state.protected -= 1


def requested() -> bool:
    """Whether a signal has asked for the work to end."""
    return _state.request is not None


def check() -> None:
    """Raise Interrupted if a signal has come. Call this where it is safe to stop."""
    if request := _state.request:
        raise Interrupted(request.signal_number)


def check_swallowed() -> None:
    """Raise Interrupted again if it broke off code that caught it and carried on."""
    if (request := _state.request) and request.forced:
        raise Interrupted(request.signal_number)


def caused(error: BaseException) -> bool:
    """Whether an exception is an interrupt, or may result from one that broke off a frame."""
    request = _state.request
    return isinstance(error, KeyboardInterrupt) or bool(request and request.forced)


def _handle(number: int, frame: FrameType | None) -> None:
    request, now = _state.request, time.monotonic()
    if request is None:
        _state.request = _Request(number)
        # Not threading.Thread: starting one takes locks that the interrupted code may hold.
        _thread.start_new_thread(_signal_when_overdue, (_state.request,))
    elif now < request.deadline:
        if number == signal.SIGINT:
            request.deadline = min(request.deadline, now + _SECOND_GRACE_SECONDS)
    elif _state.deferring and not (_state.protected or _unwinding() or _inside_llvm(frame)):
        if number != signal.SIGINT and request.forced and now > request.deadline + GRACE_SECONDS:
            signal.signal(number, signal.SIG_DFL)  # The game keeps catching the exception.
            signal.raise_signal(number)
        request.forced = True
        raise Interrupted(request.signal_number)


def _signal_when_overdue(request: _Request) -> None:
    """After the deadline, keep signalling: the handler may decline, or its exception be lost."""
    main = threading.main_thread()
    while request.deadline >= 0 and main.is_alive():
        if time.monotonic() >= request.deadline:
            if hasattr(signal, "pthread_kill"):  # which also ends a blocking system call
                signal.pthread_kill(main.ident or 0, request.signal_number)
            else:
                signal.raise_signal(request.signal_number)
        time.sleep(_RETRY_SECONDS)


def _unwinding() -> bool:
    """Whether Interrupted is already on its way up, and files are being closed."""
    error = sys.exception()
    while error and not isinstance(error, Interrupted):
        error = error.__context__
    return error is not None


def _inside_llvm(frame: FrameType | None) -> bool:
    """LLVM calls back into Python, and goes on with a wrong answer if the callback raises."""
    while frame and not str(frame.f_globals.get("__name__")).startswith("llvmlite."):
        frame = frame.f_back
    return frame is not None
