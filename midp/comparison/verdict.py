"""The answer, in a sentence or two."""

from typing import Any

from midp.arithmetic import FixedSystem, NumberSystem
from midp.comparison.differences import Differences
from midp.comparison.source_location import raised_at
from midp.comparison.trace import Trace
from midp.emulator import crash_frame
from midp.errors import InputError


def _coarser(*systems: NumberSystem) -> str:
    def precision(system: NumberSystem) -> tuple[bool, int, bool]:
        if isinstance(system, FixedSystem):
            return False, system.fraction_bits, system.rounds
        return True, system.name == "float", True

    return min(systems, key=precision).name


def _what(found: Differences, has_outcome: bool) -> str:
    ours, theirs = found.ours, found.theirs
    both = f"{ours.numbers.name} and {theirs.numbers.name}"
    for run, other in ((ours, theirs), (theirs, ours)):
        if run.crash:
            where = f"in {run.numbers.name} at frame {crash_frame(run.crash)}"
            how = " at ".join(filter(None, [type(run.crash).__name__, raised_at(run.crash)]))
            return f"The game crashes {where} ({how}), but not in {other.numbers.name}"
    if not found.firsts:
        within = f" to within {found.tolerance:g}" if found.largest_error else ""
        return f"{both} agree{within} in all {found.frames} frames"
    if not has_outcome:
        return f"{both} part at frame {min(first['frame'] for first in found.firsts.values())}"
    if not found.same_outcome:
        return f"{both} end differently, the outcome parting at frame {found.first('outcome')}"
    if "outcome" in found.firsts:
        return f"{both} end the same, though the outcome differed at frame {found.first('outcome')}"
    return f"{both} end the same"


def judge(
    found: Differences,
    has_outcome: bool,
    overflows: list[dict[str, Any]],
    control: dict[str, Any] | None,
    traces: list[Trace],
) -> tuple[str, str | None]:
    """The verdict, and its cause in a word."""
    what, name = _what(found, has_outcome), _coarser(found.ours.numbers, found.theirs.numbers)
    parted, chaotic = found.first("outcome"), bool(control and control["chaotic"])
    first = overflows[0] if overflows else {}
    overflow = first and "{where} overflows {system} at frame {frame}".format(**first)
    if not found.firsts:
        return f"{what}, although {overflow}." if overflow else f"{what}.", None
    crash = found.ours.crash or found.theirs.crash
    if isinstance(crash, TypeError):  # a float has met a fixed-point number: no format would help
        return f"{what}.", None
    # An overflow after the outcome has parted is an effect.
    if overflow and (parted is None or first["frame"] <= parted or crash):
        also = " The game is chaotic too, so a wider format may still part." * chaotic
        return f"{what}. The format's range is too small: {overflow}.{also}", "overflow"
    crashed = next((run.numbers for run in (found.ours, found.theirs) if run.crash), None)
    if control is None or isinstance(crash, InputError) or (crashed and crashed.name != name):
        return f"{what}.", None  # nothing shows that rounding is at fault
    tie = next((trace.tie for trace in traces if trace.tie), None)
    lost = next((trace.lost for trace in traces if trace.lost), None)
    nudge = f"nudged by one last place of {name}"
    if chaotic and lost:
        why = (
            f"The game is chaotic: float parts from itself when {nudge}. "
            f"But {name} is too coarse as well: {lost}"
        )
    elif chaotic:
        why = (
            f"The game is chaotic, so the format is not at fault: float parts from itself when "
            f"{nudge}, and more bits would only put that off"
        )
    elif crashed:
        why = f"Nothing has overflowed, so {name} is probably too coarse for this game"
    elif found.same_outcome and (has_outcome or "pixel" not in found.firsts):
        why = f"What differs on the way is {name}'s rounding"
    elif not control["same_outcome"]:
        why = (
            f"{name} is too coarse for this game: one last place is enough to change the outcome, "
            "though errors only drift and do not multiply"
        )
    elif has_outcome:
        why = f"{name} is too coarse for this game: float keeps its outcome when {nudge}"
    else:
        why = f"{name} is too coarse for this game: the differences are its rounding"
    if tie and not chaotic and not found.same_outcome:
        why += f". But {tie} lands exactly on its threshold, so a finer format may flip it too"
    return f"{what}. {why}.", "chaos" if chaotic else "precision"
