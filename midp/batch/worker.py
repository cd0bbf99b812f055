"""The process that jobs run in. It reads them from stdin, and answers on what was its stdout."""

import faulthandler
import os
import pickle
import queue
import shutil
import site
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import midp
from midp.batch.execute import do, is_ignored_file
from midp.batch.job import Answer, Files, Job
from midp.batch.pool import COMPILED, COMPILING, COMPILING_SECONDS, STARTED
from midp.kernels import cache

IDLE_SECONDS = 30  # on a cluster, nobody tells us that the batch is over


class _Replies:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def send(self, message: object) -> None:
        self._file.write(pickle.dumps(message))
        self._file.flush()


def _report_compiling(replies: _Replies) -> None:
    """Compiling kernels is our slowness, so the item's clock stops for it, if numba tells us."""
    with suppress(ImportError, AttributeError, ValueError):
        from numba.core import event

        class Compiling(event.Listener):  # type: ignore[misc]
            depth = 0

            def on_start(self, _: object) -> None:
                self.depth += 1
                if self.depth == 1:
                    replies.send(COMPILING)

            def on_end(self, _: object) -> None:
                self.depth -= 1
                if self.depth == 0:
                    replies.send(COMPILED)

        event.register("numba:compiler_lock", Compiling())


class _Reads:
    """Notes which files in its folder a Python game opens, so that a rerun sees them change."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.names: set[str] = set()
        self._python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *midp.__path__]

    def hook(self, name: str, arguments: tuple[Any, ...]) -> None:
        if name != "open" or self.folder is None or not isinstance(arguments[0], str | Path):
            return
        path = Path(os.path.abspath(arguments[0]))
        if path.is_relative_to(self.folder) and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            inside = path.relative_to(self.folder)
            nested = [top for top in self._python if Path(top).is_relative_to(self.folder)]
            ours = path.suffix == cache.SUFFIX or any(map(path.is_relative_to, nested))
            if not ours and not any(map(is_ignored_file, inside.parts)):
                self.names.add(inside.as_posix())


def _unpack(files: Files | None, folder: Path) -> Path:
    if files and files.folder:
        return files.folder
    folder.mkdir(parents=True)
    for name, data in files.contents.items() if files else ():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def _answer(job: Job, scratch: Path, reads: _Reads) -> Answer:
    os.chdir(scratch)
    shutil.rmtree("job", ignore_errors=True)
    font = _unpack(job.font, scratch / "job/font") / job.font.entry if job.font else None
    os.chdir(_unpack(job.game, scratch / "job/game"))
    here = Path.cwd()
    reads.folder, reads.names = here if job.own_code else None, set()
    row, picture, _ = do(job, font)
    reads.folder = None
    if row["reason"]:  # which must not depend on where the game was unpacked
        row["reason"] = row["reason"].replace(f"{here}{os.sep}", "")
    return Answer(row, picture, tuple(sorted(reads.names)))


def serve(scratch: Path) -> None:
    jobs_file, replies = os.fdopen(os.dup(0), "rb"), _Replies(os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()

    def leave() -> None:
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    def listen() -> None:
        """The pipe closes when our parent dies, even in the middle of a job."""
        try:
            while True:
                jobs.put(pickle.load(jobs_file))
        finally:
            leave()

    threading.Thread(target=listen, daemon=True).start()
    reads = _Reads()
    sys.addaudithook(reads.hook)
    _report_compiling(replies)
    try:
        while True:
            job = jobs.get(timeout=IDLE_SECONDS)
            # An orphan that never lets go of the interpreter is ended by this.
            faulthandler.dump_traceback_later(job.limits.seconds + COMPILING_SECONDS, exit=True)
            replies.send(STARTED)
            replies.send(_answer(job, scratch, reads))
    finally:
        leave()
