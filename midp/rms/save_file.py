"""`--saves FOLDER`: each game's files, written whole whenever they have changed."""

import os
import re
from abc import ABC, abstractmethod
from itertools import count
from pathlib import Path

import xxhash

from midp.errors import InputError
from midp.rms.format import MAX_BYTES, Stores, decode, encode
from midp.util.files import StrPath, read_bytes, write_atomic
from midp.util.notices import notice


def file_name(identity: str) -> str:
    """The name of a game's save file: its title, simplified, and a hash of its whole identity.

    The hash separates games whose titles are alike, even on a disk that ignores case.
    """
    words = re.findall(r"[a-z0-9]+", identity.partition("\n")[0].lower())
    digest = xxhash.xxh3_64_hexdigest(identity.encode(errors="surrogatepass"))
    return f"{'-'.join(words)[:40] or 'game'}-{digest[:12]}.rms"


class GameFile(ABC):
    """One of a game's files in the folder. If something else changes it, it is not overwritten."""

    def __init__(self, folder: StrPath, identity: str, suffix: str) -> None:
        """`identity` is the same for every version of one game; its first line is a title."""
        if os.path.lexists(folder) and not os.path.isdir(folder):
            raise InputError(f"--saves needs a folder, and {os.fspath(folder)} is not one")
        self.path = (Path(folder).absolute() / file_name(identity)).with_suffix(suffix)
        self.content = self._read()
        """The bytes that were last read or written, or None if there is no file."""

    @abstractmethod
    def max_bytes(self) -> int:
        """The size beyond which the file is refused."""

    def _read(self) -> bytes | None:
        return read_bytes(self.path, self.max_bytes()) if os.path.lexists(self.path) else None

    def replace(self, content: bytes) -> None:
        if self._read() not in (self.content, None):
            self._use_new_path()
        write_atomic(self.path, content)
        self.content = content

    def _use_new_path(self) -> None:
        """Switch to the first free name of NAME.2.rms, NAME.3.rms and so on."""
        names = (self.path.with_suffix(f".{number}{self.path.suffix}") for number in count(2))
        changed, self.path = self.path, next(name for name in names if not os.path.lexists(name))
        notice(f"{changed} was changed during this run, so this run saves to {self.path.name}")


class SaveFile(GameFile):
    """The file of a game's record stores."""

    def __init__(self, folder: StrPath, identity: str) -> None:
        super().__init__(folder, identity, ".rms")
        if self.content is not None:
            decode(self.content, str(self.path))
        self._written_versions: object = None  # each store and its version, as of the last `write`

    def max_bytes(self) -> int:
        return MAX_BYTES

    def write(self, stores: Stores) -> None:
        """Write the stores if they differ from the file. Fast when they have not changed."""
        # Versions alone are not enough: loading a state makes new stores, with any versions.
        versions = [(store, store._version) for store in stores.values()]
        if versions == self._written_versions:
            return
        content = encode(stores)
        if content != (self.content or encode({})):
            self.replace(content)
        self._written_versions = versions
