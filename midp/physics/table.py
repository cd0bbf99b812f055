"""The public `Table` class, which checks its arguments and calls the kernels."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt
from typing import TypeVar

import numpy as np

from midp.arithmetic import NumberSystem
from midp.errors import InputError
from midp.phone import current
from midp.physics import arrays, prediction
from midp.physics.arrays import Scalars
from midp.physics.bodies import Ball, BodyStore, Contact, Fixture
from midp.physics.prediction import Prediction, Zone, advance
from midp.physics.scale import Quantity, TableScale, frame_count
from midp.physics.units import Scalar

_MAX_CONTACTS = 1_000_000
_THROW_BITS = 80  # more fraction bits than any system keeps
_WALLS = ("left", "right", "top", "bottom")  # indexed by LEFT_WALL to BOTTOM_WALL: -4 to -1
_KINDS = ("ball", "ball", "obstacle", "pocket")  # a contact's kind, by the other body's KIND

_BodyType = TypeVar("_BodyType", Ball, Fixture)


class Table:
    """Balls that slide inside four walls, from (0, 0) to (width, height), in pixels and frames.

    `num` is a number system, or `int` for plain whole numbers. `friction` is a deceleration against
    the motion, in pixels/frame². A bounce off a wall or an obstacle scales the whole velocity by
    1 - `wall_loss`. `restitution` is the speed at which two balls separate, as a fraction of their
    closing speed. Both `wall_loss` and `restitution` are from 0 to 1.

    Here and in the methods, a value may be an int, a decimal string, a Fraction or one of `num`'s
    numbers; on an `int` table, lengths, speeds and masses must be ints. A value out of range is an
    InputError.
    """

    def __init__(
        self,
        num: NumberSystem | type[int],
        width: Quantity,
        height: Quantity,
        friction: Quantity = 0,
        wall_loss: Quantity = 0,
        restitution: Quantity = 1,
    ) -> None:
        scale = TableScale(num, width, height)
        rules = scale.rules(
            scale.positive(width, "width"),
            scale.positive(height, "height"),
            scale.speed(friction, "friction"),
            scale.fraction(wall_loss, "wall_loss"),
            scale.fraction(restitution, "restitution"),
        )
        if rules[arrays.FRICTION] < 0:
            raise InputError(f"friction must be 0 or more, not {friction}")
        self._store = BodyStore(scale, rules, np.zeros((4, arrays.BODY_COLUMNS), scale.dtype))
        self._bodies: list[Ball | Fixture] = []
        self._contacts: Scalars | list[Contact] = []

    @property
    def balls(self) -> list[Ball]:
        """The balls in the order they were added, pocketed ones included."""
        return [body for body in self._bodies if isinstance(body, Ball)]

    def add(self, x: Quantity, y: Quantity, radius: Quantity, mass: Quantity = 1) -> Ball:
        """Add a ball at rest, with its centre at (x, y). It must lie inside the walls.

        If it overlaps another ball or an obstacle, the next step pushes them apart.
        """
        store = self._store
        size, weight = store.scale.positive(radius, "radius"), store.scale.mass(mass)
        if 2 * size > min(store.rules[arrays.WIDTH], store.rules[arrays.HEIGHT]):
            raise InputError(f"a ball of radius {radius} does not fit on the table")
        centre = store.coordinate("x", x, size), store.coordinate("y", y, size)
        return self._append(Ball, [*centre, 0, 0, size, weight, 0, 0, arrays.BALL])

    def add_peg(self, x: Quantity, y: Quantity, radius: Quantity) -> Fixture:
        """Add a fixed round obstacle centred at (x, y). Balls bounce off it as off a wall."""
        return self._add_circle(x, y, radius, arrays.OBSTACLE)

    def add_pocket(self, x: Quantity, y: Quantity, radius: Quantity) -> Fixture:
        """Add a round hole centred at (x, y).

        A ball whose centre enters the hole stops in the middle of it, and is out of play.
        """
        return self._add_circle(x, y, radius, arrays.POCKET)

    def add_block(self, x: Quantity, y: Quantity, width: Quantity, height: Quantity) -> Fixture:
        """Add a fixed rectangular obstacle with its top-left corner at (x, y).

        It must lie inside the walls. Balls bounce off it as off a wall.
        """
        store = self._store
        left, top = store.coordinate("x", x, 0), store.coordinate("y", y, 0)
        w, h = store.scale.positive(width, "width"), store.scale.positive(height, "height")
        if left + w > store.rules[arrays.WIDTH] or top + h > store.rules[arrays.HEIGHT]:
            raise InputError(f"a {width} by {height} block at ({x}, {y}) reaches outside the table")
        return self._append(Fixture, [left, top, 0, 0, 0, 0, w, h, arrays.OBSTACLE])

    def remove(self, body: Ball | Fixture) -> None:
        """Take a ball, obstacle or pocket off the table. Its properties can still be read."""
        row, store = self._row_of(body), self._store
        self._contacts = self.contacts  # convert them now, as their row numbers are about to change
        body._store, body._row = BodyStore(store.scale, store.rules, store.rows[[row]]), 0
        store.rows[row:-1] = store.rows[row + 1 :]
        del self._bodies[row]
        for later in self._bodies[row:]:
            later._row -= 1

    def throw(self, ball: Ball, dx: Quantity, dy: Quantity) -> None:
        """Set a ball's velocity so that friction stops it (dx, dy) away, if it hits nothing.

        Raises InputError if the table has no friction.
        """
        self._row_of(ball)
        scale = self._store.scale
        friction = self._store.rules.item(arrays.FRICTION)
        if not friction:
            raise InputError("without friction a throw never stops: set the ball's vx and vy")
        exact = [scale.exact(dx, "dx"), scale.exact(dy, "dy")]
        exact.append(scale.exact(scale.to_number(friction), "friction"))
        x, y, a = ((value.numerator << _THROW_BITS) // value.denominator for value in exact)
        # v**2 = 2ad, so the velocity is (x, y) * sqrt(2a / d).
        gain = isqrt((2 * a << 2 * _THROW_BITS) // (isqrt(x * x + y * y) or 1))
        vx, vy = (Fraction(part * gain, 1 << 2 * _THROW_BITS) for part in (x, y))
        velocity = [round(v) if scale.plain_ints else scale.num(v) for v in (vx, vy)]
        scale.speed(velocity[1], "vy")  # so that a bad vy raises before vx is set
        ball.vx, ball.vy = velocity

    def step(self, frames: int = 1) -> None:
        """Advance by `frames`. Afterwards `contacts` lists the collisions in those frames."""
        rows, frames, observer = self._rows(), frame_count(frames), current().observer
        if observer:
            observer.table_stepping(self._store, rows)
        _, contacts = advance(self._store, rows, frames, _MAX_CONTACTS)
        self._contacts = contacts
        if observer:
            hits = [(self._kind_of(int(j)), int(i), int(j)) for i, j in contacts[:, 2:4].tolist()]
            observer.collision_tested(tuple(hits))
            observer.table_stepped(self._store, rows, frames)

    @property
    def contacts(self) -> list[Contact]:
        """The contacts of the last `step`, in order. Only the first million are kept."""
        if not isinstance(self._contacts, list):  # the kernel's array is converted on first use
            self._contacts = [self._contact(*row) for row in self._contacts.tolist()]
        return self._contacts

    @property
    def at_rest(self) -> bool:
        """Whether a step would change nothing: no ball is moving or being pushed out of overlap."""
        rows = self._rows()
        if np.count_nonzero(rows[:, arrays.VX : arrays.VY + 1]):
            return False
        return advance(self._store, rows.copy(), 1)[0] == 0

    def predict(self, limit: int = 10_000) -> Prediction:
        """Step a copy of the table until it is at rest, or for `limit` frames at most.

        The table itself does not change, and stepping it later matches the prediction exactly.
        """
        balls = [ball._row for ball in self.balls]
        return Prediction(self._store, self._rows(), balls, frame_count(limit))

    def steer(
        self,
        ball: Ball,
        forbidden: Iterable[Zone] = (),
        required: Iterable[Zone] = (),
        limit: int = 10_000,
    ) -> bool:
        """Slow a launched ball just enough that the throw ends in an allowed way.

        The table must come to rest within `limit` frames. No ball that the throw moves may then
        have its centre in a `forbidden` zone, and `ball` must have its centre in one of the
        `required` zones, if there are any. A zone is (x, y, width, height).

        Tries k/256 of the ball's speed for k from 256 down to 1, keeps the first that works, and
        returns True. If none works, it changes nothing and returns False.
        """
        row, limit = self._row_of(ball), frame_count(limit)
        return prediction.steer(self._store, self._rows(), row, forbidden, required, limit)

    def _rows(self) -> Scalars:
        return self._store.rows[: len(self._bodies)]

    def _row_of(self, body: Ball | Fixture) -> int:
        if getattr(body, "_store", None) is not self._store:
            raise InputError(f"{body!r} is not on this table")
        return body._row

    def _append(self, body_type: type[_BodyType], values: list[Scalar]) -> _BodyType:
        """Add a row with these values for its BODY_COLUMNS, and return a handle to it."""
        store, row = self._store, len(self._bodies)
        if row == len(store.rows):
            store.rows = np.concatenate([store.rows, np.zeros_like(store.rows)])
        store.rows[row] = values
        self._bodies.append(body := body_type(store, row))
        return body

    def _add_circle(self, x: Quantity, y: Quantity, radius: Quantity, kind: int) -> Fixture:
        store = self._store
        size = store.scale.positive(radius, "radius")
        if 2 * size > max(store.rules[arrays.WIDTH], store.rules[arrays.HEIGHT]):
            raise InputError(f"a circle of radius {radius} is larger than the table")
        centre = store.coordinate("x", x, 0), store.coordinate("y", y, 0)
        return self._append(Fixture, [*centre, 0, 0, size, 0, 0, 0, kind])

    def _kind_of(self, other: int) -> str:
        return "wall" if other < 0 else _KINDS[int(self._store.rows.item(other, arrays.KIND))]

    def _contact(self, frame: Scalar, time: Scalar, i: Scalar, j: Scalar, speed: Scalar) -> Contact:
        scale, ball, row = self._store.scale, self._bodies[int(i)], int(j)
        assert isinstance(ball, Ball)
        other = _WALLS[row] if row < 0 else self._bodies[row]
        closing = scale.to_number(min(speed, scale.max_speed) if scale.fixed else speed)
        return Contact(self._kind_of(row), ball, other, closing, int(frame), scale.time(time))
