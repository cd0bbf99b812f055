"""`midp.compare`: stepping two runs together, and assembling the result."""

import math
import os
from collections.abc import Sequence
from typing import Any

from midp.arithmetic import FixedSystem, NumberSystem, number_system
from midp.catalog import JAR_SUFFIXES, find_game
from midp.comparison.control import run_control
from midp.comparison.differences import Comparison
from midp.comparison.reports.factory import Report, open_reports
from midp.comparison.result import CompareResult, Rows
from midp.comparison.runs import Run, Setup
from midp.comparison.shadows import TracedSystem
from midp.comparison.source_location import raised_at
from midp.comparison.trace import FINDING_KINDS, OVERFLOW
from midp.comparison.values import coarsest_ulp
from midp.comparison.verdict import verdict_and_cause
from midp.emulator import GameSource, crash_frame, game_traceback
from midp.errors import InputError, quoted, suggest
from midp.headless import Progress, chosen_input
from midp.replay import Log
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.notices import notice
from midp.util.results import jsonable

NO_OUTCOME = (
    'the game has no outcome to compare: in its class, write outcome = ("score",), '
    "naming the values from watch() that make up its result"
)


@interrupts.deferred()
def compare(
    game: GameSource,
    *,
    input: Log | StrPath | None = None,
    demo: bool = False,
    frames: int | None = None,
    numbers: str | NumberSystem | None = None,
    against: str | NumberSystem = "float",
    tolerance: float = 0,
    trace: bool = True,
    sweep: bool = False,
    out: StrPath | Sequence[StrPath] | None = None,
    scale: int = 1,
    every: int = 1,
    progress: Progress | None = None,
    **options: Any,
) -> CompareResult:
    """Play a Python game under two number systems, and find when, where and why the runs diverge.

    This is `midp compare`. `game`, `input`, `demo` and `frames` are as for `run`, and other
    keyword options go to the `Emulator`.

    - `numbers`, `against`: the two systems. `numbers` is by default the one that `run` would use.
    - `tolerance`: how far a watched value may be off before it counts as differing. Integers in
      the outcome must always be equal.
    - `trace`: if false, find only when the runs diverge, not where or why.
    - `sweep`: also try many fixed-point formats, to find the smallest that keeps the outcome.
    - `out`: one or more reports to write, each ending in .html, .csv, .gif, .apng or .png.
    - `scale`, `every`: enlarge an animation by this factor, and keep one frame in this many.
    - `progress`: called with the steps done and the total, for the runs, the sweep and the
      control in turn.

    Raises `InputError` for a jar, a bad argument, or a sweep of a game that has no outcome.
    A crash under one system is reported in the result's `crash`. The game's exception is raised
    if it crashes under both, or under `against` when `sweep` is true.
    """
    if not isinstance(game, type) and find_game(game).suffix.lower() in JAR_SUFFIXES:
        raise InputError("compare needs a Python game: a jar does not use midp's number systems")
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance must be 0 or more, not {tolerance}")
    setup = Setup(game, chosen_input(game, input, demo), options)
    progress = progress or (lambda done, total: None)
    paths = [out] if isinstance(out, str | os.PathLike) else list(out or ())
    comparison = _start(setup, numbers, number_system(against), float(tolerance), trace)
    length = comparison.reference.runner.length(frames)
    if sweep and not comparison.reference.runner.backend.outcome:
        raise InputError(NO_OUTCOME)
    with open_reports(paths, comparison, length, scale, every) as reports:
        _play(comparison, length, reports, progress)
        rows = None
        if sweep:
            from midp.comparison.sweep import sweep_formats  # only a sweep loads the worker pool

            rows = sweep_formats(setup, comparison, length, progress)
        result = _result(setup, comparison, rows, trace, progress)
        for report in reports:
            report.finish(result)
    return result


