"""The data types of the .m3g format, which are all little-endian."""

import math
import struct
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from midp.errors import IOException
from midp.m3g.loader.budget import Budget
from midp.m3g.object3d import Object3D
from midp.m3g.transform import Transform
from midp.m3g.work import Step, count

T = TypeVar("T", bound=Object3D)

NOT_FINITE = "a number is infinite or NaN"


class Reader:
    """A position in some bytes. Reading past their end raises IOException."""

    def __init__(self, data: memoryview) -> None:
        self._data, self.position = data, 0

    @property
    def remaining(self) -> int:
        return len(self._data) - self.position

    def take(self, size: int) -> memoryview:
        if size > self.remaining:
            raise IOException(
                f"it is cut short: {size} bytes are needed, and {self.remaining} left"
            )
        self.position += size
        return self._data[self.position - size : self.position]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        """Fields in the notation of `struct`. Use `floats` for floats, which need checking."""
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def byte(self) -> int:
        return self.take(1)[0]

    def boolean(self) -> bool:
        if (value := self.byte()) > 1:
            raise IOException(f"{value} is not a boolean")
        return bool(value)

    def fraction(self) -> float:
        """A byte that stands for a Java float from 0 to 1."""
        return float(np.float32(self.byte() / 255))

    def int32(self) -> int:
        """Also for a UInt32 that becomes a Java int."""
        return int.from_bytes(self.take(4), "little", signed=True)

    def uint32(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def floats(self, length: int) -> tuple[float, ...]:
        """The format also forbids -0 and denormals, but exporters wrote what their sums gave."""
        values = struct.unpack(f"<{length}f", self.take(4 * length))
        if not all(map(math.isfinite, values)):
            raise IOException(NOT_FINITE)
        return values

    def float32(self) -> float:
        return self.floats(1)[0]

    def transform(self) -> Transform:
        transform = Transform()
        transform.set(self.floats(16))
        return transform

    def rgb(self) -> int:
        return int.from_bytes(self.take(3), "big")

    def rgba(self) -> int:
        """As 0xAARRGGBB."""
        return self.rgb() | self.byte() << 24

    def array(self, dtype: DTypeLike, length: int | None = None) -> NDArray[Any]:
        """A read-only view. Its length comes first in the data, unless it is given."""
        length = self.uint32() if length is None else length
        return np.frombuffer(self.take(length * np.dtype(dtype).itemsize), dtype)

    def byte_array(self) -> memoryview:
        return self.take(self.uint32())

    def entries(self, entry_bytes: int) -> range:
        """Read the length of a list whose entries each take at least `entry_bytes`."""
        length = self.uint32()
        if length * entry_bytes > self.remaining:
            raise IOException(f"a list of {length} entries cannot fit in {self.remaining} bytes")
        count(Step.VALUE, length * entry_bytes)  # A field takes several steps to read and check.
        return range(length)


class ObjectTable:
    """The objects of one file so far. Index 0 is null, and 1 is the header."""

    _FIRST = 2

    def __init__(self) -> None:
        self._objects: list[Object3D] = []
        self._referenced: set[int] = set()

    @property
    def next_index(self) -> int:
        return self._FIRST + len(self._objects)

    def append(self, made: Object3D) -> None:
        self._objects.append(made)

    def refer_to(self, index: int) -> Object3D:
        if not self._FIRST <= index < self.next_index:
            raise IOException(f"it refers to object {index}, which is not an earlier scene object")
        self._referenced.add(index)
        return self._objects[index - self._FIRST]

    def roots(self) -> list[Object3D]:
        """The objects to which no other refers, in the file's order."""
        numbered = enumerate(self._objects, self._FIRST)
        return [each for index, each in numbered if index not in self._referenced]


class ObjectReader(Reader):
    """The data of one object, which may refer to those before it."""

    def __init__(self, data: memoryview, table: ObjectTable, budget: Budget) -> None:
        super().__init__(data)
        self._table, self.budget = table, budget

    def optional(self, kind: type[T]) -> T | None:
        """A reference that may be null."""
        if not (index := self.uint32()):
            return None
        found = self._table.refer_to(index)
        if not isinstance(found, kind):
            raise IOException(
                f"it refers to object {index} for its {kind.__name__}, "
                f"but that has the type {type(found).__name__}"
            )
        return found

    def required(self, kind: type[T]) -> T:
        if (found := self.optional(kind)) is None:
            raise IOException(f"its {kind.__name__} is null")
        return found

    def references(self, kind: type[T]) -> Sequence[T]:
        """A list without nulls."""
        return [self.required(kind) for _ in self.entries(4)]
