"""Object3D: what every part of a scene has, and the search through its references."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from midp.m3g.members import getter, item_at, setter
from midp.m3g.work import Step, count
from midp.phone import current

REFERENCE_BYTES, FLOAT_BYTES = 4, 4


class Object3D:
    """Its attributes are plain data, which the rest of this package reads and animates directly."""

    __slots__ = ("charge", "owner", "tracks", "user_id", "user_object")

    heap_bytes: ClassVar[int] = 64
    """Roughly its size on a phone, without its arrays."""
    is_scene_object: ClassVar[bool] = True
    """How the JVM's heap and save states recognise one, without importing this package."""

    def __init__(self, array_bytes: int = 0) -> None:
        """This charges the heap, so call it before making the arrays."""
        self.charge = current().heap.charge(self.heap_bytes + array_bytes, type(self).__name__)
        self.owner: Any = None  # the game's own object for this one, once it has one
        self.tracks: list[Any] = []  # see `midp.m3g.animation`
        self.user_id = 0
        self.user_object: Any = None

    def grow(self, size: int) -> None:
        """Charge the heap for `size` more bytes, or give some back if it is negative."""
        if size > 0:
            current().heap.charge(size, type(self).__name__)
        self.charge.size += size

    setUserID, getUserID = setter("user_id"), getter("user_id")
    setUserObject, getUserObject = setter("user_object"), getter("user_object")

    def getAnimationTrack(self, index: int) -> Any:
        return item_at(self.tracks, index, "animation track")

    def getAnimationTrackCount(self) -> int:
        return len(self.tracks)

    def parts(self) -> Iterable[Object3D | None]:
        """What a subclass refers to directly. Parents and alignment references do not count."""
        return ()

    def references(self) -> list[Object3D]:
        """What `getReferences` gives."""
        found = [*self.tracks, *filter(None, self.parts())]
        count(Step.VALUE, len(found))
        return found

    def reachable(self) -> Iterator[Object3D]:
        """This object and all that it leads to, depth first, and each only once."""
        seen: set[Object3D] = set()
        stack: list[Object3D] = [self]
        while stack:
            if (found := stack.pop()) not in seen:
                seen.add(found)
                count(Step.OBJECT)
                yield found
                stack += found.references()[::-1]

    def find(self, user_id: int) -> Object3D | None:
        return next((each for each in self.reachable() if each.user_id == user_id), None)

    def duplicate(self) -> Self:
        """A copy that refers to the same objects. A subclass with arrays copies those as well."""
        count(Step.OBJECT)
        count(Step.BYTE, self.charge.size)
        twin = copy.copy(self)
        twin.charge = current().heap.charge(self.charge.size, type(self).__name__)
        twin.owner, twin.tracks = None, self.tracks.copy()
        return twin
