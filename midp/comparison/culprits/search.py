"""Which experiments to make, and what they prove."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from midp.arithmetic import FixedSystem, number_system
from midp.arithmetic.floating import JAVA
from midp.arithmetic.system import OutOfRange
from midp.comparison.culprits.delta_debugging import minimize
from midp.comparison.culprits.experiments import Ending, Experiments, OutOfRuns
from midp.comparison.culprits.partial_format import Choice
from midp.comparison.differences import Comparison
from midp.comparison.runs import Run
from midp.comparison.source_location import Callers, SourceLocation
from midp.comparison.trace import OVERFLOW, Trace
from midp.comparison.values import error_of
from midp.errors import InputError
from midp.headless import Progress

MAX_CULPRITS = 5  # A larger set tells the user nothing that the ranking does not.
_MAX_SETS = 8
_RUNS_FOR_CALLERS = 10  # kept back, while other sets are looked for

Lines = list[SourceLocation]
Mode = Choice  # one that chooses every line, and so says only whether they round and overflow
_BOTH, _NEITHER = Choice(None), Choice(None, rounds=False, overflows=False)
_ROUNDING, _OVERFLOW = Choice(None, overflows=False), Choice(None, rounds=False)


@dataclass
class Proof:
    """What the experiments have shown."""

    system: str  # the format that was applied to the chosen lines
    about_outcome: bool
    """False if the runs end alike, or have no outcome. Then `sets` are overflows that show."""
    overflow_matters: bool = False  # whether the first of `sets` must overflow to have its effect
    overflow_is_harmless: bool = False  # whether all the overflows together were shown to have none
    needs_infinity: bool = False
    """Whether a jar's outcome changes just because fixed point has no infinity or NaN."""
    sets: list[Lines] = field(default_factory=list)
    """Sets of lines that each change the outcome on their own. The first is the `culprits`."""
    callers: dict[SourceLocation, list[Callers]] = field(default_factory=dict)
    """For a culprit in a helper: the calls in which its arithmetic is enough."""
    runs: int = 0
    ran_out: bool = False  # whether the search was cut short before it found a set

    @property
    def culprits(self) -> Lines:
        return self.sets[0] if self.sets and self.about_outcome else []


def find_culprits(
    comparison: Comparison, length: int, most_runs: int, chaotic: bool, progress: Progress
) -> Proof | None:
    """Experiment on the runs of a finished comparison. None if that can show nothing."""
    traced = [run for run in comparison.runs if run.trace]
    floating = [run for run in comparison.runs if not isinstance(run.numbers, FixedSystem)]
    about_outcome = not comparison.same_outcome
    if not about_outcome:
        traced = [run for run in traced if run.trace and run.trace.findings(OVERFLOW)]
    if not traced or any(run.crash for run in floating) or any(map(_misuses_numbers, traced)):
        return None
    setup = traced[0].setup
    base = floating[0].numbers if floating else number_system(JAVA)
    experiments = Experiments(setup, length, base, most_runs, progress)
    try:
        in_float = experiments.ending(traced[0].numbers.name, Choice(frozenset()))
    except OutOfRuns:
        return None
    # One side must end as floats do. The other's format is then what changes the outcome.
    unlike = [it for it in comparison.runs if Ending.of(it).differs(in_float, comparison.tolerance)]
    suspects = unlike if about_outcome else traced[-1:]
    if len(suspects) != 1 or not (trace := suspects[0].trace):
        return None
    proof = Proof(trace.system, about_outcome)
    search = _Search(
        experiments, trace, in_float, Ending.of(suspects[0]), comparison.tolerance, proof
    )
    try:
        search.run(setup.is_jar, chaotic)
    except OutOfRuns:
        proof.ran_out = not proof.sets
    proof.runs = experiments.runs
    return proof


def _misuses_numbers(run: Run) -> bool:
    """Whether the run was ended by a refusal, such as of a float, and not by its arithmetic."""
    return isinstance(run.crash, TypeError | InputError) and not isinstance(run.crash, OutOfRange)


class _Found(NamedTuple):
    """Lines that change the outcome when the format applies to them in a mode."""

    lines: Lines
    mode: Mode

    @property
    def choice(self) -> Choice:
        return self.mode._replace(lines=frozenset(self.lines))


