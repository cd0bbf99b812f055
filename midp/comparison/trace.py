"""The findings of a traced run, by line of the game, and the ranking of those lines."""

import math
import sys
from collections import Counter
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from midp.comparison.source_location import NOWHERE, Callers, SourceLocation, SourceLocator
from midp.comparison.values import MAX_NAMES
from midp.phone import current

OVERFLOW, FLUSH, STALL = "overflows", "flushes", "stalls"
BRANCH, INTEGER, CONSTANT = "branch_flips", "integer_flips", "constants"
FINDING_KINDS = OVERFLOW, FLUSH, STALL, BRANCH, INTEGER, CONSTANT
"""Each is a field of CompareResult, which describes it. The most serious is first."""
_SERIOUS_DIFFERENCES = {"outcome", "collision"}
_MAX_CONSTANT_EXAMPLES, _MAX_CONSTANTS, _MAX_CALLERS = 4, 1024, 64  # at one line
_LISTED_CALLERS = 8
_FULLY_SAMPLED, _SAMPLING_STRIDE = 200, 13
"""Walking the stack is slow, so after a line's first errors only some are traced to a caller."""


@dataclass(slots=True)
class Finding:
    """All the occurrences of one kind of finding at one line."""

    frame: int  # the frame of the first occurrence
    order: int  # its position among the run's findings, which also orders those of one frame
    examples: list[str]
    origin: "LineStats | None"  # for a flip, the line whose error caused the first occurrence
    last_frame: int = -1  # of the last flip that decided more than what is shown
    last_origin: "LineStats | None" = None
    last_tied: bool = False
    """Whether the last flipped comparison's two sides were equal in float, up to rounding."""
    count: int = 0


@dataclass(slots=True, eq=False)
class LineStats:
    """What happened at one line of the game. Errors that its operands brought are not counted."""

    location: SourceLocation
    low: float = math.inf
    high: float = -math.inf  # the range of the line's results, before any overflow wraps them
    inexact_count: int = 0
    first_inexact_frame: int = 0
    largest_error: float = 0.0
    error_sum: float = 0.0
    abs_error_sum: float = 0.0
    findings: dict[str, Finding] = field(default_factory=dict)
    effects: int = 0
    """How often this line's error flipped a decision, or was stored in a physics table."""
    flipped_at: list[str] = field(default_factory=list)
    """The kinds of difference that first appeared in a frame where this line flipped."""
    caused_flip_at: list[str] = field(default_factory=list)
    """The kinds of difference that first appeared in a frame where its error caused a flip."""
    callers: Counter[Callers] = field(default_factory=Counter)
    """How much of the line's error was made on behalf of which callers."""
    constants: dict[float, int] = field(default_factory=dict)  # the raw value of each

    def extend_range(self, value: float) -> None:
        if value < self.low:
            self.low = value
        if value > self.high:
            self.high = value

    def add_constant(self, exact: float, raw: int) -> None:
        if len(self.constants) < _MAX_CONSTANTS:
            self.constants[exact] = raw


