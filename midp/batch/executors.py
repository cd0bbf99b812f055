"""Where jobs run: in a worker pool on this machine, or in one on each worker of a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple, cast

from midp.batch.execute import execute
from midp.batch.job import Job, JobResult, failure
from midp.errors import InputError, import_extra, quoted
from midp.util.notices import notice
from midp.workers import RemoteTraceback, WorkerError, WorkerPool

CONNECT_SECONDS = 10
_cluster_pool = WorkerPool()
"""The pool inside a Dask worker. It is never closed: its processes exit when they are idle."""


class JobExecutor(NamedTuple):
    """`submit` starts a job, `result` waits for it, and `capacity` is how many to have pending."""

    submit: Callable[[Job], Future[JobResult]]
    result: Callable[[Future[JobResult]], JobResult]
    capacity: Callable[[], int]
    remote: bool = False
    """Whether jobs must carry their files, since the workers do not share this disk."""


def run_job(job: Job, pool: WorkerPool = _cluster_pool) -> JobResult:
    """Run a job within its limits. Both executors use this, so their results are the same."""
    call, limits = partial(execute, job), job.limits
    try:
        return cast(JobResult, pool.run(call, limits.seconds, limits.megabytes, job.python_game))
    except WorkerError as error:
        return failure(error.kind, error)
    except BaseException as error:
        if not isinstance(error.__cause__, RemoteTraceback):
            raise
        return failure("died", f"its process raised {type(error).__name__}: {error}")


@contextmanager
def local_executor(workers: int) -> Iterator[JobExecutor]:
    # The pool closes first, which ends the jobs that the threads are waiting for.
    with ThreadPoolExecutor(workers) as threads, closing(WorkerPool()) as pool:
        run = partial(run_job, pool=pool)
        yield JobExecutor(lambda job: threads.submit(run, job), Future.result, lambda: 2 * workers)


@contextmanager
def dask_executor(address: str) -> Iterator[JobExecutor]:
    distributed = import_extra("distributed", "cluster")
    # Dask logs a failure at length, and the errors below say the same in one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    lost = InputError(f"lost the scheduler at {address}: the same command will resume")

    def check_connected() -> None:
        if client.status != "running":
            raise lost

    def submit(job: Job) -> Future[JobResult]:
        check_connected()
        return cast(Future[JobResult], executor.submit(run_job, job))

    def result(future: Future[JobResult]) -> JobResult:
        try:
            return future.result()
        except distributed.KilledWorker:
            return failure("died", "every worker that took it died")
        except Exception as error:
            check_connected()
            return failure("died", f"the cluster raised {type(error).__name__}: {error}")

    def capacity() -> int:
        """Asks the scheduler each time, since workers join and leave."""
        check_connected()
        try:
            return 4 * max(int(sum(client.nthreads().values())), 1)
        except OSError:
            raise lost from None

    with client:
        executor = client.get_executor(pure=False)
        if not client.nthreads():
            notice(f"waiting for a worker to join {address}")
        yield JobExecutor(submit, result, capacity, remote=True)
