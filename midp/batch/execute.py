"""Carries out one job. Everything here runs in a worker process."""

import functools
import logging.handlers
import os
import shutil
import site
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import xxhash

import midp
from midp import headless
from midp.batch.job import BUILD, Files, Job, JobResult, Row, is_ignored_file
from midp.batch.labels import icon_png, is_same_name, label_fields, open_if_jar, short_name
from midp.catalog import JAR_SUFFIXES, find_game
from midp.emulator import Runner, crash_frame
from midp.emulator.fonts import font_for_replay, needs_font_file
from midp.errors import InputError, OutOfMemoryError, quoted
from midp.export.png import encode_png
from midp.kernels import cache
from midp.lcdui.raster.draw import Pixels
from midp.phone import bundled_phones
from midp.replay import Log
from midp.replay.pokes import pokes_in
from midp.replay.queries import require_checks, setting_location
from midp.util import notices
from midp.util.files import decode_text
from midp.util.results import jsonable
from midp.workers import scratch_folder

MAX_LINES = 50  # the most console lines, errors and notices that a row keeps, of each
_WRITING = os.O_WRONLY | os.O_RDWR
_notices = logging.handlers.BufferingHandler(sys.maxsize)
"""The notices that the current job has given."""
_opened: set[str] = set()  # the absolute paths that the current job has opened for reading


class _Screenshot:
    """The last frame or, if that is blank, the latest of every tenth frame that is not."""

    frame: int | None = None
    pixels: Pixels | None = None
    is_blank = True

    def offer(self, runner: Runner, is_last: bool = False) -> None:
        """Consider the frame that the runner has just completed."""
        frame, backend = runner.device.frame - 1, runner.backend
        sampled = is_last or frame % 10 == 0
        if sampled or (self.is_blank and backend.has_drawn):
            has_picture = backend.shows_picture
            if has_picture or (sampled and self.is_blank):
                self.frame, self.pixels = frame, runner.picture.copy()
                self.is_blank = not has_picture


@functools.cache
def _prepare_process() -> None:
    """Once in each worker: discard stderr, and begin to collect notices and opened files."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    _notices.setLevel(logging.WARNING)
    notices.logger.addHandler(_notices)
    sys.addaudithook(_note_open)


def _note_open(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(arguments[0], str | Path) and not arguments[2] & _WRITING:
        _opened.add(os.path.abspath(arguments[0]))


def _files_read(folder: Path) -> Iterator[str]:
    """The files in a Python game's folder that the job read, so that a rerun notices changes.

    Python, midp and the kernel cache are left out, if they are installed inside that folder.
    """
    installed = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *midp.__path__]
    nested = [top for top in installed if Path(top).is_relative_to(folder)]
    for path in map(Path, list(_opened)):
        if path.is_relative_to(folder) and not any(map(path.is_relative_to, nested)):
            relative = path.relative_to(folder)
            if path.suffix != cache.SUFFIX and not any(map(is_ignored_file, relative.parts)):
                yield relative.as_posix()


def _unpack(files: Files | None, folder: Path) -> Path:
    """Return the folder that holds `files`, first writing them to `folder` if they were sent."""
    if files and files.folder:
        return files.folder
    folder.mkdir(parents=True)
    for name, data in files.contents.items() if files else ():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def execute(job: Job) -> JobResult:
    """Run a job in its game's folder. An exception from the game or the log becomes the row."""
    if job.build != BUILD:
        return JobResult({"status": "died", "reason": f"the worker runs {BUILD}, not {job.build}"})
    _prepare_process()
    os.chdir(scratch_folder())
    shutil.rmtree("job", ignore_errors=True)
    font = Path(job.font.entry) if job.font else None
    if job.font and job.font.contents:
        font = _unpack(job.font, scratch_folder() / "job/font") / job.font.entry
    os.chdir(_unpack(job.game, scratch_folder() / "job/game"))
    folder, screenshot = Path.cwd(), _Screenshot()
    _opened.clear()
    _notices.buffer.clear()
    row: Row = {"status": "ok", "reason": None}
    icon = b""
    try:
        if jar := job.game and open_if_jar(job.game.entry):
            row |= label_fields(jar)
            icon = icon_png(jar)
        (_run_game if job.log is None else _verify_log)(job, font, row, screenshot)
    except BaseException as error:
        row |= _error_fields(error)
    if row["status"] == "ok":
        row["log_of"] = None  # A game may be renamed.
    elif row.get("log_of"):  # which explains a desync better than its own reason does
        other = f"this is a log of {row['log_of']}, not of {short_name(job.game_name or '')}"
        row["reason"] = other if row["status"] == "desync" else f"{other}: {row['reason']}"
    if row["reason"]:  # which must not depend on where the game was unpacked
        row["reason"] = row["reason"].replace(f"{folder}{os.sep}", "")
    row["screenshot_frame"] = screenshot.frame
    row["blank"] = None if screenshot.pixels is None else screenshot.is_blank
    row["notices"] = [record.getMessage() for record in _notices.buffer[:MAX_LINES]]
    png = b"" if screenshot.pixels is None else encode_png(screenshot.pixels, 6)
    return JobResult(row, png, sorted(_files_read(folder)) if job.python_game else (), icon)


