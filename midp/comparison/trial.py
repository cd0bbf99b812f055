"""Comparing the two runs of one log, and assembling the result."""

from dataclasses import replace
from typing import Any

from midp.comparison.control import run_control
from midp.comparison.culprits import Proof, find_culprits
from midp.comparison.differences import Comparison
from midp.comparison.lockstep import play
from midp.comparison.reports.factory import Report
from midp.comparison.result import CompareResult, Rows
from midp.comparison.runs import PICTURE
from midp.comparison.sides import Sides, describe
from midp.comparison.trace import FINDING_KINDS, OVERFLOW
from midp.comparison.values import coarsest_ulp
from midp.comparison.verdict import Evidence, verdict_and_cause
from midp.errors import quoted, suggest
from midp.headless import Progress
from midp.util.results import jsonable

_SIDES = ("numbers", "against")


class Trial:
    """One log played on both sides. Call `play`, then `explain` if wanted, and then `result`."""

    def __init__(self, sides: Sides, frames: int | None, tolerance: float, trace: bool) -> None:
        self.sides = sides
        self.comparison, self._leaks = sides.start(tolerance, trace)
        self.length = max(run.runner.length(frames) for run in self.comparison.runs)
        self.warnings: list[str] = []  # for the user, once the result is known

    def play(self, reports: list[Report], for_sweep: bool, progress: Progress) -> None:
        comparison = self.comparison
        try:
            play(comparison, self.length, reports, self._leaks, progress)
        finally:
            for run in comparison.runs:
                run.close()
        if for_sweep and (crash := comparison.reference.crash):  # There is no outcome to keep.
            raise crash
        if for_sweep and self._leaks:
            self._leaks.play_if_unwatched(self.sides.subject, self.length)
        self._warn_of_shared_exceptions()
        self._evidence = Evidence(
            comparison,
            self._has_outcome(),
            self._findings(OVERFLOW),
            self._leaks.findings() if self._leaks else [],
            only_numbers_differ=not self.sides.differing_in,
        )

    def explain(self, experiments: int, progress: Progress) -> None:
        """If the number systems make the runs differ, run the control and look for culprits."""
        comparison = self.comparison
        if not comparison.firsts or self.sides.differing_in:
            return
        ulp_at = coarsest_ulp(*(run.numbers for run in comparison.runs))
        control = run_control(self.sides.subject, comparison, ulp_at, progress)
        chaotic = bool(control and control["chaotic"])
        proof = find_culprits(comparison, self.length, experiments, chaotic, progress)
        self._evidence = replace(self._evidence, control=control, proof=proof)

    def _warn_of_shared_exceptions(self) -> None:
        """They are no difference, but two jars that have both died agree on very little."""
        differing = [crash for _, crash in self.comparison.crashes]
        for crash in [it for it in self.comparison.subject.crashes() if it not in differing][:1]:
            where = f" at {crash.where}" if crash.where else ""
            self.warnings.append(f"both runs throw {crash.kind}{where}, from frame {crash.frame}")

    def _has_outcome(self) -> bool:
        """Whether the game declares an outcome that it also watches."""
        comparison, run = self.comparison, self.comparison.reference
        declared = tuple(dict.fromkeys(comparison.subject.outcome_names + run.outcome_names))
        if not declared and (run.runner.backend.has_floats or self.sides.differing_in):
            self.warnings.append(no_outcome(run.runner.backend.is_jar))
        if not comparison.frames:
            return bool(declared)
        watched = {name.partition("[")[0] for name in comparison.errors}
        watched |= {name.partition(".")[0] for name in watched} | set(map(str, run.runner.watched))
        known = watched | comparison.errors.keys() | ({PICTURE} & set(run.setup.outcome))
        for name in declared:
            if name not in known:
                hint = f": {suggest(name, sorted(watched))}" if watched else ""
                self.warnings.append(
                    f"the outcome names {quoted(name)}, which watch() never returned{hint}"
                )
        return any(name in known for name in declared) and known >= set(run.setup.outcome)

    def _findings(self, kind: str) -> Rows:
        rows = (row for trace in self.comparison.traces for row in trace.findings(kind))
        return sorted(rows, key=lambda row: row["frame"])

    def result(self) -> CompareResult:
        comparison, evidence = self.comparison, self._evidence
        subject, reference = runs = comparison.runs
        traces, proof, crashes = comparison.traces, evidence.proof, _crashes(comparison)
        ulp_at = coarsest_ulp(subject.numbers, reference.numbers)
        verdict, cause = verdict_and_cause(evidence)
        same_outcome = comparison.same_outcome if evidence.has_outcome or crashes else None
        is_all_integers = not subject.runner.backend.has_floats and not self.sides.differing_in
        return CompareResult(
            verdict=verdict,
            cause=cause,
            numbers=subject.numbers.name,
            against=reference.numbers.name,
            frames=comparison.frames,
            tolerance=comparison.tolerance,
            first_value=comparison.first("value"),
            first_pixel=comparison.first("pixel"),
            first_collision=comparison.first("collision"),
            first_outcome=comparison.first("outcome"),
            firsts=jsonable(comparison.firsts),
            same_outcome=same_outcome,
            outcome={side: run.outcome for side, run in zip(_SIDES, runs, strict=True)},
            values={
                name: stats.as_json(ulp_at)
                | {"error_from": traces[0].origin_of(name) if traces else None}
                for name, stats in comparison.errors.items()
            },
            crash=crashes[0] if crashes else None,
            **{kind: self._findings(kind) for kind in FINDING_KINDS},
            lines=_ranked_lines(comparison, proof),
            ranges=[row for trace in traces for row in trace.ranges()],
            control=evidence.control,
            sweep=None,
            smallest_format=None,
            passes=False if evidence.floats else is_all_integers or same_outcome,
            sides={
                side: {"label": run.label, **describe(run)}
                for side, run in zip(_SIDES, runs, strict=True)
            },
            divergence=jsonable(comparison.divergence),
            culprits=[line.where for line in proof.culprits] if proof else [],
            experiments=_experiments(proof) if proof else None,
            crashes=crashes,
            floats=evidence.floats,
            game_constants=[row for trace in traces for row in trace.constants()],
        )


