"""The conclusion of a comparison: what happened and why, in a few sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from midp.arithmetic import FixedSystem, NumberSystem
from midp.comparison.culprits import Proof
from midp.comparison.differences import Comparison
from midp.comparison.result import Rows
from midp.comparison.runs import Crash
from midp.errors import InputError

_MAX_NAMED = 4


@dataclass(frozen=True)
class Evidence:
    """What is known of a finished comparison. Those that the result also has are in its form."""

    comparison: Comparison
    has_outcome: bool
    overflows: Rows
    floats: Rows
    control: dict[str, object] | None = None
    proof: Proof | None = None
    only_numbers_differ: bool = True


def verdict_and_cause(evidence: Evidence) -> tuple[str, str | None]:
    """The result's `verdict` and `cause`."""
    comparison = evidence.comparison
    if not evidence.only_numbers_differ:
        return _what_happened(evidence) + ".", None
    if comparison.firsts:
        why, cause = _why(evidence)
        sentences = [_what_happened(evidence), *why, *_about_floats(evidence)]
    else:
        sentences, cause = _about_floats(evidence) or [_agreement(evidence)], None
    return ". ".join(sentences) + ".", cause


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c". Only the first few of a long list are named."""
    *first, last = names = list(items)
    if len(names) > _MAX_NAMED + 1:
        first, last = names[:_MAX_NAMED], f"{len(names) - _MAX_NAMED} more"
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def _how(crash: Crash) -> str:
    return " at ".join(filter(None, [crash.kind, crash.where]))


def _same_fault_in_both(comparison: Comparison) -> bool:
    faults = [crash.identity for run, crash in comparison.crashes if run.crash]
    return len(faults) == 2 and faults[0] == faults[1]


def _what_happened(evidence: Evidence) -> str:
    """The verdict's first sentence, without its full stop."""
    comparison = evidence.comparison
    if comparison.crashes:
        return _what_crashed(comparison)
    both = " and ".join(run.label for run in comparison.runs)
    firsts, outcome_frame = comparison.firsts.values(), comparison.first("outcome")
    if not firsts:
        within = f" to within {comparison.tolerance:g}" if comparison.largest_error else ""
        return f"{both} agree{within} in all {comparison.frames} frames"
    if not evidence.has_outcome:
        return f"{both} diverge at frame {min(first['frame'] for first in firsts)}"
    if divergence := comparison.divergence:
        for_good = " for good" * (divergence["frame"] != outcome_frame)
        return (
            f"{both} end differently: the outcomes diverge{for_good} at frame {divergence['frame']}"
        )
    if outcome_frame is not None:
        return f"{both} end the same, although the outcomes differed at frame {outcome_frame}"
    return f"{both} end the same"


def _what_crashed(comparison: Comparison) -> str:
    run, crash = comparison.crashes[0]
    other = next(it for it in comparison.runs if it is not run)
    later = next((it for owner, it in comparison.crashes if owner is other), None)
    first = f"in {run.label} at frame {crash.frame}"
    if later is None:
        return f"The game crashes {first} ({_how(crash)}), but not in {other.label}"
    second = f"in {other.label} at frame {later.frame} ({_how(later)})"
    how = "" if later.identity == crash.identity else f" ({_how(crash)})"
    return f"The game crashes in both: {first}{how} and {second}"


def _agreement(evidence: Evidence) -> str:
    comparison = evidence.comparison
    backend, what = comparison.subject.runner.backend, _what_happened(evidence)
    if not backend.has_floats:
        return (
            f"{backend.name} has no floats or doubles, so it runs the same in every number system"
        )
    if backend.is_jar and comparison.traces and not any(it.lines for it in comparison.traces):
        return (
            f"{what}, but the jar made no use of its floats in them: play a log that goes further"
        )
    return f"{what}, although {_overflow(evidence)}" if evidence.overflows else what


def _about_floats(evidence: Evidence) -> list[str]:
    if not evidence.floats:
        return []
    lines = listed(row["where"] for row in evidence.floats)
    return [
        f"The game computes with floats that never became fixed point, at {lines}",
        "They are floats in both runs, so the comparison does not test them: convert them first",
    ]


def _overflow(evidence: Evidence) -> str:
    """The overflow that is proved to matter, or else the first."""
    proof = evidence.proof
    guilty = [line.where for line in proof.sets[0]] if proof and proof.sets else []
    row = min(evidence.overflows, key=lambda row: row["where"] not in guilty)
    return "{where} overflows {system} at frame {frame}".format(**row)


def _precision(system: NumberSystem) -> tuple[bool, int, bool]:
    """A sort key for number systems, the coarsest first."""
    if isinstance(system, FixedSystem):
        return False, system.fraction_bits, system.rounds
    return True, {"float32": 0, "float": 2}.get(system.name, 1), True


