"""One running phone. MIDP's static methods find theirs through `current()`."""

from __future__ import annotations

import copyreg
import os
import weakref
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

from midp.errors import IOException
from midp.phone.engine import ENGINE, Fix
from midp.phone.heap import Charge, Heap, UnlimitedHeap
from midp.phone.keys import Keypad
from midp.phone.observer import Observer
from midp.phone.profile import Profile, find_phone

if TYPE_CHECKING:
    from midp.arithmetic import NumberSystem
    from midp.card import Card
    from midp.lcdui import Font, Image
    from midp.lcdui.glyphs import Fallback, Glyph
    from midp.lcdui.raster.surface import Surface
    from midp.media.system import MediaSystem
    from midp.rms import RecordStore

EPOCH_MS = 1_104_580_800_000  # noon UTC on 1 January 2005, when a phone without a `date` starts
SAMPLE_RATE = 48_000  # of its sound, in Hz
SAMPLES_PER_MS = SAMPLE_RATE // 1000

Resources = Callable[[str], bytes | None]


class Device:
    """Everything that a game can see of the world."""

    def __init__(self, profile: Profile, fps: int = 20, seed: int = 0) -> None:
        self.profile, self.fps, self.seed = profile, fps, seed
        self.engine = ENGINE  # the revision whose rules it runs by
        self.apis = frozenset(profile.apis or ())  # the optional APIs that it says that it has
        self.start_ms = int(profile.date.timestamp()) * 1000 if profile.date else EPOCH_MS
        self.frame = 0  # frames completed, which is also the number of the one under way
        self.heap: Heap = UnlimitedHeap()  # until a game brings its own
        self.keypad = Keypad()
        self.resources: Resources = lambda name: None  # by name: the bytes, or None if absent
        self.observer: Observer | None = None
        # The layers above fill these in.
        self.numbers: NumberSystem | None = None
        self.constants: dict[Any, Any] = {}  # the values in `numbers` of `midp.num`'s constants
        self.module_count = -1  # len(sys.modules) when the game was last seen not to be importing
        self.screen: Image | None = None  # what the display shows; None outside any emulator
        self.mutable_surfaces: weakref.WeakSet[Surface] = weakref.WeakSet()  # may queue draws
        self.glyphs: dict[str, Glyph] = {}  # from a BDF file
        self.fallback: Fallback | None = None  # for any other glyph that is not built in
        self.fonts: dict[tuple[int, int, int], Font] = {}  # by face, style and size
        self.stores: dict[str, RecordStore] = {}  # by name
        self.card: Card | None = None  # None while the memory card is blank and unused
        self.media: MediaSystem | None = None  # None until a Python game makes a sound

    def has(self, fix: Fix) -> bool:
        """False while playing a recording that was made before this fix."""
        return self.engine >= fix.revision

    @property
    def uses_num(self) -> bool:
        """Whether the game has used `midp.num`, or one of its constants."""
        return self.module_count >= 0

    @property
    def now_ms(self) -> int:
        """The clock at the start of this frame."""
        return self.start_ms + self.run_ms

    @property
    def run_ms(self) -> int:
        """How long the run has lasted, at the start of this frame."""
        return self.frame * 1000 // self.fps

    def __reduce__(self) -> tuple[Any, ...]:
        return _current, ()


class using_device:
    """`with using_device(device):` makes it the `current()` one. A class, for speed."""

    __slots__ = ("_device", "_token")

    def __init__(self, device: Device) -> None:
        self._device = device

    def __enter__(self) -> None:
        self._token = _device.set(self._device)

    def __exit__(self, *_: object) -> None:
        _device.reset(self._token)


def read_resource(device: Device, name: str) -> bytes:
    data = device.resources(name)
    if data is None:
        raise IOException(f"the game has no resource named {name!r}")
    return data


def folder_resources(folder: Path) -> Resources:
    """Read a folder's files as a jar's resources: "/" is the folder, and ".." cannot leave it.

    The absolute path of a file in the folder, as made from `__file__`, also works.
    """

    def read(name: str) -> bytes | None:
        parts: list[str] = []
        for part in name.replace("\\", "/").split("/"):
            if part != "..":
                parts += [part] if part not in ("", ".") else []
            elif not parts:
                return None
            else:
                parts.pop()
        try:
            return folder.joinpath(*parts).read_bytes()
        except (OSError, ValueError):
            inside = name.removeprefix(os.path.join(folder, ""))
            return None if inside == name else read(inside)

    return read


def _default_device() -> Device:
    """The phone that MIDP classes see outside any emulator: generic, with no limit on its heap.

    Its resources are the working folder's files, or else any file by its absolute path.
    """
    device = Device(find_phone("generic"))
    here, anywhere = folder_resources(Path()), folder_resources(Path("/"))
    device.resources = lambda name: here(name) or (anywhere(name) if name[:1] == "/" else None)
    return device


def _charge_again(size: int) -> Charge:
    """A copy, or an object from a save state, is charged to the phone that now holds it."""
    return current().heap.charge_copy(size)


_device: ContextVar[Device] = ContextVar("device", default=_default_device())  # noqa: B039
current: Callable[[], Device] = _device.get


def _current() -> Device:
    return current()


copyreg.pickle(Charge, lambda charge: (_charge_again, (charge.size,)))
