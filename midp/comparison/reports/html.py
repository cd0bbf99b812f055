"""The HTML report: one self-contained file. Every text from the game goes through `escape`.

The page is html_template.html, with html_style.css, html_script.js and the data filled in.
"""

import json
from html import escape
from pathlib import Path
from string import Template

from midp.comparison import summary
from midp.comparison.differences import DIFFERENCE_KINDS, Comparison, FrameDiff
from midp.comparison.reports import plots
from midp.comparison.reports.samples import WINDOW, FrameSampler, SeriesSampler
from midp.comparison.result import CompareResult
from midp.util.files import write_atomic
from midp.util.ownership import SIGNATURE, check_writable

_MAX_PLOTS, _MAX_TRAJECTORIES, _MAX_ROWS, _EXPANDED_LINES = 8, 4, 100, 8


class HtmlReport:
    def __init__(self, path: Path, comparison: Comparison, length: int) -> None:
        check_writable(path)
        self._path, self._runner = path, comparison.reference.runner
        self._frames = FrameSampler(comparison, length)
        self._series = SeriesSampler(comparison, length)

    def add(self, diff: FrameDiff) -> None:
        self._frames.add(diff.frame)
        self._series.add(diff.frame)

    def finish(self, result: CompareResult) -> None:
        frames = self._frames.finish()
        firsts = {kind: first["frame"] for kind, first in result.firsts.items()}
        data = {"frames": frames, "pictures": list(self._frames.pictures), "firsts": firsts}
        kept = f"This page holds {len(frames)} of the {result.frames:,} frames: {WINDOW} on either "
        kept += "side of each first difference, and a sample of the rest."
        headline, _, reason = result.verdict.partition(". ")
        profile = self._runner.device.profile
        page = Template(_asset("html_template.html")).substitute(
            signature=SIGNATURE.decode(),
            style=_asset("html_style.css"),
            script=_asset("html_script.js"),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            game=escape(self._runner.backend.name),
            numbers=escape(result.numbers),
            against=escape(result.against),
            run=escape(f"{result.frames:,} frames on {profile.name}"),
            width=profile.screen[0],
            height=profile.screen[1],
            status={True: "good", False: "bad", None: ""}[result.same_outcome],
            headline=escape(headline.rstrip(".") + "."),
            reason=escape(reason),
            crash=f"<pre>{escape(result.crash['traceback'])}</pre>" if result.crash else "",
            firsts="".join(_first_button(result, kind) for kind in DIFFERENCE_KINDS),
            kept=kept if len(frames) < result.frames else "",
            sections=_lines_section(result) + self._error_sections(result) + _sweep_section(result),
        )
        write_atomic(self._path, page.encode(errors="backslashreplace"))

    def _error_sections(self, result: CompareResult) -> str:
        """The watched values' errors as a table and plots, then the trajectories if any."""
        table = summary.value_table(result, _MAX_ROWS)
        if not table:
            return _section("Errors", "<p>No watched value differs.</p>")
        series, stride = self._series.arrays(), self._series.stride
        differing = [row[0] for row in table[1:] if row[0] in series]
        legend = (
            f'<p class="note"><i class="subject"></i>{escape(result.numbers)} '
            f'<i class="reference"></i>{escape(result.against)} '
        )
        figures = "".join(
            _figure(name, plots.over_time(series[name], result.frames, stride))
            for name in differing[:_MAX_PLOTS]
        )
        points = [pair for pair in plots.coordinate_pairs(series) if set(pair) & set(differing)]
        paths = "".join(
            _figure(f"{x}, {y}: frames {first} to {last}", svg)
            for x, y in points[:_MAX_TRAJECTORIES]
            for first, last in _trajectory_spans(result, stride)
            if (svg := plots.trajectory(series[x], series[y], first, last))
        )
        errors = f'{legend}<i class="error"></i>error · click a plot to see that frame</p>'
        errors = f'{_table(table)}{errors * bool(figures)}<div class="plots">{figures}</div>'
        paths = paths and f'{legend}· a dot marks the end</p><div class="plots">{paths}</div>'
        return _section("Errors", errors) + (paths and _section("Trajectories", paths))


def _trajectory_spans(result: CompareResult, stride: int) -> list[tuple[int, int]]:
    """The first and last frame of each trajectory plot.

    One plot has the whole run. That is hard to read for a long run, which gets a second plot
    around its most serious first difference.
    """
    last, radius = result.frames - 1, 30 * stride
    kind = max(result.firsts, key=DIFFERENCE_KINDS.index, default=None)
    frame = result.firsts[kind]["frame"] if kind else 0
    close_up = max(frame - radius, 0), min(frame + radius, last)
    return [(0, last), close_up] if last > 8 * radius else [(0, last)]


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _section(title: str, body: str) -> str:
    return f'<section id="{title.lower()}"><h2>{title}</h2>{body}</section>\n'


def _figure(title: str, svg: str) -> str:
    return f"<figure><figcaption>{escape(title)}</figcaption>{svg}</figure>"


def _table(table: summary.TextTable, row_classes: list[str] | None = None) -> str:
    heading = "".join(f"<th>{escape(cell)}</th>" for cell in table[0])
    rows = "".join(
        f'<tr class="{css_class}">{"".join(f"<td>{escape(cell)}</td>" for cell in row)}</tr>'
        for row, css_class in zip(table[1:], row_classes or [""] * (len(table) - 1), strict=True)
    )
    return f'<div class="wide"><table><thead><tr>{heading}</tr></thead>{rows}</table></div>'


def _first_button(result: CompareResult, kind: str) -> str:
    """A card that describes the first difference of a kind, and jumps to its frame."""
    label = f"<small>First differing {kind}</small>"
    if kind not in result.firsts:
        return f"<button disabled>{label}<b>none</b></button>"
    frame, text = result.firsts[kind]["frame"], escape(summary.describe_first(result, kind))
    body = f"{label}<b>frame {frame}</b><span>{text}</span>"
    return f'<button id="first-{kind}" data-frame="{frame}">{body}</button>'


def _lines_section(result: CompareResult) -> str:
    """The ranked lines. The first word of each label is its class in the style sheet."""
    items = []
    for line in result.lines:
        details = list(summary.line_details(line))
        if line["low"] is not None:
            details.append(("range of results", f"{line['low']:.6g} to {line['high']:.6g}"))
        listed = "".join(
            f'<dt class="{label.split()[0]}">{label}</dt><dd>{escape(text)}</dd>'
            for label, text in details
        )
        title, source = escape(summary.line_title(result, line)), escape(line["source"])
        items.append(f"<li><b>{title}</b><code>{source}</code><dl>{listed}</dl></li>")
    if not items:
        return ""
    body = f"<ol>{''.join(items[:_EXPANDED_LINES])}</ol>"
    if rest := items[_EXPANDED_LINES:]:
        body += f"<details><summary>{len(rest)} more</summary>"
        body += f'<ol start="{_EXPANDED_LINES + 1}">{"".join(rest)}</ol></details>'
    return _section("Lines", f'<p class="note">The likeliest cause comes first.</p>{body}')


def _sweep_section(result: CompareResult) -> str:
    if result.sweep is None:
        return ""
    row_classes = [
        "best" if row["numbers"] == result.smallest_format else "" if row["passes"] else "fails"
        for row in result.sweep
    ]
    table = _table(summary.sweep_table(result), row_classes)
    return _section("Formats", f"<p>{escape(summary.sweep_conclusion(result))}</p>{table}")
