"""Choosing each report's type by its suffix, and refusing a bad path before any frame is run."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.reports.animation import AnimationReport
from midp.comparison.reports.csv import CsvReport
from midp.comparison.reports.html import HtmlReport
from midp.comparison.result import CompareResult
from midp.errors import InputError
from midp.util.files import StrPath

_ANIMATION_SUFFIXES = (".gif", ".apng", ".png")


class Report(Protocol):
    """Gets `add` after each frame, while the runs still hold that frame, and `finish` once."""

    def add(self, diff: FrameDiff) -> None: ...
    def finish(self, result: CompareResult) -> None: ...


@contextmanager
def open_reports(
    paths: Sequence[StrPath], comparison: Comparison, length: int, scale: int, every: int
) -> Iterator[list[Report]]:
    with ExitStack() as stack:
        reports: list[Report] = []
        for path in dict.fromkeys(map(Path, paths)):
            suffix = path.suffix.lower()
            if suffix in (".html", ".htm"):
                reports.append(HtmlReport(path, comparison, length))
            elif suffix == ".csv":
                reports.append(CsvReport(path, comparison, stack))
            elif suffix in _ANIMATION_SUFFIXES:
                reports.append(AnimationReport(path, comparison, stack, length, scale, every))
            else:
                known = ", ".join((".html", ".csv", *_ANIMATION_SUFFIXES))
                raise InputError(f"cannot write {path}: a report's name must end in one of {known}")
        yield reports
