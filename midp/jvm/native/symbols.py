"""What a program's compiled code names. Each run keeps its own value for each, in its links."""

from enum import Enum, auto
from typing import NamedTuple

from midp.jvm.native.cpython import WORD
from midp.jvm.native.layout import LINK_LIMIT, LINKS, Site
from midp.jvm.pygen.names import Symbol, SymbolTable, identifier

_SELECTOR_LIMIT = (1 << 15) - 1


class NotCompilable(Exception):
    """A method stays with the Python back end."""


class Link(Enum):
    """What a link holds. Until it is known it holds 0, unless another value is given here."""

    CLASS = auto()  # the Python class of a Java type
    ARRAY_PROTOTYPE = auto()  # a tuple: the class, one zero, an element's size, a row's prototype
    PROTOTYPE = auto()  # a tuple: a zeroed instance, and its size on the phone's heap
    CONSTANT = auto()  # the value of a global of translated code that never changes
    STATIC = auto()  # the address of a static field's value, or UNLINKED_STATIC
    METHOD = auto()  # the code to call, or the routine that finds it


class LinkedName(NamedTuple):
    link: Link
    name: str  # a type's name, or else a global of translated code
    offset: int  # in a run


class Symbols:
    """Also keeps alive the strings and sites whose addresses are in the code."""

    def __init__(self, python_symbols: SymbolTable) -> None:
        self.links: dict[tuple[Link, str], LinkedName] = {}
        self.globals: dict[str, LinkedName] = {}
        """The links that get their values from globals, by the global's name."""
        self.sites: dict[int, Site] = {}  # by address
        self._python_symbols = python_symbols
        self._selectors: dict[str, int] = {}
        self._texts: dict[str, str] = {}

    def global_name(self, symbol: Symbol, *parts: str) -> str:
        name = identifier(symbol, *parts)
        self._python_symbols[name] = parts
        return name

    def link(self, link: Link, name: str) -> int:
        """The offset of a link in every run."""
        if (link, name) not in self.links:
            if len(self.links) >= LINK_LIMIT:
                raise NotCompilable("compiled code names too many things")
            made = self.links[link, name] = LinkedName(link, name, LINKS + WORD * len(self.links))
            if link not in (Link.CLASS, Link.ARRAY_PROTOTYPE, Link.METHOD):
                self.globals[name] = made
        return self.links[link, name].offset

    def selector(self, name: str) -> int:
        """The number of a virtual method, from 1."""
        if len(self._selectors) >= _SELECTOR_LIMIT:
            raise NotCompilable("compiled code calls too many methods")
        return self._selectors.setdefault(name, len(self._selectors) + 1)

    def text_address(self, text: str) -> int:
        return id(self._texts.setdefault(text, text))
