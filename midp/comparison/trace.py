"""What a traced run found, by line of the game, and which lines matter most."""

import math
from collections import Counter
from dataclasses import dataclass
from types import FrameType
from typing import Any

from midp.comparison.source_location import Place, Places
from midp.comparison.values import MOST_NAMES
from midp.phone import current

# The kinds of finding, each named by its key in the result, the gravest first.
OVERFLOW, FLUSH, STALL, BRANCH, WHOLE, CONSTANT = KINDS = (
    "overflows",
    "flushes",
    "stalls",
    "branch_flips",
    "integer_flips",
    "constants",
)
_GRAVE = {"outcome", "collision"}
_MOST_CONSTANTS = 4  # quoted for one line


@dataclass(slots=True)
class Finding:
    frame: int
    order: int  # among the run's findings, to tell apart those of one frame
    examples: list[str]
    source: "Line | None"  # where the error that made a flip came from
    last: int = 0
    last_source: "Line | None" = None
    last_tied: bool = False  # in float, the two sides were equal but for rounding
    count: int = 0


class Line:
    """One line of the game. Its rounding errors are those made there, not those it was handed."""

    __slots__ = (
        "behind",
        "blamed",
        "decides",
        "error_size",
        "error_sum",
        "findings",
        "high",
        "largest",
        "low",
        "place",
        "rounded",
        "rounded_from",
    )

    def __init__(self, place: Place) -> None:
        self.place = place
        self.low, self.high = math.inf, -math.inf  # of results, before any overflow wraps them
        self.rounded = self.rounded_from = 0  # how many inexact results, and from which frame
        self.largest = self.error_sum = self.error_size = 0.0
        self.findings: dict[str, Finding] = {}
        self.blamed = 0  # flips whose error was traced to here, and tables that were given it
        self.decides: list[str] = []  # the first differences in whose frame it flipped
        self.behind: list[str] = []  # those in whose frame its error flipped another line

    def see(self, value: float) -> None:
        if value < self.low:
            self.low = value
        if value > self.high:
            self.high = value

    def round(self, error: float) -> None:
        if not self.rounded:
            self.rounded_from = current().frame
        size = abs(error)
        self.rounded += 1
        self.error_sum += error
        self.error_size += size
        if size > self.largest:
            self.largest = size