class Trace:
    """What a `TracedSystem` has found. It grows with the game's code, not with the run's length."""

    def __init__(self, system: str, ulp: float) -> None:
        self.system, self.ulp = system, ulp
        self.lines: dict[SourceLocation, LineStats] = {}
        self.by_instruction: dict[int, dict[int, LineStats]] = {}
        """A cache of `line` for the fast path, by id(f_code) and then f_lasti."""
        self.tied_comparison: str | None = None
        """The line of a comparison that flipped as the outcomes diverged, and is a tie in float."""
        self.zeroed_constant: tuple[float, str] | None = None
        """The first constant that was rounded to zero, and its line."""
        self.locator, self._last_order = SourceLocator(), 0
        self._watched: dict[str, tuple[float, LineStats]] = {}
        """Each watched value's largest error so far, and that error's origin."""

    def line(self, frame: FrameType) -> LineStats:
        """The line of the game that `frame` is running, or was called from."""
        line = self.line_at(self.locator.find(frame))
        if self.locator.is_game_code(frame):
            self.by_instruction.setdefault(id(frame.f_code), {})[frame.f_lasti] = line
        return line

    def line_at(self, location: SourceLocation) -> LineStats:
        if location is NOWHERE:
            return LineStats(location)
        return self.lines.get(location) or self.lines.setdefault(location, LineStats(location))

    def add_error(self, line: LineStats, error: float) -> None:
        """Count the rounding error of one of the running line's own results."""
        count, size = line.inexact_count, abs(error)
        if not count:
            line.first_inexact_frame = current().frame
        line.inexact_count = count + 1
        line.error_sum += error
        line.abs_error_sum += size
        if size > line.largest_error:
            line.largest_error = size
        if count < _FULLY_SAMPLED or not count % _SAMPLING_STRIDE:
            self._add_caller(line, size if count < _FULLY_SAMPLED else size * _SAMPLING_STRIDE)

    def _add_caller(self, line: LineStats, error: float) -> None:
        callers = self.locator.callers(sys._getframe(1))
        if callers and (callers in line.callers or len(line.callers) < _MAX_CALLERS):
            line.callers[callers] += error  # type: ignore[assignment]

    def record(
        self, line: LineStats, kind: str, example: str, *parts: Any, origin: LineStats | None = None
    ) -> Finding:
        """Count a finding. `example` is formatted with `parts` only if it is kept."""
        finding = line.findings.get(kind)
        if finding is None:
            self._last_order += 1
            finding = Finding(current().frame, self._last_order, [example.format(*parts)], origin)
            line.findings[kind] = finding
        elif kind == CONSTANT and len(finding.examples) < _MAX_CONSTANT_EXAMPLES:
            finding.examples = list(dict.fromkeys([*finding.examples, example.format(*parts)]))
        if kind in (BRANCH, INTEGER):
            frame = current().frame
            if finding.last_frame != frame and not self.locator.is_painting(sys._getframe(1)):
                finding.last_frame, finding.last_origin = frame, origin
        elif kind == OVERFLOW and finding.count < _FULLY_SAMPLED:  # worse than any rounding
            self._add_caller(line, 2**32 * self.ulp / (finding.count + 1))
        elif not finding.count:
            self._add_caller(line, 0)
        finding.count += 1
        if origin:
            origin.effects += 1
        return finding

    def add_watched(self, numbers: dict[str, Any]) -> None:
        """Record where the errors of this frame's watched numbers came from."""
        for name, number in numbers.items():
            if origin := getattr(number, "origin", None):
                error, known = abs(number.shadow - number.raw * self.ulp), self._watched.get(name)
                if error > (known[0] if known else 0) and (known or len(self._watched) < MAX_NAMES):
                    self._watched[name] = error, origin

    def origin_of(self, name: str) -> str | None:
        """The line that made most of a watched value's largest error."""
        return self._watched[name][1].location.where if name in self._watched else None

    def mark_suspects(self, kind: str, frame: int) -> None:
        """A `kind` of difference began in `frame`: mark its flips and their origins.

        The marks of an earlier one, which must have ended, are removed.
        """
        for line in self.lines.values():
            line.flipped_at = [it for it in line.flipped_at if it != kind]
            line.caused_flip_at = [it for it in line.caused_flip_at if it != kind]
        if kind == "outcome":
            self.tied_comparison = None
        for line in self.lines.values():
            for flip in filter(None, map(line.findings.get, (BRANCH, INTEGER))):
                if flip.last_frame == frame:
                    line.flipped_at.append(kind)
                    if flip.last_tied and kind == "outcome":
                        self.tied_comparison = line.location.where
                    if flip.last_origin:
                        flip.last_origin.caused_flip_at.append(kind)

    def _row(self, line: LineStats) -> dict[str, Any]:
        """The keys that begin every row of the result."""
        return {"where": line.location.where, "system": self.system}

    def findings(self, kind: str) -> list[dict[str, Any]]:
        """A row for each line with this kind of finding, earliest first."""
        lines = [line for line in self.lines.values() if kind in line.findings]
        lines.sort(key=lambda line: line.findings[kind].order)
        return [self._row(line) | _as_json(line.findings[kind]) for line in lines]

    def ranges(self) -> list[dict[str, Any]]:
        """A row for each line that made a number, by file and line number."""
        return [
            self._row(line) | _range(line) for line in self._in_order() if line.low <= line.high
        ]

    def constants(self) -> list[dict[str, Any]]:
        """A row for each constant that the game made, by file and line number."""
        return [
            self._row(line) | {"value": exact, "held": raw * self.ulp, "raw": raw}
            for line in self._in_order()
            for exact, raw in line.constants.items()
        ]

    def _in_order(self) -> list[LineStats]:
        return sorted(self.lines.values(), key=lambda line: line.location.order)

    def ranked(self) -> list[tuple[tuple[float, ...], LineStats]]:
        """Each line that is worth reporting, after its sort key. The likeliest cause is first."""
        values_affected = Counter(origin for _, origin in self._watched.values())
        found = [
            (_rank(line, values_affected[line]), line)
            for line in self.lines.values()
            if line.findings or line.inexact_count or line.flipped_at
        ]
        return sorted(found, key=lambda it: it[0])

    def line_as_json(self, line: LineStats) -> dict[str, Any]:
        rounding: dict[str, float] | None = None
        if line.inexact_count:
            bias = line.error_sum / line.inexact_count
            rounding = {
                "frame": line.first_inexact_frame,
                "count": line.inexact_count,
                "largest": line.largest_error,
                "bias": bias,
                "largest_ulps": line.largest_error / self.ulp,
                "bias_ulps": bias / self.ulp,
            }
        kinds = [kind for kind in FINDING_KINDS if kind in line.findings]
        return {
            **self._row(line),
            "source": line.location.source(),
            "findings": {kind: _as_json(line.findings[kind]) for kind in kinds},
            "rounding": rounding,
            **_range(line),
            "decides": list(dict.fromkeys(line.flipped_at)),
            "behind": list(dict.fromkeys(line.caused_flip_at)),
            "feeds": [name for name, (_, origin) in self._watched.items() if origin is line],
            "callers": [
                [caller.where for caller in callers]
                for callers, _ in line.callers.most_common(_LISTED_CALLERS)
            ],
        }


