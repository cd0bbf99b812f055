"""A result as text and tables, shared by the terminal summary and the HTML report."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from midp.arithmetic import FixedSystem
from midp.comparison.differences import DIFFERENCE_KINDS
from midp.comparison.trace import BRANCH, CONSTANT, FLUSH, INTEGER, OVERFLOW, STALL
from midp.comparison.values import ABSENT, value_rank
from midp.util.results import jsonable

if TYPE_CHECKING:
    from midp.comparison.result import CompareResult

TextTable = list[list[str]]
"""Rows of cells. The first row is the heading."""

_FINDING_LABELS = {
    OVERFLOW: "overflow",
    FLUSH: "flushed to zero",
    STALL: "rounding undoes the change",
    BRANCH: "comparison flips",
    INTEGER: "integer conversion differs",
    CONSTANT: "inexact constant",
}
_TERMINAL_VALUES, _TERMINAL_LINES, _NAMED_CALLERS = 8, 5, 3


def format_value(value: Any) -> str:
    """A watched value, short enough for a table."""
    if value is ABSENT or value == ABSENT.name:
        return str(ABSENT.name)
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"
    return _shortened(json.dumps(jsonable(value), ensure_ascii=False), 60)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def milestones(result: CompareResult) -> dict[str, dict[str, Any]]:
    """The result's `firsts`, then under "divergence" the lasting difference if it comes later."""
    is_later = result.divergence and result.divergence["frame"] != result.first_outcome
    return result.firsts | ({"divergence": result.divergence or {}} if is_later else {})


def describe_first(result: CompareResult, kind: str) -> str:
    """One of the `milestones`, such as "score is 360 in q24.8 and 370 in float"."""
    first, (subject, reference) = milestones(result)[kind], result.labels
    start, values = f"{first['name']} is", (first["numbers"], first["against"])
    if kind == "collision":
        start, texts = f"the test at {first['name']} gives", _format_collisions(*values)
    elif kind == "pixel":
        start, texts = f"{_plural(first['count'], 'pixel')}; for example, {start}", values
    else:
        texts = format_value(values[0]), format_value(values[1])
        if texts[0] == texts[1] and isinstance(values[0], float):
            texts = repr(values[0]), repr(values[1])
    return f"{start} {texts[0]} in {subject} and {texts[1]} in {reference}"


def _format_collisions(subject: Any, reference: Any) -> tuple[str, str]:
    """Both results of a collision test. For two lists of hits, the first pair that differs."""
    match subject, reference:
        case [*lefts], [*rights] if not any(type(it) in (int, str) for it in lefts + rights):
            pairs = (pair for pair in zip_longest(lefts, rights) if pair[0] != pair[1])
            return _format_collisions(*next(pairs, (None, None)))
    return _format_collision(subject), _format_collision(reference)


def _format_collision(result: Any) -> str:
    match result:
        case [str(kind), int(ball), int(other)]:
            return f"ball {ball} hitting {'a wall' if other < 0 else f'{kind} {other}'}"
        case [str(side), cell]:
            return f"the {side} of cell {tuple(cell)}" if cell else f"the {side} side"
        case [int(), int()]:
            return f"the pair {tuple(result)}"
        case [*parts]:
            return _format_collision(next(filter(None, parts), None))
    return "a hit" if result else "no hit"


def value_table(result: CompareResult, max_rows: int) -> TextTable:
    """The watched values that differ at all, in the order of `value_rank`."""
    values, outcome = result.values, result.outcome["numbers"] | result.outcome["against"]
    names = [name for name, errors in values.items() if errors["largest"] or _remarks(errors)]
    names.sort(
        key=lambda it: value_rank(it, outcome, values[it]["fractional"], values[it]["largest"])
    )
    rows = [["value", "largest error", "at frame", "RMS", "bias", ""]]
    for name in names[:max_rows]:
        errors = values[name]
        largest, rms, bias = (
            _format_error(errors[key], sign)
            + f" ({_format_error(errors[key + '_ulps'], sign)} ulp)" * errors["fractional"]
            if errors["largest"]
            else "-"
            for key, sign in (("largest", ""), ("rms", ""), ("bias", "+"))
        )
        rows.append([name, largest, _or_dash(errors["largest_at"]), rms, bias, _remarks(errors)])
    if len(names) > max_rows:
        rows.append([f"and {len(names) - max_rows} more", *[""] * 5])
    return rows if names else []


