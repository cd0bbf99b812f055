"""Writing SMAF files. Sequences are given in hexadecimal, and a tick is 10 ms by default."""

import heapq
from collections import Counter

from tests.listening import bits

HANDY_PHONE, COMPRESSED, MOBILE, MOBILE_32 = range(4)


def chunk(tag, *parts):
    body = b"".join(parts)
    return tag + len(body).to_bytes(4) + body


def smaf(*tracks):
    return chunk(b"MMMD", chunk(b"CNTI", bytes(5)), *tracks, b"\0\0")


def score(form, sequence, *more, number=None, ticks=(0x10, 0x10)):
    number = (1, 5, 5, 7)[form] if number is None else number
    header = bytes([form, 0, *ticks]) + bytes((2, 16, 16, 32)[form])
    body = bytes.fromhex(sequence)
    body = compress(body) if form == COMPRESSED else body
    return chunk(b"MTR" + bytes([number]), header, chunk(b"Mtsq", body), *more)


def points(start, stop):
    return chunk(b"MspI", b"st:" + start.to_bytes(4) + b",sp:" + stop.to_bytes(4) + b",")


def streams(form, rate, bodies):
    """`bodies` are by the waves' numbers."""
    header = bytes([form]) + rate.to_bytes(2)
    return chunk(b"Mtsp", *(chunk(b"Mwa%c" % n, header, body) for n, body in bodies.items()))


def audio_track(form, sequence, body):
    header = bytes.fromhex(f"0000 {form} 1010")
    return chunk(b"ATR\0", header, chunk(b"Atsq", bytes.fromhex(sequence)), chunk(b"Awa\1", body))


def compress(data):
    """Each entry of the heap is a subtree's weight, its bits, and its leaves' codes."""
    heap = sorted((count, f"0{byte:08b}", {byte: ""}) for byte, count in Counter(data).items())
    while len(heap) > 1:
        left, right = heapq.heappop(heap), heapq.heappop(heap)
        codes = {byte: "0" + code for byte, code in left[2].items()}
        codes |= {byte: "1" + code for byte, code in right[2].items()}
        heapq.heappush(heap, (left[0] + right[0], "1" + left[1] + right[1], codes))
    [(_, tree, codes)] = heap
    return len(data).to_bytes(4) + bits(tree + "".join(codes[byte] for byte in data))


# A flute plays A at 440 Hz from 100 to 400 ms, and at 880 Hz from 500 to 700 ms. It ends at 800 ms.
_MOBILE_TUNE = "00 c049  0a 904564 1e  28 8051 14  1e ff2f00"
TUNES = {
    "handy phone": smaf(score(HANDY_PHONE, "00 003049  0a 29 1e  28 39 14  1e 000000")),
    "mobile": smaf(score(MOBILE, _MOBILE_TUNE)),
    "compressed": smaf(score(COMPRESSED, _MOBILE_TUNE)),
    "32 channels": smaf(score(MOBILE_32, "00 c449  0a 944564 1e  28 8451 14  1e ff2f00")),
    "phrase": smaf(
        chunk(
            b"MMMG",
            b"\1\x0a",
            chunk(b"VOIC", chunk(b"EXVO", bytes(9)), chunk(b"DEVO", b"\x49")),
            chunk(b"SEQU", bytes.fromhex("00 003001  0a 29 1e  28 39 14  1e ff00")),
        )
    ),
}
