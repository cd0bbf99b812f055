"""What is on a table, as a game sees it: handles to rows of the table's array."""

from __future__ import annotations

from typing import NamedTuple

from midp.arithmetic import Fixed
from midp.errors import InputError
from midp.physics import layout
from midp.physics.layout import BALL, HEIGHT, KIND, POCKETED, WIDTH, Array
from midp.physics.scale import Quantity, Scale
from midp.physics.units import Value


class Store:
    """A table's rows, with room to grow, and what is needed to read them."""

    def __init__(self, scale: Scale, rules: Array, rows: Array) -> None:
        self.scale, self.rules, self.rows = scale, rules, rows

    def inside(self, name: str, value: Quantity, margin: Value) -> Value:
        """The coordinate "x" or "y" in units, checked to be at least `margin` from the walls."""
        scale, size = self.scale, self.rules.item(WIDTH if name == "x" else HEIGHT)
        units = scale.units(value, name)
        if not margin <= units <= size - margin and not self._at_wall(units, size - margin):
            low, high = scale.number(margin), scale.number(size - margin)
            raise InputError(f"{name}={value} is outside the table: it must be {low} to {high}")
        return units

    def _at_wall(self, units: Value, limit: Value) -> bool:
        """In float32, a ball against the far wall may have been rounded past it."""
        return self.scale.fixed is None and units == self.scale.number(limit)


class _Body:
    __slots__ = ("_row", "_store")

    def __init__(self, store: Store, row: int) -> None:
        self._store, self._row = store, row

    def _read(self, column: int) -> Fixed:
        store = self._store
        number: Fixed = store.scale.number(store.rows.item(self._row, column))
        return number

    @property
    def radius(self) -> Fixed:
        """In pixels; 0 for a rectangle."""
        return self._read(layout.RADIUS)


class Ball(_Body):
    """A ball, from `Table.add`. Its centre is in pixels and its velocity in pixels a frame."""

    __slots__ = ()

    @property
    def x(self) -> Fixed:
        return self._read(layout.X)

    @x.setter
    def x(self, value: Quantity) -> None:
        self._place(layout.X, "x", value)

    @property
    def y(self) -> Fixed:
        return self._read(layout.Y)

    @y.setter
    def y(self, value: Quantity) -> None:
        self._place(layout.Y, "y", value)

    @property
    def vx(self) -> Fixed:
        return self._read(layout.VX)

    @vx.setter
    def vx(self, value: Quantity) -> None:
        self._launch(layout.VX, "vx", value)

    @property
    def vy(self) -> Fixed:
        return self._read(layout.VY)

    @vy.setter
    def vy(self, value: Quantity) -> None:
        self._launch(layout.VY, "vy", value)

    @property
    def mass(self) -> Fixed:
        scale, mass = self._store.scale, self._store.rows.item(self._row, layout.MASS)
        number: Fixed = scale.number(mass * scale.grain if scale.fixed else mass)
        return number

    @property
    def pocketed(self) -> bool:
        """Whether it lies in a pocket, out of play. Setting `x` or `y` brings it back."""
        return bool(self._store.rows.item(self._row, KIND) == POCKETED)

    def _place(self, column: int, name: str, value: Quantity) -> None:
        row = self._store.rows[self._row]
        row[column] = self._store.inside(name, value, row.item(layout.RADIUS))
        row[KIND] = BALL

    def _launch(self, column: int, name: str, value: Quantity) -> None:
        speed = self._store.scale.speed(value, name)
        if speed and self.pocketed:
            raise InputError("this ball is in a pocket: set its x and y to bring it back first")
        self._store.rows[self._row, column] = speed

    def __repr__(self) -> str:
        return f"<Ball at ({self.x}, {self.y}) moving ({self.vx}, {self.vy})>"


class Fixture(_Body):
    """An obstacle or a pocket: a circle about (x, y), or a rectangle with its corner there."""

    __slots__ = ()

    @property
    def x(self) -> Fixed:
        return self._read(layout.X)

    @property
    def y(self) -> Fixed:
        return self._read(layout.Y)

    @property
    def width(self) -> Fixed:
        """0 for a circle."""
        return self._read(layout.W)

    @property
    def height(self) -> Fixed:
        """0 for a circle."""
        return self._read(layout.H)

    def __repr__(self) -> str:
        return f"<Fixture at ({self.x}, {self.y})>"


class Contact(NamedTuple):
    """Something that a ball met during a step."""

    kind: str
    """One of "ball", "wall", "obstacle" and "pocket"."""
    ball: Ball
    """Of two balls, the one added first."""
    other: Ball | Fixture | str
    """For a wall: "left", "right", "top" or "bottom"."""
    speed: Fixed
    """How fast they were closing, or the format's largest number if that is less."""
    frame: int
    """Which frame of the step, from 0."""
    time: Fixed
    """How far through that frame, from 0 to 1."""
