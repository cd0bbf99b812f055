"""Choosing and opening the output that `--out` names."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol, runtime_checkable

from midp.emulator.sound import Audio
from midp.errors import InputError
from midp.export.contact_sheet import MAX_SHEET_FRAMES, ContactSheetWriter
from midp.export.png import ApngWriter, encode_png
from midp.export.wav import MAX_WAV_SECONDS, WavWriter
from midp.lcdui.raster.draw import Pixels
from midp.replay import MAX_FRAMES, whole_number
from midp.util import interrupts
from midp.util.files import StrPath, remove_abandoned, replacing, write_atomic, writing
from midp.util.ownership import check_writable

MAX_SCALE = 16
MAX_PIXELS = 1 << 26  # in one picture, after scaling
SUFFIXES = (".gif", ".apng", ".mp4", ".wav", ".png")

_FRAME_NAME = re.compile(r"[0-9]{7}\.png")

AddFrame = Callable[[int, Pixels], None]
GetSound = Callable[[], Audio]
_WriteFrame = Callable[[int, Pixels | None], None]  # None for a frame that `every` leaves out


class FrameWriter(Protocol):
    """Writes frames into one file of some format."""

    def add(self, pixels: Pixels) -> None: ...
    def finish(self) -> None: ...


@runtime_checkable
class SoundWriter(Protocol):
    """A FrameWriter whose format has sound. It gets that of every frame."""

    def add_sound(self, audio: Audio) -> None: ...


class _Discarded(Exception):
    """Raised to leave a `replacing` block without keeping the file."""


@contextmanager
def open_output(
    out: StrPath | None,
    size: tuple[int, int],
    frames: int,
    fps: int,
    scale: int = 1,
    every: int = 1,
    sound: GetSound | None = None,
) -> Iterator[AddFrame]:
    """Yield `add(frame, pixels)`, to be called for each frame in turn with its opaque ARGB pixels.

    `out` is a folder for PNGs, or a file whose suffix chooses the format; None writes nothing.
    `size` and `frames` describe the run. One frame in `every` is written, `scale` times larger.
    `sound` returns the sound of the frame that is being added. A .wav or an .mp4 needs it.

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
    suffix = "" if os.path.isdir(path) or os.fspath(out).endswith("/") else path.suffix.lower()
    if suffix not in SUFFIXES and re.fullmatch(r"\.[a-z][a-z0-9]{1,3}", suffix):
        raise InputError(f"cannot write {suffix} files: name a folder, or {', '.join(SUFFIXES)}")
    if suffix == ".wav" and frames > MAX_WAV_SECONDS * fps:
        limit = f"{MAX_WAV_SECONDS * fps:,} frames"
        raise InputError(f"{path} would be too long for a WAV file: run at most {limit}")
    pictures = min(count, MAX_SHEET_FRAMES) if suffix == ".png" else 1
    if size[0] * size[1] * scale**2 * pictures > MAX_PIXELS:
        raise InputError(f"{path} would be over the limit of {MAX_PIXELS:,} pixels: lower --scale")
    is_file = suffix in SUFFIXES
    output = _open_file(path, suffix, count, fps, every, sound) if is_file else _open_folder(path)
    with output as write:

        def add(frame: int, pixels: Pixels) -> None:
            with interrupts.protected():
                write(frame, None if frame % every else _enlarged(pixels, scale))

        yield add


def _enlarged(pixels: Pixels, scale: int) -> Pixels:
    return pixels if scale == 1 else pixels.repeat(scale, 1).repeat(scale, 0)


@contextmanager
def _open_folder(folder: Path) -> Iterator[_WriteFrame]:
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


@contextmanager
def _open_file(
    path: Path, suffix: str, count: int, fps: int, every: int, sound: GetSound | None
) -> Iterator[_WriteFrame]:
    check_writable(path)
    if count == 0:
        raise InputError(f"there are no frames to put in {path}")
    written, write_failed, run_error = 0, False, None

    def add(frame: int, pixels: Pixels | None) -> None:
        nonlocal written, write_failed
        try:
            with writing(path):
                if pixels is not None:
                    writer.add(pixels)
                if sound and sound_writer:
                    sound_writer.add_sound(sound())
        except OSError:
            write_failed = True
            raise
        written += 1

    remove_abandoned(path.parent)
    with ExitStack() as stack:
        file = stack.enter_context(open(stack.enter_context(replacing(path)), "wb"))
        writer = _new_writer(suffix, file, count, fps, every)
        sound_writer = writer if isinstance(writer, SoundWriter) else None
        try:
            yield add
        except BaseException as error:
            run_error = error
        # The run's own error is raised later: `replacing` would report it as this file's.
        with interrupts.protected(), suppress(_Discarded), stack.pop_all():
            if write_failed or not written:
                raise _Discarded
            writer.finish()
    if run_error:
        raise run_error


def _new_writer(suffix: str, file: BinaryIO, count: int, fps: int, every: int) -> FrameWriter:
    if suffix == ".gif":
        from midp.export.gif import GifWriter

        return GifWriter(file, fps, every)
    if suffix == ".mp4":
        from midp.export.video import Mp4Writer

        return Mp4Writer(file, fps, every)
    if suffix == ".wav":
        return WavWriter(file)
    if suffix == ".apng":
        return ApngWriter(file, fps, every)
    return ContactSheetWriter(file, count, every)
