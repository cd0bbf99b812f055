"""Writing a run into one file, which appears only when it is complete."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol, runtime_checkable

from midp.emulator.sound import Audio
from midp.errors import InputError
from midp.export.contact_sheet import ContactSheetWriter
from midp.export.png import ApngWriter
from midp.export.wav import WavWriter
from midp.lcdui.raster.draw import Pixels
from midp.util import interrupts
from midp.util.files import remove_abandoned, replacing, writing
from midp.util.ownership import SIGNATURE, check_writable, mark_as_ours

GetSound = Callable[[], Audio]
GetValues = Callable[[], Mapping[str, Any]]
WriteFrame = Callable[[int, Pixels | None], None]  # None for a frame that `every` leaves out


class FrameWriter(Protocol):
    """Writes frames into one file of some format."""

    def add(self, pixels: Pixels) -> None: ...
    def finish(self) -> None: ...


@runtime_checkable
class SoundWriter(Protocol):
    """A FrameWriter whose format has sound. It gets that of every frame."""

    def add_sound(self, audio: Audio) -> None: ...


class Source(NamedTuple):
    """What a file's writer needs to know of the run."""

    pictures: int  # how many frames are to be written
    fps: int
    every: int
    sound: GetSound | None
    watched: GetValues | None
    exact_colours: Sequence[int]


class _Discarded(Exception):
    """Raised to leave a `replacing` block without keeping the file."""


@contextmanager
def open_file(path: Path, suffix: str, source: Source) -> Iterator[WriteFrame]:
    """Yield the function that writes a frame, in the format that `suffix` names."""
    signature = None if suffix == ".csv" else SIGNATURE
    check_writable(path, signature)
    if source.pictures == 0:
        raise InputError(f"there are no frames to put in {path}")
    written, write_failed, run_error = 0, False, None

    def add(frame: int, pixels: Pixels | None) -> None:
        nonlocal written, write_failed
        try:
            with writing(path):
                if pixels is not None:
                    writer.add(pixels)
                if source.sound and sound_writer:
                    sound_writer.add_sound(source.sound())
        except OSError:
            write_failed = True
            raise
        written += 1

    remove_abandoned(path.parent)
    with ExitStack() as stack:
        file = stack.enter_context(open(stack.enter_context(replacing(path)), "wb"))
        writer = _new_writer(suffix, file, path, source, stack)
        sound_writer = writer if isinstance(writer, SoundWriter) else None
        try:
            yield add
        except BaseException as error:
            run_error = error
        # The run's own error is raised later: `replacing` would report it as this file's.
        with interrupts.protected(), suppress(_Discarded):
            with stack.pop_all():
                if write_failed or not written:
                    raise _Discarded
                _finish(writer, run_error)
            if signature is None:
                mark_as_ours(path)
    if run_error:
        raise run_error


def _finish(writer: FrameWriter, run_error: BaseException | None) -> None:
    """If a run ended before the writer had anything to write, its own error is the one to raise."""
    try:
        writer.finish()
    except InputError as error:
        if run_error and not isinstance(error, OSError):
            raise _Discarded from None
        raise


def _new_writer(
    suffix: str, file: BinaryIO, path: Path, source: Source, stack: ExitStack
) -> FrameWriter:
    fps, every = source.fps, source.every
    if suffix == ".csv" and source.watched:
        from midp.export.watch_csv import CsvWriter

        return stack.enter_context(closing(CsvWriter(file, path, every, source.watched)))
    if suffix == ".gif":
        from midp.export.gif import GifWriter

        return GifWriter(file, fps, every, source.exact_colours)
    if suffix == ".mp4":
        from midp.export.video import Mp4Writer

        return Mp4Writer(file, fps, every)
    if suffix == ".wav":
        return WavWriter(file)
    if suffix == ".apng":
        return ApngWriter(file, fps, every)
    return ContactSheetWriter(file, source.pictures, every)