def _format_error(error: float, sign: str = "") -> str:
    return f"{error:{sign},.0f}" if 100 <= abs(error) < 1e10 else f"{error:{sign}.3g}"


def _or_dash(frame: int | None) -> str:
    return "-" if frame is None else str(frame)


def _remarks(errors: dict[str, Any]) -> str:
    """The differences in a watched value that have no numeric size."""
    notes = []
    if errors["missing"] is not None:
        notes.append(f"in only one run at frame {errors['missing']}")
    if errors["not_finite"] is not None:
        notes.append(f"NaN or infinite at frame {errors['not_finite']}")
    if errors["unequal"] and not notes:
        return f"unequal in {_plural(errors['unequal'], 'frame')}, from frame {errors['first']}"
    return "; ".join(notes)


def _plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _how_often(finding: dict[str, Any]) -> str:
    times = "once, at" if finding["count"] == 1 else f"{finding['count']:,} times from"
    return f"{times} frame {finding['frame']}"


def line_details(line: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A label and a text for each thing that is reported about one of the result's `lines`."""
    if line["culprit"]:
        yield "culprit", "proved by experiment to change the outcome"
    if chains := line["callers"]:
        named = [" <- ".join(chain) for chain in chains[:_NAMED_CALLERS]]
        if unnamed := len(chains) - len(named):
            named.append(f"and {_plural(unnamed, 'more place')}")
        yield "called from", ", ".join(named)
    for kind, finding in line["findings"].items():
        example = f": {finding['example']}" if finding["example"] else ""
        origin = f" (error from {finding['error_from']})" if "error_from" in finding else ""
        yield _FINDING_LABELS[kind], _how_often(finding) + example + origin
    rounding = line["rounding"]
    if rounding and rounding["count"] > line["findings"].get(CONSTANT, {}).get("count", 0):
        sizes = f"up to {rounding['largest_ulps']:.3g} ulp, bias {rounding['bias_ulps']:+.2g} ulp"
        yield "inexact result", f"{_how_often(rounding)}: off by {sizes}"
    if kinds := line["decides"] + line["behind"]:
        kind = max(kinds, key=DIFFERENCE_KINDS.index)
        does = "its result differs" if kind in line["decides"] else "its error flips a decision"
        when = (
            "where the outcomes diverge" if kind == "outcome" else f"of the first differing {kind}"
        )
        yield "suspect", f"{does} in the frame {when}"
    if names := line["feeds"]:
        more = f" and {len(names) - 4} more" * (len(names) > 4)
        yield "affects", f"it is the source of the error in {', '.join(names[:4])}{more}"


def line_title(result: CompareResult, line: dict[str, Any]) -> str:
    """A line's `where`, with its number system if both runs have lines in the result."""
    both = len({each["system"] for each in result.lines}) > 1
    return str(line["where"]) + f" in {line['system']}" * both


def sweep_table(result: CompareResult) -> TextTable:
    rows = [["format", "bits", "outcome", "overflows", "first pixel", "largest error", ""]]
    for row in result.sweep or ():
        note = "smallest" if row["numbers"] == result.smallest_format else ""
        if row["crash"]:
            note = f"frame {row['crash_frame']}: {row['crash'].partition(', which')[0]}"
        elif row["overflows"]:
            note = f"first overflow at {row['overflow_where']}"
        if result.logs and not row["passes"]:
            note = ": ".join(filter(None, [Path(row["log"]).name, note]))
        outcome = "crashes" if row["crash"] else "same" if row["same_outcome"] else "differs"
        error = "-" if row["crash"] else _format_error(row["largest_error"])
        figures = [f"{row['overflows']:,}", _or_dash(row["first_pixel"]), error]
        rows.append([row["numbers"], str(row["bits"]), outcome, *figures, _shortened(note, 70)])
    return rows


def ending(result: CompareResult, side: str) -> str:
    """How the run under "numbers" or "against" ended, such as "score 370, won true"."""
    values = [f"{name} {format_value(value)}" for name, value in result.outcome[side].items()]
    if len(values) > _TERMINAL_VALUES:
        values[_TERMINAL_VALUES:] = [f"and {len(values) - _TERMINAL_VALUES} more"]
    crashes = [f"crashes at frame {it['frame']}" for it in result.crashes if it["side"] == side]
    return ", ".join(crashes[:1] + values)


def log_table(result: CompareResult) -> TextTable:
    rows = [["log", "frames", "result", ""]]
    for row in result.logs:
        note = f"overflow at {row['overflows'][0]}" if row["overflows"] else ""
        if crash := row["crash"]:
            note = f"crash at frame {crash['frame']}"
        elif row["divergence"]:
            note = f"the outcomes diverge at frame {row['divergence']['frame']}"
        elif row["floats"]:
            note = f"floats at {row['floats'][0]}"
        verdict = {True: "passes", False: "fails", None: "no outcome"}[row["passes"]]
        rows.append([row["log"], str(row["frames"]), verdict, note])
    return rows


def sweep_conclusion(result: CompareResult) -> str:
    name = result.smallest_format
    if not result.sweep:
        return "No format was tried, since any would do."
    if result.floats or any(row["floats"] for row in result.logs):
        return "No format passes while floats are left in the game."
    keeps = "keeps the outcome without overflow"
    keeps += f" in all {len(result.logs)} logs" if result.logs else ""
    if name is None:
        return f"No format tried {keeps}."
    text = f"The smallest format tried that {keeps} is {name}."
    bits = FixedSystem.named(name).fraction_bits
    for row in result.sweep or ():
        clean = not row["overflows"] and not row["crash"]
        if clean and not row["passes"] and FixedSystem.named(row["numbers"]).fraction_bits > bits:
            return f"{text} That may be luck: the finer {row['numbers']} changes the outcome."
    return text


def _aligned(table: TextTable) -> list[str]:
    """A table as lines of text, after a blank line."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)]


def summary(result: CompareResult) -> Iterator[str]:
    """The lines that `midp compare` prints."""
    yield from result.verdict.replace(". ", ".\n").split("\n")
    endings = [
        [label, ending(result, side)]
        for label, side in zip(result.labels, result.outcome, strict=True)
    ]
    if result.same_outcome is False:
        yield from _aligned([[f"{label} ends:", text] for label, text in endings])
    if result.floats:
        yield ""
    for row in result.floats[:_TERMINAL_VALUES]:
        yield from (f"{row['where']}  {row['source']}", f"     float: {row['example']}")
    if result.firsts:
        rows = [
            [f"first {kind}", f"frame {first['frame']}", describe_first(result, kind)]
            if (first := result.firsts.get(kind))
            else [f"first {kind}", "none", ""]
            for kind in DIFFERENCE_KINDS
        ]
        if lasting := milestones(result).get("divergence"):
            rows.append(
                ["for good", f"frame {lasting['frame']}", describe_first(result, "divergence")]
            )
        yield from _aligned(rows)
    if values := value_table(result, _TERMINAL_VALUES):
        yield from _aligned(values)
    if result.lines:
        yield ""
    for rank, line in enumerate(result.lines[:_TERMINAL_LINES], 1):
        yield f"{rank}. {line_title(result, line)}  {line['source']}"
        yield from (f"     {label}: {text}" for label, text in line_details(line))
    if len(result.lines) > _TERMINAL_LINES:
        more = _plural(len(result.lines) - _TERMINAL_LINES, "more line")
        yield f"For {more}, use --json or --out report.html"
    if result.logs:
        yield from _aligned(log_table(result))
    if result.sweep is not None:
        yield from _aligned(sweep_table(result)) if result.sweep else [""]
        yield sweep_conclusion(result)
