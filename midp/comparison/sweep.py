"""Finding the smallest format that is enough, by comparing many formats with the reference.

The number of integer bits has no effect until something overflows. So each precision is first
tried with all the integer bits that fit in 32. Then the coarsest one that passes loses integer
bits until it overflows.
"""

import sys
from collections.abc import Callable
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, number_system
from midp.comparison.differences import Comparison
from midp.comparison.result import Rows
from midp.comparison.runs import Run, Setup
from midp.comparison.source_location import SourceLocator
from midp.comparison.workers import sweep_pool
from midp.emulator import crash_frame
from midp.headless import Progress

FRACTION_BITS = (2, 4, 6, 8, 10, 12, 16, 20, 24)
_SIXTEEN_BIT_FORMATS = ("q8.8", "q12.4")
_GROUP_SIZE = 4  # how many formats share one job, and so one run of the reference
MAX_DECISIONS = 3_000_000
"""A frame that makes more calls of the _DECISIONS methods is taken to be an endless loop."""
_DECISIONS = ("lt", "le", "gt", "ge", "eq", "bool", "floor", "ceil", "int", "round")


class _CountingSystem(FixedSystem):
    """Counts overflows. It also ends a loop such as `while x < 10: x += step` whose step is 0."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.overflows = self.decisions = 0
        self.overflow_where: str | None = None

    def overflowed(self, count: int = 1) -> None:
        self.overflows += count
        self.overflow_where = self.overflow_where or SourceLocator().find(sys._getframe()).where

    def make_number_class(self) -> type[Fixed]:
        cls = super().make_number_class()
        for name in _DECISIONS:
            setattr(cls, f"__{name}__", self._counted(getattr(cls, f"__{name}__")))
        return cls

    def _counted(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def method(*arguments: Any) -> Any:
            self.decisions += 1
            if self.decisions > MAX_DECISIONS:
                raise TimeoutError(f"the frame did not end in {MAX_DECISIONS:,} comparisons")
            return original(*arguments)

        return method


def _try_group(setup: Setup, length: int, names: list[str], against: str, tolerance: float) -> Rows:
    """A worker's job: compare the named formats with one run of the reference."""
    systems, reference = list(map(_CountingSystem, names)), Run(setup, number_system(against))
    comparisons = [Comparison(Run(setup, system), reference, tolerance) for system in systems]
    running = list(zip(systems, comparisons, strict=True))
    for _ in range(length):
        reference.step()
        for system, comparison in running:
            system.decisions = 0
            comparison.subject.step()
        running = [(system, comparison) for system, comparison in running if comparison.add_frame()]
        if not running:
            break
    return list(map(_row, systems, comparisons))


def _row(system: _CountingSystem, comparison: Comparison) -> dict[str, Any]:
    crash = comparison.subject.crash
    return {
        "numbers": system.name,
        "bits": system.bits,
        "passes": comparison.same_outcome and not system.overflows and not crash,
        "same_outcome": comparison.same_outcome and not crash,
        "overflows": system.overflows,
        "overflow_where": system.overflow_where,
        "first_pixel": comparison.first("pixel"),
        "first_outcome": comparison.first("outcome"),
        "largest_error": comparison.largest_error,
        "crash": comparison.subject.crash_text,
        "crash_frame": crash and crash_frame(crash),
    }


def _try_narrower(setup: Setup, length: int, name: str, against: str, tolerance: float) -> Rows:
    """A worker's job: try a format with the fewest integer bits that fit, and with one fewer."""
    widest, rest = name[1:].split(".")
    names = [f"q{bits}.{rest}" for bits in range(1, int(widest) + 1)]
    fewest = next((i for i, each in enumerate(names[:-1]) if _fits(setup, length, each)), None)
    chosen = names[-2:-1] if fewest is None else names[max(fewest - 1, 0) : fewest + 1]
    return _try_group(setup, length, chosen, against, tolerance)


def _fits(setup: Setup, length: int, name: str) -> bool:
    """Whether the game runs to the end in a format without an overflow or a crash."""
    system = _CountingSystem(name)
    run = Run(setup, system)
    for _ in range(length):
        if run.crash or system.overflows:
            break
        system.decisions = 0
        run.step()
    return not run.crash and not system.overflows


def _size(name: str) -> tuple[int, int, bool]:
    system = FixedSystem.named(name)
    return system.bits, system.fraction_bits, system.rounds


def sweep_formats(setup: Setup, comparison: Comparison, length: int, progress: Progress) -> Rows:
    """The result's `sweep`. Every format has the subject's options, with and without `round`."""
    subject, reference = comparison.runs
    if reference.crash:  # there is no outcome to compare with
        raise reference.crash
    own, *options = subject.numbers.name.split(",")
    layouts = [f"q{32 - bits}.{bits}" for bits in FRACTION_BITS] + list(_SIXTEEN_BIT_FORMATS)
    layouts += [own] if isinstance(subject.numbers, FixedSystem) and own not in layouts else []
    kept = [option for option in options if option != "round"]
    names = [
        number_system(",".join([layout, *mode, *kept])).name
        for layout in layouts
        for mode in ([], ["round"])
    ]
    groups = [names[start : start + _GROUP_SIZE] for start in range(0, len(names), _GROUP_SIZE)]
    rows: dict[str, dict[str, Any]] = {}
    with sweep_pool(setup, len(groups)) as run_jobs:

        def gather(job: Callable[..., Rows], items: list[Any]) -> None:
            arguments = [(length, it, reference.numbers.name, comparison.tolerance) for it in items]
            for new_rows in run_jobs(job, arguments):
                rows.update({row["numbers"]: row for row in new_rows})
                progress(len(rows), max(len(rows), len(names) + 4))

        gather(_try_group, groups)
        passing = [name for name, row in rows.items() if row["passes"]]
        passing.sort(key=lambda name: FixedSystem.named(name).fraction_bits, reverse=True)
        coarsest_by_rounding = {FixedSystem.named(name).rounds: name for name in passing}
        gather(_try_narrower, list(coarsest_by_rounding.values()))
    return [rows[name] for name in sorted(rows, key=_size)]
