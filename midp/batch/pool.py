"""Keeping a job to its limits, by running it in a process that can be killed.

Local batches and Dask's workers both do it this way, so their results are the same.
"""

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
from contextlib import suppress
from pathlib import Path

import psutil

import midp
from midp.batch.job import Answer, Files, Job, failure

STARTED, COMPILING, COMPILED, GONE = "started", "compiling", "compiled", "gone"
COMPILING_SECONDS = 600  # allowed for starting up and compiling, on top of an item's own time
_LOOK_SECONDS = 0.02
_CENSUS_SECONDS = 0.2
_PROGRAM = (
    "import pathlib, sys; sys.path.append(sys.argv[1]); "
    "from midp.batch.worker import serve; serve(pathlib.Path(sys.argv[2]))"
)


class Worker:
    """One process, used for job after job while that is safe, since starting takes a second."""

    def __init__(self) -> None:
        self._scratch = tempfile.mkdtemp(prefix="midp-batch-")
        # -P: a numpy.py among the submissions in the current folder is not to be imported.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, Path(midp.__path__[0]).parent, self._scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the batch, not an item's death
        )
        self._watched = psutil.Process(self._process.pid)
        self._children: list[psutil.Process] = []
        self._next_census = 0.0
        self._replies: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.own_code: Files | None = None
        self.fit = True  # for another job
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe, suppress(Exception):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(GONE)

    def run(self, job: Job) -> Answer | None:
        """None if the process was gone before it began the job."""
        assert self._process.stdin is not None
        self.own_code, self.fit = job.own_code, False
        with suppress(OSError, ValueError):
            self._process.stdin.write(pickle.dumps(job))
            self._process.stdin.flush()
        limits, state = job.limits, ""
        spent, last = 0.0, time.monotonic()
        at_latest = last + limits.seconds + COMPILING_SECONDS
        while True:
            try:
                reply = self._replies.get(timeout=_LOOK_SECONDS)
            except queue.Empty:
                reply = state
            now = time.monotonic()
            spent, last = spent + (now - last) * (state in (STARTED, COMPILED)), now
            megabytes = self._megabytes()
            if isinstance(reply, Answer):
                # What one item leaves in memory must not be charged to the next.
                self.fit = megabytes < limits.megabytes / 2
                return reply
            if reply == GONE:
                return failure("died", f"its process {self._cause_of_death()}") if state else None
            if megabytes > limits.megabytes:
                return failure("memory", f"it used more than the limit of {limits.megabytes} MB")
            if spent > limits.seconds or now > at_latest:
                return failure("timeout", f"it took more than the limit of {limits.seconds:g} s")
            state = str(reply)

    def _megabytes(self) -> float:
        """With its children's: on Windows a virtual environment's python.exe only starts one."""
        if time.monotonic() >= self._next_census:  # which reads every process of the machine
            self._children = self._find_children()
            self._next_census = time.monotonic() + _CENSUS_SECONDS
        resident = 0
        for process in (self._watched, *self._children):
            with suppress(psutil.Error):
                resident += process.memory_info().rss
        return resident / 2**20

    def _find_children(self) -> list[psutil.Process]:
        """And theirs. Those found before are included: an orphan is still the item's doing."""
        found = {child for child in self._children if child.is_running()}
        for parent in (self._watched, *found):
            with suppress(psutil.Error):
                found.update(parent.children(recursive=True))
        return list(found)

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.stop()
        status = self._process.returncode
        if status >= 0:
            return f"exited with status {status}"
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"

    def stop(self) -> None:
        for child in self._find_children():
            with suppress(psutil.Error):
                child.kill()
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin is not None
            self._process.stdin.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


class Pool:
    """As many workers as there are calls of `run` at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()
        self._closed = False

    def run(self, job: Job) -> Answer:
        for fresh in (False, True):  # an idle worker may have left, or been killed
            worker = self._take(job, fresh)
            if worker is None:
                break
            try:
                answer = worker.run(job)
            finally:
                self._give_back(worker)
            if answer is not None:
                return answer
        return failure("died", "no process would start for it")

    def _take(self, job: Job, fresh: bool) -> Worker | None:
        with self._lock:
            if self._closed:
                return None
            if self._idle and not fresh:
                worker = self._idle.pop()
                if worker.own_code in (None, job.own_code):
                    return worker
                self._all.remove(worker)
                worker.stop()
            worker = Worker()
            self._all.add(worker)
            return worker

    def _give_back(self, worker: Worker) -> None:
        with self._lock:
            if worker.fit:
                self._idle.append(worker)
            else:
                self._all.discard(worker)
                worker.stop()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._all:
                worker.stop()


_shared = Pool()


def run_job(job: Job) -> Answer:
    """A cluster's task. Its processes leave by themselves when there is no more to do."""
    return _shared.run(job)
