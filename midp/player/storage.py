"""Where the player keeps a game's files: slots, recordings and screenshots."""

import re
import time
from itertools import count
from pathlib import Path

import platformdirs

from midp.emulator import Runner
from midp.export.png import encode_png
from midp.rms.folder import file_name
from midp.util.files import write_atomic

KEPT_RECORDINGS = 20
_RECORDING = re.compile(r"\d{8}-\d{6}(-\d+)?\.log")


def saves_folder() -> Path:
    return platformdirs.user_data_path("midp") / "saves"


class Shelf:
    def __init__(self, identity: str) -> None:
        self._name = Path(file_name(identity)).stem
        self._folder = platformdirs.user_data_path("midp") / "play" / self._name

    def slot(self, number: int) -> Path:
        return self._folder / f"slot-{number}.log"

    def new_recording(self) -> Path:
        """The oldest make way for it."""
        older = [path for path in self._folder.glob("*.log") if _RECORDING.fullmatch(path.name)]
        for path in sorted(older, key=lambda path: path.stem)[: 1 - KEPT_RECORDINGS]:
            path.unlink(missing_ok=True)
        return _create(self._folder, time.strftime("%Y%m%d-%H%M%S"), ".log")

    def screenshot(self, runner: Runner) -> Path:
        """In the current folder, at the phone's own size."""
        title = self._name.rpartition("-")[0]
        path = _create(Path(), f"{title}-{max(runner.device.frame - 1, 0):07}", ".png")
        try:
            write_atomic(path, encode_png(runner.picture, 6))
        except OSError:
            path.unlink()
            raise
        return path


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
