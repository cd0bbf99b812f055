"""`midp run --record`: keeping the log on disk, however the run ends."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from midp import interrupts
from midp.errors import WriteError
from midp.files import StrPath, remove_abandoned
from midp.notices import notice
from midp.replay.journal import SYNC_SECONDS, Journal
from midp.replay.log import Log
from midp.replay.recording import Recording

_RESERVED_BYTES = 64 << 10  # more than a log grows by between two syncs


class _Recorder:
    def __init__(self, path: Path, recording: Recording) -> None:
        self._journal, self._recording = Journal(path), recording
        self._due = 0.0
        self._warned = False

    def keep_up(self) -> None:
        """A failure is no reason to stop: there may be room again by the end."""
        if time.monotonic() >= self._due:
            try:
                self._journal.sync(self._recording)
            except WriteError as error:
                if not self._warned:
                    notice(f"{error}; trying again as the run goes on")
                self._warned = True
            self._due = time.monotonic() + SYNC_SECONDS

    def finish(self, log: Log) -> None:
        try:
            log.save(self._journal.path)
        except WriteError:  # no room for a second copy, but perhaps for the rest of the first
            self._journal.sync(self._recording)
            if log.header.crash is not None:  # which only the whole log can say
                raise


@contextmanager
def recording_to(
    path: StrPath | None, recording: Recording, final_log: Callable[[], Log]
) -> Iterator[Callable[[], None]]:
    """Give a function to call after each frame. At the end, write `final_log()`.

    If the block raises before any frame has run, a log that is already there stays.
    """
    if path is None:
        yield lambda: None
        return
    recorder = _Recorder(Path(path), recording)
    remove_abandoned(Path(path).parent)
    try:
        with _reserving_room(Path(path)):
            yield recorder.keep_up
    except BaseException:
        with interrupts.protected():
            log = final_log()
            try:
                if recording.frames or log.header.crash is not None:
                    recorder.finish(log)
            except WriteError as error:
                notice(str(error))  # and not in place of what stopped the run
        raise
    with interrupts.protected():
        recorder.finish(final_log())


@contextmanager
def _reserving_room(path: Path) -> Iterator[None]:
    """Hold some of the disk, so that the log can be finished when frames have filled the rest."""
    folder = next(parent for parent in path.absolute().parents if os.path.isdir(parent))
    with ExitStack() as stack:
        with suppress(OSError):
            file = stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=folder))
            file.write(os.urandom(_RESERVED_BYTES))  # zeros may take no room
        yield
