"""Filling in template.html with the style sheet, the script, the sections and the frames."""

import json
from pathlib import Path
from string import Template
from typing import Any

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.reports.html import overview, sections
from midp.comparison.reports.html.figures import Figures
from midp.comparison.reports.html.frames import WINDOW, FrameSampler
from midp.comparison.reports.html.marks import named_frames, opening_frame
from midp.comparison.reports.html.markup import text
from midp.comparison.reports.html.series import SeriesSampler
from midp.comparison.result import CompareResult
from midp.util.files import write_atomic
from midp.util.ownership import SIGNATURE


class HtmlReport:
    def __init__(self, path: Path, comparison: Comparison, length: int, raw: bool) -> None:
        self._path, self._screen = path, comparison.screen
        self._frames = FrameSampler(comparison, length, raw)
        self._series = SeriesSampler(comparison, length)

    def add(self, diff: FrameDiff) -> None:
        self._series.add(diff.frame)
        self._frames.add(diff.frame, self._series.names())

    def finish(self, result: CompareResult) -> None:
        figures = Figures(result, self._series)
        frames = self._frames.finish(figures.plotted)
        kept = (
            f"This page holds {len(frames)} of the {result.frames:,} frames: {WINDOW} on either "
            "side of each named frame, those of the largest errors, and a sample of the rest."
        )
        body = [
            sections.crashes(result),
            sections.floats(result),
            sections.logs(result),
            sections.lines(result),
            figures.errors(),
            figures.trajectories(),
            sections.formats(result),
            sections.constants(result),
        ]
        page = Template(_asset("template.html")).substitute(
            signature=SIGNATURE.decode(),
            style=_asset("style.css"),
            script=_asset("script.js"),
            data=_script_data(result, frames),
            title=text(overview.title(result)),
            header=overview.header(result),
            milestones=overview.milestone_buttons(result),
            subject=text(result.labels[0]),
            reference=text(result.labels[1]),
            width=self._screen[0],
            height=self._screen[1],
            kept=kept if len(frames) < result.frames else "",
            sections="".join(body),
        )
        write_atomic(self._path, page)


def _script_data(result: CompareResult, frames: list[dict[str, Any]]) -> str:
    """JSON that is safe inside a script element. Frames refer to their pictures by index."""
    pictures: dict[str, int] = {}
    frames = [
        frame | {"pictures": [pictures.setdefault(it, len(pictures)) for it in frame["pictures"]]}
        for frame in frames
    ]
    data = {
        "frames": frames,
        "pictures": list(pictures),
        "marks": [{"frame": it.frame, "label": it.label} for it in named_frames(result)],
        "opening": opening_frame(result),
    }
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
