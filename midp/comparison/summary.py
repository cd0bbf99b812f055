"""A result in words and tables, for the terminal and the page alike."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from midp.arithmetic import FixedSystem
from midp.comparison.differences import KINDS
from midp.comparison.result import CompareResult
from midp.comparison.trace import BRANCH, CONSTANT, FLUSH, OVERFLOW, STALL, WHOLE
from midp.comparison.values import ABSENT
from midp.util.results import jsonable

Table = list[list[str]]  # the first row is the heading

_LABELS = {
    OVERFLOW: "overflow",
    FLUSH: "flushed to zero",
    STALL: "rounding undoes the change",
    BRANCH: "comparison flips",
    WHOLE: "whole part differs",
    CONSTANT: "inexact constant",
}
_GRAVEST_FIRST = {
    "outcome": "the outcome",
    "collision": "a collision",
    "pixel": "the picture",
    "value": "a watched value",
}
_TERMINAL_ROWS, _TERMINAL_LINES = 8, 5


def shown(value: Any) -> str:
    """A watched value, short enough for a table."""
    if value is ABSENT or value == ABSENT.name:
        return str(ABSENT.name)
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"
    text = json.dumps(jsonable(value), ensure_ascii=False)
    return text if len(text) <= 60 else text[:57] + "..."


def first_seen(kind: str, first: dict[str, Any]) -> str:
    ours, theirs = first["numbers"], first["against"]
    if kind == "collision":
        return f"{first['name']} gets {_answers(ours, theirs)}"
    if kind == "pixel":
        return f"{_count(first['count'], 'pixel')}; {first['name']} is {ours} against {theirs}"
    texts = shown(ours), shown(theirs)
    if texts[0] == texts[1] and isinstance(ours, float):
        texts = repr(ours), repr(theirs)
    return f"{first['name']} is {' against '.join(texts)}"


def _answers(ours: Any, theirs: Any) -> str:
    """Such as "top (4, 15) against no hit". Of two lists of hits, the first that differs."""
    match ours, theirs:
        case [*lefts], [*rights] if not any(type(it) in (int, str) for it in lefts + rights):
            pairs = (pair for pair in zip_longest(lefts, rights) if pair[0] != pair[1])
            return _answers(*next(pairs, (None, None)))
    return f"{_answer(ours)} against {_answer(theirs)}"


def _answer(answer: Any) -> str:
    match answer:
        case [str(kind), int(ball), int(other)]:
            return f"ball {ball} on {'a wall' if other < 0 else f'{kind} {other}'}"
        case [str(side), cell]:
            return f"{side} {tuple(cell)}" if cell else side
        case [int(), int()]:
            return f"the pair {tuple(answer)}"
        case [*parts]:
            return _answer(next(filter(None, parts), None))
    return "a hit" if answer else "no hit"


def value_table(result: CompareResult, most: int) -> Table:
    """The values that differ at all, the worst first, and fractions before counts."""
    names = [name for name, it in result.values.items() if it["largest"] or _oddities(it)]
    values = result.values
    names.sort(key=lambda name: (not values[name]["fractional"], -values[name]["largest"], name))
    rows = [["value", "largest error", "at frame", "RMS", "bias", ""]]
    for name in names[:most]:
        errors = result.values[name]
        largest, rms, bias = (
            _size(errors[key], sign)
            + f" ({_size(errors[key + '_ulps'], sign)} ulp)" * errors["fractional"]
            if errors["largest"]
            else "-"
            for key, sign in (("largest", ""), ("rms", ""), ("bias", "+"))
        )
        rows.append([name, largest, _frame(errors["largest_at"]), rms, bias, _oddities(errors)])
    if len(names) > most:
        rows.append([f"and {len(names) - most} more", *[""] * 5])
    return rows if names else []


def _size(size: float, sign: str = "") -> str:
    return f"{size:{sign},.0f}" if 100 <= abs(size) < 1e10 else f"{size:{sign}.3g}"


def _frame(frame: int | None) -> str:
    return "-" if frame is None else str(frame)


def _oddities(errors: dict[str, Any]) -> str:
    notes = []
    if errors["missing"] is not None:
        notes.append(f"in only one run at frame {errors['missing']}")
    if errors["not_finite"] is not None:
        notes.append(f"NaN or infinite at frame {errors['not_finite']}")
    if errors["unequal"] and not notes:
        notes.append(f"unequal in {_count(errors['unequal'], 'frame')}, from {errors['first']}")
    return "; ".join(notes)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _how_often(found: dict[str, Any]) -> str:
    times = "once, at" if found["count"] == 1 else f"{found['count']:,} times from"
    return f"{times} frame {found['frame']}"


def charges(line: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What is held against a line: a label and the particulars for each thing."""
    for kind, found in line["findings"].items():
        text = _how_often(found)
        text += f": {found['example']}" if found["example"] else ""
        text += f" (error from {found['error_from']})" if "error_from" in found else ""
        yield _LABELS[kind], text
    rounding = line["rounding"]
    if rounding and rounding["count"] > line["findings"].get(CONSTANT, {}).get("count", 0):
        sizes = f"up to {rounding['largest_ulps']:.3g} ulp, bias {rounding['bias_ulps']:+.2g}"
        yield "rounds", f"{_how_often(rounding)}: {sizes}"
    for kind, what in _GRAVEST_FIRST.items():
        if kind in line["decides"] + line["behind"]:
            does = "goes the other way" if kind in line["decides"] else "its error tips a decision"
            yield "suspect", f"{does} just as {what} first differs"
            break
    if feeds := line["feeds"]:
        more = f" and {len(feeds) - 4} more" * (len(feeds) > 4)
        yield "source", f"of the error in {', '.join(feeds[:4])}{more}"


