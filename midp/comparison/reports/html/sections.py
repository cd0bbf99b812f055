"""The page's lists and tables. Each function gives a section, or nothing if it would be empty."""

from midp.comparison import summary
from midp.comparison.reports.html import markup
from midp.comparison.reports.html.markup import text
from midp.comparison.result import CompareResult

_EXPANDED_LINES, _EXPANDED_CRASHES, _EXPANDED_CONSTANTS = 8, 4, 12
_MAX_CONSTANTS = 1000


def crashes(result: CompareResult) -> str:
    """A crash that ends the comparison has no frame of its own, so its button shows the last."""
    labels, items = dict(zip(result.outcome, result.labels, strict=True)), []
    for crash in result.crashes:
        frame, where = crash["frame"], f" at {crash['where']}" if crash["where"] else ""
        item = f"<b>{text(labels[crash['side']])}, frame {frame}{text(where)}</b>"
        if 0 < result.frames >= frame:
            shown = "the frame before" if frame == result.frames else "the frame"
            item += f' <button data-frame="{frame}">Show {shown}</button>'
        items.append(item + markup.preformatted(crash["traceback"]))
    return markup.section("Crashes", markup.numbered(items, _EXPANDED_CRASHES))


def floats(result: CompareResult) -> str:
    items = [
        markup.source_line(row["where"], row["source"])
        + markup.note(f"From frame {row['frame']}: {row['example']}")
        for row in result.floats
    ]
    about = markup.note("These lines compute with floats in both runs, so they are not tested.")
    return markup.section("Floats", about * bool(items) + markup.numbered(items, _EXPANDED_LINES))


def logs(result: CompareResult) -> str:
    if not result.logs:
        return ""
    row_classes = ["bad" * (row["passes"] is False) for row in result.logs]
    about = markup.note(f"The rest of this page is about {result.sides['numbers']['log']}.")
    return markup.section("Logs", about + markup.table(summary.log_table(result), row_classes))


def lines(result: CompareResult) -> str:
    """The ranked lines. The first word of each label is its class in the style sheet."""
    items = []
    for line in result.lines:
        details = list(summary.line_details(line))
        if line["low"] is not None:
            details.append(("range of results", f"{line['low']:.6g} to {line['high']:.6g}"))
        listed = "".join(
            f'<dt class="{label.split()[0]}">{label}</dt><dd>{text(words)}</dd>'
            for label, words in details
        )
        title = markup.source_line(summary.line_title(result, line), line["source"])
        items.append(f"{title}<dl>{listed}</dl>")
    about = markup.note(
        "Proved culprits come first." if result.culprits else "The likeliest cause comes first."
    )
    return markup.section("Lines", about * bool(items) + markup.numbered(items, _EXPANDED_LINES))


def formats(result: CompareResult) -> str:
    if not result.sweep:
        return ""
    row_classes = [
        "best" if row["numbers"] == result.smallest_format else "" if row["passes"] else "fails"
        for row in result.sweep
    ]
    table = markup.table(summary.sweep_table(result), row_classes)
    return markup.section("Formats", f"<p>{text(summary.sweep_conclusion(result))}</p>{table}")


def constants(result: CompareResult) -> str:
    found = result.game_constants
    if not found:
        return ""
    both = len({row["system"] for row in found}) > 1
    rows = [["line", "value", "held as", "raw integer"]] + [
        [
            row["where"] + f" in {row['system']}" * both,
            *(repr(row[key]).removesuffix(".0") for key in ("value", "held", "raw")),
        ]
        for row in found[:_MAX_CONSTANTS]
    ]
    body = markup.table(rows)
    if len(found) > _MAX_CONSTANTS:
        body += markup.note(f"These are the first {_MAX_CONSTANTS:,}.")
    if len(found) > _EXPANDED_CONSTANTS:
        body = markup.collapsed(f"{len(found):,} constants", body)
    about = "The constants that the game made" + f" in {found[0]['system']}" * (not both)
    about = markup.note(f"{about}. --constants FILE.csv writes them to a file.")
    return markup.section("Constants", about + body)
