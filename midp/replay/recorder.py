"""`midp run --record`: keeping the log on disk, however the run ends."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from midp.errors import InputError, WriteError
from midp.replay.log import Log
from midp.replay.log_writer import SYNC_SECONDS, LogWriter
from midp.replay.recording import Recording
from midp.util import interrupts
from midp.util.files import StrPath, existing_parent, remove_abandoned
from midp.util.notices import notice

_RESERVED_BYTES = 64 << 10  # more than a log grows by between two syncs


@contextmanager
def recording_to(
    path: StrPath | None, recording: Recording, final_log: Callable[[], Log]
) -> Iterator[None]:
    """Keep `recording` on disk while the block adds to it. At the end, write `final_log()`.

    If the block raises before any frame has run, a log that is already there stays.
    """
    if path is None:
        yield
        return
    log_writer = LogWriter(Path(path))
    remove_abandoned(log_writer.path.parent)
    try:
        with _reserving_room(log_writer.path), _syncing(log_writer, recording):
            yield
    except BaseException:
        log = final_log()
        try:
            if recording.frames or log.header.crash is not None:
                _finish(log_writer, recording, log)
        except WriteError as error:
            notice(str(error))  # not raised: it would hide what stopped the run
        raise
    _finish(log_writer, recording, final_log())


@interrupts.protected()
def _finish(log_writer: LogWriter, recording: Recording, log: Log) -> None:
    try:
        log.save(log_writer.path)
    except WriteError:  # no room for a new file, but perhaps enough to append to the old one
        log_writer.sync(recording)
        if log.header.crash is not None:  # the crash is in the header, which sync cannot change
            raise


@contextmanager
def _syncing(log_writer: LogWriter, recording: Recording) -> Iterator[None]:
    """Sync on a thread, so that if a frame hangs, those before it still reach the disk."""
    finished = threading.Event()

    def sync_periodically() -> None:
        written, warned = 0, False
        while not finished.wait(SYNC_SECONDS):
            if (now := recording.snapshot()).frames > written:
                try:
                    log_writer.sync(now)
                    written = now.frames
                except InputError as error:  # there may be room again by the end
                    if not warned:
                        notice(f"{error}; trying again as the run goes on")
                    warned = True

    thread = threading.Thread(target=sync_periodically, daemon=True)
    thread.start()
    try:
        yield
    finally:
        with interrupts.protected():
            finished.set()
            thread.join()


@contextmanager
def _reserving_room(path: Path) -> Iterator[None]:
    """Hold some of the disk, so that the log can be finished when frames have filled the rest."""
    folder = existing_parent(path)
    with ExitStack() as stack:
        with suppress(OSError):
            file = stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=folder))
            file.write(os.urandom(_RESERVED_BYTES))  # zeros may take no room
        yield
