"""FileConnection: a game's handle on one path of the memory card, which need not exist."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.formats.text import from_units, to_units
from midp.jvm.library.java.util.collections import VectorEnumerator
from midp.jvm.library.jsr.files import PACKAGE
from midp.jvm.library.jsr.files.mount import memory_card, searched_card
from midp.jvm.library.jsr.files.streams import CardInputStream, CardOutputStream
from midp.jvm.library.jsr.files.urls import FileUrl, parse_url, unescape
from midp.jvm.library.midp.connections import (
    NOT_FOUND,
    OPENERS,
    READ,
    WRITE,
    LocalConnection,
    declare_interfaces,
)
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_string
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions
from midp.jvm.runtime.objects import java_error

if TYPE_CHECKING:
    from midp.card import Entry

java_exceptions(PACKAGE, "RuntimeException", "ConnectionClosedException IllegalModeException")

_METHODS = """
    boolean isOpen(); String getName(); String getPath(); String getURL(); boolean exists();
    boolean isDirectory(); boolean canRead(); boolean canWrite(); boolean isHidden();
    long lastModified(); long totalSize(); long availableSize(); long usedSize();
    long fileSize()!; long directorySize(boolean)!; Enumeration list()!;
    Enumeration list(String, boolean)!; void setFileConnection(String)!; void create()!;
    void mkdir()!; void delete()!; void rename(String)!; void truncate(long)!;
    void setReadable(boolean)!; void setWritable(boolean)!; void setHidden(boolean)!;
    OutputStream openOutputStream(long)!"""
declare_interfaces(PACKAGE, {"FileConnection extends StreamConnection": _METHODS})


def _plain_name(units: str) -> str:
    """The name that a game gave, without a folder's slash. It must not be a path."""
    name = unescape(units).removesuffix("/")
    if "/" in name or name in (".", ".."):
        raise IllegalArgumentException("a name is needed, not a path")
    return name


