"""`midp batch`: verifies many logs, or runs many games to screenshots, in worker processes."""

from midp.batch.driver import Summary, run_batch
from midp.batch.job import Limits, Options

__all__ = ["Limits", "Options", "Summary", "run_batch"]
