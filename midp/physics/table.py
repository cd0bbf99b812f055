"""A table of balls: checking what goes on it, and stepping it."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt

import numpy as np

from midp.arithmetic import NumberSystem
from midp.errors import InputError
from midp.phone import current
from midp.physics import prediction
from midp.physics.bodies import Ball, Contact, Fixture, Store
from midp.physics.layout import (
    BALL,
    BODY_COLUMNS,
    FRICTION,
    HEIGHT,
    KIND,
    OBSTACLE,
    POCKET,
    VX,
    VY,
    WIDTH,
    Array,
)
from midp.physics.prediction import Prediction, Zone, advance
from midp.physics.scale import Quantity, Scale, frame_count
from midp.physics.units import Value

_MOST_CONTACTS = 1_000_000
_LOOK_AHEAD = 10_000
_THROW_BITS = 80  # more fraction bits than any system keeps
_WALLS = ("left", "right", "top", "bottom")  # indexed by the negative numbers in `layout`
_KINDS = ("ball", "ball", "obstacle", "pocket")


class Table:
    """Balls that slide inside four walls, from (0, 0) to (width, height), in pixels and frames.

    `num` is a number system, or `int` for plain whole numbers. `friction` is a deceleration
    against the motion, in pixels/frame². A bounce off a wall or an obstacle scales the whole
    velocity by 1 - `wall_loss`. `restitution` is the share of their closing speed with which two
    balls part.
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
        scale = Scale(num, width, height)
        rules = scale.rules(
            scale.positive(width, "width"),
            scale.positive(height, "height"),
            scale.speed(friction, "friction"),
            scale.fraction(wall_loss, "wall_loss"),
            scale.fraction(restitution, "restitution"),
        )
        if rules[FRICTION] < 0:
            raise InputError(f"friction must be 0 or more, not {friction}")
        self._store = Store(scale, rules, np.zeros((4, BODY_COLUMNS), scale.dtype))
        self._bodies: list[Ball | Fixture] = []
        self._contacts: Array | list[Contact] = []

    @property
    def balls(self) -> list[Ball]:
        """The balls in the order they were added, pocketed ones included."""
        return [body for body in self._bodies if isinstance(body, Ball)]

    def add(self, x: Quantity, y: Quantity, radius: Quantity, mass: Quantity = 1) -> Ball:
        """Put a ball at rest on the table. Whatever it overlaps, the next step parts them."""
        store = self._store
        size, weight = store.scale.positive(radius, "radius"), store.scale.mass(mass)
        if 2 * size > min(store.rules[WIDTH], store.rules[HEIGHT]):
            raise InputError(f"a ball of radius {radius} does not fit on the table")
        centre = store.inside("x", x, size), store.inside("y", y, size)
        ball = Ball(store, len(self._bodies))
        self._append(ball, [*centre, 0, 0, size, weight, 0, 0, BALL])
        return ball

    def add_peg(self, x: Quantity, y: Quantity, radius: Quantity) -> Fixture:
        """Fix a round obstacle. Balls bounce off it as off a wall."""
        return self._add_circle(x, y, radius, OBSTACLE)

    def add_pocket(self, x: Quantity, y: Quantity, radius: Quantity) -> Fixture:
        """Cut a round hole. A ball whose centre enters it stops there, out of play."""
        return self._add_circle(x, y, radius, POCKET)

    def add_block(self, x: Quantity, y: Quantity, width: Quantity, height: Quantity) -> Fixture:
        """Fix a rectangular obstacle. Balls bounce off it as off a wall."""
        store = self._store
        left, top = store.inside("x", x, 0), store.inside("y", y, 0)
        w, h = store.scale.positive(width, "width"), store.scale.positive(height, "height")
        if left + w > store.rules[WIDTH] or top + h > store.rules[HEIGHT]:
            raise InputError(f"a {width} by {height} block at ({x}, {y}) reaches outside the table")
        block = Fixture(store, len(self._bodies))
        self._append(block, [left, top, 0, 0, 0, 0, w, h, OBSTACLE])
        return block

    def remove(self, body: Ball | Fixture) -> None:
        """Take a ball, obstacle or pocket away. It can still be read."""
        row, store = self._row_of(body), self._store
        self._contacts = self.contacts  # they name rows, which are about to move
        body._store, body._row = Store(store.scale, store.rules, store.rows[[row]]), 0
        store.rows[row:-1] = store.rows[row + 1 :]
        del self._bodies[row]
        for later in self._bodies[row:]:
            later._row -= 1

    def throw(self, ball: Ball, dx: Quantity, dy: Quantity) -> None:
        """Launch a ball so that friction stops it (dx, dy) away, if nothing is in its path."""
        self._row_of(ball)
        scale = self._store.scale
        friction = self._store.rules.item(FRICTION)
        if not friction:
            raise InputError("without friction a throw never stops: set the ball's vx and vy")
        exact = (
            scale.exact(dx, "dx"),
            scale.exact(dy, "dy"),
            scale.exact(scale.number(friction), ""),
        )
        x, y, a = ((value.numerator << _THROW_BITS) // value.denominator for value in exact)
        # v**2 = 2ad, so the velocity is (x, y) * sqrt(2a / d).
        gain = isqrt((2 * a << 2 * _THROW_BITS) // (isqrt(x * x + y * y) or 1))
        vx, vy = (Fraction(part * gain, 1 << 2 * _THROW_BITS) for part in (x, y))
        velocity = [round(v) if scale.plain_ints else scale.num(v) for v in (vx, vy)]
        scale.speed(velocity[1], "vy")  # refuse before either is changed
        ball.vx, ball.vy = velocity

    def step(self, frames: int = 1) -> None:
        """Advance. What the balls met on the way is then in `contacts`."""
        rows, frames, observer = self._rows(), frame_count(frames), current().observer
        if observer:
            observer.table_stepping(self._store, rows)
        _, contacts = advance(self._store, rows, frames, _MOST_CONTACTS)
        self._contacts = contacts
        if observer:
            met = [(self._kind(int(j)), int(i), int(j)) for i, j in contacts[:, 2:4].tolist()]
            observer.collision_tested(tuple(met))
            observer.table_stepped(self._store, rows, frames)

    @property
    def contacts(self) -> list[Contact]:
        """What the balls met during the last `step`, in order: the first million at most."""
        if not isinstance(self._contacts, list):
            self._contacts = [self._contact(*row) for row in self._contacts.tolist()]
        return self._contacts

    @property
    def at_rest(self) -> bool:
        """Whether stepping would change nothing: no ball moves, or is still being pushed clear."""
        rows = self._rows()
        if np.count_nonzero(rows[:, VX : VY + 1]):
            return False
        return advance(self._store, rows.copy(), 1)[0] == 0

    def predict(self, limit: int = _LOOK_AHEAD) -> Prediction:
        """Step a copy of the table until it rests, or for `limit` frames."""
        balls = [ball._row for ball in self.balls]
        return Prediction(self._store, self._rows(), balls, frame_count(limit))

    def steer(
        self,
        ball: Ball,
        forbidden: Iterable[Zone] = (),
        required: Iterable[Zone] = (),
        limit: int = _LOOK_AHEAD,
    ) -> bool:
        """Slow a launched ball just enough to decide how the throw ends.

        No ball that the throw moves may rest with its centre in a `forbidden` zone, and `ball`
        must rest in one of the `required` zones if there are any, within `limit` frames. A zone
        is (x, y, width, height). Tries k/256 of the speed from 256 down to 1 and keeps the first
        that works. If none does, changes nothing and gives False.
        """
        row, limit = self._row_of(ball), frame_count(limit)
        return prediction.steer(self._store, self._rows(), row, forbidden, required, limit)

    def _rows(self) -> Array:
        return self._store.rows[: len(self._bodies)]

    def _row_of(self, body: Ball | Fixture) -> int:
        if getattr(body, "_store", None) is not self._store:
            raise InputError(f"{body!r} is not on this table")
        return body._row

    def _append(self, body: Ball | Fixture, row: list[Value]) -> None:
        store = self._store
        if len(self._bodies) == len(store.rows):
            store.rows = np.concatenate([store.rows, np.zeros_like(store.rows)])
        store.rows[len(self._bodies)] = row
        self._bodies.append(body)

    def _add_circle(self, x: Quantity, y: Quantity, radius: Quantity, kind: int) -> Fixture:
        store = self._store
        size = store.scale.positive(radius, "radius")
        if 2 * size > max(store.rules[WIDTH], store.rules[HEIGHT]):
            raise InputError(f"a circle of radius {radius} is larger than the table")
        centre = store.inside("x", x, 0), store.inside("y", y, 0)
        circle = Fixture(store, len(self._bodies))
        self._append(circle, [*centre, 0, 0, size, 0, 0, 0, kind])
        return circle

    def _kind(self, other: int) -> str:
        return "wall" if other < 0 else _KINDS[int(self._store.rows.item(other, KIND))]

    def _contact(self, frame: Value, time: Value, i: Value, j: Value, speed: Value) -> Contact:
        scale, ball, row = self._store.scale, self._bodies[int(i)], int(j)
        assert isinstance(ball, Ball)
        other = _WALLS[row] if row < 0 else self._bodies[row]
        closing = scale.number(min(speed, scale.top_speed) if scale.fixed else speed)
        return Contact(self._kind(row), ball, other, closing, int(frame), scale.time(time))
