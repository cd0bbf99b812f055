"""Writing frames to disk, one at a time, so that memory does not grow with the run."""

from midp.export.outputs import open_output
from midp.util.ownership import claim

__all__ = ["claim", "open_output"]
