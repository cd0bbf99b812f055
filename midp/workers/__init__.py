"""A pool of processes that run picklable calls, with optional limits on time and memory."""

from midp.workers.pool import WorkerError, WorkerPool, cpu_count
from midp.workers.worker import RemoteTraceback, scratch_folder

__all__ = ["RemoteTraceback", "WorkerError", "WorkerPool", "cpu_count", "scratch_folder"]
