"""Playing a game with the format applied to chosen lines, a bounded number of times."""

from typing import NamedTuple

from midp.arithmetic import NumberSystem
from midp.comparison.culprits.partial_format import Choice, PartialFormat
from midp.comparison.culprits.python_numbers import PartialSystem, PartialTables
from midp.comparison.runs import Run, Setup
from midp.comparison.source_location import SourceLocation
from midp.comparison.values import FlatValues, outcome_difference
from midp.headless import Progress


class OutOfRuns(Exception):
    """The experiments have used all the runs that they were allowed."""


class Ending(NamedTuple):
    """How a run ended."""

    outcome: FlatValues
    crashes: frozenset[tuple[str, str | None]]
    values: FlatValues
    digest: bytes  # of every frame
    changed: tuple[SourceLocation, ...] = ()  # the lines at which the format made a difference

    @classmethod
    def of(cls, run: Run, changed: tuple[SourceLocation, ...] = ()) -> "Ending":
        crashes = frozenset(crash.identity for crash in run.crashes())
        digest = run.runner.recording.digest if run.has_started else b""
        return cls(run.outcome, crashes, run.values, digest, changed)

    def differs(self, other: "Ending", tolerance: float) -> bool:
        different = outcome_difference(self.outcome, other.outcome, tolerance)
        return self.crashes != other.crashes or different is not None


class Experiments:
    """`base` is the floating-point system of a jar's other lines. A Python game's are in float."""

    def __init__(
        self, setup: Setup, length: int, base: NumberSystem, most: int, progress: Progress
    ) -> None:
        self._setup, self._length, self._base, self._progress = setup, length, base, progress
        self.runs, self.most = 0, most
        self._known: dict[object, Ending] = {}

    def ending(self, system: str, choice: Choice) -> Ending:
        """Raises OutOfRuns if this is a new experiment, and no runs are left."""
        callers = frozenset((line, frozenset(it)) for line, it in choice.only_from.items())
        key = (system, *choice[:3], callers) if choice.lines != frozenset() else None
        if key not in self._known:
            if self.runs >= self.most:
                raise OutOfRuns
            self.runs += 1
            ending = self._known[key] = self._play(PartialFormat(system, choice))
            if choice.lines is None:  # Choosing only the lines that mattered would do the same.
                self._known[system, frozenset(ending.changed), *choice[1:3], callers] = ending
        return self._known[key]

    def _play(self, partial: PartialFormat) -> Ending:
        numbers = self._base if self._setup.is_jar else PartialSystem(partial)
        run = Run(self._setup, numbers)
        partial.locator = run.locator
        if isinstance(numbers, PartialSystem):
            run.start(PartialTables(partial))
        else:
            from midp.comparison.culprits.jar_operations import apply_to_jar  # loads the JVM

            apply_to_jar(partial, run.runner.backend)  # type: ignore[arg-type]
            run.start()
        try:
            for frame in range(self._length):
                run.step()
                self._progress((self.runs - 1) * self._length + frame + 1, self.most * self._length)
            return Ending.of(run, tuple(partial.changed))
        finally:
            run.close()
