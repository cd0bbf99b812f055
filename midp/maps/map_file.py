"""Reading the files of a map, from the game's resources or from the file system."""

import os
import posixpath
from dataclasses import dataclass

from midp.errors import InputError
from midp.phone import current
from midp.util.files import StrPath, decode_text, read_bytes

MAX_BYTES = 64 << 20


@dataclass(frozen=True)
class MapFile:
    """A map, tile set or image file: a resource of the game, unless `is_file`."""

    name: str
    is_file: bool

    @classmethod
    def of(cls, name: StrPath) -> "MapFile":
        """As with Image.createImage, a str names a resource and a Path a file."""
        return cls(os.fspath(name).replace("\\", "/"), not isinstance(name, str))

    def sibling(self, relative: StrPath) -> "MapFile":
        """The file at a path relative to this file's folder."""
        name = posixpath.join(posixpath.dirname(self.name), os.fspath(relative).replace("\\", "/"))
        return MapFile(name, self.is_file)

    def data(self) -> bytes:
        data = read_bytes(self.name, MAX_BYTES) if self.is_file else current().resources(self.name)
        if data is None:
            raise InputError(f"the game has no resource named {self.name!r}")
        if len(data) > MAX_BYTES:
            raise InputError(f"{self.name} is larger than the limit of {MAX_BYTES:,} bytes")
        return data

    def text(self) -> str:
        return decode_text(self.data())
