"""The player's save slots. Each is a log on disk, and a state in memory until the player quits."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from midp.emulator import Emulator, State
from midp.emulator.fonts import font_for_replay
from midp.errors import InputError
from midp.headless import LOG_SIGNATURE
from midp.player.rewind import RewindBuffer
from midp.player.storage import GameStorage
from midp.replay import Log
from midp.util.files import StrPath
from midp.util.ownership import check_writable

SLOTS = 9


class _InMemory(NamedTuple):
    """A slot's state, with the states for rewinding after it is loaded."""

    state: State
    rewind_states: dict[int, State]


class Slots:
    """A game's slots, of which `number` is the current one. `options` are the Emulator's."""

    def __init__(self, game: StrPath, storage: GameStorage, options: dict[str, Any]) -> None:
        self._game, self._storage, self.number = game, storage, 1
        self._in_memory: dict[int, _InMemory] = {}
        self._options: dict[str, Any] = {  # A slot's log has the other settings.
            "font": font_for_replay(options.get("font")),
            "soundfont": options.get("soundfont"),
            "watch": options.get("watch") or (),
        }

    @property
    def _path(self) -> Path:
        return self._storage.slot_path(self.number)

    @property
    def is_empty(self) -> bool:
        return self.number not in self._in_memory and not self._path.exists()

    def move(self, step: int) -> None:
        """Go to a later or an earlier slot. The first follows the last."""
        self.number = (self.number - 1 + step) % SLOTS + 1

    def save(self, emulator: Emulator, rewind_buffer: RewindBuffer) -> None:
        """Write the log so far to the current slot, and keep a state in memory."""
        check_writable(self._path, LOG_SIGNATURE)
        emulator.log.save(self._path)
        self._in_memory.pop(self.number, None)
        with suppress(InputError):  # without a state, loading replays the log
            older = rewind_buffer.thinned(emulator.frame)
            self._in_memory[self.number] = _InMemory(emulator.save_state(), older)

    def load_state(self, emulator: Emulator, rewind_buffer: RewindBuffer) -> bool:
        """Load the current slot's state. Returns False if it has none in memory."""
        slot = self._in_memory.get(self.number)
        if slot:
            emulator.load_state(slot.state)
            rewind_buffer.states = dict(slot.rewind_states)
        return slot is not None

    def open_log(self) -> tuple[Emulator, Log]:
        """A new run that will play the current slot's log, and that log."""
        log = Log.load(self._path)
        emulator = Emulator(self._game, input=log, **self._options)
        self._in_memory.clear()  # the new run may have another phone
        return emulator, log
