"""`--saves FOLDER`: one file for each game, written whole whenever its stores have changed."""

import os
import re
from itertools import count
from pathlib import Path

import xxhash

from midp.errors import InputError
from midp.rms.format import MAX_BYTES, Stores, decode, encode
from midp.util.files import StrPath, read_bytes, write_atomic
from midp.util.notices import notice


def file_name(identity: str) -> str:
    """A readable start, and a hash that tells apart what the start, or the disk, would not."""
    words = re.findall(r"[a-z0-9]+", identity.partition("\n")[0].lower())
    digest = xxhash.xxh3_64_hexdigest(identity.encode(errors="surrogatepass"))
    return f"{'-'.join(words)[:40] or 'game'}-{digest[:12]}.rms"


class SaveFile:
    """It only ever replaces the bytes that it read or wrote itself."""

    def __init__(self, folder: StrPath, identity: str) -> None:
        """`identity` is the same for every version of one game; its first line is a title."""
        if os.path.lexists(folder) and not os.path.isdir(folder):
            raise InputError(f"--saves needs a folder, and {os.fspath(folder)} is not one")
        self.path = Path(folder).absolute() / file_name(identity)
        self.content = self._read()
        """As last seen, or None if there is no file."""
        if self.content is not None:
            decode(self.content, str(self.path))
        self._stamp: object = None

    def _read(self) -> bytes | None:
        return read_bytes(self.path, MAX_BYTES) if os.path.lexists(self.path) else None

    def write(self, stores: Stores) -> None:
        """Write the stores if they differ from the file. It is quick when they have not changed."""
        # The objects are in the stamp because a loaded state's are new, whatever their versions.
        stamp = [(store, store._version) for store in stores.values()]
        if stamp == self._stamp:
            return
        content = encode(stores)
        if content != (self.content or encode({})):
            if self._read() not in (self.content, None):
                self._step_aside()
            write_atomic(self.path, content)
            self.content = content
        self._stamp = stamp

    def _step_aside(self) -> None:
        names = (self.path.with_suffix(f".{number}.rms") for number in count(2))
        theirs, self.path = self.path, next(name for name in names if not os.path.lexists(name))
        notice(f"{theirs} was changed during this run, whose saves go to {self.path.name} instead")
