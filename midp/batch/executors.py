"""Where jobs run: in processes on this machine, or on a Dask cluster."""

import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from midp.batch.job import Answer, Job, failure
from midp.batch.pool import Pool, run_job
from midp.errors import InputError, import_extra, quoted
from midp.util.notices import notice

CONNECT_SECONDS = 10


class Place(NamedTuple):
    submit: Callable[[Job], Future[Answer]]
    room: Callable[[], int]  # how many jobs to have out at once
    answer: Callable[[Future[Answer]], Answer]


def processors() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def here(workers: int) -> Iterator[Place]:
    pool, threads = Pool(), ThreadPoolExecutor(workers)
    try:
        yield Place(lambda job: threads.submit(pool.run, job), lambda: 2 * workers, Future.result)
    finally:
        pool.close()
        threads.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Place]:
    distributed = import_extra("distributed", "cluster")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we say it in one line
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    lost = InputError(f"lost the scheduler at {address}: the same command will resume")

    def connected() -> None:
        if client.status != "running":
            raise lost

    def submit(job: Job) -> Future[Answer]:
        connected()
        future: Future[Answer] = executor.submit(run_job, job)
        return future

    def room() -> int:
        """Asked again and again, since workers come and go."""
        connected()
        try:
            return 4 * max(int(sum(client.nthreads().values())), 1)
        except OSError:
            raise lost from None

    def answer(future: Future[Answer]) -> Answer:
        try:
            return future.result()
        except distributed.KilledWorker:
            return failure("died", "every worker that took it died")
        except Exception as error:
            connected()
            return failure("died", f"the cluster raised {type(error).__name__}: {error}")

    with client:
        executor = client.get_executor(pure=False)
        if not client.nthreads():
            notice(f"waiting for a worker to join {address}")
        yield Place(submit, room, answer)
