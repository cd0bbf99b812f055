"""Which saved data a run starts from, and whether the run may write to the saves folder."""

from midp.replay import Log
from midp.rms.format import Stores, encode
from midp.rms.save_file import SaveFile
from midp.util.files import StrPath
from midp.util.notices import notice


class Saves:
    """One game's file in a saves folder. Every write to that file goes through this class.

    A run is known by the saved data that it started from, which its recording carries. Only a run
    that continues the data on disk may write. So somebody else's log, an old log or a state from
    another run never replaces the user's saved game.
    """

    def __init__(self, folder: StrPath, identity: str) -> None:
        self._file = SaveFile(folder, identity)
        self._may_write = {self._file.content or b""}  # the starting data of those runs
        self._warned = False

    def starting_data(self, log: Log) -> bytes:
        """The file's data, or the log's if there is no file. A run that starts so may write."""
        on_disk, logged = self._file.content, log.header.saves
        if on_disk and on_disk != logged and (logged or log.header.version):
            notice(
                f"starting from {self._file.path}, not from the saved data that {log.name} "
                "was recorded with: leave out --saves to play it as recorded"
            )
        self._may_write = {on_disk or logged}
        return on_disk or logged

    def allow_if_on_disk(self, started_from: bytes, stores: Stores) -> None:
        """Allow saving if replaying a log produced exactly the data on disk, or there is none."""
        if self._file.content in (None, encode(stores)):
            self._may_write.add(started_from)

    def write(self, started_from: bytes, stores: Stores) -> bool:
        """Write the stores if they have changed. False, with one notice, if the run may not."""
        if started_from in self._may_write:
            self._file.write(stores)
            return True
        if not self._warned:
            self._warned = True
            notice(f"this run began from other saved data, so {self._file.path} is left as it is")
        return False
