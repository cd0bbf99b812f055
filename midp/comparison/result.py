"""What `compare` returns."""

from dataclasses import dataclass, field
from typing import Any

from midp.util.results import Result

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class CompareResult(Result):
    """What `compare` found. The fields are the keys of `midp compare --json`.

    Frames count from 0. A `where` names a line of the game, as in "game.py:12" or "Ship.java:15",
    or in a jar without line numbers a method and an offset, as in "a.b(I)V@37". An error is the
    value in `numbers` minus the value in `against`. An ulp is one unit in the last place. If
    several logs were played, `logs` has a row for each, and the rest is about the first that fails.

    Each finding (`overflows` to `constants`) is a list with an entry for each line, earliest first:
    `where`, `system`, the first `frame`, the `count` and an `example`. A flip also has `error_from`
    if its error was traced to a line. The findings, `lines` and `ranges` are empty unless a
    fixed-point run was traced.
    """

    verdict: str
    """The conclusion, in a few sentences for people to read."""
    cause: str | None
    """Why the runs differ: "overflow", "chaos" or "precision". None if they agree, or if nothing
    shows why they do not."""
    numbers: str
    """The name of the number system under test."""
    against: str
    """The name of the number system that it was compared with."""
    frames: int
    """How many frames were compared. A Python game's crash ends the comparison early."""
    tolerance: float
    """How far a watched value could be off without counting as differing."""
    first_value: int | None
    """The first frame in which a watched value differs by more than the tolerance, or None."""
    first_pixel: int | None
    """The first frame in which the pictures differ, or None."""
    first_collision: int | None
    """The first frame in which a collision test gives different results, or None."""
    first_outcome: int | None
    """The first frame in which the outcomes differ or one run crashes, or None."""
    firsts: dict[str, dict[str, Any]]
    """Those first differences, under "value", "pixel", "collision" and "outcome". Each has its
    `frame`, the `name` of what differed, and its values in `numbers` and `against`. "pixel" also
    has the `count` of differing pixels."""
    same_outcome: bool | None
    """Whether the final outcomes agree. False after a crash, else None if the game has none."""
    outcome: dict[str, dict[str, Any]]
    """Both final outcomes, under "numbers" and "against"."""
    values: dict[str, dict[str, Any]]
    """The errors of each watched value, by name: `largest`, `rms` and `bias` (the mean), each also
    with `_ulps` for the coarser system's ulps; the frames `largest_at`, `first`, `missing` and
    `not_finite`; `fractional`, `unequal` and `error_from`."""
    crash: dict[str, Any] | None
    """The first of `crashes`, or None."""
    overflows: Rows
    """Lines where a result or an intermediate overflowed, or a constant was out of range."""
    flushes: Rows
    """Lines where a non-zero result or constant was rounded to zero."""
    stalls: Rows
    """Lines where rounding undid an operation, so that the result equalled an operand."""
    branch_flips: Rows
    """Lines where a comparison or a test for zero would have gone the other way in float."""
    integer_flips: Rows
    """Lines where a conversion such as `floor` or `int` would have differed in float."""
    constants: Rows
    """Lines with a constant that the format cannot hold exactly."""
    lines: Rows
    """Every line with a finding, a rounding error or the first differing collision test, the
    culprits and then the likeliest causes first: `where`, `system`, `source`, `findings`,
    `rounding`, `low`, `high`, `decides`, `behind`, `feeds`, `culprit`, `callers` and
    `called_from`."""
    ranges: Rows
    """For every line that made a number: `where`, `system`, and its results' `low` and `high`."""
    control: dict[str, Any] | None
    """How a perturbed float run compared with a plain one: `nudged` (how many numbers were
    perturbed), `first_pixel`, `first_outcome`, `same_outcome`, `largest_error` and `chaotic`.
    None if the runs agree, if tracing was off, or if the game crashes in float."""
    sweep: Rows | None
    """A row for each format tried, the smallest first: `numbers`, `bits`, `passes`, `same_outcome`,
    `overflows`, `overflow_where`, `first_pixel`, `first_outcome`, `largest_error`, `crash`,
    `crash_frame` and `log`. None without a sweep, and empty for a jar without floats."""
    smallest_format: str | None
    """The smallest format in the sweep that keeps the outcome without overflow, or None."""
    passes: bool | None = None
    """What `--check` tests: that in every log the outcomes agree, nothing crashes and there are no
    `floats`. None if nothing fails but the game has no outcome."""
    sides: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Both runs, under "numbers" and "against": `label`, `game`, `numbers`, `phone`, `log` and
    `seed`. The label is what the verdict calls the run."""
    divergence: dict[str, Any] | None = None
    """Where the outcomes diverge for good, in the form of `firsts`. None if they end the same."""
    culprits: list[str] = field(default_factory=list)
    """The `where` of the fewest lines whose arithmetic alone changes the outcome, as proved by
    experiment. Empty if the outcome is the same, or if no small set of lines explains it."""
    experiments: dict[str, Any] | None = None
    """How the culprits were looked for: the format (`system`), the number of `runs`, whether those
    `ran_out`, and `other_culprits`, which are further sets that change the outcome on their own.
    None if no experiment was made."""
    crashes: Rows = field(default_factory=list)
    """Each run's crash, earliest first: `system`, `side`, `frame`, `where`, `error` and
    `traceback`. For a jar, the uncaught exceptions that only one run has."""
    floats: Rows = field(default_factory=list)
    """Lines of a Python game that compute with floats even in the fixed-point run, and so are not
    tested: `where`, `frame`, `example` and `source`."""
    game_constants: Rows = field(default_factory=list)
    """Each constant that a traced run made: `where`, `system`, its `value` as written, what is
    `held` in its place, and the `raw` integer."""
    logs: Rows = field(default_factory=list)
    """If several were played, a row for each: `log`, `passes`, `same_outcome`, `outcome`, `frames`,
    `first_outcome`, `divergence`, `crash`, `overflows`, `floats` and `verdict`."""

    @property
    def labels(self) -> tuple[str, str]:
        """What the verdict calls the two runs: their number systems, or what else differs."""
        labels = [side["label"] for side in self.sides.values()] or [self.numbers, self.against]
        return labels[0], labels[1]

    def _repr_html_(self) -> str:
        from midp.comparison.notebook import result_html

        return result_html(self)
