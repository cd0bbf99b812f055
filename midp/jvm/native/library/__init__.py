"""Native versions of the library methods that games call most. See `intrinsic`."""

from midp.jvm.native.library import (
    boxes,
    drawing,
    hashtable,
    random,
    streams,
    string_buffer,
    strings,
    trigonometry,
    vector,
)
from midp.jvm.native.library.intrinsic import INTRINSICS

__all__ = [
    "INTRINSICS",
    "boxes",
    "drawing",
    "hashtable",
    "random",
    "streams",
    "string_buffer",
    "strings",
    "trigonometry",
    "vector",
]
