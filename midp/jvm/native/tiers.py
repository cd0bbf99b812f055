"""What is compiled, and how well."""

from enum import IntEnum
from typing import NamedTuple

from midp.jvm.formats.classfile import MemberRef


class Entry(NamedTuple):
    """A way into a method, which is compiled as one function."""

    method: MemberRef
    loop: int | None = None  # the offset of the loop where it is entered, if not at its start


class Tier(IntEnum):
    PYTHON = 0
    QUICK = 1  # machine code that takes LLVM a tenth of the time to make
    OPTIMISED = 2