@dataclass
class _Search:
    experiments: Experiments
    trace: Trace
    in_float: Ending
    in_format: Ending
    tolerance: float
    proof: Proof
    found: list[_Found] = field(default_factory=list)

    def run(self, is_jar: bool, chaotic: bool) -> None:
        proof, most = self.proof, self.experiments.most
        proof.overflow_matters = bool(self.trace.findings(OVERFLOW))  # until more is known
        modes = self._modes(is_jar, chaotic)
        proof.overflow_matters = bool(modes) and modes[0].overflows
        with suppress(OutOfRuns):
            for mode in modes:
                self._find_set(mode)
            self.experiments.most = most - _RUNS_FOR_CALLERS * bool(self.found)
            # In a chaotic game nearly any line's rounding would do, so one set says it all.
            self._find_more(modes, 1 if chaotic and not proof.overflow_matters else _MAX_SETS)
        self.experiments.most = most
        self.found.sort(key=self._merit)
        proof.sets = [it.lines for it in self.found]
        proof.ran_out = not self.found and self.experiments.runs >= most
        for best in self.found[:1]:
            proof.overflow_matters = best.mode.overflows
            for line in best.lines:
                self._find_callers(line, best)

    def _modes(self, is_jar: bool, chaotic: bool) -> list[Mode]:
        """Rounding and overflow have different cures, so they are kept apart where possible."""
        proof = self.proof
        if is_jar and proof.about_outcome and self._changes(_NEITHER):
            proof.needs_infinity = True
            return [_NEITHER]
        if not self.trace.findings(OVERFLOW):
            return [_ROUNDING]
        if self._changes(_OVERFLOW):
            return [_OVERFLOW, _ROUNDING] if proof.about_outcome and not chaotic else [_OVERFLOW]
        proof.overflow_is_harmless = True
        if not proof.about_outcome:
            return []
        return [_ROUNDING] if self._changes(_ROUNDING) else [_BOTH]

    def _ending(self, choice: Choice) -> Ending:
        return self.experiments.ending(self.trace.system, choice)

    def _changes(self, choice: Choice) -> bool:
        ending = self._ending(choice)
        if self.proof.about_outcome:
            return ending.differs(self.in_float, self.tolerance)
        return ending.digest != self.in_float.digest

    def _suffice(self, mode: Mode, lines: Lines) -> bool:
        return self._changes(_Found(lines, mode).choice)

    def _suspects(self, mode: Mode) -> Lines:
        """The lines at which the format makes a difference, in the order of the trace's ranking."""
        ranks = {line.location: rank for rank, (_, line) in enumerate(self.trace.ranked())}
        return sorted(self._ending(mode).changed, key=lambda line: ranks.get(line, len(ranks)))

    def _find_set(self, mode: Mode) -> bool:
        """Look among the suspects that are in no set yet."""
        taken = {line for it in self.found for line in it.lines}
        suspects = [line for line in self._suspects(mode) if line not in taken]
        suffice = partial(self._suffice, mode)
        lines = minimize(suspects, suffice, MAX_CULPRITS) if suffice(suspects) else None
        self.found += [_Found(lines, mode)] if lines else []
        return bool(lines)

    def _find_more(self, modes: list[Mode], wanted: int) -> None:
        if modes and not any(len(it.lines) == 1 for it in self.found):
            self._try_singly(modes[0], wanted)
        for mode in modes:
            while 0 < len(self.found) < wanted and self._find_set(mode):
                pass

    def _try_singly(self, mode: Mode, wanted: int) -> None:
        """Errors can cancel, so a line may do on its own what it does not do among others."""
        for line in self._suspects(mode):
            if self._suffice(mode, [line]):
                self.found = [it for it in self.found if line not in it.lines]
                self.found.append(_Found([line], mode))
                if sum(len(it.lines) == 1 for it in self.found) == wanted:
                    return

    def _merit(self, found: _Found) -> tuple[int, bool, bool, float]:
        """A sort key: the fewest lines, then those that come closest to the fixed-point run."""
        ending, distance = self._ending(found.choice), 0.0
        for name, target in self.in_format.values.items():
            if whole := error_of(target, self.in_float.values.get(name)):
                left = error_of(target, ending.values.get(name))
                distance += 1 if left is None else min(abs(left / whole), 1)
        ends_otherwise = ending.differs(self.in_format, self.tolerance)
        return len(found.lines), ends_otherwise, not found.mode.overflows, distance

    def _find_callers(self, line: SourceLocation, found: _Found) -> None:
        def suffice(some: list[Callers]) -> bool:
            return bool(some) and self._changes(found.choice._replace(only_from={line: some}))

        callers = [it for it, _ in self.trace.line_at(line).callers.most_common()]
        if len(callers) > 1 and suffice(callers):
            self.proof.callers[line] = minimize(callers, suffice, MAX_CULPRITS) or []
