"""The HTML report: one file that needs nothing else. Every text in it goes through `escape`."""

import json
from html import escape
from pathlib import Path
from string import Template

from midp.comparison import summary
from midp.comparison.differences import KINDS, Differences, Moment
from midp.comparison.reports import plots
from midp.comparison.reports.samples import WINDOW, Album, Outlines
from midp.comparison.result import CompareResult
from midp.export import claim
from midp.util.files import write_atomic
from midp.util.ownership import SIGNATURE

_MOST_PLOTS, _MOST_PATHS, _MOST_ROWS, _OPEN_LINES = 8, 4, 100, 8


class Page:
    def __init__(self, path: Path, found: Differences, length: int) -> None:
        claim(path)
        self._path, self._runner = path, found.theirs.runner
        self._album, self._outlines = Album(found, length), Outlines(found, length)

    def add(self, moment: Moment) -> None:
        self._album.add(moment)
        self._outlines.add(moment)

    def finish(self, result: CompareResult) -> None:
        self._album.finish()
        frames = [frame for _, frame in sorted(self._album.frames.items())]
        firsts = {kind: first["frame"] for kind, first in result.firsts.items()}
        data = {"frames": frames, "pictures": list(self._album.pictures), "firsts": firsts}
        kept = f"This page holds {len(frames)} of the {result.frames:,} frames: {WINDOW} on either "
        kept += "side of each first difference, and a sample of the rest."
        headline, _, reason = result.verdict.partition(". ")
        profile = self._runner.device.profile
        page = Template(_asset("page.html")).substitute(
            signature=SIGNATURE.decode(),
            style=_asset("page.css"),
            script=_asset("page.js"),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            game=escape(self._runner.backend.name),
            numbers=escape(result.numbers),
            against=escape(result.against),
            run=escape(f"{result.frames:,} frames on {profile.name}"),
            width=profile.screen[0],
            height=profile.screen[1],
            tone={True: "good", False: "bad", None: ""}[result.same_outcome],
            headline=escape(headline.rstrip(".") + "."),
            reason=escape(reason),
            crash=f"<pre>{escape(result.crash['traceback'])}</pre>" if result.crash else "",
            firsts="".join(_first(result, kind) for kind in KINDS),
            kept=kept if len(frames) < result.frames else "",
            sections=_lines(result) + self._values(result) + _sweep(result),
        )
        write_atomic(self._path, page.encode(errors="backslashreplace"))

    def _values(self, result: CompareResult) -> str:
        table = summary.value_table(result, _MOST_ROWS)
        if not table:
            return _section("Errors", "<p>No watched value differs.</p>")
        series, stride = self._outlines.series(), self._outlines.stride
        erring = [row[0] for row in table[1:] if row[0] in series]
        key = (
            f'<p class="key"><i class="ours"></i>{escape(result.numbers)} '
            f'<i class="theirs"></i>{escape(result.against)} '
        )
        figures = "".join(
            _figure(name, plots.over_time(series[name], result.frames, stride))
            for name in erring[:_MOST_PLOTS]
        )
        points = [pair for pair in plots.positions(series) if set(pair) & set(erring)]
        paths = "".join(
            _figure(f"{x}, {y}: frames {first} to {last}", svg)
            for x, y in points[:_MOST_PATHS]
            for first, last in _spans(result, stride)
            if (svg := plots.trajectory(series[x], series[y], first, last))
        )
        errors = f'{key}<i class="error"></i>error · click a plot to see that frame</p>'
        errors = f'{_table(table)}{errors * bool(figures)}<div class="plots">{figures}</div>'
        paths = paths and f'{key}· a dot marks the end</p><div class="plots">{paths}</div>'
        return _section("Errors", errors) + (paths and _section("Trajectories", paths))


def _spans(result: CompareResult, stride: int) -> list[tuple[int, int]]:
    """The whole run and, since a long one is a tangle, the stretch around the gravest parting."""
    last, reach = result.frames - 1, 30 * stride
    frame = next((result.firsts[kind]["frame"] for kind in KINDS[::-1] if kind in result.firsts), 0)
    near = [(max(frame - reach, 0), min(frame + reach, last))]
    return [(0, last), *near * (last > 8 * reach)]


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _section(title: str, body: str) -> str:
    return f'<section id="{title.lower()}"><h2>{title}</h2>{body}</section>\n'


def _figure(title: str, svg: str) -> str:
    return f"<figure><figcaption>{escape(title)}</figcaption>{svg}</figure>"


def _table(table: summary.Table, kinds: list[str] | None = None) -> str:
    heading = "".join(f"<th>{escape(cell)}</th>" for cell in table[0])
    rows = "".join(
        f'<tr class="{kind}">{"".join(f"<td>{escape(cell)}</td>" for cell in row)}</tr>'
        for row, kind in zip(table[1:], kinds or [""] * (len(table) - 1), strict=True)
    )
    return f'<div class="wide"><table><thead><tr>{heading}</tr></thead>{rows}</table></div>'


def _first(result: CompareResult, kind: str) -> str:
    first, label = result.firsts.get(kind), f"<small>First differing {kind}</small>"
    if first is None:
        return f"<button disabled>{label}<b>none</b></button>"
    seen = f"<b>frame {first['frame']}</b><span>{escape(summary.first_seen(kind, first))}</span>"
    return f'<button id="first-{kind}" data-frame="{first["frame"]}">{label}{seen}</button>'


def _lines(result: CompareResult) -> str:
    items = []
    for line in result.lines:
        charges = list(summary.charges(line))
        if line["low"] is not None:
            charges.append(("range", f"{line['low']:.6g} to {line['high']:.6g}"))
        listed = "".join(
            f'<dt class="{label.split()[0]}">{label}</dt><dd>{escape(text)}</dd>'
            for label, text in charges
        )
        title, source = escape(summary.line_title(result, line)), escape(line["source"])
        items.append(f"<li><b>{title}</b><code>{source}</code><dl>{listed}</dl></li>")
    if not items:
        return ""
    body = f"<ol>{''.join(items[:_OPEN_LINES])}</ol>"
    if rest := items[_OPEN_LINES:]:
        body += f"<details><summary>{len(rest)} more</summary>"
        body += f'<ol start="{_OPEN_LINES + 1}">{"".join(rest)}</ol></details>'
    return _section("Lines", f'<p class="key">The likeliest cause comes first.</p>{body}')


def _sweep(result: CompareResult) -> str:
    if result.sweep is None:
        return ""
    kinds = [
        "best" if row["numbers"] == result.smallest_format else "" if row["passes"] else "fails"
        for row in result.sweep
    ]
    table = _table(summary.sweep_table(result), kinds)
    return _section("Formats", f"<p>{escape(summary.sweep_sentence(result))}</p>{table}")
