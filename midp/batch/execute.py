"""Doing one job, in a worker whose current folder is the game's."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import xxhash

import midp
from midp import headless
from midp.batch.job import Answer, Job, Row, describe, failure
from midp.catalog import JAR_SUFFIXES, find_game
from midp.emulator import Runner, crash_frame
from midp.errors import InputError, OutOfMemoryError, quoted
from midp.export.png import encode_png
from midp.lcdui.raster.draw import Pixels
from midp.phone import Profile, bundled_phones
from midp.replay import ENGINE, Header, Log
from midp.replay.queries import require_checks, setting_location
from midp.util import notices
from midp.util.files import decode_text
from midp.util.results import jsonable

BUILD = f"midp {midp.__version__} (engine {ENGINE})"
MOST_LINES = 50  # of a jar's console and errors, and of notices


def is_ignored_file(name: str) -> bool:
    """What tools and desktops leave in folders."""
    return name.startswith(".") or name in ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


class _Camera:
    """Chooses the screenshot: the last frame, or if that is blank, an earlier one that is not."""

    def __init__(self) -> None:
        self.frame = -1
        self.pixels: Pixels | None = None

    def add(self, frame: int, pixels: Pixels) -> None:
        if frame % 10 == 0:
            self.take(frame, pixels)

    def take(self, frame: int, pixels: Pixels) -> None:
        if self.pixels is None or not _is_blank(pixels) or _is_blank(self.pixels):
            self.frame, self.pixels = frame, pixels.copy()


def _is_blank(pixels: Pixels) -> bool:
    return bool(pixels.min() == pixels.max())


def do(job: Job, font: Path | None) -> Answer:
    """Whatever goes wrong is the item's result."""
    row: Row = {"status": "ok", "reason": None}
    camera = _Camera()
    with _listening() as heard:
        try:
            if job.build != BUILD:
                return failure("died", f"the worker runs {BUILD}, not {job.build}")
            (_run if job.log is None else _verify)(job, font, row, camera)
        except BaseException as error:
            row |= _fault(error)
    if camera.pixels is not None:
        row["screenshot_frame"] = camera.frame
    picture = b"" if camera.pixels is None else encode_png(camera.pixels, 6)
    return Answer(row | {"notices": heard[:MOST_LINES]}, picture)


def _fault(error: BaseException) -> Row:
    frame, what = crash_frame(error), f"{type(error).__name__}: {str(error)[:500]}"
    if isinstance(error, MemoryError) and not isinstance(error, OutOfMemoryError):
        return {"status": "memory", "reason": "it asked for more memory than the machine has"}
    if frame is not None:
        return {"status": "crashed", "reason": f"in frame {frame}, {what}", "frames": frame}
    if isinstance(error, InputError):
        return {"status": "refused", "reason": str(error)}
    return {"status": "crashed", "reason": what}


@contextmanager
def _listening() -> Iterator[list[str]]:
    heard: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            heard.append(record.getMessage())

    listener = Listener(logging.WARNING)
    notices.logger.addHandler(listener)
    try:
        yield heard
    finally:
        notices.logger.removeHandler(listener)


def _run(job: Job, font: Path | None, row: Row, camera: _Camera) -> None:
    assert job.game is not None
    settings = dict(job.settings)
    frames, script = settings.pop("frames", None), settings.pop("input", None)
    log = None if script is None else Log.parse(script, "the input log")
    with Runner(job.game.entry, input=log, font=font, **settings).start() as runner:
        row |= _settings(runner.recording.header)
        for frame in range(runner.length(frames)):
            runner.step()
            camera.add(frame, runner.picture)
        row |= {"frames": runner.device.frame, "digest": runner.recording.digest.hex()}
        row |= _ending(runner, job, camera)
    if row["errors"] and camera.pixels is not None and _is_blank(camera.pixels):
        row |= {"status": "crashed", "reason": f"it drew nothing: {describe(row['errors'][0])}"}


def _verify(job: Job, font: Path | None, row: Row, camera: _Camera) -> None:
    log = Log.parse(decode_text(job.log or b""), job.name)
    require_checks(log)
    game = job.game.entry if job.game else headless.game_of(log)
    _check_untrusted_log(log, game, font)
    with Runner(game, input=log, font=font).start() as runner:
        row |= _settings(runner.recording.header)
        result = headless.judge(runner, log, camera.add)
        row |= result.as_json() | {"status": "ok" if result.in_sync else "desync"}
        row |= _ending(runner, job, camera)


def _check_untrusted_log(log: Log, game: str, font: Path | None) -> None:
    """A stranger's log may not name a file, nor reach into Python through a watched field."""
    header = log.header
    phone = (header.phone or "generic").lower()
    if phone not in bundled_phones() and not (header.profile and header.profile.name == phone):
        raise InputError(
            f"{setting_location(log, 'phone')}: {quoted(header.phone)} is not a bundled phone, "
            "and in a batch a log cannot name a file"
        )
    if header.font and font is None:
        raise InputError(
            f"{setting_location(log, 'font')}: it needs {quoted(header.font[0])}: pass --font"
        )
    if find_game(game).suffix.lower() not in JAR_SUFFIXES:
        for name in header.watch:
            if any(part.startswith("_") for part in name.split(".")):
                raise InputError(
                    f"{setting_location(log, 'watch')}: {quoted(name)} is private to the game"
                )


def _settings(header: Header) -> Row:
    """What a leaderboard must hold equal: a run can be in sync and still have had an advantage."""
    assert header.profile is not None
    saves = {"bytes": len(header.saves), "hash": xxhash.xxh3_64_hexdigest(header.saves)}
    return {
        "game": Path(str(header.game)).name,
        "seed": header.seed,
        "phone": header.phone,
        "stock_phone": _table(header.profile) == _table(bundled_phones().get(str(header.phone))),
        "screen": "{}x{}".format(*header.profile.screen),
        "numbers": header.numbers,
        "fps": header.fps,
        "saves": saves if header.saves else None,
    }


def _table(profile: Profile | None) -> object:
    return profile and profile.as_table()


def _ending(runner: Runner, job: Job, camera: _Camera) -> Row:
    outcome = headless.outcome_of(runner)
    if runner.device.frame and not runner.crashed:
        camera.take(runner.device.frame - 1, runner.picture)
        for name in job.watch:
            outcome[name] = None
            try:
                outcome[name] = jsonable(runner.peek(name))
            except InputError as error:
                notices.notice(str(error))
    return {
        "outcome": outcome,
        "console": [line[:500] for line in runner.backend.console[-MOST_LINES:]],
        "errors": jsonable(runner.backend.errors[:MOST_LINES]),
    }
