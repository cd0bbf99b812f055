"""The program that a worker process runs, and the messages that it exchanges with its pool.

The pool sends `(pickled call, time limit)` to the worker's stdin. The worker replies on its stdout
with `(kind, data)` pairs: RUNNING when the call begins, COMPILING and RUNNING again around each
compilation, and finally RETURNED or RAISED with the pickled result or exception.
"""

import faulthandler
import functools
import math
import os
import pickle
import queue
import shutil
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import cloudpickle

RUNNING, COMPILING, RETURNED, RAISED, CLOSED = range(5)
SCRATCH_VARIABLE = "MIDP_WORKER_SCRATCH"
COMPILING_SECONDS = 600
"""The time allowed for starting up and compiling, on top of a call's own limit."""
IDLE_SECONDS = 30
"""A worker exits after this long without a call, since a pool on a cluster is never closed."""
_GREETING = b"midp worker\n"


class RemoteTraceback(Exception):
    """The text of a traceback in a worker. It is the `__cause__` of what the call raised."""


class Channel:
    """Sends pairs down one pipe, while a thread reads pairs from another into `inbox`.

    When the other process has gone, the thread closes both pipes, calls `on_close` and adds a
    CLOSED message.
    """

    def __init__(
        self, reader: IO[bytes], writer: IO[bytes], on_close: Callable[[], None] = lambda: None
    ) -> None:
        self.inbox: queue.SimpleQueue[tuple[Any, Any]] = queue.SimpleQueue()
        self._writer = writer
        writer.write(_GREETING)
        threading.Thread(target=self._read, args=(reader, on_close), daemon=True).start()

    def send(self, first: object, second: object = None) -> None:
        """Does nothing if the pipe is broken, which the reading thread reports."""
        with suppress(OSError, ValueError):
            self._writer.write(pickle.dumps((first, second)))
            self._writer.flush()

    def _read(self, reader: IO[bytes], on_close: Callable[[], None]) -> None:
        with suppress(Exception), reader, self._writer:
            # Skip anything that was printed as Python started, as by a sitecustomize.py.
            next(line for line in reader if line.endswith(_GREETING))
            while True:
                self.inbox.put(pickle.load(reader))
        on_close()
        self.inbox.put((CLOSED, None))


def scratch_folder() -> Path:
    """In a worker, a temporary folder of its own, which is removed however the worker ends."""
    return Path(os.environ[SCRATCH_VARIABLE])


def serve() -> None:
    """Run calls until the pool's process ends, even in the middle of one, or no more calls come."""
    devnull = os.open(os.devnull, os.O_RDWR)
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), on_close=_exit)
    os.dup2(devnull, 0)
    os.dup2(devnull, 1)
    sys.stdout = os.fdopen(devnull, "w", encoding="utf-8", errors="replace")
    faulthandler.enable(2)
    try:
        while True:
            channel.send(*_run(channel, *channel.inbox.get(timeout=IDLE_SECONDS)))
    finally:
        _exit()


def _exit() -> None:
    """End this process at once, and on POSIX also the processes that its calls started."""
    try:
        shutil.rmtree(scratch_folder(), ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
    finally:
        os._exit(0)


def _run(channel: Channel, pickled_call: bytes, seconds: float) -> tuple[int, bytes]:
    try:
        call = pickle.loads(pickled_call)  # which may import modules, before the clock starts
        if seconds < math.inf:
            _report_compiling(channel)
            # If the pool is killed while the call holds the GIL, only this timer can stop it.
            faulthandler.dump_traceback_later(seconds + COMPILING_SECONDS, file=2, exit=True)
        channel.send(RUNNING)
        return RETURNED, cloudpickle.dumps(call())
    except BaseException as error:
        return RAISED, _pickle_exception(error)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _pickle_exception(error: BaseException) -> bytes:
    """Pickle an exception with its traceback. One that pickling breaks becomes a RuntimeError."""
    cause = RemoteTraceback("\n" + "".join(traceback.format_exception(error)))
    with suppress(Exception):
        data: bytes = cloudpickle.dumps((error, cause))
        pickle.loads(data)
        return data
    text = "".join(traceback.format_exception_only(error)).strip()
    return pickle.dumps((RuntimeError(text), cause))


@functools.cache
def _report_compiling(channel: Channel) -> None:
    """Tell the pool whenever numba compiles, which does not count against a call's time."""
    with suppress(ImportError, AttributeError, ValueError):
        from numba.core import event

        class CompilerListener(event.Listener):  # type: ignore[misc]
            depth = 0

            def on_start(self, _: object) -> None:
                self.depth += 1
                channel.send(COMPILING)

            def on_end(self, _: object) -> None:
                self.depth -= 1
                channel.send(COMPILING if self.depth else RUNNING)

        event.register("numba:compiler_lock", CompilerListener())
