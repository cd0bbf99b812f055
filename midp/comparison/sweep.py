"""Finding the smallest format that is enough, by comparing many formats with the reference.

The number of integer bits has no effect until something overflows. So each precision is first
tried with all the integer bits that fit in 32. Then the coarsest one that passes loses integer
bits until it overflows. With several logs, a format must pass them all.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, NumberSystem, number_system
from midp.comparison.differences import Comparison
from midp.comparison.loop_guard import LoopGuard
from midp.comparison.overflow_counting import OverflowCountingSystem
from midp.comparison.result import Rows
from midp.comparison.runs import Run, Setup
from midp.comparison.source_location import SourceLocator
from midp.comparison.workers import sweep_pool
from midp.headless import Progress
from midp.replay import Log

FRACTION_BITS = (2, 4, 6, 8, 10, 12, 16, 20, 24)
_SIXTEEN_BIT_FORMATS = ("q8.8", "q12.4")
_GROUP_SIZE = 4  # how many formats share one job, and so one run of the reference
_DECISIONS = ("lt", "le", "gt", "ge", "eq", "bool", "floor", "ceil", "int", "round")
"""The methods that the LoopGuard counts: no loop can go on without one of them."""

Play = tuple[Log | None, int]  # a log, and how many frames of it to run


class _SweptSystem(OverflowCountingSystem):
    """Also notes the line of the first overflow, and ends a loop that the format makes endless."""

    def __init__(self, name: str) -> None:
        self.guard, self.locator = LoopGuard(), SourceLocator()
        super().__init__(name)
        self.overflow_where: str | None = None

    def overflowed(self, count: int = 1) -> None:
        super().overflowed(count)
        self.overflow_where = self.overflow_where or self.locator.find(sys._getframe()).where

    def start(self, setup: Setup) -> Run:
        run = Run(setup, self)
        self.locator = run.locator
        return run.start()

    def make_number_class(self) -> type[Fixed]:
        cls = super().make_number_class()
        for name in _DECISIONS:
            setattr(cls, f"__{name}__", self._counted(getattr(cls, f"__{name}__")))
        return cls

    def _counted(self, original: Callable[..., Any]) -> Callable[..., Any]:
        count = self.guard.count

        def method(*arguments: Any) -> Any:
            count()
            return original(*arguments)

        return method


def _try_group(setup: Setup, play: Play, names: list[str], against: str, tolerance: float) -> Rows:
    """A worker's job: compare the named formats with one run of the reference."""
    setup, systems = replace(setup, log=play[0]), list(map(_SweptSystem, names))
    reference = Run(setup, number_system(against)).start()
    comparisons = [Comparison(system.start(setup), reference, tolerance) for system in systems]
    running = comparisons
    for _ in range(play[1]):
        reference.step()
        for comparison in running:
            comparison.subject.step()
        running = [comparison for comparison in running if comparison.add_frame()]
        if not running:
            break
    for comparison in comparisons:
        comparison.finish()
        comparison.subject.close()
    reference.close()
    return list(map(_row, systems, comparisons))


def _row(system: _SweptSystem, comparison: Comparison) -> dict[str, Any]:
    crash = next((it for run, it in comparison.crashes if run is comparison.subject), None)
    log = comparison.subject.setup.log
    return {
        "numbers": system.name,
        "bits": system.bits,
        "passes": comparison.same_outcome and not system.overflows,
        "same_outcome": comparison.same_outcome,
        "overflows": system.overflows,
        "overflow_where": system.overflow_where,
        "first_pixel": comparison.first("pixel"),
        "first_outcome": comparison.first("outcome"),
        "largest_error": comparison.largest_error,
        "crash": crash and crash.error,
        "crash_frame": crash and crash.frame,
        "log": log and log.name,
    }


def _badness(row: dict[str, Any]) -> tuple[bool, bool, bool, float]:
    """Of one format's rows for several logs, the worst stands for them all."""
    return bool(row["crash"]), not row["same_outcome"], not row["passes"], row["largest_error"]


def _narrower(setup: Setup, plays: list[Play], name: str) -> list[str]:
    """A worker's job: the format with the fewest integer bits that fit, and that with one fewer."""
    widest, rest = name[1:].split(".")
    names = [f"q{bits}.{rest}" for bits in range(1, int(widest) + 1)]
    fitting = (
        i for i, it in enumerate(names[:-1]) if all(_fits(setup, play, it) for play in plays)
    )
    fewest = next(fitting, None)
    return names[-2:-1] if fewest is None else names[max(fewest - 1, 0) : fewest + 1]


def _fits(setup: Setup, play: Play, name: str) -> bool:
    """Whether the game runs to the end in a format without an overflow or a crash."""
    system = _SweptSystem(name)
    run = system.start(replace(setup, log=play[0]))
    for _ in range(play[1]):
        if run.crash or system.overflows:
            break
        run.step()
    run.close()
    return not run.crash and not system.overflows


def _size(name: str) -> tuple[int, int, bool]:
    system = FixedSystem.named(name)
    return system.bits, system.fraction_bits, system.rounds


def _first_formats(subject: NumberSystem) -> list[str]:
    """Each has the subject's options, and is tried with and without `round`."""
    own, *options = subject.name.split(",")
    layouts = [f"q{32 - bits}.{bits}" for bits in FRACTION_BITS] + list(_SIXTEEN_BIT_FORMATS)
    layouts += [own] if isinstance(subject, FixedSystem) and own not in layouts else []
    kept = [option for option in options if option != "round"]
    return [
        number_system(",".join([layout, *mode, *kept])).name
        for layout in layouts
        for mode in ([], ["round"])
    ]


def sweep_formats(
    setup: Setup, plays: list[Play], comparison: Comparison, progress: Progress
) -> Rows:
    """The result's `sweep`, for the systems and the tolerance of `comparison`."""
    names, against = _first_formats(comparison.subject.numbers), comparison.reference.numbers.name
    groups = [names[start : start + _GROUP_SIZE] for start in range(0, len(names), _GROUP_SIZE)]
    rows: dict[str, dict[str, Any]] = {}
    with sweep_pool(replace(setup, log=None), len(groups) * len(plays)) as run_jobs:

        def gather(groups: list[list[str]]) -> None:
            jobs = [(play, it, against, comparison.tolerance) for it in groups for play in plays]
            for new_rows in run_jobs(_try_group, jobs):
                for row in new_rows:
                    rows[row["numbers"]] = max(rows.get(row["numbers"], row), row, key=_badness)
                progress(len(rows), max(len(rows), len(names) + 4))

        gather(groups)
        passing = [name for name, row in rows.items() if row["passes"]]
        passing.sort(key=lambda name: FixedSystem.named(name).fraction_bits, reverse=True)
        coarsest_by_rounding = {FixedSystem.named(name).rounds: name for name in passing}
        narrower = run_jobs(_narrower, [(plays, it) for it in coarsest_by_rounding.values()])
        gather(list(filter(None, narrower)))
    return [rows[name] for name in sorted(rows, key=_size)]
