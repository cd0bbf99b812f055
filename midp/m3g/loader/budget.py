"""How much one load may take, over all the files that it reads."""

from midp.errors import IOException, OutOfMemoryError
from midp.lcdui.image import MAX_PIXELS
from midp.m3g.object3d import Object3D
from midp.phone import current

MAX_FILES = 1024
MAX_BYTES = 64 << 20
"""The limit when the heap is larger than this, or is unlimited."""

_FILE_BYTES_PER_HEAP_BYTE = 2
"""Indices shrink the most when they are loaded: from 32 bits to 16."""


class Budget:
    """It refuses a scene that could never fit before its arrays are made, whatever the heap."""

    def __init__(self) -> None:
        self._capacity = self._free = min(current().heap.capacity, MAX_BYTES)
        self._files = 0
        self.inflatable = _FILE_BYTES_PER_HEAP_BYTE * self._capacity
        """How many more bytes may be decompressed."""

    def add_file(self) -> None:
        self._files += 1
        if self._files > MAX_FILES:
            raise IOException(f"the scene has more than {MAX_FILES} files")

    def add(self, made: Object3D) -> None:
        self.check_room(made.charge.size)
        self._free -= made.charge.size

    def check_room(self, size: int) -> None:
        """Call this before making an object that may be much larger than its data in the file."""
        if size > self._free:
            raise self.exhausted()

    def check_image(self, width: int, height: int, pixel_bytes: int) -> None:
        if width * height > MAX_PIXELS:
            raise OutOfMemoryError(
                f"a {width}x{height} image is over the limit of {MAX_PIXELS:,} pixels"
            )
        self.check_room(width * height * pixel_bytes)

    def exhausted(self) -> OutOfMemoryError:
        return OutOfMemoryError(f"the scene does not fit in a heap of {self._capacity:,} bytes")
