"""Choosing and opening the output that `--out` names."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from midp.errors import InputError
from midp.export.contact_sheet import MAX_SHEET_FRAMES
from midp.export.file_output import GetSound, GetValues, Source, WriteFrame, open_file
from midp.export.png import encode_png
from midp.export.wav import MAX_WAV_SECONDS
from midp.lcdui.raster.draw import Pixels
from midp.replay import MAX_FRAMES, whole_number
from midp.util import interrupts
from midp.util.files import StrPath, remove_abandoned, write_atomic, writing
from midp.util.ownership import check_writable

MAX_SCALE = 16
MAX_PIXELS = 1 << 26  # in one picture, after scaling
SUFFIXES = (".gif", ".apng", ".mp4", ".wav", ".png")
WITHOUT_PICTURES = (".wav", ".csv")

_FRAME_NAME = re.compile(r"[0-9]{7}\.png")

AddFrame = Callable[[int, Pixels], None]


class Panel(NamedTuple):
    """Something that is drawn beside each picture."""

    size: tuple[int, int]  # of a picture with the panel
    colours: Sequence[int]  # which a GIF keeps exact
    attach: Callable[[Pixels], Pixels]  # gives the picture that is being added, with its panel


@contextmanager
def open_output(
    out: StrPath | None,
    size: tuple[int, int],
    frames: int,
    fps: int,
    scale: int = 1,
    every: int = 1,
    sound: GetSound | None = None,
    watched: GetValues | None = None,
    panel: Panel | None = None,
) -> Iterator[AddFrame]:
    """Yield `add(frame, pixels)`, to be called for each frame in turn with its opaque ARGB pixels.

    `out` is a folder for PNGs, or a file whose suffix chooses the format; None writes nothing.
    `size` and `frames` describe the run. One frame in `every` is written, `scale` times larger.
    `sound` returns the sound of the frame that is being added. A .wav or an .mp4 needs it.
    `watched` returns its watched values, which a .csv needs.

    If the block raises, the frames so far are kept, in a complete file. A file that cannot be
    completed is removed, with a WriteError.
    """
    interrupts.check()  # before an older output is touched
    scale = whole_number(scale, 1, MAX_SCALE, "the scale")
    every = whole_number(every, 1, MAX_FRAMES, "--every")
    if out is None:
        yield lambda frame, pixels: None
        return
    if not os.fspath(out):
        raise InputError("--out is empty: name a file or a folder (. for this one)")
    path, count = Path(out), -(-frames // every)
    suffix, known = suffix_of(out), (*SUFFIXES, ".csv") if watched else SUFFIXES
    if suffix not in known and re.fullmatch(r"\.[a-z][a-z0-9]{1,3}", suffix):
        raise InputError(f"cannot write {suffix} files: name a folder, or {', '.join(known)}")
    if suffix in WITHOUT_PICTURES:
        scale = 1
    size = panel.size if panel else size
    if suffix == ".wav" and frames > MAX_WAV_SECONDS * fps:
        limit = f"{MAX_WAV_SECONDS * fps:,} frames"
        raise InputError(f"{path} would be too long for a WAV file: run at most {limit}")
    pictures = min(count, MAX_SHEET_FRAMES) if suffix == ".png" else 1
    if size[0] * size[1] * scale**2 * pictures > MAX_PIXELS:
        raise InputError(f"{path} would be over the limit of {MAX_PIXELS:,} pixels: lower --scale")
    source = Source(count, fps, every, sound, watched, panel.colours if panel else ())
    with open_file(path, suffix, source) if suffix in known else _open_folder(path) as write:

        def picture(pixels: Pixels) -> Pixels:
            return _enlarged(panel.attach(pixels) if panel else pixels, scale)

        def add(frame: int, pixels: Pixels) -> None:
            with interrupts.protected():
                write(frame, None if frame % every else picture(pixels))

        yield add


def suffix_of(out: StrPath) -> str:
    """The suffix that chooses the format, in lower case. It is empty for a folder."""
    return "" if os.path.isdir(out) or os.fspath(out).endswith("/") else Path(out).suffix.lower()


def _enlarged(pixels: Pixels, scale: int) -> Pixels:
    return pixels if scale == 1 else pixels.repeat(scale, 1).repeat(scale, 0)


@contextmanager
def _open_folder(folder: Path) -> Iterator[WriteFrame]:
    """One PNG for each frame. The frames of an earlier run are deleted first."""
    if os.path.exists(folder) and not folder.is_dir():
        raise InputError(f"{folder} is a file, so it cannot be the folder for the frames")
    names = os.listdir(folder) if os.path.isdir(folder) else []
    older = [folder / name for name in names if _FRAME_NAME.fullmatch(name)]
    for path in older or [folder / "0000000.png"]:
        check_writable(path)
    for path in older:
        path.unlink()
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    remove_abandoned(folder)

    def add(frame: int, pixels: Pixels | None) -> None:
        if pixels is not None:
            write_atomic(folder / f"{frame:07}.png", encode_png(pixels))

    yield add