def no_outcome(is_jar: bool) -> str:
    if is_jar:
        return (
            "the jar has no outcome to compare: name the fields that make up its result with "
            f"--watch, or judge it by its last picture with --outcome {PICTURE}"
        )
    return (
        'the game has no outcome to compare: in its class, write outcome = ("score",), '
        "naming the values from watch() that make up its result"
    )


def _crashes(comparison: Comparison) -> Rows:
    return [
        {
            "system": run.numbers.name,
            "side": _SIDES[run is comparison.reference],
            **{key: getattr(crash, key) for key in ("frame", "where", "error", "traceback")},
        }
        for run, crash in comparison.crashes
    ]


def _experiments(proof: Proof) -> dict[str, Any]:
    others = [[line.where for line in lines] for lines in proof.sets[1:] if proof.about_outcome]
    return {
        "system": proof.system,
        "runs": proof.runs,
        "ran_out": proof.ran_out,
        "other_culprits": others,
    }


def _ranked_lines(comparison: Comparison, proof: Proof | None) -> Rows:
    """The lines that experiments have convicted, and then the others as their traces rank them."""
    ranked = [(rank, trace, line) for trace in comparison.traces for rank, line in trace.ranked()]
    lines = {line: trace for _, trace, line in sorted(ranked, key=lambda it: it[0])}
    convicted = {
        trace.line_at(location): trace
        for trace in comparison.traces
        if proof and trace.system == proof.system
        for locations in proof.sets
        for location in locations
    }
    rows = []
    for line, trace in (convicted | lines).items():
        row = trace.line_as_json(line)
        if proof and line in convicted and (proved := proof.callers.get(line.location)):
            row["callers"] = [[caller.where for caller in callers] for callers in proved]
        is_culprit = bool(proof and proof.about_outcome and line in convicted)
        called_from = row["callers"][0][-1] if row["callers"] else None
        rows.append(row | {"culprit": is_culprit, "called_from": called_from})
    return rows