def _start(
    setup: Setup,
    numbers: str | NumberSystem | None,
    against: NumberSystem,
    tolerance: float,
    trace: bool,
) -> Comparison:
    """Start both runs. The reference is first: the game must be loaded to know its own numbers."""

    def start_run(system: NumberSystem, trace: bool) -> Run:
        traced = trace and isinstance(system, FixedSystem)
        return Run(setup, TracedSystem(system.name) if traced else system, observe=True)

    reference = start_run(against, trace)
    system = reference.runner.settings(numbers=numbers).numbers
    subject = start_run(system, trace and system.name != against.name)
    if subject.crash and reference.crash:
        raise subject.crash
    return Comparison(subject, reference, tolerance)


def _play(comparison: Comparison, length: int, reports: list[Report], progress: Progress) -> None:
    """Step both runs for `length` frames, or until one crashes, feeding the traces and reports."""
    subject, reference = comparison.runs
    traced = [(run, run.trace) for run in comparison.runs if run.trace]
    for frame in range(length):
        if not (subject.crash or reference.crash):
            subject.step()
            reference.step()
        if subject.crash and reference.crash:
            raise subject.crash
        known, diff = len(comparison.firsts), comparison.add_frame()
        for run, trace in traced:
            trace.add_watched(run.fixed_values)
            for kind in list(comparison.firsts)[known:]:
                trace.mark_suspects(kind, frame)
        if diff is None:
            break
        for report in reports:
            report.add(diff)
        progress(frame + 1, length)
    if comparison.collision_location and comparison.traces:
        comparison.traces[0].line_at(comparison.collision_location).flipped_at.append("collision")


def _has_outcome(comparison: Comparison) -> bool:
    """Whether the game declares an outcome that it also watches. If not, tell the user."""
    runner = comparison.reference.runner
    declared = runner.backend.outcome
    if not declared:
        notice(NO_OUTCOME)
    if not comparison.frames:
        return bool(declared)
    watched = {name.partition("[")[0] for name in comparison.errors}
    watched |= {name.partition(".")[0] for name in watched} | set(map(str, runner.watched))
    for name in declared:
        if name not in watched:
            hint = f": {suggest(name, sorted(watched))}" if watched else ""
            notice(f"the outcome names {quoted(name)}, which watch() never returned{hint}")
    return any(name in watched for name in declared)


def _crash_as_json(comparison: Comparison) -> dict[str, Any] | None:
    for run in comparison.runs:
        if run.crash:
            return {
                "system": run.numbers.name,
                "frame": crash_frame(run.crash),
                "where": raised_at(run.crash),
                "error": run.crash_text,
                "traceback": game_traceback(run.crash),
            }
    return None


def _result(
    setup: Setup, comparison: Comparison, sweep: Rows | None, explain: bool, progress: Progress
) -> CompareResult:
    """Assemble the result. With `explain`, this first runs the control if the runs differ."""
    subject, reference = comparison.runs
    traces, crash = comparison.traces, _crash_as_json(comparison)
    findings = {
        kind: sorted((it for t in traces for it in t.findings(kind)), key=lambda it: it["frame"])
        for kind in FINDING_KINDS
    }
    ranked = sorted((it for trace in traces for it in trace.ranked()), key=lambda it: it[0])
    ulp_at = coarsest_ulp(subject.numbers, reference.numbers)
    explain = explain and bool(comparison.firsts)
    control = run_control(setup, comparison, ulp_at, progress) if explain else None
    has_outcome = _has_outcome(comparison)
    verdict, cause = verdict_and_cause(comparison, has_outcome, findings[OVERFLOW], control)
    passing = [row["numbers"] for row in sweep or () if row["passes"] and has_outcome]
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
        same_outcome=False if crash else comparison.same_outcome if has_outcome else None,
        outcome={"numbers": subject.outcome, "against": reference.outcome},
        values={
            name: stats.as_json(ulp_at)
            | {"error_from": traces[0].origin_of(name) if traces else None}
            for name, stats in comparison.errors.items()
        },
        crash=crash,
        **findings,
        lines=[line for _, line in ranked],
        ranges=[it for trace in traces for it in trace.ranges()],
        control=control,
        sweep=sweep,
        smallest_format=passing[0] if passing else None,
    )
