"""Choosing each report by its suffix, and refusing a bad one before any work is done."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from midp.comparison.differences import Differences, Moment
from midp.comparison.reports.animation import Film
from midp.comparison.reports.csv import Sheet
from midp.comparison.reports.html import Page
from midp.comparison.result import CompareResult
from midp.errors import InputError
from midp.util.files import StrPath

_FILMS = (".gif", ".apng", ".png")


class Report(Protocol):
    def add(self, moment: Moment) -> None: ...
    def finish(self, result: CompareResult) -> None: ...


@contextmanager
def open_reports(
    paths: Sequence[StrPath], found: Differences, length: int, scale: int, every: int
) -> Iterator[list[Report]]:
    with ExitStack() as stack:
        reports: list[Report] = []
        for path in dict.fromkeys(map(Path, paths)):
            suffix = path.suffix.lower()
            if suffix in (".html", ".htm"):
                reports.append(Page(path, found, length))
            elif suffix == ".csv":
                reports.append(Sheet(path, found, stack))
            elif suffix in _FILMS:
                reports.append(Film(path, found, stack, length, scale, every))
            else:
                kinds = ", ".join((".html", ".csv", *_FILMS))
                raise InputError(f"cannot write {path}: a report's name ends in one of {kinds}")
        yield reports
