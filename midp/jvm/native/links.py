"""One run's table: its classes, static fields and call targets, as native code finds them."""

import contextlib
from array import array
from itertools import islice
from typing import Any

from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.native import cpython, layout
from midp.jvm.native.cpython import WORD
from midp.jvm.native.routines import addresses
from midp.jvm.native.support import calls
from midp.jvm.native.symbols import Link, LinkedName, Symbols
from midp.jvm.pygen.names import Symbol
from midp.jvm.runtime.virtual_machine import VirtualMachine
from midp.phone.engine import Fix

_OWN_GLOBALS = {"fuel": layout.FUEL_SLOT, "depth_limit": layout.DEPTH_LIMIT_SLOT}
_DISPATCH_LIMIT = layout.DISPATCH_BYTES // (4 * WORD)  # entries, which fill half of the table


class Links:
    """The memory that `layout` calls a run. It follows the globals of translated code."""

    def __init__(self, jvm: VirtualMachine, symbols: Symbols, execution: object) -> None:
        self._linker, self._symbols = jvm.linker, symbols
        self._words = array("q", bytes(layout.RUN_BYTES))
        self.address = self._words.buffer_info()[0]
        self._prototypes: dict[LinkedName, tuple[Any, ...]] = {}
        self._link_count = self._global_count = self._first_value = self._dispatch_count = 0
        self[layout.EXECUTION], self[layout.SCHEDULER] = id(execution), id(jvm.scheduler)
        self[layout.GLOBALS], self[layout.LINKER] = id(jvm.linker.globals), id(jvm.linker)
        self[layout.HEAP_FREE_SLOT] = id(jvm.heap) + cpython.slot_offset(type(jvm.heap), "free")
        self[layout.COUNTS_LARGE_FRAMES] = jvm.device.has(Fix.HOST_LIMITS)
        self[layout.COPY_RATE] = jvm.rates.copy
        self[layout.EXCESS_RATE] = jvm.rates.pace if jvm.device.has(Fix.HOST_LIMITS) else 0

    def __setitem__(self, offset: int, value: int) -> None:
        self._words[offset // WORD] = value

    @property
    def is_behind(self) -> bool:
        """Whether code has been compiled that this run has no links for."""
        return self._link_count < len(self._symbols.links)

    def reset(self) -> None:
        """Start again at the next update, which native code asks for before it goes on."""
        self._link_count = self._global_count = self[layout.GLOBAL_COUNT] = 0

    def update(self) -> None:
        """Fill in the links of new code, and those whose globals have been added or moved."""
        names, new = self._linker.globals, [*self._symbols.links.values()][self._link_count :]
        for linked in new:
            self[linked.offset] = self._initial_value(linked)
        first = cpython.first_value_address(names)
        start = 0 if new or first != self._first_value else self._global_count
        for position, name in enumerate(islice(names, start, None), start):
            if name in _OWN_GLOBALS:
                self[_OWN_GLOBALS[name]] = cpython.value_address(first, position)
            elif name in self._symbols.globals:
                linked = self._symbols.globals[name]
                self[linked.offset] = self._value(linked, cpython.value_address(first, position))
        self._link_count += len(new)
        self._first_value = first
        self._global_count = self[layout.GLOBAL_COUNT] = len(names)

    def _initial_value(self, linked: LinkedName) -> int:
        with contextlib.suppress(Unresolved):
            match linked.link:
                case Link.CLASS:
                    return id(self._linker.python_class(linked.name))
                case Link.ARRAY_PROTOTYPE:
                    name = linked.name
                    row = self._array_prototype(name[1:]) if name.startswith("[[") else None
                    prototype = *self._array_prototype(name), row
                    return id(self._prototypes.setdefault(linked, prototype))
                case Link.STATIC:
                    return layout.UNLINKED_STATIC
                case Link.METHOD:
                    return addresses([calls.call_unlinked])[0]
                case Link.CONSTANT if self._has_no_effect(linked.name):
                    self._linker[linked.name]
        return 0

    def _array_prototype(self, name: str) -> tuple[Any, ...]:
        cls = self._linker.array_class(name)
        return cls, array(cls.typecode, (0,)) if cls.typecode else [None], cls.element_bytes

    def _has_no_effect(self, name: str) -> bool:
        """Whether a global can be linked unseen. After a state is loaded, most can."""
        subject = self._linker.program.symbols[name][0]
        if name.startswith(Symbol.STRING):
            return subject in self._linker.strings
        return name.startswith(Symbol.INITIALISED) and self._linker.is_ready(subject)

    def _value(self, linked: LinkedName, slot: int) -> int:
        if linked.link is not Link.PROTOTYPE:
            return slot if linked.link is Link.STATIC else cpython.word_at(slot)
        if linked not in self._prototypes:
            (name,) = self._linker.program.symbols[linked.name]
            cls = self._linker.python_class(name)
            if cls.host_instance_bytes:
                return 0
            zeroed = object.__new__(cls)
            for attribute, zero in self._linker.zeroed_fields(name).items():
                setattr(zeroed, attribute, zero)
            self._prototypes[linked] = zeroed, cls.instance_bytes
        return id(self._prototypes[linked])

    def set_virtual_target(self, cls: type, selector: int, code: int) -> None:
        """Add to DISPATCH, where `calls.call_virtual` looks."""
        if self._dispatch_count >= _DISPATCH_LIMIT:
            self.clear_virtual_targets()
        at = id(cls) + selector * layout.SELECTOR_STRIDE & layout.DISPATCH_MASK
        while self._words[(layout.DISPATCH + at) // WORD]:
            at = at + 2 * WORD & layout.DISPATCH_MASK
        self[layout.DISPATCH + at + WORD] = code
        self[layout.DISPATCH + at] = id(cls) | selector << layout.SELECTOR_SHIFT
        self._dispatch_count += 1

    def clear_virtual_targets(self) -> None:
        table = slice(layout.DISPATCH // WORD, layout.LINKS // WORD)
        self._words[table], self._dispatch_count = array("q", bytes(layout.DISPATCH_BYTES)), 0
