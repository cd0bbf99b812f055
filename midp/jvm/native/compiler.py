"""A program's compiled methods, which all its runs share."""

import threading
from collections import defaultdict
from collections.abc import Iterable

from midp.jvm.analysis.floats import handles_floats, takes_floats
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.analysis.stack_types import kind_of
from midp.jvm.formats.classfile import ClassFormatError, MemberRef, split_descriptor
from midp.jvm.native import layout, routines
from midp.jvm.native.builder import module_text
from midp.jvm.native.emitter import ROUTINES, Emitter, parameters_of
from midp.jvm.native.layout import Site
from midp.jvm.native.machine import Machine
from midp.jvm.native.symbols import NotCompilable, Symbols
from midp.jvm.native.tiers import Entry, Tier
from midp.jvm.pygen.names import SymbolTable
from midp.jvm.runtime.linker import Linker

METHOD_LIMIT, PROGRAM_LIMIT = 10_000, 400_000
"""The most instructions in a method that is compiled, and in all that is compiled for a program."""
_EFFORT_PER_INSTRUCTION = 20
"""A method that takes more effort than this (see `Emitter.effort`) counts as a longer one."""
_IR_LINE_LIMITS = {Tier.QUICK: 120_000, Tier.OPTIMISED: 25_000}  # in a module: about a second
_EXIT_WORK_LIMIT = 100_000
"""Instructions that Python may translate to take a method over at different offsets."""


class Compiler:
    """Raises OSError if the host does not let a process make executable code."""

    def __init__(self, python_symbols: SymbolTable) -> None:
        self._machine = Machine()
        routines.addresses(ROUTINES)
        self.symbols = Symbols(python_symbols)
        self.entries: dict[Entry, Site] = {}
        """How to enter each function's best code from Python."""
        self.tried: dict[Entry, Tier] = {}
        """The highest tier that each function was compiled for, or found unfit for."""
        self.replacements = 0  # how often code that was in use has been replaced or given up
        self._lock = threading.RLock()
        self._functions = self._instructions = 0
        self._exits: dict[MemberRef, set[int]] = defaultdict(set)

    def has_tried(self, entry: Entry, tier: Tier) -> bool:
        return self.tried.get(entry, Tier.PYTHON) >= tier

    def compile(self, linker: Linker, entries: Iterable[Entry], tier: Tier) -> None:
        """Compile the first function, and the others as far as they fit in the same module.

        `linker` is that of any run of the program.
        """
        with self._lock:
            texts: dict[str, str] = {}
            written, room = [], _IR_LINE_LIMITS[tier]
            for entry in entries:
                if self.has_tried(entry, tier) or room < _IR_LINE_LIMITS[tier] // 2:
                    continue
                self.tried[entry] = tier
                self._functions += 1
                name = f"method{self._functions}"
                try:
                    texts[name] = self._write(linker, entry, tier, name, room)
                except (NotCompilable, Unresolved, ClassFormatError):
                    continue
                written.append(entry)
                room -= texts[name].count("\n")
            if written:
                text, optimise = module_text(texts.values()), tier is Tier.OPTIMISED
                addresses = self._machine.add(text, list(texts), optimise)
                for entry, address in zip(written, addresses, strict=True):
                    self._set_code(linker, entry, tier, address)

    def _write(self, linker: Linker, entry: Entry, tier: Tier, name: str, room: int) -> str:
        linker.program.translation(entry.method)  # Python must be able to take over.
        flow = linker.program.flow(entry.method)
        if linker.program.float_calls and (
            takes_floats(flow.method) or any(map(handles_floats, flow.instructions.values()))
        ):
            raise NotCompilable("native code has only Java's own floats")
        size = len(flow.instructions)
        if size > METHOD_LIMIT or self._instructions + size > PROGRAM_LIMIT:
            raise NotCompilable("there is too much code")
        emitter = Emitter(self.symbols, linker, entry, room)
        try:
            text, sites = emitter.function(name)
        finally:
            self._instructions += max(size, emitter.effort // _EFFORT_PER_INSTRUCTION)
        for site in sites:
            site.function = entry, tier
            self.symbols.sites[site.address] = site
        return text

    def _set_code(self, linker: Linker, entry: Entry, tier: Tier, address: int) -> None:
        site = self.entries.get(entry)
        if site is None:
            names = parameters_of(linker.program.flow(entry.method), entry.loop)
            kinds = "".join("i" if name == "depth" else name[0] for name in names)
            result = kind_of(split_descriptor(entry.method.descriptor)[1])
            site = Site(entry.method, 0, 0, {}, [], arguments=kinds, result=result)
            self.symbols.sites[site.address] = site
        else:
            self.replacements += 1
        site[layout.OPERAND], site.function = address, (entry, tier)
        self.entries[entry] = site

    def note_exit(self, method: MemberRef, pc: int, size: int) -> bool:
        """Python takes over at `pc`. Returns False if the method is given up for doing that."""
        self._exits[method].add(pc)
        if len(self._exits[method]) * size <= _EXIT_WORK_LIMIT:
            return True
        with self._lock:
            for entry in [each for each in self.entries if each.method == method]:
                del self.entries[entry]
                self.tried[entry] = Tier.OPTIMISED
                self.replacements += 1
        return False
