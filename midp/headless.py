"""`midp.run` and `midp.verify`: running a game to frames, and checking a recording."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from midp.arithmetic.floating import JAVA
from midp.catalog import bundled_games, demo_log
from midp.emulator import Emulator, GameSource, Runner, crash_frame, runner_of
from midp.emulator.fonts import font_for_replay
from midp.errors import InputError, quoted
from midp.export.outputs import AddFrame
from midp.export.run_output import output_of
from midp.replay import Header, Log
from midp.replay.checks import HASH_BYTES
from midp.replay.header import JAR_NUMBERS_FORMAT
from midp.replay.pokes import pokes_in
from midp.replay.queries import checked_frames, first_edit, is_torn, require_checks
from midp.replay.recorder import recording_to
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.notices import notice
from midp.util.ownership import check_writable
from midp.util.results import Result, jsonable

Progress = Callable[[int, int], None]  # frames done, and frames in all
LOG_SIGNATURE = b"midp-log:"


@dataclass(frozen=True)
class RunResult(Result):
    """What `midp.run` returns."""

    frames: int
    """How many frames were run."""
    digest: str
    """A hash of every frame's picture and watched values."""
    watch: dict[str, Any]
    """The watched values after the last frame."""
    outcome: dict[str, Any]
    """The watched values that say how the game went."""
    heap_peak: int
    """The most bytes of the phone's heap that were in use, garbage included."""
    console: list[str]
    """The lines that a jar printed."""
    errors: list[dict[str, Any]]
    """A jar's uncaught exceptions."""
    start_failure: str | None = None
    """How a jar's MIDlet died without getting started, if it did."""
    pokes: int = 0
    """How many times the input set one of the game's values."""


@dataclass(frozen=True)
class VerifyResult(Result):
    """What `midp.verify` returns."""

    in_sync: bool
    """Whether every frame matched the recording."""
    first_desync: int | None
    """The first frame that did not match."""
    reason: str | None
    """What differed there and the likely cause, in a sentence."""
    differs: list[str]
    """What differed there: "picture", "state" (the watched values), both or neither."""
    frames: int
    """How many frames matched."""
    digest: str
    """A hash of the picture and the watched values of every frame that was run."""
    outcome: dict[str, Any]
    """The watched values that say how the game went."""
    pokes: int = 0
    """How many pokes the log has. If there are any, its keys alone did not give this outcome."""


def chosen_input(game: GameSource, input: Log | StrPath | None, demo: bool) -> Log | None:
    if demo and input is not None:
        raise InputError("give --input or --demo, not both")
    if demo:
        if isinstance(game, type):
            raise InputError("only a game opened by name or path has a demo")
        return Log.load(demo_log(game))
    return None if input is None else Log.load(input)


def check_record_path(record: StrPath | None, *others: StrPath | None) -> None:
    """Raise InputError unless `record` can be written, and is none of the run's other files."""
    if record is not None:
        check_writable(Path(record), LOG_SIGNATURE)
        if os.path.realpath(record) in map(os.path.realpath, filter(None, others)):
            raise InputError(f"--record needs a file of its own, not {os.fspath(record)}")


def notice_unused_numbers(runner: Runner) -> None:
    """Tell the user if a number system was named for a jar, and has no effect."""
    backend, header, numbers = runner.backend, runner.input.header, str(runner.device.numbers)
    if numbers != JAVA and not backend.has_floats:
        notice(f"{backend.name} has no floats or doubles, so {numbers} changes nothing in it")
    elif numbers == JAVA and header.numbers and not header.version:
        notice(
            f"{runner.input.name}: `numbers` applies to a jar only if the log begins with "
            f"`midp-log: {JAR_NUMBERS_FORMAT}`, so the jar's floats are Java's"
        )


def outcome_of(runner: Runner) -> dict[str, Any]:
    watched = runner.watch() if runner.device.frame and not runner.crashed else {}
    return {name: jsonable(watched.get(name)) for name in runner.backend.outcome}


