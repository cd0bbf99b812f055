"""What the two runs of a comparison are, how they are started, and what reports call them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from midp.arithmetic import FixedSystem, NumberSystem, number_system
from midp.arithmetic.floating import JAVA
from midp.comparison.differences import Comparison
from midp.comparison.leaks import LeakDetector
from midp.comparison.runs import Run, Setup
from midp.comparison.shadows import TracedSystem
from midp.replay import Log
from midp.util.notices import notice

Numbers = str | NumberSystem | None


@dataclass(frozen=True)
class Sides:
    """The two runs as the user asked for them. A number system is None if it was not given."""

    subject: Setup
    reference: Setup
    numbers: Numbers
    against: Numbers
    differing_in: tuple[str, ...]  # any of "game", "phone" and "log"

    @classmethod
    def of(cls, subject: Setup, numbers: Numbers, against: Numbers, **others: Any) -> "Sides":
        """`others` has the reference's own `game`, `phone` or `log`."""
        log = Log.load(others["log"]) if "log" in others else subject.log
        if "log" in others and not subject.options.get("watch"):  # Both watch what either names.
            names = (name for it in (subject.log, log) if it for name in it.header.watch)
            subject = replace(
                subject, options={**subject.options, "watch": [*dict.fromkeys(names)]}
            )
        phone = {"phone": others["phone"]} if "phone" in others else {}
        game, options = others.get("game", subject.game), {**subject.options, **phone}
        return cls(
            subject, Setup(game, log, options, subject.outcome), numbers, against, tuple(others)
        )

    def start(self, tolerance: float, trace: bool) -> tuple[Comparison, LeakDetector | None]:
        """Start both runs. Leaks are looked for if only the numbers differ, in a Python game."""
        if self.differing_in:
            runs, leaks = self._start_two_setups(trace), None
        else:
            runs, leaks = self._start_one_setup(trace)
        if runs[0].crash and runs[1].crash:
            raise runs[0].crash
        for run, label in zip(runs, self._labels(runs), strict=True):
            run.label = label
        return Comparison(*runs, tolerance), leaks

    def _start_one_setup(self, trace: bool) -> tuple[tuple[Run, Run], LeakDetector | None]:
        """The reference is first: the game must be loaded to know its own numbers."""
        setup, is_jar = self.subject, self.subject.is_jar
        against = number_system(
            (JAVA if is_jar else "float") if self.against is None else self.against
        )
        leaks = None if is_jar else LeakDetector()
        reference = _start(setup, against, trace, leaks)
        system = reference.runner.settings(numbers=self.numbers).numbers
        if self.numbers is None and system.name == against.name == JAVA:
            system = number_system("q16.16")
        subject = _start(setup, system, trace and system.name != against.name, leaks)
        return (subject, reference), leaks

    def _start_two_setups(self, trace: bool) -> tuple[Run, Run]:
        system = _own_numbers(self.subject) if self.numbers is None else number_system(self.numbers)
        if self.against is not None:
            against = number_system(self.against)
        elif system.name == JAVA and not self.reference.is_jar:
            against = _own_numbers(self.reference)
        else:
            against = system
            self._notice_overruled_log(system)
        trace = trace and system.name != against.name  # Otherwise rounding is not what differs.
        return _start(self.subject, system, trace), _start(self.reference, against, trace)

    def _notice_overruled_log(self, system: NumberSystem) -> None:
        log = self.reference.log
        if log and "log" in self.differing_in and self.numbers is None:
            named = log.header.jar_numbers if self.reference.is_jar else log.header.numbers
            if named and number_system(named).name != system.name:
                notice(
                    f"{log.name} names {named}, but both runs use {system}: add --against {named}"
                )

    def _labels(self, runs: Sequence[Run]) -> list[str]:
        """Each side is named by what sets it apart, as in "old.py" or "nokia-6600, q24.8"."""
        described = [describe(run) for run in runs]
        keys = list(self.differing_in)
        if not keys or described[0]["numbers"] != described[1]["numbers"]:
            keys.append("numbers")
        labels = [", ".join(side[key] or "no input" for key in keys) for side in described]
        if self.differing_in and labels[0] == labels[1]:
            paths = [_as_typed(run.setup, self.differing_in[0]) for run in runs]
            return paths if paths[0] != paths[1] else [labels[0], f"{labels[0]} again"]
        return labels


def _start(
    setup: Setup, system: NumberSystem, trace: bool, leaks: LeakDetector | None = None
) -> Run:
    if isinstance(system, FixedSystem):
        system = (TracedSystem if trace else FixedSystem)(system.name)  # a copy that can be watched
    run = Run(setup, system)
    if leaks:
        leaks.watch(run)
    return run.start(run.collisions)


def _own_numbers(setup: Setup) -> NumberSystem:
    """The system that `midp run` would use."""
    if setup.is_jar:
        return setup.runner().settings().numbers
    loaded = Run(setup, number_system("float")).start()
    return loaded.runner.settings(numbers=None).numbers


def _as_typed(setup: Setup, difference: str) -> str:
    """For two things with one name: the path that the user gave."""
    log = setup.log and setup.log.name
    given = {"game": setup.game, "phone": setup.options.get("phone"), "log": log}[difference]
    return os.fspath(given) if isinstance(given, str | os.PathLike) else "the default"


def describe(run: Run) -> dict[str, Any]:
    """One of the result's `sides`, without its `label`."""
    device, log = run.runner.device, run.setup.log
    return {
        "game": run.runner.backend.name,
        "numbers": run.numbers.name,
        "phone": device.profile.name,
        "log": None if log is None else Path(log.name).name,
        "seed": device.seed,
    }
