"""The conclusion of a comparison: what happened and why, in a few sentences."""

from typing import Any

from midp.arithmetic import FixedSystem, NumberSystem
from midp.comparison.differences import Comparison
from midp.comparison.source_location import raised_at
from midp.emulator import crash_frame
from midp.errors import InputError


def _precision(system: NumberSystem) -> tuple[bool, int, bool]:
    """A sort key for number systems, the coarsest first."""
    if isinstance(system, FixedSystem):
        return False, system.fraction_bits, system.rounds
    return True, system.name == "float", True


def _what_happened(comparison: Comparison, has_outcome: bool) -> str:
    """The verdict's first sentence, without its full stop."""
    for run, other in (comparison.runs, comparison.runs[::-1]):
        if run.crash:
            when = f"in {run.numbers.name} at frame {crash_frame(run.crash)}"
            how = " at ".join(filter(None, [type(run.crash).__name__, raised_at(run.crash)]))
            return f"The game crashes {when} ({how}), but not in {other.numbers.name}"
    both = " and ".join(run.numbers.name for run in comparison.runs)
    firsts, outcome_frame = comparison.firsts.values(), comparison.first("outcome")
    if not firsts:
        within = f" to within {comparison.tolerance:g}" if comparison.largest_error else ""
        return f"{both} agree{within} in all {comparison.frames} frames"
    if not has_outcome:
        return f"{both} diverge at frame {min(first['frame'] for first in firsts)}"
    if not comparison.same_outcome:
        return f"{both} end differently: the outcomes diverge at frame {outcome_frame}"
    if outcome_frame is not None:
        return f"{both} end the same, although the outcomes differed at frame {outcome_frame}"
    return f"{both} end the same"


def verdict_and_cause(
    comparison: Comparison,
    has_outcome: bool,
    overflows: list[dict[str, Any]],
    control: dict[str, Any] | None,
) -> tuple[str, str | None]:
    """The result's `verdict` and `cause`, given its `overflows` and `control`."""
    what, chaotic = _what_happened(comparison, has_outcome), bool(control and control["chaotic"])
    first = overflows[0] if overflows else {}
    overflow = first and "{where} overflows {system} at frame {frame}".format(**first)
    if not comparison.firsts:
        return f"{what}, although {overflow}." if overflow else f"{what}.", None
    crash = comparison.subject.crash or comparison.reference.crash
    if isinstance(crash, TypeError):  # floats were mixed with fixed point: no format would help
        return f"{what}.", None
    # An overflow after the outcomes have diverged is an effect, not the cause.
    diverged = comparison.first("outcome")
    if overflow and (diverged is None or first["frame"] <= diverged or crash):
        also = " The game is also chaotic, so a wider format may still diverge." * chaotic
        return f"{what}. The format's range is too small: {overflow}.{also}", "overflow"
    coarser = min((run.numbers for run in comparison.runs), key=_precision).name
    only_finer_crashed = any(run.crash and run.numbers.name != coarser for run in comparison.runs)
    if control is None or isinstance(crash, InputError) or only_finer_crashed:
        return f"{what}.", None  # nothing shows that rounding is the cause
    tie = next(filter(None, (trace.tied_comparison for trace in comparison.traces)), None)
    zeroed = next(filter(None, (trace.zeroed_constant for trace in comparison.traces)), None)
    perturbing = f"perturbing the float run by one ulp of {coarser}"
    too_coarse = f"{coarser} is too coarse for this game"
    if chaotic and zeroed:
        why = (
            f"The game is chaotic: {perturbing} also makes it diverge. "
            f"But {coarser} is too coarse as well: the constant {zeroed[0]:g} at {zeroed[1]} "
            "becomes 0"
        )
    elif chaotic:
        why = (
            f"The game is chaotic, so the format is not at fault: {perturbing} also makes it "
            "diverge, and more bits would only delay the divergence"
        )
    elif crash:
        why = f"Nothing overflowed, so {coarser} is probably too coarse for this game"
    elif comparison.same_outcome and (has_outcome or "pixel" not in comparison.firsts):
        why = f"The differences along the way come from rounding in {coarser}"
    elif not control["same_outcome"]:
        why = (
            f"{too_coarse}: an error of one ulp is enough to change the outcome, "
            "although errors only drift and do not grow exponentially"
        )
    elif has_outcome:
        why = f"{too_coarse}: its rounding changes the outcome, but {perturbing} does not"
    else:
        why = f"{too_coarse}: the differences come from its rounding"
    if tie and not chaotic and not comparison.same_outcome:
        why += f". But {tie} lands exactly on its threshold, so it may flip in a finer format too"
    return f"{what}. {why}.", "chaos" if chaotic else "precision"
