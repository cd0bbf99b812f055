"""The parent's side of the pool: it starts workers, holds them to their limits and stops them."""

import math
import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import cloudpickle
import psutil

from midp.util.files import writing
from midp.workers import worker

_POLL_SECONDS = 0.02
_CHILD_SCAN_SECONDS = 0.2
_CGROUP = Path("/sys/fs/cgroup")
_PROGRAM = (
    "import sys; sys.path[:] = [*sys.argv[2:], *sys.path, sys.argv[1]]; "
    "from midp.workers.worker import serve; serve()"
)


class WorkerError(ChildProcessError, RuntimeError):
    """A call did not finish. `kind` is "timeout", "memory" or "died"; the message gives details."""

    def __init__(self, message: str, kind: str = "died") -> None:
        super().__init__(message)
        self.kind = kind


def cpu_count() -> int:
    """How many CPUs this process may use, given its affinity and its container's quota."""
    count = os.cpu_count() or 1
    with suppress(AttributeError):  # macOS has no affinity
        count = len(psutil.Process().cpu_affinity())
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # cgroup 2, 1
        with suppress(OSError, ValueError):
            quota, period = " ".join((_CGROUP / name).read_text("ascii") for name in names).split()
            if quota.isdigit():  # no quota is written "max" or -1
                count = min(count, math.ceil(int(quota) / int(period)))
    return count


class WorkerPool:
    """Runs calls in worker processes, with one worker for each thread that is inside `run`.

    A worker is a new interpreter on every platform, and never runs the caller's script again. It
    has the caller's environment, current folder and stderr, and its stdout is discarded. Workers
    are reused, since starting one takes about a second. They exit if this process is killed.

    A worker imports from the folders in `path` and then from Python's usual ones, which do not
    include the current folder.
    """

    def __init__(self, path: Iterable[str] = ()) -> None:
        self._path = [folder for folder in path if isinstance(folder, str)]
        self._lock = threading.Lock()
        self._idle: list[tuple[_Worker, object]] = []
        """The idle workers, each with the owner of its last call."""
        self._all: WeakSet[_Worker] = WeakSet()
        self._closed = False

    def run(
        self,
        call: Callable[[], Any],
        seconds: float = math.inf,
        megabytes: float = math.inf,
        owner: object = None,
    ) -> Any:
        """Return what `call()` returns in a worker, or raise what it raises.

        `seconds` limits the call's time, not counting start-up and numba's compiling. `megabytes`
        limits the resident memory of the worker and its descendants. A worker that has run a call
        with an `owner` is given only that owner's calls from then on.

        Raises WorkerError if the call passes a limit, the worker dies or the pool is closed, and
        WriteError if there is no room for a new worker's scratch folder.
        """
        pickled_call = cloudpickle.dumps(call)
        for fresh in (False, True):  # an idle worker may have exited, or been killed
            chosen = self._acquire(owner, fresh)
            try:
                if result := chosen.run(pickled_call, seconds, megabytes):
                    return pickle.loads(result)
            finally:
                if chosen.reusable:
                    self._idle.append((chosen, owner))
                else:
                    chosen.stop()
        raise WorkerError("no process would start for it")

    def close(self) -> None:
        """Kill every worker, busy or not. Any thread may call this."""
        with self._lock:
            self._closed = True
            for each in self._all:
                each.stop()

    def _acquire(self, owner: object, fresh: bool) -> "_Worker":
        with self._lock:
            if self._closed:
                raise WorkerError("the pool is closed")
            if self._idle and not fresh:
                chosen, last_owner = self._idle.pop()
                if last_owner in (None, owner):
                    return chosen
                chosen.stop()
            self._all.add(chosen := _Worker(self._path))
            return chosen


class _Worker:
    """One worker process."""

    def __init__(self, path: list[str]) -> None:
        with writing("the temporary folder of a worker process"):
            self._scratch = tempfile.mkdtemp(prefix="midp-worker-")
        self._process = subprocess.Popen(
            # -P: a file in the current folder, such as an untrusted numpy.py, is not imported.
            [sys.executable, "-P", "-c", _PROGRAM, Path(__file__).parents[2], *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", worker.SCRATCH_VARIABLE: self._scratch},
            # Keep the terminal's Ctrl-C from the worker, on POSIX and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._channel = worker.Channel(self._process.stdout, self._process.stdin)
        self._root = psutil.Process(self._process.pid)
        self._children: set[psutil.Process] = set()
        self._next_scan = 0.0
        self.reusable = False

    def run(self, pickled_call: bytes, seconds: float, megabytes: float) -> bytes | None:
        """Return the pickled result, or None if the process ended before it began the call."""
        self.reusable = False
        self._channel.send(pickled_call, seconds)
        state, spent, last = None, 0.0, time.monotonic()
        deadline = last + seconds + worker.COMPILING_SECONDS
        while True:
            kind, data = state, b""
            with suppress(queue.Empty):
                kind, data = self._channel.inbox.get(timeout=_POLL_SECONDS)
            now = time.monotonic()
            spent += now - last if state == worker.RUNNING else 0
            used = self._megabytes_used() if megabytes < math.inf else 0
            if kind == worker.RETURNED:
                # Memory that one call leaves behind must not count against the next.
                self.reusable = used < megabytes / 2
                return data
            if kind == worker.RAISED:
                error, cause = pickle.loads(data)
                raise error from cause
            if kind == worker.CLOSED:
                if state is None:
                    return None
                raise WorkerError(f"its process {self._cause_of_death()}")
            if used > megabytes:
                raise WorkerError(f"it used more than the limit of {megabytes} MB", "memory")
            if spent > seconds or now > deadline:
                raise WorkerError(f"it took more than the limit of {seconds:g} s", "timeout")
            state, last = kind, now

    def stop(self) -> None:
        """Kill the process and its descendants, and remove its scratch folder."""
        for child in self._find_children():
            with suppress(psutil.Error):
                child.kill()
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _megabytes_used(self) -> float:
        """Descendants count: on Windows, a virtual environment's python.exe works in a child."""
        if time.monotonic() >= self._next_scan:  # a scan reads every process on the machine
            self._children = self._find_children()
            self._next_scan = time.monotonic() + _CHILD_SCAN_SECONDS
        resident = 0
        for process in (self._root, *self._children):
            with suppress(psutil.Error):
                resident += process.memory_info().rss
        return resident / 2**20

    def _find_children(self) -> set[psutil.Process]:
        """All descendants, including any found earlier whose parent has since exited."""
        found = {child for child in self._children if child.is_running()}
        for parent in (self._root, *found):
            with suppress(psutil.Error):
                found.update(parent.children(recursive=True))
        return found

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.stop()
        status = self._process.returncode
        if status >= 0:
            return f"exited with status {status}"
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
