"""`midp.compare`: its arguments, and the order of the work for one log or several."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from midp.arithmetic import NumberSystem
from midp.comparison.logs import Inputs, chosen_logs
from midp.comparison.reports.factory import (
    ReportOptions,
    check_constants,
    check_reports,
    open_reports,
)
from midp.comparison.result import CompareResult, Rows
from midp.comparison.runs import PICTURE, Setup
from midp.comparison.sides import Sides
from midp.comparison.trial import Trial, no_outcome
from midp.emulator import GameSource, crash_frame
from midp.emulator.card import folder_card
from midp.errors import InputError
from midp.headless import Progress
from midp.phone import Profile
from midp.replay import Log, whole_number
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.notices import notice

DEFAULT_EXPERIMENTS = 60
_LOG_KEYS = ("passes", "same_outcome", "outcome", "frames", "first_outcome", "divergence", "crash")


@interrupts.deferred()
def compare(
    game: GameSource,
    *,
    input: Inputs = None,
    demo: bool = False,
    frames: int | None = None,
    numbers: str | NumberSystem | None = None,
    against: str | NumberSystem | None = None,
    against_game: GameSource | None = None,
    against_phone: StrPath | Profile | None = None,
    against_input: Log | StrPath | None = None,
    outcome: Sequence[str] = (),
    tolerance: float = 0,
    trace: bool = True,
    experiments: int = DEFAULT_EXPERIMENTS,
    sweep: bool = False,
    out: StrPath | Sequence[StrPath] | None = None,
    constants: StrPath | None = None,
    raw: bool = False,
    scale: int = 1,
    every: int = 1,
    progress: Progress | None = None,
    **options: Any,
) -> CompareResult:
    """Play a game twice, and find when, where and why the runs diverge.

    This is `midp compare`. `game`, `demo` and `frames` are as for `run`, and other keyword options
    go to the `Emulator`.

    - `input`: a log, a list of logs or a folder of them. Each is judged.
    - `numbers`, `against`: the two systems. By default they are the one that `run` would use and
      "float", or for a jar "q16.16" and "java".
    - `against_game`, `against_phone`, `against_input`: what else the other run has of its own. The
      numbers are then the same in both, unless `against` is given.
    - `outcome`: the watched values to judge by, if not the game's own. "picture" is the last frame.
    - `tolerance`: how far a watched value may be off before it counts as differing. Integers in
      the outcome must always be equal.
    - `trace`: if false, find only when the runs diverge, not where or why.
    - `experiments`: the most runs to spend on proving which lines change the outcome.
    - `sweep`: also try many fixed-point formats, to find the smallest that keeps the outcome.
    - `out`: one or more reports to write, each ending in .html, .csv, .gif, .apng or .png.
    - `constants`: a .csv file for the game's constants, with their raw integers.
    - `raw`: also give the raw integers of fixed-point values in the .html and .csv reports.
    - `scale`, `every`: enlarge an animation by this factor, and keep one frame in this many.
    - `progress`: called with the steps done and the total, for each stage of the work in turn.

    Raises `InputError` for a bad argument, or a sweep of a Python game that has no outcome. Crashes
    are reported in the result. But the game's exception is raised if both runs crash in the same
    frame, or if the run in `against` crashes when `sweep` is true.
    """
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance must be 0 or more, not {tolerance}")
    experiments = whole_number(experiments, 0, 100_000, "the number of experiments")
    paths = [out] if isinstance(out, str | os.PathLike) else list(out or ())
    reporting = ReportOptions(paths, constants, raw, scale, every)
    check_reports(reporting)
    names = (outcome,) if isinstance(outcome, str) else tuple(outcome)
    if options.get("card") and any(Setup(it, None, {}).is_jar for it in (game, against_game) if it):
        options["card"] = folder_card(options["card"])  # once, so that every run has the same
    setups = [Setup(game, log, options, names) for log in chosen_logs(game, input, demo)]
    others = {"game": against_game, "phone": against_phone, "log": against_input}
    others = {key: value for key, value in others.items() if value is not None}
    if sweep and others:
        raise InputError("--sweep compares formats, so both runs must have one game, phone and log")
    if sweep and setups[0].is_jar:
        setups = _default_to_last_picture(setups)
    all_sides = [Sides.of(it, numbers, against, **others) for it in setups]
    progress = progress or (lambda done, total: None)

    def start(sides: Sides) -> Trial:
        trial = Trial(sides, frames, float(tolerance), trace)
        reference = trial.comparison.reference
        if sweep and not reference.outcome_names and reference.runner.backend.has_floats:
            raise reference.crash or InputError(no_outcome(is_jar=False))
        check_constants(reporting, trial.comparison)
        return trial

    surveyed = [_survey(sides, start, sweep, progress) for sides in all_sides if len(setups) > 1]
    chosen = _most_telling([result for result, _ in surveyed])
    trial = start(all_sides[chosen])
    with open_reports(reporting, trial.comparison, trial.length) as reports:
        trial.play(reports, sweep, progress)
        if trace:
            trial.explain(experiments, progress)
        result = trial.result()
        if sweep:
            result = _swept(result, trial, setups, surveyed or [(result, trial.length)], progress)
        if surveyed:
            result = _with_logs(result, setups, [it for it, _ in surveyed], chosen)
        for warning in trial.warnings:
            notice(warning)
        for report in reports:
            report.finish(result)
    return result


def _default_to_last_picture(setups: list[Setup]) -> list[Setup]:
    """A jar declares no outcome, and its fields may be obfuscated, so a sweep does not insist."""
    backends = [setup.runner().backend for setup in setups if not setup.outcome]
    if all(backend.outcome or not backend.has_floats for backend in backends):
        return setups
    notice("no field is watched, so a format passes if it gives the same last picture")
    return [replace(setup, outcome=(PICTURE,)) for setup in setups]


def _survey(
    sides: Sides, start: Callable[[Sides], Trial], sweep: bool, progress: Progress
) -> tuple[CompareResult, int]:
    """One of several logs' result, without reports or experiments, and its length."""
    try:
        trial = start(sides)
        trial.play([], sweep, progress)
    except BaseException as error:
        if crash_frame(error) is not None and sides.subject.log:
            error.add_note(f"The log was {sides.subject.log.name}.")
        raise
    return trial.result(), trial.length


