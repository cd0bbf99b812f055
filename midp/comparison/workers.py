"""Runs a sweep's jobs in worker processes, even for a Game class that cannot be imported."""

import dataclasses
import inspect
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from types import ModuleType
from typing import Any

import cloudpickle

from midp.comparison.runs import Setup
from midp.util import interrupts
from midp.util.notices import notice
from midp.workers import WorkerError, WorkerPool, cpu_count

RunJobs = Callable[[Callable[..., Any], Sequence[tuple[Any, ...]]], Iterator[Any]]

_GAME_MODULE = "midp_sent_game"
_registry_lock = threading.Lock()
"""Guards cloudpickle's process-wide list of the modules to pickle by value."""


def _pickle_setup(setup: Setup) -> bytes:
    """Pickle a Game class by value, with the path of its file, which locates its resources."""
    file, classes = None, setup.game.__mro__ if isinstance(setup.game, type) else ()
    with suppress(OSError, TypeError):
        file = os.path.abspath(inspect.getfile(classes[0])) if classes else None
    names = {kind.__module__ for kind in classes if not kind.__module__.startswith("midp.")}
    names -= sys.stdlib_module_names | cloudpickle.list_registry_pickle_by_value()
    with _registry_lock, ExitStack() as stack:
        for name in names & sys.modules.keys():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        pickled: bytes = cloudpickle.dumps((setup, file, sys.argv))
        return pickled


def _run_job(pickled_setup: bytes, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Runs in a worker. A Game class is subclassed in a stub module that names its file."""
    setup, file, sys.argv = pickle.loads(pickled_setup)
    if isinstance(setup.game, type):
        module = sys.modules[_GAME_MODULE] = ModuleType(_GAME_MODULE)
        module.__file__ = file
        subclass = type(setup.game.__name__, (setup.game,), {"__module__": _GAME_MODULE})
        setup = dataclasses.replace(setup, game=subclass)
    return job(setup, *arguments)


def _result(future: Future[Any]) -> Any:
    """Wait for a job. If one signal ends both this process and its workers, report the signal."""
    while not (wait([future], 0.1).done or interrupts.requested()):
        pass
    interrupts.check()
    try:
        return future.result()
    except WorkerError as error:
        raise WorkerError(f"a job of the sweep failed: {error}") from None


@contextmanager
def sweep_pool(setup: Setup, most: int) -> Iterator[RunJobs]:
    """Give `run_jobs(job, arguments)`, which yields `job(setup, *each)` for each tuple, in order.

    The jobs run in up to `most` processes, which have the caller's `sys.path`, `sys.argv` and
    current folder. If the game cannot be pickled, they run in this process.
    """
    try:
        pickled = _pickle_setup(setup)
    except (pickle.PickleError, TypeError, AttributeError) as error:
        notice(f"sweeping in one process, since the game cannot be sent to others: {error}")
        yield lambda job, arguments: (job(setup, *each) for each in arguments)
        return

    def run_jobs(job: Callable[..., Any], arguments: Sequence[tuple[Any, ...]]) -> Iterator[Any]:
        calls = [partial(_run_job, pickled, job, each) for each in arguments]
        return map(_result, [threads.submit(pool.run, call) for call in calls])

    pool = WorkerPool(sys.path)
    # The pool closes first, which ends the jobs that the threads are waiting for.
    with ThreadPoolExecutor(min(most, cpu_count())) as threads, closing(pool):
        yield run_jobs
