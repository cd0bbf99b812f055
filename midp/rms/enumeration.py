"""RecordEnumeration: a two-way iterator over a filtered, sorted selection of a store's records."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from midp.errors import IllegalStateException, InvalidRecordIDException
from midp.phone import current
from midp.phone.engine import Fix

if TYPE_CHECKING:
    from midp.rms.store import RecordStore


class RecordEnumeration:
    """When new or reset, its next record is the first and its previous record is the last."""

    def __init__(
        self,
        store: RecordStore,
        matches: Callable[[bytes], object] | None,
        compare: Callable[[bytes, bytes], int] | None,
        keep_updated: bool,
    ) -> None:
        """Raises RecordStoreNotOpenException if `store` is closed."""
        store._check_open()
        self._store, self._matches, self._compare = store, matches, compare
        self._keep_updated, self._destroyed = bool(keep_updated), False
        self._ids: list[int] = []
        self._position: int | None = None
        """The index in `_ids` of the record that was returned last."""
        self._current_removed = False
        """That record has left the selection, and `_position` is the index of the one before it."""
        self._version, self._close_count = -1, store._close_count
        self.rebuild()

    @property
    def selected_count(self) -> int:
        """How many ids are held. Unlike `numRecords`, this never rescans the store or raises."""
        return len(self._ids)

    def before_scan(self, record_count: int) -> None:
        """Called before each scan of the store's records, so that the JVM can charge for it."""

    def rebuild(self) -> None:
        """Select the records again from the store as it is now, and reset the position."""
        self._check_not_destroyed()
        self._select()
        self.reset()

    def reset(self) -> None:
        self._check_not_destroyed()
        self._position, self._current_removed = None, False

    def destroy(self) -> None:
        self._check_not_destroyed()
        self._destroyed, self._ids = True, []

    def keepUpdated(self, keepUpdated: bool) -> None:
        self._update()
        self._keep_updated = bool(keepUpdated)
        if keepUpdated and current().has(Fix.MIDP_DETAILS):
            self.rebuild()
        self._update()

    def isKeptUpdated(self) -> bool:
        self._check_not_destroyed()
        return self._keep_updated

    def numRecords(self) -> int:
        self._update()
        return len(self._ids)

    def hasNextElement(self) -> bool:
        return self._neighbour(1) is not None

    def hasPreviousElement(self) -> bool:
        return self._neighbour(-1) is not None

    def nextRecordId(self) -> int:
        return self._move(1)

    def previousRecordId(self) -> int:
        return self._move(-1)

    def nextRecord(self) -> bytes | None:
        return self._read(1)

    def previousRecord(self) -> bytes | None:
        return self._read(-1)

    def _check_not_destroyed(self) -> None:
        if self._destroyed:
            raise IllegalStateException("the enumeration has been destroyed")

    def _neighbour(self, direction: int) -> int | None:
        """The index of the next (1) or previous (-1) record, or None if there is none."""
        self._update()
        if self._position is None:
            index = 0 if direction > 0 else len(self._ids) - 1
        else:
            index = self._position + (0 if self._current_removed and direction < 0 else direction)
        return index if 0 <= index < len(self._ids) and self._is_valid() else None

    def _is_valid(self) -> bool:
        """False once the store has been closed, even if it is then opened again."""
        if current().has(Fix.MIDP_DETAILS):
            return self._close_count == self._store._close_count
        return bool(self._store._open_count)

    def _move(self, direction: int) -> int:
        index = self._neighbour(direction)
        if index is None:
            raise InvalidRecordIDException("the enumeration has no more records")
        self._position, self._current_removed = index, False
        return self._ids[index]

    def _read(self, direction: int) -> bytes | None:
        self._check_not_destroyed()
        self._store._check_open()
        return self._store._record(self._move(direction)) or None

    def _update(self) -> None:
        """If kept updated and the store has changed, select again and keep the position."""
        self._check_not_destroyed()
        if not self._keep_updated or self._version == self._store._version:
            return
        before = self._ids
        self._select()
        if self._position is not None:
            indices = {record_id: index for index, record_id in enumerate(self._ids)}
            passed = before[: self._position + 1]
            self._current_removed |= not passed or passed[-1] not in indices
            self._position = next((indices[it] for it in reversed(passed) if it in indices), -1)

    def _select(self) -> None:
        """Filter the records, and order them by binary insertion.

        `sorted` would not be repeatable. Each call of a jar's comparator takes virtual time, and
        the number of calls that `sorted` makes differs between versions of Python.
        """
        self.before_scan(len(self._store._records))
        self._version = self._store._version
        chosen: list[tuple[int, bytes]] = []
        for record_id, data in list(self._store._records.items()):
            if self._matches is not None and not self._matches(data):
                continue
            low, high = 0, len(chosen)
            while self._compare is not None and low < high:
                middle = (low + high) // 2
                # In this argument order, a comparator that never returns PRECEDES still sorts.
                if self._compare(chosen[middle][1], data) > 0:
                    high = middle
                else:
                    low = middle + 1
            chosen.insert(high, (record_id, data))
        self._ids = [record_id for record_id, _ in chosen]
