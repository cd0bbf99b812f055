"""Where the player keeps a game's files: saved data, slots, recordings and screenshots."""

import re
import time
from itertools import count
from pathlib import Path

import platformdirs

from midp.emulator import Emulator
from midp.export.png import encode_png
from midp.rms.folder import SaveFile, file_name
from midp.rms.format import encode
from midp.util.files import write_atomic
from midp.util.notices import notice

KEPT_RECORDINGS = 20
_RECORDING = re.compile(r"\d{8}-\d{6}(-\d+)?\.log")


def saves_folder() -> Path:
    return platformdirs.user_data_path("midp") / "saves"


class Shelf:
    def __init__(self, emulator: Emulator, saves: Path) -> None:
        identity = emulator._machine.identity
        self._name = Path(file_name(identity)).stem
        self._folder = platformdirs.user_data_path("midp") / "play" / self._name
        self._save_file = SaveFile(saves, identity)
        self._owners = {self._save_file.content or b""}  # the starting data of runs that may save
        self._warned = False

    def slot(self, number: int) -> Path:
        return self._folder / f"slot-{number}.log"

    def new_recording(self) -> Path:
        """The oldest make way for it."""
        older = [path for path in self._folder.glob("*.log") if _RECORDING.fullmatch(path.name)]
        for path in sorted(older, key=lambda path: path.stem)[: 1 - KEPT_RECORDINGS]:
            path.unlink(missing_ok=True)
        return _create(self._folder, time.strftime("%Y%m%d-%H%M%S"), ".log")

    def screenshot(self, emulator: Emulator) -> Path:
        """In the current folder, at the phone's own size."""
        title = self._name.rpartition("-")[0]
        path = _create(Path(), f"{title}-{max(emulator.frame - 1, 0):07}", ".png")
        try:
            write_atomic(path, encode_png(emulator._shown, 6))
        except OSError:
            path.unlink()
            raise
        return path

    def adopt(self, emulator: Emulator) -> None:
        """A log that has led to just what is saved now is that game going on, so it may save."""
        if self._save_file.content in (None, encode(emulator._device.stores)):
            self._owners.add(emulator._recording.header.saves)

    def keep_saves(self, emulator: Emulator) -> None:
        """Someone else's log, or an old one, never replaces the user's saved game."""
        if emulator._recording.header.saves in self._owners:
            self._save_file.keep(emulator._device.stores)
        elif not self._warned:
            self._warned = True
            notice(f"this run began from other saved data: {self._save_file.path} is left as it is")


def _create(folder: Path, stem: str, suffix: str) -> Path:
    """A new, empty file, with a number after its name if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix)
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path
