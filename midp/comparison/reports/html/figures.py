"""The page's sections that have plots: the watched values' errors, and trajectories."""

from midp.comparison import summary
from midp.comparison.reports.html import markup, plots
from midp.comparison.reports.html.marks import named_frames, opening_frame
from midp.comparison.reports.html.series import MAX_PLOTS, SeriesSampler
from midp.comparison.result import CompareResult

_MAX_TRAJECTORIES, _MAX_ROWS, _EXPANDED_ROWS = 3, 100, 12


class Figures:
    def __init__(self, result: CompareResult, sampler: SeriesSampler) -> None:
        self._result, self._series, self._stride = result, sampler.arrays(), sampler.stride
        ranked = summary.value_table(result, len(result.values))[1:]
        self._differing = [row[0] for row in ranked if row[0] in self._series]
        self.plotted = self._differing[:MAX_PLOTS]
        """The names of the values that get a plot: the outcome's, then those that differ most."""

    def errors(self) -> str:
        result = self._result
        rows = summary.value_table(result, _MAX_ROWS)
        if not rows:
            return markup.section(
                "Errors", "<p>No watched value differs.</p>" * bool(result.values)
            )
        table = markup.table(rows[: _EXPANDED_ROWS + 1])
        if rest := rows[_EXPANDED_ROWS + 1 :]:
            table += markup.collapsed("More values", markup.table([rows[0], *rest]))
        marks, figures = named_frames(result), []
        for name in self.plotted:
            series, peak = self._series[name], result.values[name]["largest_at"]
            svg = plots.over_time(series, result.frames, self._stride, marks, peak)
            figures.append(markup.figure(name, svg))
        hint = '<i class="error"></i>error · click a plot or a label to see that frame'
        return markup.section("Errors", table + self._grid(figures, hint))

    def trajectories(self) -> str:
        series, rank = self._series, {name: it for it, name in enumerate(self._differing)}
        points = [pair for pair in plots.coordinate_pairs(series) if rank.keys() & pair]
        points.sort(key=lambda pair: min(rank.get(name, len(rank)) for name in pair))
        figures = [
            markup.figure(f"{x}, {y}: frames {first} to {last}", svg)
            for x, y in points[:_MAX_TRAJECTORIES]
            for first, last in self._trajectory_spans()
            if (svg := plots.trajectory(series[x], series[y], first, last))
        ]
        return markup.section("Trajectories", self._grid(figures, "· a dot marks the end"))

    def _trajectory_spans(self) -> list[tuple[int, int]]:
        """The first and last frame of each trajectory plot.

        One plot has the whole run. That is hard to read for a long run, which gets a second plot
        around the frame on which the page opens.
        """
        last, radius = self._result.frames - 1, 30 * self._stride
        frame = opening_frame(self._result)
        close_up = max(frame - radius, 0), min(frame + radius, last)
        return [(0, last), close_up] if last > 8 * radius else [(0, last)]

    def _grid(self, figures: list[str], hint: str) -> str:
        """The figures under a legend that ends in `hint`, or nothing if there are none."""
        subject, reference = map(markup.text, self._result.labels)
        legend = f'<i class="subject"></i>{subject} <i class="reference"></i>{reference} {hint}'
        body = "".join(figures)
        return body and f'<p class="note">{legend}</p><div class="plots">{body}</div>'