def _why(evidence: Evidence) -> tuple[list[str], str | None]:
    """The sentences that follow the first, and the cause."""
    comparison, proof, overflows = evidence.comparison, evidence.proof, evidence.overflows
    crash = comparison.subject.crash or comparison.reference.crash
    if _same_fault_in_both(comparison):
        return ["That is a fault of the game, which no number system would cure"], None
    if isinstance(crash, TypeError):  # floats were mixed with fixed point: no format would help
        return [], None
    if proof and proof.needs_infinity:
        where = listed(line.where for line in proof.culprits) if proof.culprits else "the game"
        why = f"In floats {where} makes an infinity or a NaN, which no fixed-point format has"
        return [why, "A port must handle that case itself"], None
    if proof:
        overflowed = proof.overflow_matters
    else:  # An overflow after the outcomes have diverged is an effect, not the cause.
        diverged = comparison.first("outcome")
        overflowed = bool(
            overflows and (diverged is None or overflows[0]["frame"] <= diverged or crash)
        )
    chaotic = bool(evidence.control and evidence.control["chaotic"])
    if overflowed:
        sentences = [
            f"The format's range is too small: {_overflow(evidence)}",
            *_about_culprits(evidence),
        ]
        also = ["The game is also chaotic, so a wider format may still diverge"]
        return sentences + also * chaotic, "overflow"
    coarser = min((run.numbers for run in comparison.runs), key=_precision).name
    only_finer_crashed = any(run.crash and run.numbers.name != coarser for run in comparison.runs)
    if evidence.control is None or isinstance(crash, InputError) or only_finer_crashed:
        return [], None  # nothing shows that rounding is the cause
    coarser = proof.system if proof and proof.about_outcome else coarser
    sentences = _about_chaos(comparison, coarser) if chaotic else _about_rounding(evidence, coarser)
    if proof and proof.overflow_is_harmless:
        effect = "change the outcome" if proof.about_outcome else "show"
        sentences.append(f"Although {_overflow(evidence)}, that alone does not {effect}")
    return sentences, "chaos" if chaotic else "precision"


def _about_chaos(comparison: Comparison, coarser: str) -> list[str]:
    diverges = f"perturbing the float run by one ulp of {coarser} also makes it diverge"
    if zeroed := next(filter(None, (it.zeroed_constant for it in comparison.traces)), None):
        becomes = f"the constant {zeroed[0]:g} at {zeroed[1]} becomes 0"
        return [
            f"The game is chaotic: {diverges}",
            f"But {coarser} is too coarse as well: {becomes}",
        ]
    return [
        f"The game is chaotic, so the format is not at fault: {diverges}, and more bits would "
        "only delay the divergence"
    ]


def _about_rounding(evidence: Evidence, coarser: str) -> list[str]:
    comparison, too_coarse = evidence.comparison, f"{coarser} is too coarse for this game"
    proved = _about_culprits(evidence)
    if comparison.same_outcome and (evidence.has_outcome or "pixel" not in comparison.firsts):
        sentences = [f"The differences along the way come from rounding in {coarser}"]
    elif evidence.proof and evidence.proof.culprits:
        sentences = [too_coarse]
    elif comparison.crashes:
        nothing = "Nothing overflowed, so " * (not evidence.overflows)
        sentences = [f"{nothing}{coarser} is probably too coarse for this game"]
    elif evidence.control and not evidence.control["same_outcome"]:
        sentences = [
            f"{too_coarse}: an error of one ulp is enough to change the outcome, "
            "although errors only drift and do not grow exponentially"
        ]
    elif evidence.has_outcome:
        perturbing = f"perturbing the float run by one ulp of {coarser}"
        sentences = [f"{too_coarse}: its rounding changes the outcome, but {perturbing} does not"]
    else:
        sentences = [f"{too_coarse}: the differences come from its rounding"]
    tie = next(filter(None, (trace.tied_comparison for trace in comparison.traces)), None)
    if tie and not comparison.same_outcome:
        proved.append(
            f"But {tie} lands exactly on its threshold, so it may flip in a finer format too"
        )
    return sentences + proved


def _about_culprits(evidence: Evidence) -> list[str]:
    proof = evidence.proof
    if not proof or not proof.about_outcome:
        return []
    if not proof.sets:
        runs = f"{proof.runs} experiment{'s' * (proof.runs != 1)}"
        if proof.ran_out:
            return [f"No small set of lines that explains it was found in {runs}"]
        return [f"No small set of lines explains it ({runs})"]
    names = []
    for line in proof.culprits:
        chains = proof.callers.get(line, ())
        callers = chains and listed(" <- ".join(it.where for it in chain) for chain in chains)
        names.append(line.where + f" (called from {callers})" * bool(callers))
    what = "The arithmetic" if proof.overflow_matters else "The rounding"
    alone = "alone" if len(names) == 1 else "together"
    sentences = [f"{what} at {listed(names)} {alone} changes the outcome"]
    if others := [" with ".join(line.where for line in lines) for lines in proof.sets[1:]]:
        that = "the arithmetic" if evidence.overflows and not proof.overflow_matters else "that"
        sentences.append(f"So does {that} at {listed(others, 'or')}")
    return sentences
