"""Choosing each report's type by its suffix, and refusing a bad path before any frame is run."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.reports.animation import AnimationReport
from midp.comparison.reports.csv import (
    CONSTANTS_SIGNATURE,
    FRAMES_SIGNATURE,
    ConstantsReport,
    CsvReport,
)
from midp.comparison.reports.html.report import HtmlReport
from midp.comparison.result import CompareResult
from midp.errors import InputError
from midp.util.files import StrPath, existing_parent
from midp.util.ownership import SIGNATURE, check_writable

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
    """Raise InputError, before any game is loaded, for a report that could not be written."""
    known = (*_HTML_SUFFIXES, ".csv", *_ANIMATION_SUFFIXES)
    paths = _distinct(options.paths)
    for path in paths:
        suffix = path.suffix.lower()
        if suffix not in known:
            names = ", ".join(it for it in known if it != ".htm")
            raise InputError(f"cannot write {path}: a report's name must end in one of {names}")
        _check_replaceable(path, FRAMES_SIGNATURE if suffix == ".csv" else SIGNATURE)
    if options.constants is not None:
        path = Path(options.constants)
        if path.suffix.lower() != ".csv":
            raise InputError(f"cannot write {path}: the name for --constants must end in .csv")
        if os.path.realpath(path) in map(os.path.realpath, paths):
            raise InputError(f"{path} is named by both --out and --constants: give each its own")
        _check_replaceable(path, CONSTANTS_SIGNATURE)


def _distinct(paths: Sequence[StrPath]) -> list[Path]:
    """The paths, each once however it is spelled."""
    return list({os.path.abspath(path): Path(path) for path in paths}.values())


def _check_replaceable(path: Path, signature: bytes) -> None:
    """A report is written beside its path and then renamed, so its folder must be writable too."""
    check_writable(path, signature)
    folder = existing_parent(Path(os.path.realpath(path)))
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {path}: {folder} is not a folder that can be written")


def check_constants(options: ReportOptions, comparison: Comparison) -> None:
    """Raise InputError if constants are asked for, and these runs will not gather any."""
    if options.constants is not None and not comparison.traces:
        raise InputError(
            "--constants needs a traced fixed-point run: compare a format with another number "
            "system, as in --numbers q16.16 --against float, and leave out --no-trace"
        )


@contextmanager
def open_reports(
    options: ReportOptions, comparison: Comparison, length: int
) -> Iterator[list[Report]]:
    """Open the reports that `check_reports` has accepted, before the first frame."""
    check_reports(options)  # again, since playing other logs may have taken long
    with ExitStack() as stack:
        reports: list[Report] = []
        for path in _distinct(options.paths):
            suffix = path.suffix.lower()
            if suffix in _HTML_SUFFIXES:
                reports.append(HtmlReport(path, comparison, length, options.raw))
            elif suffix == ".csv":
                reports.append(CsvReport(path, comparison, stack, options.raw))
            else:
                scale, every = options.scale, options.every
                reports.append(AnimationReport(path, comparison, stack, length, scale, every))
        if options.constants is not None:
            reports.append(ConstantsReport(Path(options.constants)))
        yield reports
