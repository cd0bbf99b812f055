"""All of a game's record stores as bytes, for its file and for the header of a log.

Version 1, big-endian. The first line is the same in every version but for the number.

    "midp-saves 1\\n"
    for each store:  u8 bytes in its name, the name in UTF-8 (surrogates allowed),
                     u32 next id, u32 version, i64 last modified, u32 number of records,
                     and for each record, in order of id:  u32 id, u32 length, the data
    u32 CRC-32 of all that came before
"""

import io
import re
import struct
import zlib

from midp.errors import InputError
from midp.rms.store import CAPACITY, LAST_ID, RECORD_BYTES, RecordStore

VERSION = 1
MAX_BYTES = 2 * CAPACITY

Stores = dict[str, RecordStore]

_STORE, _RECORD = struct.Struct(">IIqI"), struct.Struct(">II")


def encode(stores: Stores) -> bytes:
    parts = [b"midp-saves %d\n" % VERSION]
    for name, store in stores.items():
        encoded_name, records = name.encode(errors="surrogatepass"), store._records
        header = _STORE.pack(store._next_id, store._version, store._modified_ms, len(records))
        parts += bytes([len(encoded_name)]), encoded_name, header
        for record_id, data in records.items():
            parts += _RECORD.pack(record_id, len(data)), data
    body = b"".join(parts)
    return body + zlib.crc32(body).to_bytes(4)


def decode(data: bytes, source: str) -> Stores:
    """Raises InputError, naming `source`, if the data is damaged or in a newer format."""
    first_line = re.match(rb"midp-saves ([1-9][0-9]{0,8})\n", data)
    if not first_line:
        raise InputError(f"{source} is damaged, or is not midp's saved data")
    if int(first_line[1]) > VERSION:
        raise InputError(
            f"{source} is in format version {int(first_line[1])}, which is newer than "
            f"this midp's {VERSION}: upgrade midp"
        )
    try:
        if zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise ValueError("wrong checksum")
        return _read_stores(io.BytesIO(data[first_line.end() : -4]))
    except (ValueError, struct.error):
        raise InputError(f"{source} is damaged") from None


def _read_stores(body: io.BytesIO) -> Stores:
    stores: Stores = {}
    while length := body.read(1):
        name = body.read(length[0]).decode(errors="surrogatepass")
        next_id, version, modified_ms, count = _STORE.unpack(body.read(_STORE.size))
        store = stores[name] = RecordStore(name, modified_ms)
        store._next_id, store._version, last_id = next_id, version, 0
        for _ in range(count):
            record_id, size = _RECORD.unpack(body.read(_RECORD.size))
            record = store._records[record_id] = body.read(size)
            if len(record) < size or record_id <= last_id:
                raise ValueError("a bad record")
            store._size, last_id = store._size + RECORD_BYTES + size, record_id
        if not last_id < next_id <= LAST_ID + 1 or version >> 31:
            raise ValueError("a bad store")
    if sum(store._size for store in stores.values()) > CAPACITY:
        raise ValueError("too much data")
    return stores
