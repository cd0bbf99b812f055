"""The player without its window: frame pacing, rewind, save slots, playback and recording."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from midp.emulator import Emulator, crash_frame, runner_of
from midp.emulator.saves import Saves
from midp.errors import InputError
from midp.player.collision_overlay import CollisionOverlay
from midp.player.input_state import InputState
from midp.player.playback import allow_saving_after_log, closing_pokes, has_desynced
from midp.player.quitting import after_quitting
from midp.player.rewind import RewindBuffer
from midp.player.slots import Slots
from midp.player.sound_queue import SoundQueue
from midp.player.storage import GameStorage, saves_folder
from midp.player.warner import Warner
from midp.player.watch_list import WatchList
from midp.replay import MAX_FRAMES, Log
from midp.replay.log_writer import SYNC_SECONDS, LogWriter
from midp.replay.pokes import Poke, pokes_in
from midp.replay.queries import play_length
from midp.util import interrupts
from midp.util.files import StrPath

MESSAGE_SECONDS = 2.5
FAST_FORWARD_SPEED = 8  # a multiple of the game's own speed
_SLICE_SECONDS = 0.03
"""`update` starts no more frames after this long, so that the window stays responsive."""
_TOO_SLOW = "This phone is too slow"
_MAX_LAG_SECONDS = 0.25
"""After a longer stall, the game continues from where it is, without catching up."""


class Session:
    """A game being played. Pass the user's input to `input` and `command`; call `update` often.

    `log` is played back before the user gets control. The run is recorded to `record`, or else
    to the user's data folder. It ends at `last_frame`. Its sound goes to `sound`, if there is one.
    Other options are the Emulator's.
    """

    def __init__(
        self,
        game: StrPath,
        log: Log | None = None,
        record: StrPath | None = None,
        *,
        saves: StrPath | None = None,
        last_frame: int = MAX_FRAMES,
        sound: SoundQueue | None = None,
        clock: Callable[[], float] = time.monotonic,
        **options: Any,
    ) -> None:
        self.sound, self._clock = sound, clock
        folder = saves_folder() if saves is None else Path(saves)
        from_folder = log is None or (saves is not None and not log.header.version)
        emulator = Emulator(game, input=log, saves=folder if from_folder else None, **options)
        runner = runner_of(emulator)
        # The runner must not write saves itself, as it would during playback and rewinding.
        self._saves, runner.saves = runner.saves or Saves(folder, runner.backend.identity), None
        self.storage = GameStorage(runner.backend.identity)
        self.input = InputState()
        self.overlay: CollisionOverlay | None = None
        self.watch_list, self.shows_input = WatchList(emulator), False
        self.paused = self.rewinding = self.fast_forwarding = self.skipping = False
        self._slots = Slots(game, self.storage, options)
        self.message, self.message_expiry = "", 0.0
        self.last_frame = last_frame
        self.redraws = 0  # increases whenever there is something new to show
        self._next_frame_at = self._synced_at = clock()
        self._warner = Warner(self.show_message)
        self._attach(emulator, log)
        self.log_writer = LogWriter(Path(record) if record else self.storage.new_recording())
        self.log_writer.sync(runner.recording)

    def _attach(self, emulator: Emulator, log: Log | None) -> None:
        self.emulator, self.runner = emulator, runner_of(emulator)
        self.rewind_buffer, self._log = RewindBuffer(self.runner), log
        self.watch_list.attach(emulator)
        self.playback_end = 0 if log is None else play_length(log, emulator.fps)
        """While a log is playing, the frame at which the user gets control; otherwise 0."""
        if not self.playback_end:
            self._end_playback()
            self._repeat_pokes(closing_pokes(self.runner, log) if log else [])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """Write the log and the saved data, after a normal close or a crash of the game.

        Any other exception may have interrupted a rewind, so in that case nothing is written.
        """
        with self.emulator, interrupts.protected():
            if error is None or crash_frame(error) is not None:
                self.emulator.log.save(self.log_writer.path)
                self._write_saves()
                if error is None and not self.playback_end:
                    with after_quitting(self.runner):
                        self._write_saves()

    @property
    def finished(self) -> bool:
        return self.emulator.frame >= self.last_frame

    def show_message(self, message: str) -> None:
        self.message, self.message_expiry = message, self._clock() + MESSAGE_SECONDS
        self.redraws += 1

    # Running frames

    def update(self) -> float:
        """Run the frames that are due, forwards or back. Returns the seconds until the next."""
        start = now = self._clock()
        period = 1 / self.emulator.fps / (FAST_FORWARD_SPEED if self.fast_forwarding else 1)
        if self.sound and self._is_heard:
            period *= self.sound.pace
        else:
            self.break_off_sound()
        idle = self.paused and not (self.rewinding or self.fast_forwarding or self.skipping)
        if idle or self.skipping or self._next_frame_at < now - _MAX_LAG_SECONDS:
            self._next_frame_at = now
        while not (idle or self.finished) and self._next_frame_at <= now < start + _SLICE_SECONDS:
            if self.rewinding:
                self.rewind(FAST_FORWARD_SPEED if self.fast_forwarding else 1)
                self._next_frame_at += 1 / self.emulator.fps
            else:
                self._next_frame_at += 0 if self.skipping else period
                self.advance()
                idle = self.paused and not (self.fast_forwarding or self.skipping)
            now = self._clock()
        if now - self._synced_at >= SYNC_SECONDS:
            self.sync()
        return SYNC_SECONDS if idle else max(self._next_frame_at - now, 0)

    @property
    def _is_heard(self) -> bool:
        """There is sound only at the game's own speed."""
        return not (self.paused or self.rewinding or self.fast_forwarding or self.skipping)

    def break_off_sound(self) -> None:
        """Call when the frames stop for a while, or go on from somewhere else."""
        if self.sound:
            self.sound.break_off()

    def _step(self) -> None:
        if self.overlay:
            self.overlay.step(self.runner)
        else:
            self.emulator.step()
        self.watch_list.frame_completed()
        self.redraws += 1

    def advance(self) -> None:
        """Run one frame, with the user's input unless a log is playing."""
        if self.finished:
            return
        emulator = self.emulator
        if not self.playback_end:
            self.input.send_to(emulator)
        self._step()
        if self.sound and self._is_heard and self.sound.push(self.runner.audio):
            # The device has played silence for the lost time, so there is no catching up with it.
            self._next_frame_at = max(self._next_frame_at, self._clock())
        starvation = self.runner.backend.starvation
        if starvation and _TOO_SLOW not in self._warner.printed:
            self._warner.warn(_TOO_SLOW, f": {starvation}")
        self.rewind_buffer.capture(self.playback_end if self.skipping else None)
        if emulator.frame == self.playback_end:
            self.paused |= self.skipping
            self.take_over()
        if emulator.frame % emulator.fps == 0:
            self.sync()

    def rewind(self, frames: int = 1) -> None:
        """Go back, and cut the recording to match. With 0, paint the current frame again.

        It stops just after frame 0, since there is no picture before that. Going back drops the
        pokes that are waiting for the next frame, and painting again keeps them.
        """
        emulator = self.emulator
        frame = max(emulator.frame - frames, min(emulator.frame, 1))
        pokes = pokes_in(self.runner.pending)
        if frames and frame == emulator.frame and not pokes:
            return
        self.input.clear_queue()
        self.break_off_sound()
        hashes_before = frame and self.runner.recording.hashes_of(frame - 1)
        if self.overlay:
            self.overlay = CollisionOverlay()
        self.watch_list.invalidate()
        with self._warner.on_error("Cannot rewind"):
            self.rewind_buffer.rewind_to(frame, self._step)
            self._repeat_pokes([] if frames else pokes)
            if frame and self.runner.recording.hashes_of(frame - 1) != hashes_before:
                self._warner.warn(
                    "This game is not repeatable, so its log may desync: try midp check"
                )

    def sync(self) -> None:
        """Bring the recording and the saved data on disk up to date."""
        self._synced_at = self._clock()
        with self._warner.on_error("Cannot record"):
            self.log_writer.sync(self.runner.recording)
        self._write_saves()

    def _write_saves(self) -> None:
        if not self.playback_end:
            with self._warner.on_error("Cannot keep the saved game"):
                self._saves.write(self.runner.recording.header, self.runner.device)

    # Playing a log back

    def _end_playback(self) -> None:
        self.runner.script.clear()
        self.playback_end, self.skipping, self._log = 0, False, None
        self.input.clear_queue()
        allow_saving_after_log(self._saves, self.runner)

    def take_over(self) -> None:
        """Drop the rest of the log, and give the user control."""
        if self._log is None:
            return
        differs, pokes = has_desynced(self.runner, self._log), closing_pokes(self.runner, self._log)
        self._end_playback()
        self.show_message("You have control" + (". The run is not as recorded" if differs else ""))
        self._repeat_pokes(pokes)

    def skip_to_end(self) -> None:
        """Run the rest of the log at full speed, and pause at its end or before its crash."""
        self.skipping = bool(self.playback_end)
        crash = self._log.header.crash if self._log else None
        if crash is not None and self.emulator.frame < crash < self.playback_end:
            self.playback_end = crash

    # Pokes

    def check_can_poke(self) -> None:
        if self.playback_end:
            raise InputError("A log is playing: take over from it first.")

    def poke(self, path: str, value: Any) -> None:
        """Set one of the game's values now. It is recorded as an event of the next frame."""
        self.check_can_poke()
        self.emulator.poke(path, value)
        self.watch_list.invalidate()
        self.redraws += 1

    def _repeat_pokes(self, pokes: list[Poke]) -> None:
        for poke in pokes:
            with self._warner.on_error("Cannot poke"):
                self.poke(poke.path, poke.value)

    # Slots

    def save_slot(self) -> None:
        with self._warner.on_error("Cannot save"):
            self._slots.save(self.emulator, self.rewind_buffer)
            self.show_message(f"Saved slot {self._slots.number}")

    def load_slot(self) -> None:
        """Load the current slot's state if it is in memory, or else play the slot's log."""
        with self._warner.on_error("Cannot load"):
            if self._slots.is_empty:
                self.show_message(f"Slot {self._slots.number} is empty")
                return
            if self._slots.load_state(self.emulator, self.rewind_buffer):
                self.watch_list.invalidate()
                self._end_playback()
            else:
                emulator, log = self._slots.open_log()
                self.emulator.close()
                self._attach(emulator, log)
                self.skip_to_end()
            if self.overlay:
                self.overlay = CollisionOverlay()
            self.break_off_sound()
            self.show_message(f"Loaded slot {self._slots.number}")
            self.sync()

    # Commands

    def command(self, name: str, down: bool = True) -> None:
        """Carry out one of `keymap.COMMANDS`. `down` is False when its key is released."""
        if name in ("rewind", "fast_forward"):
            setattr(self, "rewinding" if name == "rewind" else "fast_forwarding", down)
            self._next_frame_at = self._clock()
            if not down:
                self.sync()
            elif name == "rewind":  # so the briefest tap is one frame back
                self.skipping = False
                self.rewind()
                self._next_frame_at += 0.25 if self.paused else 1 / self.emulator.fps
        elif not down:
            return
        elif name == "pause":
            self.paused, self.skipping = self.skipping or not self.paused, False
            self.sync()
        elif name == "advance":
            if self.paused:
                self.advance()
                self.sync()
            self.paused = True
        elif name in ("next_slot", "previous_slot"):
            self._slots.move(1 if name == "next_slot" else -1)
            self.show_message(f"Slot {self._slots.number}" + " (empty)" * self._slots.is_empty)
        elif name == "screenshot":
            with self._warner.on_error("Cannot save a screenshot"):
                self.show_message(f"Wrote {self.storage.save_screenshot(self.runner)}")
        elif name == "boxes":
            self.overlay = None if self.overlay else CollisionOverlay()
            if self.overlay and self.paused and self.emulator.frame:
                self.rewind(0)
        elif name == "watch":
            self.watch_list.shown = not self.watch_list.shown
        elif name == "show_input":
            self.shows_input = not self.shows_input
        elif name in ("volume_down", "volume_up", "mute"):
            self.show_message(self.sound.adjust(name) if self.sound else "There is no audio device")
        elif name == "save":
            self.save_slot()
        elif name == "load":
            self.load_slot()
        elif name == "take_over":
            self.take_over()
        elif name == "skip":
            self.skip_to_end()
        self.redraws += 1