def line_title(result: CompareResult, line: dict[str, Any]) -> str:
    both = len({each["system"] for each in result.lines}) > 1
    return str(line["where"]) + f" in {line['system']}" * both


def sweep_table(result: CompareResult) -> Table:
    rows = [["format", "bits", "outcome", "overflows", "first pixel", "largest error", ""]]
    for row in result.sweep or ():
        note = "smallest" if row["numbers"] == result.smallest_format else ""
        if row["crash"]:
            note = f"frame {row['crash_frame']}: {row['crash'].partition(', which')[0]}"
        elif row["overflows"]:
            note = f"first at {row['overflow_where']}"
        ending = "crashes" if row["crash"] else "same" if row["same_outcome"] else "differs"
        error = "-" if row["crash"] else _size(row["largest_error"])
        figures = [f"{row['overflows']:,}", _frame(row["first_pixel"]), error]
        note = note if len(note) <= 70 else note[:67] + "..."
        rows.append([row["numbers"], str(row["bits"]), ending, *figures, note])
    return rows


def sweep_sentence(result: CompareResult) -> str:
    name = result.smallest_format
    if name is None:
        return "No format tried keeps the outcome without overflow."
    text = f"The smallest format tried that keeps the outcome without overflow is {name}."
    bits = FixedSystem.named(name).fraction_bits
    for row in result.sweep or ():
        clean = not row["overflows"] and not row["crash"]
        if clean and not row["passes"] and FixedSystem.named(row["numbers"]).fraction_bits > bits:
            return f"{text} That may be luck: the finer {row['numbers']} does not."
    return text


def _aligned(table: Table) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def summary(result: CompareResult) -> Iterator[str]:
    """The terminal's lines."""
    yield from result.verdict.replace(". ", ".\n").split("\n")
    if result.firsts:
        yield ""
        rows = [
            [f"first {kind}", f"frame {first['frame']}", first_seen(kind, first)]
            if (first := result.firsts.get(kind))
            else [f"first {kind}", "none", ""]
            for kind in KINDS
        ]
        yield from _aligned(rows)
    if values := value_table(result, _TERMINAL_ROWS):
        yield ""
        yield from _aligned(values)
    for rank, line in enumerate(result.lines[:_TERMINAL_LINES], 1):
        yield from [""] * (rank == 1)
        yield f"{rank}. {line_title(result, line)}  {line['source']}"
        yield from (f"     {label}: {text}" for label, text in charges(line))
    if len(result.lines) > _TERMINAL_LINES:
        more = _count(len(result.lines) - _TERMINAL_LINES, "more line")
        yield f"{more} in --json, or in --out report.html"
    if result.sweep is not None:
        yield ""
        yield from _aligned(sweep_table(result))
        yield sweep_sentence(result)
