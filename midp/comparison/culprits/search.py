"""Which experiments to make, and what they prove."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from midp.arithmetic import FixedSystem, number_system
from midp.arithmetic.floating import JAVA
from midp.arithmetic.system import OutOfRange
from midp.comparison.culprits.experiments import Ending, Experiments, OutOfRuns
from midp.comparison.culprits.narrowing import narrow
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


@dataclass
class Proof:
    """What the experiments have shown."""

    system: str  # the format that was applied to the chosen lines
    about_outcome: bool
    """False if the runs end alike, or have no outcome. Then `sets` are overflows that show."""
    overflow_matters: bool = False
    needs_infinity: bool = False
    """Whether a jar throws, with no rounding and no overflow, where floats make infinity or NaN."""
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
        search.run(chaotic)
    except OutOfRuns:
        proof.ran_out = not proof.sets
    proof.runs = experiments.runs
    return proof


def _misuses_numbers(run: Run) -> bool:
    """Whether the run was ended by a refusal, such as of a float, and not by its arithmetic."""
    return isinstance(run.crash, TypeError | InputError) and not isinstance(run.crash, OutOfRange)


@dataclass
class _Search:
    experiments: Experiments
    trace: Trace
    in_float: Ending
    in_format: Ending
    tolerance: float
    proof: Proof
    _mode: Choice = Choice(None)  # noqa: RUF009 (it is immutable)
    """Whether the chosen lines round, overflow, or both."""

    def run(self, chaotic: bool) -> None:
        """Overflow is tried on its own first, since no number of fraction bits would cure it."""
        proof, everything = self.proof, Choice(None)
        if any(kind == "ArithmeticException" for kind, _ in self.in_format.crashes):
            exact = everything._replace(rounds=False, overflows=False)
            proof.needs_infinity = bool(self._ending(exact).crashes - self.in_float.crashes)
            everything = exact if proof.needs_infinity else everything
        if self.trace.findings(OVERFLOW) and not proof.needs_infinity:
            proof.overflow_matters = True  # until it is shown not to
            if self._changes(everything._replace(rounds=False)):
                everything = everything._replace(rounds=False)
            elif not proof.about_outcome or self._changes(everything._replace(overflows=False)):
                proof.overflow_matters, everything = False, everything._replace(overflows=False)
        if not proof.about_outcome and not proof.overflow_matters:
            return
        self._mode, most = everything, self.experiments.most
        suspects = self._suspects()
        self._find_set(suspects)
        # In a chaotic game nearly any line's rounding would do, so one set says it all.
        wanted = 1 if chaotic and not proof.overflow_matters else _MAX_SETS
        self.experiments.most = most - _RUNS_FOR_CALLERS * bool(proof.sets)
        with suppress(OutOfRuns):
            if not proof.sets or len(proof.sets[0]) > 1:
                self._try_singly(suspects, wanted)
            while 0 < len(proof.sets) < wanted and self._find_set(self._remaining(suspects)):
                pass
        proof.ran_out = not proof.sets and self.experiments.runs >= most
        proof.sets.sort(key=self._merit)
        self.experiments.most = most
        for line in proof.sets[0] if proof.sets else ():
            self._find_callers(line, proof.sets[0])

    def _ending(self, choice: Choice) -> Ending:
        return self.experiments.ending(self.trace.system, choice)

    def _changes(self, choice: Choice) -> bool:
        ending = self._ending(choice)
        if self.proof.about_outcome:
            return ending.differs(self.in_float, self.tolerance)
        return ending.digest != self.in_float.digest

    def _choice(self, lines: Sequence[SourceLocation]) -> Choice:
        return self._mode._replace(lines=frozenset(lines))

    def _suffice(self, lines: Lines) -> bool:
        return self._changes(self._choice(lines))

    def _suspects(self) -> Lines:
        """The lines at which the format makes a difference, in the order of the trace's ranking."""
        ranks = {line.location: rank for rank, (_, line) in enumerate(self.trace.ranked())}
        changed = self._ending(self._mode).changed
        return sorted(changed, key=lambda line: ranks.get(line, len(ranks)))

    def _remaining(self, suspects: Lines) -> Lines:
        return [line for line in suspects if not any(line in found for found in self.proof.sets)]

    def _find_set(self, suspects: Lines) -> bool:
        found = narrow(suspects, self._suffice, MAX_CULPRITS) if self._suffice(suspects) else None
        self.proof.sets += [found] if found else []
        return bool(found)

    def _try_singly(self, suspects: Lines, wanted: int) -> None:
        """Errors can cancel, so a line may do on its own what it does not do among others."""
        for line in suspects:
            if self._suffice([line]):
                self.proof.sets = [it for it in self.proof.sets if line not in it] + [[line]]
                if sum(len(it) == 1 for it in self.proof.sets) == wanted:
                    return

    def _merit(self, lines: Lines) -> tuple[int, bool, float]:
        """A sort key: the fewest lines, then those that come closest to the fixed-point run."""
        ending, distance = self._ending(self._choice(lines)), 0.0
        for name, target in self.in_format.values.items():
            if whole := error_of(target, self.in_float.values.get(name)):
                left = error_of(target, ending.values.get(name))
                distance += 1 if left is None else min(abs(left / whole), 1)
        return len(lines), ending.differs(self.in_format, self.tolerance), distance

    def _find_callers(self, line: SourceLocation, culprits: Lines) -> None:
        callers = [it for it, _ in self.trace.line_at(line).callers.most_common()]
        suffice = partial(self._suffice_from, line, culprits)
        if (
            len(callers) > 1
            and suffice(callers)
            and (found := narrow(callers, suffice, MAX_CULPRITS))
        ):
            self.proof.callers[line] = found

    def _suffice_from(self, line: SourceLocation, culprits: Lines, callers: list[Callers]) -> bool:
        return bool(callers) and self._changes(
            self._choice(culprits)._replace(only_from={line: callers})
        )
