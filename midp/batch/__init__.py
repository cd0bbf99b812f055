"""Many logs verified, or many games run to screenshots, each in a process that can be stopped."""

from midp.batch.job import Limits, Options
from midp.batch.runner import Summary, run_batch

__all__ = ["Limits", "Options", "Summary", "run_batch"]
