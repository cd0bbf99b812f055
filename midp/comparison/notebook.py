"""A comparison as a notebook shows it: the terminal's summary, in tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.comparison import summary
from midp.util.markup import notebook_output, text, text_table

if TYPE_CHECKING:
    from midp.comparison.result import CompareResult

_MAX_VALUES, _MAX_LINES = 8, 5


def result_html(result: CompareResult) -> str:
    sides = zip(result.labels, result.outcome, strict=True)
    endings = [[label, end] for label, side in sides if (end := summary.ending(result, side))]
    firsts = [
        [kind, str(first["frame"]), summary.describe_first(result, kind)]
        for kind, first in summary.milestones(result).items()
    ]
    floats = [[row["where"], row["source"], row["example"]] for row in result.floats]
    parts = [
        f"<p>{text(result.verdict, 2000)}</p>",
        text_table([["run", "outcome"], *endings]),
        text_table([["first difference", "frame", ""], *firsts]),
        text_table([["line with floats", "source", "example"], *floats]),
        text_table(summary.value_table(result, _MAX_VALUES)),
        text_table(_line_table(result)),
        text_table(summary.log_table(result)),
    ]
    if result.sweep is not None:
        conclusion = f"<p>{text(summary.sweep_conclusion(result))}</p>"
        parts += [text_table(summary.sweep_table(result)), conclusion]
    title = f"CompareResult: {' against '.join(result.labels)}, {result.frames:,} frames"
    return notebook_output(title, *parts)


def _line_table(result: CompareResult) -> summary.TextTable:
    """The likeliest lines: a row for each one's source, and then for each of its findings."""
    rows = [["line", "", ""]]
    for line in result.lines[:_MAX_LINES]:
        rows.append([summary.line_title(result, line), "source", line["source"]])
        rows += [["", label, detail] for label, detail in summary.line_details(line)]
    if len(result.lines) > _MAX_LINES:
        rows.append([f"and {len(result.lines) - _MAX_LINES:,} more", "", ""])
    return rows
