"""Connecting a run to its output: the picture, the sound, the watched values and the input."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from midp.emulator import Runner
from midp.errors import InputError
from midp.export.outputs import WITHOUT_PICTURES, AddFrame, Panel, open_output, suffix_of
from midp.game import Game
from midp.util.files import StrPath
from midp.util.notices import notice


def output_of(
    runner: Runner, out: StrPath | None, frames: int, scale: int, every: int, show_input: bool
) -> AbstractContextManager[AddFrame]:
    """The output for a runner that has started, and is stepped one frame at a time."""
    suffix = None if out is None else suffix_of(out)
    if out is not None and suffix == ".csv":
        _check_csv(runner, Path(out))
    if show_input and suffix in (None, *WITHOUT_PICTURES):
        notice("--show-input changes nothing here: it needs an --out that has pictures")
        show_input = False
    return open_output(
        out,
        runner.device.profile.screen,
        frames,
        runner.device.fps,
        scale,
        every,
        sound=lambda: runner.audio,
        watched=lambda: runner.watched,
        panel=_input_panel(runner) if show_input else None,
    )


def _input_panel(runner: Runner) -> Panel:
    from midp.export.input_display import COLOURS, last_input, size_with_display, with_display

    size = size_with_display(runner.device.profile.screen)
    return Panel(size, COLOURS, lambda picture: with_display(picture, last_input(runner)))


def _check_csv(runner: Runner, path: Path) -> None:
    """Raise InputError if `path` is the input log, or the run can have no watched values."""
    from midp.export.watch_csv import nothing_watched

    if os.path.realpath(path) == os.path.realpath(runner.input.name):
        raise InputError(f"{path} is the input log: --out needs a file of its own")
    # A game's own `watch` is not called to find out, since it may fail before the first frame.
    own_watch = None if runner.backend.is_jar else runner.backend.game.watch
    if not runner.recording.header.watch and (
        own_watch is None or getattr(own_watch, "__func__", None) is Game.watch
    ):
        raise nothing_watched(path)
