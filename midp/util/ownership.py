"""midp overwrites only its own files, which carry a signature near their start or their end.

A table of watched values has no place for one, and its heading could be anybody's. So it is marked
from outside with a checksum, which also makes it the user's own as soon as they edit it.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

import xxhash

from midp.errors import InputError
from midp.util.files import existing_parent, read_bytes, write_atomic
from midp.util.notices import notice

SIGNATURE = b"Made by midp"
_ATTRIBUTE = "user.midp.checksum"


def is_ours(path: Path, signature: bytes | None = SIGNATURE) -> bool:
    """Whether the file has `signature`, or if that is None, is as `mark_as_ours` left it."""
    try:
        if signature is None:
            marks = _marks_of(path)
            return bool(marks) and _mark_for(path) in marks
        with open(path, "rb") as file:
            head = file.read(1024)
            file.seek(max(file.seek(0, os.SEEK_END) - 1024, 0))
            return signature in head or signature in file.read()
    except OSError:
        return False


def check_writable(path: Path, signature: bytes | None = SIGNATURE) -> None:
    """Raise InputError now, before any work, if `path` is someone else's or cannot be written."""
    if os.path.exists(path):
        if not (path.is_file() and (path.stat().st_size == 0 or is_ours(path, signature))):
            raise InputError(f"{path} exists and is not midp's output: move it, or name another")
    else:
        folder = existing_parent(path)
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"cannot write {path}: {folder} is not a folder that can be written")


def mark_as_ours(path: Path) -> None:
    """Keep a finished file's checksum in an extended attribute, or else in a hidden file."""
    try:
        mark = _mark_for(path)
        if sys.platform == "linux":  # Python has extended attributes nowhere else
            with suppress(OSError):
                os.setxattr(path, _ATTRIBUTE, mark)
                return
        check_writable(_sidecar(path))
        write_atomic(_sidecar(path), mark)
    except (OSError, InputError) as error:
        notice(f"{path} is complete, but a later run will not overwrite it: {error}")


def _mark_for(path: Path) -> bytes:
    checksum = xxhash.xxh3_128()
    with open(path, "rb") as file:
        while block := file.read(1 << 16):
            checksum.update(block)
    return b"%s, with the checksum %s\n" % (SIGNATURE, checksum.hexdigest().encode())


def _marks_of(path: Path) -> list[bytes]:
    marks = []
    if sys.platform == "linux":
        with suppress(OSError):
            marks.append(os.getxattr(path, _ATTRIBUTE))
    if os.path.isfile(_sidecar(path)):
        with suppress(InputError):
            marks.append(read_bytes(_sidecar(path), 1024))
    return marks


def _sidecar(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name}.midp")
