"""Stepping the two runs of a comparison together."""

from collections.abc import Sequence

from midp.comparison.differences import Comparison
from midp.comparison.leaks import LeakDetector
from midp.comparison.reports.factory import Report
from midp.headless import Progress


def play(
    comparison: Comparison,
    length: int,
    reports: Sequence[Report],
    leaks: LeakDetector | None,
    progress: Progress,
) -> None:
    """Step both runs for `length` frames, feeding the traces and the reports.

    If one crashes, the other plays on alone, since it may have the same fault a little later. If
    both crash in one frame there is nothing to compare, and the game's exception is raised.
    """
    subject, reference = comparison.runs
    for frame in range(length):
        if not (subject.crash or reference.crash):
            subject.step()
            reference.step()
        if subject.crash and reference.crash:
            raise subject.crash
        if not _compare_frame(comparison, frame, reports):
            break
        if leaks:
            leaks.after_frame(frame)
        progress(frame + 1, length)
    for run in comparison.runs:
        while not run.crash and run.runner.device.frame < length:
            run.step()
            progress(run.runner.device.frame, length)
    comparison.finish()
    if comparison.collision_location and comparison.traces:
        comparison.traces[0].line_at(comparison.collision_location).flipped_at.append("collision")


def _compare_frame(comparison: Comparison, frame: int, reports: Sequence[Report]) -> bool:
    """Returns False if a run crashed in this frame."""
    known, diverged = set(comparison.firsts), comparison.divergence
    diff = comparison.add_frame()
    began = [kind for kind in comparison.firsts if kind not in known and kind != "outcome"]
    began += ["outcome"] if comparison.divergence and not diverged else []
    for run in comparison.runs:
        if run.trace:
            run.trace.add_watched(run.fixed_values)
            for kind in began:
                run.trace.mark_suspects(kind, frame)
    if diff is None:
        return False
    for report in reports:
        report.add(diff)
    return True
