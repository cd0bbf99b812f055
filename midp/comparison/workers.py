"""Running jobs on one game in other processes, even a Game class that cannot be imported."""

import dataclasses
import inspect
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from types import ModuleType
from typing import Any

import cloudpickle
import loky
import psutil

from midp.comparison.runs import Setup
from midp.util import interrupts
from midp.util.files import writing
from midp.util.notices import notice

Job = Callable[..., Any]  # called with a Setup, and then its own arguments
Spread = Callable[[Job, Sequence[tuple[Any, ...]]], Iterator[Any]]

_STAND_IN = "midp_sent_game"
_packing = threading.Lock()  # cloudpickle's register is global


def _pack(setup: Setup) -> bytes:
    """A class goes by value, with its file's name, since that is where its resources are."""
    file, classes = None, setup.game.__mro__ if isinstance(setup.game, type) else ()
    with suppress(OSError, TypeError):
        file = os.path.abspath(inspect.getfile(classes[0])) if classes else None
    names = {kind.__module__ for kind in classes if not kind.__module__.startswith("midp.")}
    names -= sys.stdlib_module_names | cloudpickle.list_registry_pickle_by_value()
    with _packing, ExitStack() as stack:
        for name in names & sys.modules.keys():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        packed: bytes = cloudpickle.dumps((setup, file))
        return packed


def _work(packed: bytes, job: Job, arguments: tuple[Any, ...]) -> Any:
    setup, file = pickle.loads(packed)
    if isinstance(setup.game, type):
        module = sys.modules[_STAND_IN] = ModuleType(_STAND_IN)
        module.__file__ = file
        twin = type(setup.game.__name__, (setup.game,), {"__module__": _STAND_IN})
        setup = dataclasses.replace(setup, game=twin)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        return job(setup, *arguments)


def _leave_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""

    def watch(parent: psutil.Process) -> None:
        with suppress(psutil.Error):
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, args=(psutil.Process().parent(),), daemon=True).start()


@contextmanager
def _children_ignoring_ctrl_c() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too, which would each print a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # which children inherit
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _result(future: Future[Any]) -> Any:
    """A signal that also killed the workers is reported, rather than their death."""
    while not (wait([future], 0.1).done or interrupts.requested()):
        pass
    interrupts.check()
    return future.result()


@contextmanager
def workers(setup: Setup, most: int) -> Iterator[Spread]:
    """Give `spread(job, arguments)`, which yields the job's result for each, in order.

    The processes are new ones on every platform, and do not run the caller's script again.
    """
    try:
        packed = _pack(setup)
    except (pickle.PickleError, TypeError, AttributeError) as error:
        notice(f"sweeping in one process, since the game cannot be sent to others: {error}")
        yield lambda job, arguments: (job(setup, *each) for each in arguments)
        return
    with writing("the temporary files of the sweep's processes"):
        pool = loky.ProcessPoolExecutor(min(most, loky.cpu_count()), initializer=_leave_with_parent)

    def spread(job: Job, arguments: Sequence[tuple[Any, ...]]) -> Iterator[Any]:
        with _children_ignoring_ctrl_c():
            futures = [pool.submit(_work, packed, job, each) for each in arguments]
        return map(_result, futures)

    try:
        yield spread
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()
