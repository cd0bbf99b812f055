"""The memory card: a bounded tree of files and folders."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from midp.card import paths
from midp.card.entry import Entry
from midp.errors import IOException
from midp.phone.device import EPOCH_MS

CAPACITY = 32 << 20  # for the files' bytes
MAX_ENTRIES = 4096  # files and folders

_ROOT = Entry("", is_folder=True, modified_ms=EPOCH_MS)
_HOST_BYTES_PER_ENTRY = 64  # in a snapshot's table


@dataclass(frozen=True, eq=False)
class Snapshot:
    """What a card held at one moment. It shares its entries with the card, and is never changed."""

    entries: Mapping[str, Entry] = field(default_factory=dict)  # by folded path
    replaced: frozenset[str] = frozenset()
    """The folded paths of the original entries that the game has changed, moved or deleted."""
    new_bytes: int = 0  # those that the snapshot before it does not hold

    def host_bytes(self) -> int:
        """Roughly the memory that keeping this snapshot adds."""
        return self.new_bytes + _HOST_BYTES_PER_ENTRY * (len(self.entries) + len(self.replaced))


class Card:
    """A memory card. Paths are as `paths` describes them, in any case.

    Whatever cannot be done raises IOException, and changes nothing. `now_ms` is the phone's clock.
    Methods that say "searches" take time in proportion to `entry_count`.
    """

    def __init__(self, snapshot: Snapshot | None = None) -> None:
        self._snapshot = snapshot or Snapshot()
        self._changed = False  # since that snapshot
        self._entries = dict(self._snapshot.entries)
        self._replaced = set(self._snapshot.replaced)
        self.used_bytes = sum(entry.size for entry in self._entries.values())

    def snapshot(self) -> Snapshot:
        """The card as it is now. It is the same object until the card changes."""
        if self._changed:
            new_bytes = _unshared_bytes(self._entries, self._snapshot.entries)
            self._snapshot = Snapshot(dict(self._entries), frozenset(self._replaced), new_bytes)
            self._changed = False
        return self._snapshot

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.snapshot(),)

    # Reading

    @property
    def entry_count(self) -> int:
        return len(self._entries)

    @property
    def free_bytes(self) -> int:
        return CAPACITY - self.used_bytes

    def find(self, path: str) -> Entry | None:
        return self._entries.get(paths.fold(path)) if path else _ROOT

    def entry(self, path: str) -> Entry:
        if (entry := self.find(path)) is None:
            raise IOException("there is no such file or folder")
        return entry

    def file(self, path: str, *, writing: bool = False) -> Entry:
        """A file whose attributes let it be read, or else written."""
        entry = self.entry(path)
        if entry.is_folder:
            raise IOException("this is a folder, not a file")
        if not (entry.writable if writing else entry.readable):
            raise IOException(f"the file is not {'writable' if writing else 'readable'}")
        return entry

    def folder(self, path: str) -> Entry:
        if not (entry := self.entry(path)).is_folder:
            raise IOException("this is a file, not a folder")
        return entry

    def descendants(self, path: str) -> list[Entry]:
        """Everything below a folder, sorted by folded path. It searches."""
        prefix = paths.fold(paths.join(self.folder(path).path, ""))
        keys = sorted(key for key in self._entries if key.startswith(prefix))
        return [self._entries[key] for key in keys]

    def children(self, path: str) -> list[Entry]:
        """What is directly in a folder, sorted by folded name. It searches."""
        depth = paths.join(path, "").count("/")
        return [entry for entry in self.descendants(path) if entry.path.count("/") == depth]

    # Changing

    def create(self, path: str, now_ms: int, *, is_folder: bool = False) -> None:
        """Make an empty file or folder, in a folder that exists."""
        if self.find(path):
            raise IOException("a file or folder of that name exists")
        paths.check(path)
        folder = self._writable_parent(path)
        if len(self._entries) >= MAX_ENTRIES:
            raise IOException(f"the card is full: it has {MAX_ENTRIES} files and folders")
        self._put(Entry(paths.join(folder.path, paths.name_of(path)), is_folder, now_ms))

    def write(self, path: str, offset: int, data: bytes, now_ms: int) -> None:
        """Write over a file's bytes, or extend it. A gap before `offset` is filled with zeros."""
        entry = self.file(path, writing=True)
        if offset < 0:
            raise IOException("the offset is negative")
        if not data:
            return
        size = entry.size
        if offset + len(data) - size > self.free_bytes:
            raise IOException("the card is full")
        if offset > size:
            offset, data = size, bytes(offset - size) + data
        self._update(entry, blocks=entry.blocks_after_write(offset, data), modified_ms=now_ms)

    def truncate(self, path: str, size: int, now_ms: int) -> None:
        """Cut a file to `size` bytes, if it is longer."""
        entry = self.file(path, writing=True)
        if size < 0:
            raise IOException("the size is negative")
        if size < entry.size:
            self._update(entry, blocks=entry.blocks_up_to(size), modified_ms=now_ms)

    def set_attributes(self, path: str, **attributes: bool) -> None:
        """Set any of `readable`, `writable` and `hidden`. As on FAT, the root has none to set."""
        entry = self.entry(path)
        if path and any(getattr(entry, name) != value for name, value in attributes.items()):
            self._update(entry, **attributes)

    def delete(self, path: str) -> None:
        """Remove a file, or an empty folder. For a folder it searches."""
        entry = self._removable(path)
        if entry.is_folder and self.descendants(path):
            raise IOException("the folder is not empty")
        self._remove(entry)

    def move(self, path: str, new_path: str) -> int:
        """Rename or move a file or folder, and say how many entries moved. It may search."""
        entry = self._removable(path)
        paths.check(new_path)
        new_path = paths.join(self._writable_parent(new_path).path, paths.name_of(new_path))
        if self.find(new_path) not in (None, entry) or new_path == entry.path:
            raise IOException("a file or folder of that name exists")
        if paths.fold(new_path).startswith(paths.fold(f"{path}/")):
            raise IOException("a folder cannot be moved into itself")
        old = [entry, *self.descendants(path)] if entry.is_folder else [entry]
        new_paths = [new_path + each.path[len(path) :] for each in old]
        for each_path in new_paths:
            paths.check(each_path)
        for each, each_path in zip(old, new_paths, strict=True):
            self._update(each, path=each_path)
        return len(old)

    def _writable_parent(self, path: str) -> Entry:
        folder = self.find(paths.parent(path))
        if folder is None or not folder.is_folder:
            raise IOException("the folder for it does not exist")
        if not folder.writable:
            raise IOException("its folder is not writable")
        return folder

    def _removable(self, path: str) -> Entry:
        if not path:
            raise IOException("the root cannot be deleted or renamed")
        if not (entry := self.entry(path)).writable:
            raise IOException("the file or folder is not writable")
        self._writable_parent(path)
        return entry

    def _update(self, entry: Entry, **fields: Any) -> None:
        self._remove(entry)
        self._put(entry._replace(original=False, **fields))

    def _put(self, entry: Entry) -> None:
        self._entries[paths.fold(entry.path)] = entry
        self.used_bytes += entry.size
        self._changed = True

    def _remove(self, entry: Entry) -> None:
        key = paths.fold(entry.path)
        del self._entries[key]
        if entry.original:
            self._replaced.add(key)
        self.used_bytes -= entry.size
        self._changed = True


def _unshared_bytes(new: Mapping[str, Entry], old: Mapping[str, Entry]) -> int:
    def blocks(ours: Mapping[str, Entry], theirs: Mapping[str, Entry]) -> Iterable[bytes]:
        differing = (entry for key, entry in ours.items() if theirs.get(key) is not entry)
        return (block for entry in differing for block in entry.blocks)

    shared = set(map(id, blocks(old, new)))
    return sum(len(block) for block in blocks(new, old) if id(block) not in shared)
