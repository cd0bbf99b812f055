"""Which format is enough: the same log in many formats, each against the reference.

Integer bits change nothing until they run out. So each precision is first tried with all the
integer bits that 32 leave it, and then the coarsest that passes is narrowed until it overflows.
"""

import sys
from collections.abc import Callable
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, NumberSystem, number_system
from midp.comparison.differences import Differences
from midp.comparison.runs import Run, Setup
from midp.comparison.source_location import Places
from midp.comparison.workers import workers
from midp.emulator import crash_frame
from midp.headless import Progress

Row = dict[str, Any]

FRACTION_BITS = (2, 4, 6, 8, 10, 12, 16, 20, 24)
_SIXTEEN_BITS = ("q8.8", "q12.4")
_GROUP = 4  # formats that share one run of the reference
MOST_DECISIONS = 3_000_000  # in one frame
_DECISIONS = ("lt", "le", "gt", "ge", "eq", "bool", "floor", "ceil", "int", "round")


class _Counted(FixedSystem):
    """Counts overflows. It also ends a loop such as `while x < 10: x += step` whose step is 0."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.overflows = self.decisions = 0
        self.where: str | None = None

    def overflowed(self, count: int = 1) -> None:
        self.overflows += count
        self.where = self.where or Places().find(sys._getframe()).where

    def make_number_class(self) -> type[Fixed]:
        cls = super().make_number_class()
        for name in _DECISIONS:
            setattr(cls, f"__{name}__", self._counting(getattr(cls, f"__{name}__")))
        return cls

    def _counting(self, plain: Callable[..., Any]) -> Callable[..., Any]:
        def method(*arguments: Any) -> Any:
            self.decisions += 1
            if self.decisions > MOST_DECISIONS:
                raise TimeoutError(f"no end to the frame after {MOST_DECISIONS:,} comparisons")
            return plain(*arguments)

        return method


def _try(setup: Setup, length: int, names: list[str], against: str, tolerance: float) -> list[Row]:
    systems, reference = list(map(_Counted, names)), Run(setup, number_system(against))
    pairs = [Differences(Run(setup, system), reference, tolerance) for system in systems]
    going = list(zip(systems, pairs, strict=True))
    for _ in range(length):
        reference.step()
        for system, pair in going:
            system.decisions = 0
            pair.ours.step()
        going = [(system, pair) for system, pair in going if pair.add()]
        if not going:
            break
    return list(map(_row, systems, pairs))


def _row(system: _Counted, pair: Differences) -> Row:
    crash = pair.ours.crash
    return {
        "numbers": system.name,
        "bits": system.bits,
        "passes": pair.same_outcome and not system.overflows and not crash,
        "same_outcome": pair.same_outcome and not crash,
        "overflows": system.overflows,
        "overflow_where": system.where,
        "first_pixel": pair.first("pixel"),
        "first_outcome": pair.first("outcome"),
        "largest_error": pair.largest_error,
        "crash": pair.ours.crash_text,
        "crash_frame": crash and crash_frame(crash),
    }


def _narrowed(setup: Setup, length: int, name: str, against: str, tolerance: float) -> list[Row]:
    """The fewest integer bits that hold the run, and one fewer to show why."""
    widest, rest = name[1:].split(".")
    names = [f"q{bits}.{rest}" for bits in range(1, int(widest) + 1)]
    fewest = next((i for i, each in enumerate(names[:-1]) if _holds(setup, length, each)), None)
    chosen = names[-2:-1] if fewest is None else names[max(fewest - 1, 0) : fewest + 1]
    return _try(setup, length, chosen, against, tolerance)


def _holds(setup: Setup, length: int, name: str) -> bool:
    system = _Counted(name)
    run = Run(setup, system)
    for _ in range(length):
        if run.crash or system.overflows:
            break
        system.decisions = 0
        run.step()
    return not run.crash and not system.overflows


def _size(row: Row) -> tuple[int, int, bool]:
    system = FixedSystem.named(row["numbers"])
    return system.bits, system.fraction_bits, system.rounds


def sweep_formats(
    setup: Setup,
    length: int,
    numbers: NumberSystem,
    against: NumberSystem,
    tolerance: float,
    progress: Progress,
) -> list[Row]:
    """A row for each format, smallest first. They keep the options of `numbers`, but `round`."""
    own, *options = numbers.name.split(",")
    layouts = [f"q{32 - bits}.{bits}" for bits in FRACTION_BITS] + list(_SIXTEEN_BITS)
    layouts += [own] if isinstance(numbers, FixedSystem) and own not in layouts else []
    kept = [option for option in options if option != "round"]
    names = [
        number_system(",".join([layout, *mode, *kept])).name
        for layout in layouts
        for mode in ([], ["round"])
    ]
    groups = [names[start : start + _GROUP] for start in range(0, len(names), _GROUP)]
    rows: dict[str, Row] = {}
    with workers(setup, len(groups)) as spread:

        def gather(job: Callable[..., list[Row]], each: list[Any]) -> None:
            for found in spread(job, [(length, it, against.name, tolerance) for it in each]):
                rows.update({row["numbers"]: row for row in found})
                progress(len(rows), max(len(rows), len(names) + 4))

        gather(_try, groups)
        passing = [row for row in rows.values() if row["passes"]]
        coarsest = {}
        for row in sorted(passing, key=lambda row: _size(row)[1], reverse=True):
            coarsest[_size(row)[2]] = row["numbers"]
        gather(_narrowed, list(coarsest.values()))
    return sorted(rows.values(), key=_size)
