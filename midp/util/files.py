"""Reading text as people save it, and writing files so that a crash leaves the old one."""

import codecs
import functools
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from midp.errors import InputError, WriteError

if sys.platform != "win32":
    import fcntl

StrPath = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SCRATCH_NAME = re.compile(r"\.midp-[0-9a-f]{16}\.part")
_OWN_SCRATCH = f".midp-{secrets.token_hex(4)}"  # how this process's scratch files begin


def read_bytes(path: StrPath, limit: int) -> bytes:
    """The whole file, or an InputError if it cannot be read or has more than `limit` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{os.fspath(path)} is larger than the limit of {limit:,} bytes")
    return data


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark; line ends become \\n."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    head = data[:200]
    if encoding is None and head.count(0) * 4 > len(head):
        encoding = "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode(encoding or "cp1252", "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: StrPath, limit: int) -> str:
    return decode_text(read_bytes(path, limit))


@contextmanager
def writing(path: StrPath) -> Iterator[None]:
    """Turn the block's OSError into a WriteError for `path`. A failed `write` names no file."""
    try:
        yield
    except (WriteError, BrokenPipeError):
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), os.fspath(path)) from None


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a temporary path to write to. It replaces `path` if the block succeeds.

    An OSError in the block is taken to be about this file.
    """
    target = Path(os.path.realpath(path) if os.path.islink(path) else path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError(f"cannot write {os.fspath(path)}: it is not an ordinary file")
    with writing(path):
        if not os.path.isdir(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_once(os.path.abspath(target.parent))
        with _scratch_file(target.parent) as scratch:
            yield scratch
            os.replace(scratch, target)


def existing_parent(path: Path) -> Path:
    """The nearest of a path's ancestors that exists: where writing it would begin."""
    return next(parent for parent in path.absolute().parents if os.path.exists(parent))


def write_atomic(path: StrPath, content: bytes | str) -> None:
    """Write the whole file or none of it, making its folder if need be. Text is UTF-8."""
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """A new, hidden file, locked until the block ends or the process dies."""
    while True:
        scratch = folder / f"{_OWN_SCRATCH}{secrets.token_hex(4)}.part"
        descriptor = os.open(scratch, os.O_CREAT | os.O_WRONLY | os.O_EXCL, 0o666)
        try:
            if sys.platform == "win32":  # where a file that is being written cannot be removed
                os.close(descriptor)
            else:
                with suppress(OSError):  # some file systems have no locks
                    fcntl.flock(descriptor, fcntl.LOCK_EX)
            if os.path.exists(scratch):  # else another process cleared it before it was locked
                yield scratch
                return
        finally:
            scratch.unlink(missing_ok=True)
            if sys.platform != "win32":
                os.close(descriptor)


def remove_abandoned(folder: StrPath) -> None:
    """Remove the scratch files of processes that were killed: those that nobody has locked."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _SCRATCH_NAME.fullmatch(entry.name) and not entry.name.startswith(_OWN_SCRATCH):
                with suppress(OSError):
                    if entry.is_file(follow_symlinks=False):
                        _remove_unless_locked(entry.path)


_remove_abandoned_once = functools.lru_cache(maxsize=256)(remove_abandoned)
"""Once per folder: a run may write a million frames into one, and listing it is slow."""


def _remove_unless_locked(path: str) -> None:
    if sys.platform == "win32":
        os.unlink(path)
    else:
        with open(path, "r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.unlink(path)