@interrupts.deferred()
def run(
    game: GameSource,
    *,
    input: Log | StrPath | None = None,
    demo: bool = False,
    frames: int | None = None,
    out: StrPath | None = None,
    record: StrPath | None = None,
    scale: int = 1,
    every: int = 1,
    show_input: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> RunResult:
    """Run a game without a window, as `midp run` does. Other options are the Emulator's.

    `input` is a log to play, and `demo=True` plays the game's own. The run lasts `frames`, or as
    long as the log says, or 300 frames without one. `out` is a folder for PNGs, or a .gif, .apng or
    .mp4 file, or a .png for a contact sheet; it gets one frame in `every`, enlarged by `scale`. An
    .mp4 also gets the sound, and a .wav only that. A .csv gets the watched values, a row for each
    frame. `show_input=True` draws the held keys and the frame number beside each picture.
    `record` is where to write the recording. `progress` is called with the frames done and in all.

    If the game raises, so does this, once the frames and the log so far are on disk. Ctrl-C does
    the same, between two frames.
    """
    log = chosen_input(game, input, demo)
    check_record_path(record, log.name if log else None, out)
    with runner_of(Emulator(game, input=log, **options)) as runner:
        length, device = runner.length(frames), runner.device
        notice_unused_numbers(runner)
        # The output closes first, so a video that filled the disk has made way for the log.
        with (
            recording_to(record, runner.recording, runner.log),
            output_of(runner, out, length, scale, every, show_input) as add_frame,
        ):
            starved = None
            for frame in range(length):
                runner.step()
                if not starved and (starved := runner.backend.starvation):
                    notice(starved)
                add_frame(frame, runner.picture)
                if progress:
                    progress(frame + 1, length)
                interrupts.check()
        watched = jsonable(runner.watch()) if length else {}
        return RunResult(
            length,
            runner.recording.digest.hex(),
            watched,
            outcome_of(runner),
            device.heap.peak,
            list(runner.backend.console),
            list(runner.backend.errors),
            runner.backend.start_failure,
            len(pokes_in(runner.recording.events_from(0))),
        )


@interrupts.deferred()
def verify(
    log: Log | StrPath,
    game: GameSource | None = None,
    *,
    out: StrPath | None = None,
    font: StrPath | None = None,
    soundfont: StrPath | None = None,
    scale: int = 1,
    every: int = 1,
    show_input: bool = False,
    progress: Progress | None = None,
) -> VerifyResult:
    """Play a recording as far as the first frame that does not match it, as `midp replay` does.

    `game` may be left out if the log names a bundled game. The other arguments are as for `run`.
    A log with no check lines raises InputError.
    """
    log = Log.load(log)
    require_checks(log)
    source = game_of(log) if game is None else game
    with (
        Runner(
            source, input=log, font=font_for_replay(font), soundfont=soundfont
        ).start() as runner,
        output_of(runner, out, checked_frames(log), scale, every, show_input) as add_frame,
    ):
        return verify_run(runner, log, add_frame, progress)


def verify_run(
    runner: Runner,
    log: Log,
    add_frame: AddFrame,
    progress: Progress | None = None,
) -> VerifyResult:
    """Verify a log that passed `require_checks`, on a new Runner that has it as its input."""
    length, edit = checked_frames(log), first_edit(log, runner.recording.header)
    frame, differs, reason = _play(runner, log, add_frame, progress)
    causes = _changes(log.header, runner.recording.header)
    if edit and edit.first <= frame:
        causes.append("the log was edited after it was recorded")
    if reason:
        reason += ": " + "; ".join(causes or [_UNEXPLAINED])
    elif edit:
        frame = edit.first
        reason = f"the log was edited before frame {edit.end}, though every frame still matches"
    elif (log.header.frames or 0) > length and not is_torn(log):
        reason = f"the log was edited or cut short: its checks stop at frame {length}"
    elif causes:
        notice(f"every frame matches, although {'; '.join(causes)}")
    if not reason and (log.header.frames or 0) > length:
        notice(f"{log.name} is cut short: {length} of {log.header.frames} frames are checked")
    first, digest = frame if reason else None, runner.recording.digest.hex()
    pokes = len(pokes_in(log.events))
    return VerifyResult(
        not reason, first, reason, differs, frame, digest, outcome_of(runner), pokes
    )


_UNEXPLAINED = (
    "the game's code and the events are as recorded, so a check line was edited, a file that the "
    "game loads later has changed, or the game is not repeatable (try midp check)"
)


def game_of(log: Log) -> str:
    """The bundled game that a log names. A log may be untrusted, so it can name no other code."""
    name = log.header.game or ""
    if name.lower() not in bundled_games():
        said = f"its game, {quoted(name)}, is not a bundled one" if name else "it names no game"
        raise InputError(f"{log.name}: {said}: say which with --game")
    return name


def _play(
    runner: Runner, log: Log, add_frame: AddFrame, progress: Progress | None
) -> tuple[int, list[str], str | None]:
    """Returns how many frames matched, what differed in the next, and a description of that."""
    for check in log.checks:
        for frame in range(check.first, check.end):
            interrupts.check()
            try:
                runner.step()
            except (Exception, SystemExit) as error:
                if crash_frame(error) is None:
                    raise
                return frame, [], f"the game raised {type(error).__name__} {quoted(error)}"
            add_frame(frame, runner.picture)
            hashes = zip(("picture", "state"), runner.hashes, check.of(frame), strict=True)
            if differs := [name for name, got, wanted in hashes if got[:HASH_BYTES] != wanted]:
                verb = "differ" if len(differs) == 2 else "differs"
                return frame, differs, f"the {' and the '.join(differs)} {verb}"
        if progress:
            progress(check.end, checked_frames(log))
    return checked_frames(log), [], None


def _changes(then: Header, now: Header) -> list[str]:
    """What differs between the recording's header and this run's, as causes of a desync."""
    causes = []
    if then.engine != now.engine:
        causes.append(
            f"it was recorded with engine revision {then.engine}, and this is {now.engine}"
        )
    if then.game_hash != now.game_hash:
        causes.append("the game changed since the log was recorded")
    if [word.lower() for word in then.font[1:]] != list(now.font[1:]):
        causes.append("the font file changed")
    return causes
