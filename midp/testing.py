"""Regression tests for games: verify a log, and compare frames with golden images."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from midp.emulator import Emulator, GameSource, runner_of
from midp.export.png import encode_png
from midp.headless import verify
from midp.lcdui.raster.framebuffer import Rgb
from midp.replay import Log
from midp.replay.queries import require_checks
from midp.util.files import StrPath, write_atomic

__all__ = ["check_log"]

UPDATE_FLAG = "MIDP_UPDATE_GOLDENS"
_KINDS = ("expected", "actual", "difference")  # the pictures that a mismatch leaves


def check_log(
    game: GameSource,
    log: Log | StrPath,
    golden: StrPath | None = None,
    frames: Iterable[int] | None = None,
    *,
    update: bool | None = None,
    **options: Any,
) -> Emulator:
    """Play `log`, and raise AssertionError unless everything matches. Returns the Emulator.

    If `log` is a recording, it is verified. `options` go to the Emulator; if any is given, the
    run is not the recorded one, so only the golden images are checked.

    `golden` is a folder in which `N.png` is the expected picture of frame N. Each of `frames` must
    match its file, pixel for pixel. By default the frames are those that the folder has, or else
    the last one. A mismatch leaves the expected picture, the actual one and their difference in
    the subfolder `failures`. Golden images are written only with `update=True`, or if `update`
    is None and the environment has MIDP_UPDATE_GOLDENS=1.

    Raises ValueError if a frame is outside the log, or if nothing would be checked.
    """
    __tracebackhide__ = True
    log = Log.load(log)
    update = os.environ.get(UPDATE_FLAG) == "1" if update is None else update
    emulator = Emulator(game, input=log, **options)
    length = runner_of(emulator).length()
    mismatches = []
    if golden is not None:
        folder = Path(golden)
        found = [int(path.stem) for path in folder.glob("*.png") if path.stem.isdecimal()]
        for frame in sorted(set(found or [length - 1] if frames is None else frames)):
            if not 0 <= frame < length:
                raise ValueError(f"{log.name} has frames 0 to {length - 1}, not {frame}")
            emulator.step(frame + 1 - emulator.frame)
            mismatches += _check_frame(emulator, folder / f"{frame}.png", update)
    elif frames is not None or not log.checks or options:
        raise ValueError("nothing would be checked: give a golden folder, or a recorded log")
    emulator.step(length - emulator.frame)
    if log.checks and not options:
        require_checks(log)
        if emulator.log.checks != log.checks and not (result := verify(log, game)).in_sync:
            mismatches.append(f"{log.name} desyncs at frame {result.first_desync}: {result.reason}")
    if mismatches:
        raise AssertionError("\n".join(mismatches))
    return emulator


def _check_frame(emulator: Emulator, path: Path, update: bool) -> list[str]:
    """Compare the screen with the golden image at `path`. Returns a message if they differ."""
    actual = emulator.screen
    expected = np.array(PIL.Image.open(path).convert("RGB")) if path.is_file() else None
    failures = {kind: path.parent / "failures" / f"{path.stem}-{kind}.png" for kind in _KINDS}
    for failure in failures.values():
        failure.unlink(missing_ok=True)
    if expected is not None and np.array_equal(actual, expected):
        return []
    if update:
        write_atomic(path, encode_png(runner_of(emulator).picture, 9))
        return []
    _save_png(failures["actual"], actual)
    if expected is None:
        return [f"{path} is missing: look at {failures['actual']}, and set {UPDATE_FLAG}=1"]
    height, width, _ = np.maximum(actual.shape, expected.shape)
    canvases = np.full((2, height, width, 3), -1, np.int16)
    for canvas, picture in zip(canvases, (expected, actual), strict=True):
        canvas[: picture.shape[0], : picture.shape[1]] = picture
    differs = (canvases[0] != canvases[1]).any(axis=2, keepdims=True)
    _save_png(failures["expected"], expected)
    _save_png(failures["difference"], np.where(differs, (255, 0, 255), canvases[1].clip(0) // 4))
    return [f"frame {path.stem}: {differs.sum()} pixels differ; see {failures['difference']}"]


def _save_png(path: Path, picture: Rgb) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.fromarray(picture.astype(np.uint8)).save(path)
