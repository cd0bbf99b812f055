"""A save state, and the checks that it suits a run and that a pickle is of this version."""

import copy
import dataclasses
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import midp
from midp.errors import InputError
from midp.lcdui.raster.draw import Pixels
from midp.phone import Event, Keypad
from midp.replay import Header, Recording


@dataclass(frozen=True, repr=False, eq=False)
class State:
    """A save state, from `Emulator.save_state`. To keep one on disk, save the log up to it.

    It can be deep-copied, and pickled for another process with the same version of midp.
    """

    frame: int
    """The number of frames that had been completed."""
    _part_hashes: Mapping[str, str]
    _game: object
    _game_bytes: int
    _keypad: Keypad
    _pixels: Pixels
    _pending: tuple[Event, ...]
    _recording: Recording
    _numbers: str
    _apis: frozenset[str]

    def __repr__(self) -> str:
        return f"<State at frame {self.frame}, {self._recording.header.summary()}>"

    def __copy__(self) -> "State":
        return self  # It never changes.

    def __deepcopy__(self, memo: dict[int, Any]) -> "State":
        return dataclasses.replace(self, _game=copy.deepcopy(self._game, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        # A recording's lists are shared with the run, and may have grown since.
        return _unpickle, (VersionCheck(), vars(self) | {"_recording": self._recording.resume()})


def _unpickle(_: None, fields: dict[str, Any]) -> State:
    return State(**fields)


def state_bytes(state: State) -> int:
    """Roughly how much of the host's memory a state takes."""
    return state._game_bytes + state._pixels.nbytes


def check_compatible(state: State, ours: Header, hashes: Mapping[str, str], numbers: str) -> None:
    """Raise unless a run with this header, these files and this number system can load `state`."""
    if not isinstance(state, State):
        raise TypeError(f"need a state from save_state, not {type(state).__name__}")
    # File by file, since the seed or the saved data may choose which files a game starts with.
    if any(hashes.get(name, part) != part for name, part in state._part_hashes.items()):
        raise InputError("this state was saved with a different game")
    if state._numbers != numbers:
        raise InputError("this state was saved with different numbers")
    same = ("profile", "fps", "font", "midlet", "watch")
    # Two Game classes in one file have the same code, and differ only by name.
    for field in same + (("game",) if str(ours.game).endswith("()") else ()):
        if getattr(ours, field) != getattr(state._recording.header, field):
            what = "phone" if field == "profile" else field
            raise InputError(f"this state was saved with a different {what}")


class VersionCheck:
    """Put this first in a pickle. In another version it raises before anything else is read."""

    def __reduce__(self) -> tuple[Any, ...]:
        return check_version, (_version(),)


def _version() -> str:
    return f"midp {midp.__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def check_version(pickled_by: str) -> None:
    """Pickles name this function. Keep it here, so that later versions refuse them clearly."""
    if pickled_by != _version():
        raise InputError(
            f"this was pickled by {pickled_by}, and this is {_version()}: a pickle works only in "
            "the same version, so save the run's log and replay that"
        )