def _run_game(job: Job, font: Path | None, row: Row, screenshot: _Screenshot) -> None:
    """Fill in `row` step by step, so that it keeps what is known if the game raises."""
    assert job.game is not None
    settings = dict(job.settings)
    frames, script = settings.pop("frames", None), settings.pop("input", None)
    log = None if script is None else Log.parse(script, "the input log")
    with Runner(job.game.entry, input=log, font=font, **settings).start() as runner:
        row |= _setting_fields(runner)
        for _ in range(runner.length(frames)):
            runner.step()
            screenshot.offer(runner)
        row |= {"frames": runner.device.frame, "digest": runner.recording.digest.hex()}
        row |= _final_fields(runner, job, screenshot)
        if failure := runner.backend.start_failure:
            row |= {"status": "failed-start", "reason": failure}


def _verify_log(job: Job, font: Path | None, row: Row, screenshot: _Screenshot) -> None:
    log = Log.parse(decode_text(job.log or b""), job.name)
    require_checks(log)
    game = job.game.entry if job.game else headless.game_of(log)
    if job.game_name and log.header.game:
        recorded = short_name(log.header.game)
        row["log_of"] = (
            None if is_same_name(recorded, short_name(job.game_name)) else recorded[:100]
        )
    _check_untrusted_log(log, game, font)
    log.folder = Path(os.devnull)  # so that no font is found beside it
    with Runner(game, input=log, font=font_for_replay(font)).start() as runner:
        row |= _setting_fields(runner)
        if log.header.game_hash == runner.backend.content_hash:
            row["log_of"] = None
        result = headless.verify_run(runner, log, lambda *_: screenshot.offer(runner))
        row |= result.as_json() | {"status": "ok" if result.in_sync else "desync"}
        row |= _final_fields(runner, job, screenshot)


def _check_untrusted_log(log: Log, game: str, font: Path | None) -> None:
    """Refuse a log that names a file to read, or that watches a Python game's private fields."""

    def refusal(setting: str, problem: str) -> InputError:
        return InputError(f"{setting_location(log, setting)}: {problem}")

    header = log.header
    phone = (header.phone or "generic").lower()
    if phone not in bundled_phones() and not (header.profile and header.profile.name == phone):
        rule = "in a batch a log cannot name a file"
        raise refusal("phone", f"{quoted(header.phone)} is not a bundled phone, and {rule}")
    if needs_font_file(header) and font_for_replay(font) is None:
        raise refusal("font", f"it needs {quoted(header.font[0])}: pass --font")
    if find_game(game).suffix.lower() not in JAR_SUFFIXES:
        for name in header.watch:
            if any(part.startswith("_") for part in name.split(".")):
                raise refusal("watch", f"{quoted(name)} is private to the game")


def _setting_fields(runner: Runner) -> Row:
    """The settings that a leaderboard must check: a run in sync can still have had an advantage."""
    header, profile = runner.recording.header, runner.device.profile
    saved = header.saves + header.card
    saves = {"bytes": len(saved), "hash": xxhash.xxh3_64_hexdigest(saved)}
    stock = bundled_phones().get(profile.name)
    return {
        "game": Path(str(header.game)).name,
        "seed": header.seed,
        "phone": profile.name,
        "stock_phone": stock is not None and stock.as_table() == profile.as_table(),
        "screen": "{}x{}".format(*profile.screen),
        "numbers": str(runner.device.numbers),
        "fps": header.fps,
        "game_fps": runner.backend.defaults.get("fps"),
        "saves": saves if saved else None,
        "pokes": len(pokes_in(runner.input.events)),
    }


def _final_fields(runner: Runner, job: Job, screenshot: _Screenshot) -> Row:
    """The outcome, console and errors at the end of a run. Also takes the last screenshot."""
    outcome = headless.outcome_of(runner)
    if runner.device.frame and not runner.crashed:
        screenshot.offer(runner, is_last=True)
        for name in job.watch:
            outcome[name] = None
            try:
                outcome[name] = jsonable(runner.peek(name))
            except InputError as error:
                notices.notice(str(error))
    return {
        "outcome": outcome,
        "console": [line[:500] for line in runner.backend.console[-MAX_LINES:]],
        "errors": jsonable(runner.backend.errors[:MAX_LINES]),
    }


def _error_fields(error: BaseException) -> Row:
    frame, text = crash_frame(error), f"{type(error).__name__}: {str(error)[:500]}"
    if isinstance(error, MemoryError) and not isinstance(error, OutOfMemoryError):
        return {"status": "memory", "reason": "it asked for more memory than the machine has"}
    if frame is not None:
        return {"status": "crashed", "reason": f"in frame {frame}, {text}", "frames": frame}
    if isinstance(error, InputError):
        return {"status": "refused", "reason": str(error)}
    return {"status": "crashed", "reason": text}