def _most_telling(results: list[CompareResult]) -> int:
    """The index of the first log that fails. Failing that, one that overflows, or that differs."""
    keys = [
        0 if it.passes is False else 1 if it.overflows else 2 if it.firsts else 3 for it in results
    ]
    return keys.index(min(keys)) if keys else 0


def _swept(
    result: CompareResult,
    trial: Trial,
    setups: list[Setup],
    judged: list[tuple[CompareResult, int]],
    progress: Progress,
) -> CompareResult:
    if not trial.comparison.subject.runner.backend.has_floats:
        return replace(result, sweep=[])
    from midp.comparison.sweep import sweep_formats  # only a sweep loads the worker pool

    plays = [(setup.log, length) for setup, (_, length) in zip(setups, judged, strict=True)]
    rows = sweep_formats(setups[0], plays, trial.comparison, progress)
    if any(it.floats for it, _ in judged):  # The rows still show what overflows, but prove nothing.
        rows = [row | {"passes": False} for row in rows]
    can_judge = all(it.same_outcome is not None for it, _ in judged)
    passing = [row["numbers"] for row in rows if row["passes"] and can_judge]
    return replace(result, sweep=rows, smallest_format=passing[0] if passing else None)


def _with_logs(
    result: CompareResult, setups: list[Setup], results: list[CompareResult], chosen: int
) -> CompareResult:
    results[chosen] = result
    names = [setup.log.name for setup in setups if setup.log]
    rows: Rows = [
        {"log": name, **{key: getattr(it, key) for key in _LOG_KEYS}, "verdict": it.verdict}
        | {key: [row["where"] for row in getattr(it, key)] for key in ("overflows", "floats")}
        for name, it in zip(names, results, strict=True)
    ]
    failures, unjudged = (sum(it.passes is value for it in results) for value in (False, None))
    shown, count = Path(names[chosen]).name, len(rows)
    if failures:
        tally = f"That is for {shown}: {failures} of the {count} logs fail{'s' * (failures == 1)}."
    else:
        tally = f"That is for {shown}" + (
            f", of {count} logs." if unjudged else f": all {count} logs pass."
        )
    passes = False if failures else None if unjudged else True
    return replace(result, logs=rows, passes=passes, verdict=f"{result.verdict} {tally}")
