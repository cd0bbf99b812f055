"""The bodies on a table, as a game sees them. Each is a handle to one row of the table's array."""

from __future__ import annotations

from typing import NamedTuple

from midp.arithmetic import Fixed
from midp.errors import InputError
from midp.physics import arrays
from midp.physics.arrays import BALL, HEIGHT, KIND, POCKETED, WIDTH, Scalars
from midp.physics.scale import Quantity, TableScale
from midp.physics.units import Scalar


class BodyStore:
    """The data that a table shares with its bodies.

    `rows` has a row for each body, then spare rows for growth. `rules` is the row of the table's
    parameters, and `scale` converts the values in both.
    """

    def __init__(self, scale: TableScale, rules: Scalars, rows: Scalars) -> None:
        self.scale, self.rules, self.rows = scale, rules, rows

    def coordinate(self, name: str, value: Quantity, margin: Scalar) -> Scalar:
        """The coordinate "x" or "y" in units, checked to be at least `margin` from the walls."""
        scale, size = self.scale, self.rules.item(WIDTH if name == "x" else HEIGHT)
        units = scale.to_units(value, name)
        if not margin <= units <= size - margin and not self._at_far_wall(units, size - margin):
            low, high = scale.to_number(margin), scale.to_number(size - margin)
            raise InputError(f"{name}={value} is outside the table: it must be {low} to {high}")
        return units

    def _at_far_wall(self, units: Scalar, limit: Scalar) -> bool:
        """In float32, the coordinate of a ball that touches the far wall may be rounded past it."""
        return self.scale.fixed is None and units == self.scale.to_number(limit)


class _Body:
    __slots__ = ("_row", "_store")

    def __init__(self, store: BodyStore, row: int) -> None:
        self._store, self._row = store, row

    def _read(self, column: int) -> Fixed:
        store = self._store
        number: Fixed = store.scale.to_number(store.rows.item(self._row, column))
        return number

    @property
    def radius(self) -> Fixed:
        """The radius in pixels, or 0 if the body is not round."""
        return self._read(arrays.RADIUS)


class Ball(_Body):
    """A ball on a table, from `Table.add`. Its position and velocity can be read and set.

    Setting a position that puts part of the ball outside the walls is an InputError. So is setting
    a speed that is too large for the table, or any speed but 0 on a pocketed ball.
    """

    __slots__ = ()

    @property
    def x(self) -> Fixed:
        """The x of its centre, in pixels."""
        return self._read(arrays.X)

    @x.setter
    def x(self, value: Quantity) -> None:
        self._set_position(arrays.X, "x", value)

    @property
    def y(self) -> Fixed:
        """The y of its centre, in pixels."""
        return self._read(arrays.Y)

    @y.setter
    def y(self, value: Quantity) -> None:
        self._set_position(arrays.Y, "y", value)

    @property
    def vx(self) -> Fixed:
        """Its velocity to the right, in pixels per frame."""
        return self._read(arrays.VX)

    @vx.setter
    def vx(self, value: Quantity) -> None:
        self._set_velocity(arrays.VX, "vx", value)

    @property
    def vy(self) -> Fixed:
        """Its velocity downward, in pixels per frame."""
        return self._read(arrays.VY)

    @vy.setter
    def vy(self, value: Quantity) -> None:
        self._set_velocity(arrays.VY, "vy", value)

    @property
    def mass(self) -> Fixed:
        """The mass that it was added with. Only the ratios of masses matter."""
        scale, mass = self._store.scale, self._store.rows.item(self._row, arrays.MASS)
        number: Fixed = scale.to_number(mass * scale.ulp if scale.fixed else mass)
        return number

    @property
    def pocketed(self) -> bool:
        """Whether it lies in a pocket, out of play. Setting `x` or `y` brings it back."""
        return bool(self._store.rows.item(self._row, KIND) == POCKETED)

    def _set_position(self, column: int, name: str, value: Quantity) -> None:
        row = self._store.rows[self._row]
        row[column] = self._store.coordinate(name, value, row.item(arrays.RADIUS))
        row[KIND] = BALL

    def _set_velocity(self, column: int, name: str, value: Quantity) -> None:
        speed = self._store.scale.speed(value, name)
        if speed and self.pocketed:
            raise InputError("this ball is in a pocket: set its x and y to bring it back first")
        self._store.rows[self._row, column] = speed

    def __repr__(self) -> str:
        return f"<Ball at ({self.x}, {self.y}) moving ({self.vx}, {self.vy})>"


class Fixture(_Body):
    """An obstacle or a pocket, from `Table.add_peg`, `add_block` or `add_pocket`."""

    __slots__ = ()

    @property
    def x(self) -> Fixed:
        """The x of a circle's centre or of a rectangle's left edge, in pixels."""
        return self._read(arrays.X)

    @property
    def y(self) -> Fixed:
        """The y of a circle's centre or of a rectangle's top edge, in pixels."""
        return self._read(arrays.Y)

    @property
    def width(self) -> Fixed:
        """A rectangle's width in pixels. It is 0 for a circle."""
        return self._read(arrays.W)

    @property
    def height(self) -> Fixed:
        """A rectangle's height in pixels. It is 0 for a circle."""
        return self._read(arrays.H)

    def __repr__(self) -> str:
        return f"<Fixture at ({self.x}, {self.y})>"


class Contact(NamedTuple):
    """A collision of a ball during a step, or its fall into a pocket. See `Table.contacts`."""

    kind: str
    """One of "ball", "wall", "obstacle" and "pocket"."""
    ball: Ball
    """The ball. If two balls collided, this is the one that was added first."""
    other: Ball | Fixture | str
    """The other ball or the fixture; for a wall, "left", "right", "top" or "bottom"."""
    speed: Fixed
    """Their closing speed in pixels per frame, limited to the format's largest number."""
    frame: int
    """The frame of the step in which it happened, counting from 0."""
    time: Fixed
    """How far through that frame it happened, from 0 to 1. A Fraction on an `int` table."""
