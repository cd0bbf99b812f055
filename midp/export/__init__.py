"""Writing a run to disk, a frame at a time, so that memory does not grow with the run."""

from midp.export.outputs import open_output

__all__ = ["open_output"]
