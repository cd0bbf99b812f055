"""Running a copy of the table ahead: where things will rest, and which speed makes that right."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from midp.arithmetic import Fixed
from midp.errors import InputError
from midp.kernels.jit import kernel
from midp.physics.bodies import Store
from midp.physics.layout import VX, VY, Array, X, Y
from midp.physics.scale import Quantity, Scale
from midp.physics.stepping import run
from midp.physics.units import Value

Point = tuple[Fixed, Fixed]
Zone = Sequence[Quantity]
_Bounds = tuple[Value, Value, Value, Value]

_SPEEDS = 256
_NO_TRAIL = {np.dtype(kind): np.empty((0, 0, 2), kind) for kind in (np.int64, np.float64)}


def advance(store: Store, rows: Array, frames: int, most_contacts: int = 0) -> tuple[int, Array]:
    """Step `rows` in place. Gives the frames in which anything moved, and the contacts."""
    moved, overflows, contacts = run(
        rows, store.rules, frames, most_contacts, _NO_TRAIL[rows.dtype]
    )
    if overflows:
        store.scale.num.overflowed(overflows)
    return moved, contacts


class Prediction:
    """What a table will do if left alone. Lists are in the order of `table.balls`."""

    at_rest: bool
    """False if the table was still moving when the prediction reached its limit."""
    frames: int
    """How many steps bring the table to rest; or the limit."""

    def __init__(self, store: Store, rows: Array, balls: list[int], limit: int) -> None:
        self._scale, self._rules, self._balls = store.scale, store.rules, balls
        self._start, self._end = rows.copy(), rows.copy()
        moved, _ = advance(store, self._end, limit + 1)
        self.at_rest, self.frames = moved <= limit, min(moved, limit)

    @cached_property
    def rest(self) -> list[Point | None]:
        """Where each ball stops; all None if the table doesn't come to rest."""
        if not self.at_rest:
            return [None] * len(self._balls)
        number = self._scale.number
        return [(number(x), number(y)) for x, y in self._end[self._balls, X : Y + 1].tolist()]

    @cached_property
    def paths(self) -> list[list[Point]]:
        """`paths[i][k]` is ball i's centre after k steps, from now (0) to `frames`."""
        # Run again rather than record the first time: paths can be long, and are often not read.
        trail = np.empty((self.frames + 1, len(self._start), 2), self._start.dtype)
        trail[0] = self._start[:, X : Y + 1]
        run(self._start.copy(), self._rules, self.frames, 0, trail[1:])
        # Most balls soon stop, or never start: convert each path only as far as its last move.
        places, lengths = _until_still(trail, np.array(self._balls, np.int64))
        numbers = iter(self._scale.numbers(places))
        points, paths = zip(numbers, numbers, strict=True), []
        for length in lengths.tolist():
            path = list(islice(points, length))
            paths.append(path + path[-1:] * (len(trail) - length))
        return paths


@kernel
def _until_still(trail: Array, rows: Array) -> tuple[Array, Array]:
    """These rows' places, one row after another, up to each one's last move; and how many."""
    places = np.empty((len(trail) * len(rows), 2), trail.dtype)
    lengths, total = np.empty(len(rows), np.int64), 0
    for k, row in enumerate(rows):
        length, x, y = len(trail), trail[-1, row, 0], trail[-1, row, 1]
        while length > 1 and trail[length - 2, row, 0] == x and trail[length - 2, row, 1] == y:
            length -= 1
        for frame in range(length):
            places[total + frame, 0] = trail[frame, row, 0]
            places[total + frame, 1] = trail[frame, row, 1]
        lengths[k] = length
        total += length
    return places[:total], lengths


def steer(
    store: Store,
    rows: Array,
    thrown: int,
    forbidden: Iterable[Zone],
    required: Iterable[Zone],
    limit: int,
) -> bool:
    """Give row `thrown` the highest k/256 of its velocity that ends well, if any does."""
    scale = store.scale
    barred, wanted = _bounds(scale, forbidden), _bounds(scale, required)

    def outcome(velocity: tuple[Value, Value]) -> tuple[bool, list[list[Value]]]:
        trial = rows.copy()
        trial[thrown, VX], trial[thrown, VY] = velocity
        moved, _ = advance(store, trial, limit + 1)
        return moved <= limit, trial[:, X : Y + 1].tolist()

    # A ball is moved by the throw if it ends anywhere but where it would have without it.
    _, undisturbed = outcome((0, 0))
    vx, vy = rows[thrown, VX : VY + 1].tolist()
    velocities = dict.fromkeys(
        (scale.slowed(vx, k, _SPEEDS), scale.slowed(vy, k, _SPEEDS)) for k in range(_SPEEDS, 0, -1)
    )
    for velocity in velocities:
        if velocity == (0, 0) != (vx, vy):
            break  # rounded away to nothing, it is no longer a throw
        rests, places = outcome(velocity)
        if not rests or (wanted and not _within(places[thrown], wanted)):
            continue
        moved = (p for row, p in enumerate(places) if row == thrown or p != undisturbed[row])
        if not any(_within(place, barred) for place in moved):
            rows[thrown, VX], rows[thrown, VY] = velocity
            return True
    return False


def _bounds(scale: Scale, zones: Iterable[Zone]) -> list[_Bounds]:
    bounds = []
    for zone in zones:
        if not hasattr(zone, "__len__") or len(zone) != 4:
            raise InputError(f"zones are a list of (x, y, width, height), and {zone!r} is not one")
        x, y, width, height = (scale.exact(value, "a zone") for value in zone)
        if width < 0 or height < 0:
            raise InputError(f"the zone {zone!r} has a negative width or height")
        left, top, right, bottom = map(scale.threshold, (x, y, x + width, y + height))
        bounds.append((left, top, right, bottom))
    return bounds


def _within(place: list[Value], bounds: list[_Bounds]) -> bool:
    x, y = place
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in bounds)
