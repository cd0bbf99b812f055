"""A program's compiled methods, which all its runs share."""

import threading
from collections import defaultdict
from collections.abc import Iterable

from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.analysis.stack_types import kind_of
from midp.jvm.formats.classfile import ClassFormatError, MemberRef, split_descriptor
from midp.jvm.native import layout, routines
from midp.jvm.native.builder import module_text
from midp.jvm.native.emitter import ROUTINES, Emitter, parameters_of
from midp.jvm.native.layout import Site
from midp.jvm.native.machine import Effort, Machine
from midp.jvm.native.symbols import NotCompilable, Symbols
from midp.jvm.pygen.names import SymbolTable
from midp.jvm.runtime.linker import Linker

Entry = tuple[MemberRef, int | None]
"""A method, and the offset of the loop at which it is entered, or None for its start."""

LARGE_METHOD = 2500
"""In instructions. LLVM's time grows faster than a method's size, so larger ones get less of it."""
_METHOD_LIMIT, _PROGRAM_LIMIT = 16_000, 300_000  # instructions that are compiled at all
_EXIT_WORK_LIMIT = 100_000
"""Instructions that Python may translate to take a method over at different offsets."""


class Compiler:
    """Raises OSError if the host does not let a process make executable code."""

    def __init__(self, python_symbols: SymbolTable) -> None:
        self._machine = Machine()
        routines.addresses(ROUTINES)
        self.symbols = Symbols(python_symbols)
        self.entries: dict[Entry, Site | None] = {}
        """How to enter each function from Python, or None if it stays with Python."""
        self.lock = threading.RLock()
        self._compiled_instructions = 0
        self._exits: dict[MemberRef, set[int]] = defaultdict(set)

    def compile(self, linker: Linker, entries: Iterable[Entry]) -> None:
        """Compile functions together. `linker` is that of any run of the program."""
        with self.lock:
            functions: list[str] = []
            written, largest = {}, 0
            for entry in entries:
                if entry not in self.entries:
                    self.entries[entry] = None
                    name = f"method{len(self.entries)}"
                    try:
                        largest = max(largest, self._write(functions, linker, entry, name))
                    except (NotCompilable, Unresolved, ClassFormatError):
                        continue
                    written[name] = entry
            if written:
                effort = Effort.QUICK if largest > LARGE_METHOD else Effort.USUAL
                addresses = self._machine.add(module_text(functions), list(written), effort)
                for entry, address in zip(written.values(), addresses, strict=True):
                    self.entries[entry] = self._entry_site(linker, entry, address)

    def _write(self, functions: list[str], linker: Linker, entry: Entry, name: str) -> int:
        """Add a function's text to the list, and return its method's size."""
        linker.program.translation(entry[0])  # Python must be able to take over.
        size = len(linker.program.flow(entry[0]).instructions)
        if size > _METHOD_LIMIT or self._compiled_instructions + size > _PROGRAM_LIMIT:
            raise NotCompilable("there is too much code")
        self._compiled_instructions += size
        text, sites = Emitter(self.symbols, linker, *entry).function(name)
        functions.append(text)
        self.symbols.sites |= {site.address: site for site in sites}
        return size

    def _entry_site(self, linker: Linker, entry: Entry, address: int) -> Site:
        method, loop = entry
        names = parameters_of(linker.program.flow(method), loop)
        kinds = "".join("i" if name == "depth" else name[0] for name in names)
        result = kind_of(split_descriptor(method.descriptor)[1])
        site = Site(method, 0, 0, {}, [], arguments=kinds, result=result)
        site[layout.OPERAND] = address
        self.symbols.sites[site.address] = site
        return site

    def note_exit(self, method: MemberRef, pc: int, size: int) -> bool:
        """Python takes over at `pc`. Returns False if the method is given up for doing that."""
        self._exits[method].add(pc)
        if len(self._exits[method]) * size <= _EXIT_WORK_LIMIT:
            return True
        self.entries |= {entry: None for entry in self.entries if entry[0] == method}
        return False
