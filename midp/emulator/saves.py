"""Which saved data a run starts from, and whether what it saves goes back to the folder."""

from midp.replay import Header, Log
from midp.rms.folder import SaveFile
from midp.rms.format import Stores, decode
from midp.util.files import StrPath
from midp.util.notices import notice


class Saves:
    """The folder's file beats the log's data, so an old log never takes the folder back in time."""

    def __init__(self, folder: StrPath | None, identity: str, log: Log) -> None:
        self._file = None if folder is None else SaveFile(folder, identity)
        self._source = f"{log._where('saves')}: the saved data"
        self.start = log.header.saves
        if self._file and self._file.content:
            if self._file.content != self.start and (self.start or log.header.version):
                notice(
                    f"starting from {self._file.path}, not from the saved data that {log.name} "
                    "was recorded with: leave out --saves to play it as recorded"
                )
            self.start = self._file.content

    def stores(self) -> Stores:
        return decode(self.start, self._source) if self.start else {}

    def keep(self, stores: Stores, run: Header) -> None:
        """`run` is another run's header once a state of that run has been loaded."""
        if self._file and run.saves != self.start:
            notice(f"the state began from other saved data, so {self._file.path} is left as it is")
            self._file = None
        if self._file:
            self._file.keep(stores)
