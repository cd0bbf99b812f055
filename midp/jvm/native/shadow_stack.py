"""A thread's native frames, as Python reads them. `layout` describes the memory."""

import ctypes
from array import array
from collections.abc import Iterator, Mapping
from typing import Any, Self

from midp.jvm.native import layout
from midp.jvm.native.cpython import WORD, word_at
from midp.jvm.native.layout import Site
from midp.jvm.runtime.frames import JavaFrame

_C_TYPES: dict[str, Any] = {
    **{"i": ctypes.c_int32, "j": ctypes.c_int64, "f": ctypes.c_float, "d": ctypes.c_double},
    "a": ctypes.py_object,
}
_NO_SITE = array("q", bytes(layout.SITE_LISTS))


class ShadowStack(array):  # type: ignore[type-arg]
    _kept: list[object]
    _sites: Mapping[int, Site]

    @classmethod
    def new(cls, sites: Mapping[int, Site]) -> Self:
        stack = cls("q", bytes(layout.STACK_BYTES))
        stack._kept, stack._sites = [], sites
        stack[layout.TOP // WORD] = stack.buffer_info()[0] + layout.FIRST_HEADER
        stack[layout.KEPT // WORD] = id(stack._kept)
        stack[layout.FIRST_HEADER // WORD] = _NO_SITE.buffer_info()[0]
        return stack

    @property
    def top(self) -> int:
        """The address of the innermost header."""
        address: int = self[layout.TOP // WORD]
        return address

    @property
    def is_full(self) -> bool:
        """Whether the Python code that is running is known to be too deep to enter native code."""
        return bool(self[layout.IS_FULL // WORD])

    def site(self, header: int) -> Site:
        return self._sites[word_at(header) & ~layout.FLAGS]

    def frame(self, header: int) -> JavaFrame:
        site = self.site(header)
        base = header - site[layout.FRAME_BYTES]

        def read(kind: str, offset: int) -> Any:
            return _C_TYPES[kind].from_address(base + offset).value

        variables = {
            name: read("i" if name == "depth" else name[0], offset)
            for name, offset in site.variables.items()
        }
        kinds = "".join(kind for kind, _ in site.stack) + site.result.strip(layout.NO_RESULT)
        stack = tuple(read(*entry) for entry in site.stack)
        return JavaFrame(site.method, site.pc, site.resume_pc, kinds, stack, variables)

    def frames(self) -> Iterator[JavaFrame | None]:
        """Innermost first. None follows the frames of each entry from Python."""
        header = self.top
        while True:
            if size := self.site(header)[layout.FRAME_BYTES]:
                if not word_at(header) & layout.HANDED_OVER:
                    yield self.frame(header)
                header -= size
            else:
                yield None
                header = word_at(header - WORD)
