"""The frame of midp's binary formats: a line such as "midp-saves 1", a body, and a CRC-32."""

import io
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from midp.errors import InputError


def with_checksum(signature: bytes, version: int, parts: Iterable[bytes]) -> bytes:
    data = b"".join([b"%s %d\n" % (signature, version), *parts])
    return data + zlib.crc32(data).to_bytes(4)


@contextmanager
def reading_body(
    data: bytes, signature: bytes, version: int, source: str, what: str
) -> Iterator[io.BytesIO]:
    """Yield the body of data that is of `version` or older. `what` names the format for users.

    Raises InputError, naming `source`, if the frame is bad or the block raises ValueError or
    struct.error.
    """
    first_line = re.match(signature + rb" ([1-9][0-9]{0,8})\n", data)
    if not first_line:
        raise InputError(f"{source} is damaged, or is not midp's {what}")
    if int(first_line[1]) > version:
        raise InputError(
            f"{source} is in format version {int(first_line[1])}, which is newer than "
            f"this midp's {version}: upgrade midp"
        )
    try:
        if zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise ValueError("wrong checksum")
        yield io.BytesIO(data[first_line.end() : -4])
    except (ValueError, struct.error):
        raise InputError(f"{source} is damaged") from None
