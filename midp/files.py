"""Reading text as people save it, and writing files so that a crash leaves the old one."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from midp.errors import InputError

StrPath = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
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
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a scratch path to write; it takes the place of `path` if the block succeeds."""
    target = Path(os.path.realpath(path) if os.path.islink(path) else path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError(f"cannot write {os.fspath(path)}: it is not an ordinary file")
    scratch = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        try:
            if not os.path.isdir(target.parent):
                target.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(scratch, os.O_CREAT | os.O_WRONLY | os.O_EXCL, 0o666))
        except OSError as error:
            raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
        yield scratch
        os.replace(scratch, target)
    finally:
        if os.path.exists(scratch):
            scratch.unlink()


def write_atomic(path: StrPath, content: bytes | str) -> None:
    """Write the whole file or none of it, making its folder if need be. Text is UTF-8."""
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
