"""`midp.compare`."""

import math
import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from midp.arithmetic import FixedSystem, NumberSystem, number_system
from midp.catalog import JAR_SUFFIXES, find_game
from midp.comparison import trace as tracing
from midp.comparison.control import control
from midp.comparison.differences import KINDS, Differences
from midp.comparison.reports import Report, open_reports
from midp.comparison.result import CompareResult, Rows
from midp.comparison.runs import Run, Setup
from midp.comparison.shadows import Traced
from midp.comparison.source_location import raised_at
from midp.comparison.values import last_place
from midp.comparison.verdict import judge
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
    "naming the values from watch() that say how it went"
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
    """`midp compare`. Other options are the Emulator's.

    A crash under one system is a finding. If the game raises under both, so does this.
    """
    if not isinstance(game, type) and find_game(game).suffix.lower() in JAR_SUFFIXES:
        raise InputError("a jar's arithmetic is its own: compare needs a Python game")
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance must be 0 or more, not {tolerance}")
    setup, progress = Setup(game, chosen_input(game, input, demo), options), progress or _quietly
    paths = [out] if isinstance(out, str | os.PathLike) else list(out or ())
    with ExitStack() as stack:
        found = _start(setup, numbers, number_system(against), float(tolerance), trace)
        length = found.theirs.runner.length(frames)
        if sweep and not found.theirs.runner.backend.outcome:
            raise InputError(NO_OUTCOME)
        reports = stack.enter_context(open_reports(paths, found, length, scale, every))
        _play(found, length, reports, progress)
        rows = _sweep(setup, found, length, progress) if sweep else None
        result = _result(setup, found, rows, trace, progress)
        for report in reports:
            report.finish(result)
    return result


def _quietly(done: int, total: int) -> None:
    pass


def _start(
    setup: Setup,
    numbers: str | NumberSystem | None,
    against: NumberSystem,
    tolerance: float,
    trace: bool,
) -> Differences:
    def begin(system: NumberSystem, trace: bool) -> Run:
        traced = trace and isinstance(system, FixedSystem)
        return Run(setup, Traced(system.name) if traced else system, observe=True)

    theirs = begin(against, trace)  # first, since the game's own choice of numbers is in its code
    chosen = theirs.runner.settings(numbers=numbers)
    ours = begin(chosen.numbers, trace and chosen.numbers.name != against.name)
    if ours.crash and theirs.crash:
        raise ours.crash
    return Differences(ours, theirs, tolerance)


def _traces(found: Differences) -> list[tuple[Run, tracing.Trace]]:
    runs = found.ours, found.theirs
    return [(run, run.numbers.trace) for run in runs if isinstance(run.numbers, Traced)]


def _play(found: Differences, length: int, reports: list[Report], progress: Progress) -> None:
    ours, theirs, traces = found.ours, found.theirs, _traces(found)
    for frame in range(length):
        if not (ours.crash or theirs.crash):
            ours.step()
            theirs.step()
        if ours.crash and theirs.crash:
            raise ours.crash
        known, moment = len(found.firsts), found.add()
        for run, trace in traces:
            trace.watch(run.fixed)
            for kind in list(found.firsts)[known:]:
                trace.parted(kind, frame)
        if moment is None:
            break
        for report in reports:
            report.add(moment)
        progress(frame + 1, length)
    if found.collision_place and traces:
        line = traces[0][1].line_at(found.collision_place)
        line.decides += ["collision"] * ("collision" not in line.decides)


def _sweep(setup: Setup, found: Differences, length: int, progress: Progress) -> Rows:
    from midp.comparison.sweep import sweep_formats

    if found.theirs.crash:  # there is no outcome to keep
        raise found.theirs.crash
    systems = found.ours.numbers, found.theirs.numbers
    return sweep_formats(setup, length, *systems, found.tolerance, progress)


def _has_outcome(found: Differences) -> bool:
    """Whether the game declares an outcome that it also watches. If not, say what to do."""
    declared = found.theirs.runner.backend.outcome
    if not declared:
        notice(NO_OUTCOME)
    if not found.frames:
        return bool(declared)
    watched = {name.partition("[")[0] for name in found.errors}
    watched |= {name.partition(".")[0] for name in watched}
    watched |= set(map(str, found.theirs.runner.watched))
    for name in declared:
        if name not in watched:
            hint = f": {suggest(name, sorted(watched))}" if watched else ""
            notice(f"the outcome names {quoted(name)}, which watch() never gave{hint}")
    return any(name in watched for name in declared)


def _crash(found: Differences) -> dict[str, Any] | None:
    for run in (found.ours, found.theirs):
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
    setup: Setup, found: Differences, rows: Rows | None, explain: bool, progress: Progress
) -> CompareResult:
    ours, theirs, crash = found.ours, found.theirs, _crash(found)
    traces = [trace for _, trace in _traces(found)]
    findings = {
        kind: sorted((it for t in traces for it in t.findings(kind)), key=lambda it: it["frame"])
        for kind in tracing.KINDS
    }
    ranked = sorted((it for trace in traces for it in trace.ranked()), key=lambda it: it[0])
    place = last_place(ours.numbers, theirs.numbers)
    nudged = control(setup, found, place, progress) if explain and found.firsts else None
    has_outcome = _has_outcome(found)
    verdict, cause = judge(found, has_outcome, findings[tracing.OVERFLOW], nudged, traces)
    first_value, first_pixel, first_collision, first_outcome = map(found.first, KINDS)
    passing = [row["numbers"] for row in rows or () if row["passes"] and has_outcome]
    return CompareResult(
        verdict=verdict,
        cause=cause,
        numbers=ours.numbers.name,
        against=theirs.numbers.name,
        frames=found.frames,
        tolerance=found.tolerance,
        first_value=first_value,
        first_pixel=first_pixel,
        first_collision=first_collision,
        first_outcome=first_outcome,
        firsts=jsonable(found.firsts),
        same_outcome=False if crash else found.same_outcome if has_outcome else None,
        outcome={"numbers": ours.outcome, "against": theirs.outcome},
        values={
            name: errors.as_json(place)
            | {"error_from": traces[0].source_of(name) if traces else None}
            for name, errors in found.errors.items()
        },
        crash=crash,
        **findings,
        lines=[line for _, line in ranked],
        ranges=[it for trace in traces for it in trace.ranges()],
        control=nudged,
        sweep=rows,
        smallest_format=passing[0] if passing else None,
    )
