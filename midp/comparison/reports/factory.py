"""Choosing each report's type by its suffix, and refusing a bad path before any frame is run."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.reports.animation import AnimationReport
from midp.comparison.reports.csv import CsvReport
from midp.comparison.reports.html import HtmlReport
from midp.comparison.result import CompareResult
from midp.errors import InputError
from midp.util.files import StrPath

_HTML_SUFFIXES = (".html", ".htm")
_ANIMATION_SUFFIXES = (".gif", ".apng", ".png")


class Report(Protocol):
    """Gets `add` after each frame, while the runs still hold that frame, and `finish` once."""

    def add(self, diff: FrameDiff) -> None: ...
    def finish(self, result: CompareResult) -> None: ...


class ReportOptions(NamedTuple):
    """The arguments of `compare` that say what to write."""

    paths: Sequence[StrPath]
    constants: StrPath | None
    raw: bool
    scale: int
    every: int


def check_reports(options: ReportOptions) -> None:
    """Raise InputError for a report of an unknown type, before any game is loaded."""
    known = (*_HTML_SUFFIXES, ".csv", *_ANIMATION_SUFFIXES)
    for path in map(Path, options.paths):
        if path.suffix.lower() not in known:
            names = ", ".join(it for it in known if it != ".htm")
            raise InputError(f"cannot write {path}: a report's name must end in one of {names}")


@contextmanager
def open_reports(
    options: ReportOptions, comparison: Comparison, length: int
) -> Iterator[list[Report]]:
    with ExitStack() as stack:
        reports: list[Report] = []
        for path in dict.fromkeys(map(Path, options.paths)):
            suffix = path.suffix.lower()
            if suffix in _HTML_SUFFIXES:
                reports.append(HtmlReport(path, comparison, length))
            elif suffix == ".csv":
                reports.append(CsvReport(path, comparison, stack))
            else:
                scale, every = options.scale, options.every
                reports.append(AnimationReport(path, comparison, stack, length, scale, every))
        yield reports
