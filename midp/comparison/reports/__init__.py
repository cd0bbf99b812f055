"""The files that `--out` names. Each is fed a frame at a time, and appears whole or not at all."""

from midp.comparison.reports.opening import Report, open_reports

__all__ = ["Report", "open_reports"]
