"""Where the player keeps a game's files: slots, recordings and screenshots."""

import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from midp.emulator import Runner
from midp.export.png import encode_png
from midp.rms.save_file import file_name
from midp.util.files import write_atomic

KEPT_RECORDINGS = 20
_RECORDING_NAME = re.compile(r"\d{8}-\d{6}(-\d+)?\.log")


def saves_folder() -> Path:
    return platformdirs.user_data_path("midp") / "saves"


class GameStorage:
    """One game's folder under the user's data folder. `identity` is the back end's."""

    def __init__(self, identity: str) -> None:
        self._name = Path(file_name(identity)).stem
        self._folder = platformdirs.user_data_path("midp") / "play" / self._name

    def slot_path(self, number: int) -> Path:
        return self._folder / f"slot-{number}.log"

    def new_recording(self) -> Path:
        """Create a file named after the time, deleting the oldest to stay at KEPT_RECORDINGS."""
        older = [
            path for path in self._folder.glob("*.log") if _RECORDING_NAME.fullmatch(path.name)
        ]
        for path in sorted(older, key=lambda path: path.stem)[: 1 - KEPT_RECORDINGS]:
            path.unlink(missing_ok=True)
        return _create_unique(self._folder, time.strftime("%Y%m%d-%H%M%S"), ".log")

    def save_screenshot(self, runner: Runner) -> Path:
        """Write the last frame as a PNG in the current folder, at the phone's own size."""
        title = self._name.rpartition("-")[0]
        path = _create_unique(Path(), f"{title}-{max(runner.device.frame - 1, 0):07}", ".png")
        try:
            write_atomic(path, encode_png(runner.picture, 6))
        except OSError:
            path.unlink()
            raise
        return path


def _create_unique(folder: Path, stem: str, suffix: str) -> Path:
    """Create an empty file, adding a number to its name if the name is taken."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix)
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path
