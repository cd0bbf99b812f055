"""All of a game's record stores as bytes, for its file and for the header of a log.

Version 1, big-endian. The first line is the same in every version but for the number.

    "midp-saves 1\\n"
    for each store:  u8 bytes in its name, the name in UTF-8 (surrogates allowed),
                     u32 next id, u32 version, i64 last modified, u32 number of records,
                     and for each record, in order of id:  u32 id, u32 length, the data
    u32 CRC-32 of all that came before
"""

import io
import struct

from midp.rms.store import CAPACITY, LAST_ID, RECORD_BYTES, RecordStore
from midp.util.checksummed import reading_body, with_checksum

VERSION = 1
MAX_BYTES = 2 * CAPACITY

Stores = dict[str, RecordStore]

_SIGNATURE = b"midp-saves"
_STORE, _RECORD = struct.Struct(">IIqI"), struct.Struct(">II")


def encode(stores: Stores) -> bytes:
    parts: list[bytes] = []
    for name, store in stores.items():
        encoded_name, records = name.encode(errors="surrogatepass"), store._records
        header = _STORE.pack(store._next_id, store._version, store._modified_ms, len(records))
        parts += bytes([len(encoded_name)]), encoded_name, header
        for record_id, data in records.items():
            parts += _RECORD.pack(record_id, len(data)), data
    return with_checksum(_SIGNATURE, VERSION, parts)


def decode(data: bytes, source: str) -> Stores:
    """Raises InputError, naming `source`, if the data is damaged or in a newer format."""
    with reading_body(data, _SIGNATURE, VERSION, source, "saved data") as body:
        return _read_stores(body)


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