def _range(line: LineStats) -> dict[str, float | None]:
    """The line's `low` and `high`. Adding 0.0 makes a float of an int, and 0.0 of -0.0."""
    seen = line.low <= line.high
    return {"low": line.low + 0.0 if seen else None, "high": line.high + 0.0 if seen else None}


def _as_json(finding: Finding) -> dict[str, Any]:
    origin = {"error_from": finding.origin.location.where} if finding.origin else {}
    example = "; ".join(finding.examples)
    return {"frame": finding.frame, "count": finding.count, "example": example, **origin}


def _rank(line: LineStats, values_affected: int) -> tuple[float, ...]:
    """A sort key: causes come before their effects, and observed harm before possible harm."""
    order = {kind: finding.order for kind, finding in line.findings.items()}
    flush_or_stall = min(order.get(FLUSH, math.inf), order.get(STALL, math.inf))
    if OVERFLOW in order:
        return 0, order[OVERFLOW]
    if flush_or_stall < math.inf and (values_affected or line.effects):
        return 1, flush_or_stall
    if _SERIOUS_DIFFERENCES.intersection(line.flipped_at + line.caused_flip_at):
        flipped = bool(_SERIOUS_DIFFERENCES.intersection(line.flipped_at))
        return 2, not (flipped and BRANCH in order), flipped, "outcome" not in line.flipped_at
    if BRANCH in order:
        return 3, not line.flipped_at, order[BRANCH]
    if values_affected or line.effects:
        return 4, -line.effects, -values_affected
    return 5, flush_or_stall, -line.abs_error_sum, order.get(INTEGER, math.inf)