@java_class("com/sun/cldc/io/CardConnection", implements="FileConnection")
class CardConnection(LocalConnection):
    """It has at most one open stream of each kind. Those outlive the connection's `close`."""

    __slots__ = ("input", "mode", "output", "url")

    def __init__(self, url: FileUrl, mode: int) -> None:
        super().__init__()
        self.url, self.mode = url, mode
        self.input: CardInputStream | None = None
        self.output: CardOutputStream | None = None

    def _path(self, access: int = 0) -> str:
        """The target's path, for a call that needs the connection open, and with that access."""
        vm().scheduler.spend_native(costs.FILE_CALL)
        if not self.is_open:
            raise java_error(f"{PACKAGE}/ConnectionClosedException")
        if access & ~self.mode:
            wanted = "reading" if access == READ else "writing"
            raise java_error(f"{PACKAGE}/IllegalModeException", f"it is not open for {wanted}")
        return self.url.path

    def _path_to_change(self) -> str:
        path = self._path(WRITE)
        vm().scheduler.spend_native(costs.FILE_CHANGE)
        return path

    def _target(self) -> Entry | None:
        return memory_card().find(self._path(READ))

    # Streams

    def open_input(self) -> CardInputStream:
        self.check_open()
        path = self._path(READ)
        if self.input and self.input.path is not None:
            raise IOException("an input stream is already open")
        self.input = CardInputStream(path)
        return self.input

    @java("OutputStream openOutputStream(long)")
    def open_output(self, offset: int = 0) -> CardOutputStream:
        self.check_open()
        path = self._path(WRITE)
        if offset < 0:
            raise IllegalArgumentException("the offset is negative")
        if self.output and self.output.path is not None:
            raise IOException("an output stream is already open")
        self.output = CardOutputStream(path, offset)
        return self.output

    def _close_streams(self) -> None:
        for stream in (self.input, self.output):
            if stream:
                stream.close()

    # Names, which are there even when it is closed

    @java("boolean isOpen()")
    def get_open(self) -> bool:
        return self.is_open

    def _names_a_folder(self) -> bool:
        vm().scheduler.spend_native(costs.FILE_CALL)
        entry = memory_card().find(self.url.path)
        return entry.is_folder if entry else self.url.ends_in_slash

    @java("String getName()")
    def get_name(self) -> str:
        name = self.url.path.rpartition("/")[2]
        return to_units(f"{name}/" if self._names_a_folder() and name else name)

    @java("String getPath()")
    def get_path(self) -> str:
        return to_units(self.url.full_path(is_folder=False).rpartition("/")[0] + "/")

    @java("String getURL()")
    def get_url(self) -> str:
        return self.url.escaped(self._names_a_folder())

    @java("void setFileConnection(String)")
    def set_target(self, units: str) -> None:
        from midp.card import paths

        card, folder = memory_card(), self._path()
        card.folder(folder)
        if units in ("..", "../"):
            if not folder:
                raise IOException("the root has no parent")
            path = paths.parent(folder)
        else:
            if not paths.is_name(name := _plain_name(units)):
                raise IOException("that name is not allowed")
            # A name from `list` is unescaped already, though it may look like "a%20b".
            names = name, from_units(units).removesuffix("/")
            found = [each for each in names if card.find(paths.join(folder, each))]
            if not found:
                raise IllegalArgumentException("the folder has nothing of that name")
            path = paths.join(folder, found[0])
        self.url = self.url._replace(path=path, ends_in_slash=card.entry(path).is_folder)

    # Queries

    @java("boolean exists()")
    def exists(self) -> bool:
        return self._target() is not None

    @java("boolean isDirectory()")
    def is_directory(self) -> bool:
        return (entry := self._target()) is not None and entry.is_folder

    @java("boolean canRead()")
    def can_read(self) -> bool:
        return (entry := self._target()) is not None and entry.readable

    @java("boolean canWrite()")
    def can_write(self) -> bool:
        return (entry := self._target()) is not None and entry.writable

    @java("boolean isHidden()")
    def is_hidden(self) -> bool:
        return (entry := self._target()) is not None and entry.hidden

    @java("long lastModified()")
    def last_modified(self) -> int:
        return entry.modified_ms if (entry := self._target()) else 0

    @java("long usedSize()")
    def used_size(self) -> int:
        self._path(READ)
        return memory_card().used_bytes

    @java("long availableSize()")
    def available_size(self) -> int:
        self._path(READ)
        return memory_card().free_bytes

    @java("long totalSize()")
    def total_size(self) -> int:
        return self.used_size() + memory_card().free_bytes

    @java("long fileSize()")
    def file_size(self) -> int:
        entry = self._target()
        if entry and entry.is_folder:
            raise IOException("this is a folder, not a file")
        return entry.size if entry else -1

    @java("long directorySize(boolean)")
    def directory_size(self, with_subfolders: bool) -> int:
        if (folder := self._target()) is None:
            return -1
        card = searched_card()
        entries = (card.descendants if with_subfolders else card.children)(folder.path)
        vm().scheduler.spend_native(costs.FILE_LISTED * len(entries))
        return sum(entry.size for entry in entries)

    @java("Enumeration list()", "Enumeration list(String, boolean)")
    def list_names(self, units: str = "*", with_hidden: bool = False) -> VectorEnumerator:
        from midp.card import paths

        path, pattern = self._path(READ), unescape(units)
        if pattern and not paths.is_name(pattern.replace("*", "_")):
            raise IllegalArgumentException("the filter is a path, or has a forbidden character")
        if not memory_card().folder(path).readable:
            raise IOException("the folder is not readable")
        entries, scheduler = searched_card().children(path), vm().scheduler
        scheduler.spend_native(costs.FILE_LISTED * len(entries))
        scheduler.meter(costs.HOST_WORK_PER_FILE_SEARCHED * len(entries) * len(pattern))
        names = [
            new_string(to_units(entry.name + "/" * entry.is_folder))
            for entry in entries
            if (with_hidden or not entry.hidden) and paths.matches(entry.name, pattern)
        ]
        return VectorEnumerator(names, is_copy=True)

    # Changes

    @java("void create()")
    def create(self) -> None:
        path = self._path_to_change()
        if self.url.ends_in_slash:
            raise IOException("the URL ends in a slash, so it names a folder")
        memory_card().create(path, vm().clock_ms)

    @java("void mkdir()")
    def mkdir(self) -> None:
        memory_card().create(self._path_to_change(), vm().clock_ms, is_folder=True)

    @java("void delete()")
    def delete(self) -> None:
        path = self._path_to_change()
        self._close_streams()
        searched_card().delete(path)

    @java("void rename(String)")
    def rename(self, units: str) -> None:
        from midp.card import paths

        path = self._path_to_change()
        new_path = paths.join(paths.parent(path), _plain_name(units))
        self._close_streams()
        moved = searched_card().move(path, new_path)
        vm().scheduler.meter(costs.FILE_CHANGE * moved)
        self.url = self.url._replace(path=new_path)

    @java("void truncate(long)")
    def truncate(self, size: int) -> None:
        path = self._path_to_change()
        if size < 0:
            raise IllegalArgumentException("the offset is negative")
        memory_card().truncate(path, size, vm().clock_ms)

    @java("void setReadable(boolean)")
    def set_readable(self, readable: int) -> None:
        memory_card().set_attributes(self._path_to_change(), readable=bool(readable))

    @java("void setWritable(boolean)")
    def set_writable(self, writable: int) -> None:
        memory_card().set_attributes(self._path_to_change(), writable=bool(writable))

    @java("void setHidden(boolean)")
    def set_hidden(self, hidden: int) -> None:
        memory_card().set_attributes(self._path_to_change(), hidden=bool(hidden))


def _open_file(address: str, mode: int) -> CardConnection:
    if (url := parse_url(address)) is None:
        raise java_error(NOT_FOUND, "the phone has no such root")
    return CardConnection(url, mode)


OPENERS["file"] = _open_file