class Trace:
    """Its size depends on the game's code, and not on the length of the run."""

    def __init__(self, system: str, last_place: float) -> None:
        self.system, self.last_place = system, last_place
        self.lines: dict[Place, Line] = {}
        self.by_instruction: dict[int, dict[int, Line]] = {}  # by id(f_code), then f_lasti
        self._places = Places()
        self._found = 0
        self.tie: str | None = None  # a comparison that was tied as the outcome parted
        self.lost: str | None = None  # the first constant that became zero
        self._watched: dict[str, tuple[float, Line]] = {}  # largest error, and where it came from

    def line(self, frame: FrameType) -> Line:
        """The line of the game that `frame` is running, or is working for."""
        place = self._places.find(frame)
        line = self.line_at(place)
        if self._places.is_the_games(frame):
            self.by_instruction.setdefault(id(frame.f_code), {})[frame.f_lasti] = line
        return line

    def line_at(self, place: Place) -> Line:
        return self.lines.get(place) or self.lines.setdefault(place, Line(place))

    def note(
        self, line: Line, kind: str, example: str, *parts: Any, source: Line | None = None
    ) -> Finding:
        """Count a finding. `example` is formatted with `parts` only if it is kept."""
        finding = line.findings.get(kind)
        if finding is None:
            self._found += 1
            finding = Finding(current().frame, self._found, [example.format(*parts)], source)
            line.findings[kind] = finding
        elif kind == CONSTANT and len(finding.examples) < _MOST_CONSTANTS:
            finding.examples = list(dict.fromkeys([*finding.examples, example.format(*parts)]))
        finding.last, finding.last_source = current().frame, source
        finding.count += 1
        if source:
            source.blamed += 1
        return finding

    def watch(self, numbers: dict[str, Any]) -> None:
        """Note where the errors of this frame's watched numbers came from."""
        for name, number in numbers.items():
            if blame := getattr(number, "blame", None):
                error = abs(number.shadow - number.raw * self.last_place)
                known = self._watched.get(name)
                if error > (known[0] if known else 0) and (
                    known or len(self._watched) < MOST_NAMES
                ):
                    self._watched[name] = error, blame

    def source_of(self, name: str) -> str | None:
        return self._watched[name][1].place.where if name in self._watched else None

    def parted(self, kind: str, frame: int) -> None:
        """The runs first differ in this way in this frame: whatever has just flipped is suspect."""
        for line in self.lines.values():
            for flip in filter(None, map(line.findings.get, (BRANCH, WHOLE))):
                if flip.last == frame:
                    line.decides += [kind] * (kind not in line.decides)
                    if flip.last_tied and kind == "outcome":
                        self.tie = line.place.where
                    if source := flip.last_source:
                        source.behind += [kind] * (kind not in source.behind)

    # The results

    def _about(self, line: Line) -> dict[str, Any]:
        return {"where": line.place.where, "system": self.system}

    def findings(self, kind: str) -> list[dict[str, Any]]:
        """The lines with one kind of finding, earliest first."""
        lines = [line for line in self.lines.values() if kind in line.findings]
        lines.sort(key=lambda line: line.findings[kind].order)
        return [self._about(line) | _as_json(line.findings[kind]) for line in lines]

    def ranges(self) -> list[dict[str, Any]]:
        lines = (line for _, line in sorted(self.lines.items(), key=lambda item: item[0][1:]))
        return [self._about(line) | _range(line) for line in lines if line.low <= line.high]

    def ranked(self) -> list[tuple[tuple[float, ...], dict[str, Any]]]:
        """Each line that has something against it, with the key to sort it by."""
        feeds = Counter(line for _, line in self._watched.values())
        return [
            (_rank(line, feeds[line]), self._line_as_json(line))
            for line in self.lines.values()
            if line.findings or line.rounded or line.decides
        ]

    def _line_as_json(self, line: Line) -> dict[str, Any]:
        rounding: dict[str, float] | None = None
        if line.rounded:
            bias = line.error_sum / line.rounded
            rounding = {
                "frame": line.rounded_from,
                "count": line.rounded,
                "largest": line.largest,
                "bias": bias,
                "largest_ulps": line.largest / self.last_place,
                "bias_ulps": bias / self.last_place,
            }
        return {
            **self._about(line),
            "source": line.place.source(),
            "findings": {
                kind: _as_json(line.findings[kind]) for kind in KINDS if kind in line.findings
            },
            "rounding": rounding,
            **_range(line),
            "decides": line.decides,
            "behind": line.behind,
            "feeds": [name for name, (_, blame) in self._watched.items() if blame is line],
        }


def _range(line: Line) -> dict[str, float | None]:
    seen = line.low <= line.high
    return {"low": line.low + 0.0 if seen else None, "high": line.high + 0.0 if seen else None}


def _as_json(finding: Finding) -> dict[str, Any]:
    source = {"error_from": finding.source.place.where} if finding.source else {}
    example = "; ".join(finding.examples)
    return {"frame": finding.frame, "count": finding.count, "example": example, **source}


def _rank(line: Line, feeds: int) -> tuple[float, ...]:
    """Causes come before their effects, and harm that was seen before harm that might be."""
    found = {kind: finding.order for kind, finding in line.findings.items()}
    lost = min(found.get(FLUSH, math.inf), found.get(STALL, math.inf))
    if OVERFLOW in found:
        return 0, found[OVERFLOW]
    if lost < math.inf and (feeds or line.blamed):
        return 1, lost
    if _GRAVE.intersection(line.decides + line.behind):
        flips = bool(_GRAVE.intersection(line.decides))
        return 2, not (flips and BRANCH in found), flips, "outcome" not in line.decides
    if BRANCH in found:
        return 3, not line.decides, found[BRANCH]
    if feeds or line.blamed:
        return 4, -line.blamed, -feeds
    return 5, lost, -line.error_size, found.get(WHOLE, math.inf)
