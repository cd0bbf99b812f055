"""A game being played: its pace, its past and its recording, with no window."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from midp.emulator import Emulator, State, crash_frame, runner_of
from midp.emulator.saves import Saves
from midp.errors import InputError
from midp.export import claim
from midp.headless import LOG_SIGNATURE
from midp.player.collision_overlay import Shapes
from midp.player.input_state import Hands
from midp.player.rewind import History
from midp.player.storage import Shelf, saves_folder
from midp.replay import MAX_FRAMES, Log
from midp.replay.log_writer import SYNC_SECONDS, LogWriter
from midp.replay.queries import play_length
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.notices import notice

SLOTS = 9
FAST = 8  # times the game's own pace
_SLICE_SECONDS = 0.03  # the longest that `update` goes on for, so that the window stays alive
_MOST_LATE_SECONDS = 0.25  # after a longer stall, the game goes on without hurrying to catch up


class _Slot(NamedTuple):
    state: State
    past: dict[int, State]


class Session:
    """Call `command` and use `hands` as things happen, and call `update` often."""

    def __init__(
        self,
        game: StrPath,
        log: Log | None = None,
        record: StrPath | None = None,
        *,
        saves: StrPath | None = None,
        last_frame: int = MAX_FRAMES,
        clock: Callable[[], float] = time.monotonic,
        **options: Any,
    ) -> None:
        self._game, self._font, self._clock = game, options.get("font"), clock
        folder = saves_folder() if saves is None else Path(saves)
        from_folder = log is None or (saves is not None and not log.header.version)
        emulator = Emulator(game, input=log, saves=folder if from_folder else None, **options)
        runner = runner_of(emulator)
        # Taken from the runner, so that a log's playback and frames that are run again do not save.
        self._saves, runner.saves = runner.saves or Saves(folder, runner.backend.identity), None
        self.shelf = Shelf(runner.backend.identity)
        self.hands = Hands()
        self.shapes: Shapes | None = None
        self.paused = self.rewinding = self.fast = self.skipping = False
        self.slot, self._slots = 1, dict[int, _Slot]()
        self.message, self.message_time = "", 0.0
        self.last_frame = last_frame
        self.changes = 0  # goes up whenever there is something new to show
        self._due = self._synced = clock()
        self._troubles: set[str] = set()
        self._begin(emulator, log)
        self.log_writer = LogWriter(Path(record) if record else self.shelf.new_recording())
        self.log_writer.sync(runner.recording)

    def _begin(self, emulator: Emulator, log: Log | None) -> None:
        self.emulator, self.runner = emulator, runner_of(emulator)
        self.history, self._log = History(self.runner), log
        self.log_end = 0 if log is None else play_length(log, emulator.fps)
        """While a log is playing, the frame at which it hands over; otherwise 0."""
        if not self.log_end:
            self._hand_over()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """After anything but a close or a crash, the emulator may be halfway through a rewind."""
        with self.emulator, interrupts.protected():
            if error is None or crash_frame(error) is not None:
                self.emulator.log.save(self.log_writer.path)
                self._keep_saves()

    @property
    def over(self) -> bool:
        return self.emulator.frame >= self.last_frame

    @property
    def exited(self) -> bool:
        """A jar has closed itself, and will draw no more."""
        return self.runner.backend.exited

    def say(self, message: str) -> None:
        self.message, self.message_time = message, self._clock()
        self.changes += 1

    @contextmanager
    def _surviving(self, what: str) -> Iterator[None]:
        """A full disk, or a game that cannot be saved, is no reason to stop playing."""
        try:
            yield
        except (InputError, OSError) as error:
            if crash_frame(error) is not None:
                raise
            reason = getattr(error, "strerror", None) or error
            file = getattr(error, "filename", None)
            self._complain(f"{what}: {reason}", f" ({file})" if file else "")

    def _complain(self, trouble: str, detail: str = "") -> None:
        """The window has no room for the detail, which goes only to the terminal."""
        self.say(trouble)
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            notice(trouble + detail)

    # Time

    def update(self) -> float:
        """Run the frames that are due, forwards or back. Gives the seconds until the next is."""
        start = now = self._clock()
        period = 1 / self.emulator.fps / (FAST if self.fast else 1)
        still = self.paused and not (self.rewinding or self.fast or self.skipping)
        if still or self.skipping or self._due < now - _MOST_LATE_SECONDS:
            self._due = now
        while not (still or self.over) and self._due <= now < start + _SLICE_SECONDS:
            if self.rewinding:
                self.rewind(FAST if self.fast else 1)
                self._due += 1 / self.emulator.fps
            else:
                self._due += 0 if self.skipping else period
                self.advance()
                still = self.paused and not (self.fast or self.skipping)
            now = self._clock()
        if now - self._synced >= SYNC_SECONDS:
            self.sync()
        return SYNC_SECONDS if still else max(self._due - now, 0)

    def _step(self) -> None:
        if self.shapes:
            self.shapes.step(self.runner)
        else:
            self.emulator.step()
        self.changes += 1

    def advance(self) -> None:
        """One frame."""
        if self.over:
            return
        emulator = self.emulator
        if not self.log_end:
            self.hands.work(emulator)
        self._step()
        self.history.note(self.log_end if self.skipping else None)
        if emulator.frame == self.log_end:
            self.paused |= self.skipping
            self.take_over()
        if emulator.frame % emulator.fps == 0:
            self.sync()

    def rewind(self, frames: int = 1) -> None:
        """The recording is cut back too. Frame 0 is the earliest picture that there is."""
        emulator = self.emulator
        frame = max(emulator.frame - frames, min(emulator.frame, 1))
        if frames and frame == emulator.frame:
            return
        self.hands.forget()
        was = self.runner.recording.hashes_of(frame - 1)
        if self.shapes:
            self.shapes = Shapes()
        with self._surviving("Cannot rewind"):
            self.history.go_back(frame, self._step)
            if self.runner.recording.hashes_of(frame - 1) != was:
                self._complain(
                    "This game does not repeat itself, so its log may not: try midp check"
                )

    def sync(self) -> None:
        """Bring the recording and the saved data on disk up to date."""
        self._synced = self._clock()
        with self._surviving("Cannot record"):
            self.log_writer.sync(self.runner.recording)
        self._keep_saves()

    def _keep_saves(self) -> None:
        if not self.log_end:
            with self._surviving("Cannot keep the saved game"):
                self._saves.write(self.runner.recording.header.saves, self.runner.device.stores)

    # A log's playback

    def _hand_over(self) -> None:
        self.runner.script.clear()
        self.log_end, self.skipping, self._log = 0, False, None
        self.hands.forget()
        self._saves.allow_if_on_disk(self.runner.recording.header.saves, self.runner.device.stores)

    def take_over(self) -> None:
        """Drop the rest of the log."""
        if self._log is None:
            return
        frame = self.emulator.frame - 1
        checks = [check for check in self._log.checks if check.first <= frame < check.end]
        differs = checks and checks[0].of(frame) != self.runner.recording.hashes_of(frame)
        self._hand_over()
        self.say("The keys are yours" + (". The run is not as recorded" if differs else ""))

    def skip(self) -> None:
        """Run the rest of the log at full speed, and pause there, or just short of its crash."""
        self.skipping = bool(self.log_end)
        crash = self._log.header.crash if self._log else None
        if crash is not None and self.emulator.frame < crash < self.log_end:
            self.log_end = crash

    # Slots

    def save(self) -> None:
        with self._surviving("Cannot save"):
            path = self.shelf.slot(self.slot)
            claim(path, LOG_SIGNATURE)
            self.emulator.log.save(path)
            self._slots.pop(self.slot, None)
            self.say(f"Saved slot {self.slot}")
            try:
                past = self.history.thinned(self.emulator.frame)
                self._slots[self.slot] = _Slot(self.emulator.save_state(), past)
            except InputError:
                pass  # its log reaches the same place, if more slowly

    def load(self) -> None:
        """From memory at once, or else by playing the slot's log."""
        slot, path = self._slots.get(self.slot), self.shelf.slot(self.slot)
        with self._surviving("Cannot load"):
            if slot:
                self.emulator.load_state(slot.state)
                self.history.states = dict(slot.past)
                self._hand_over()
            elif path.exists():
                log = Log.load(path)
                emulator = Emulator(self._game, input=log, font=self._font)
                self.emulator.close()
                self._slots.clear()  # the new run may have another phone
                self._begin(emulator, log)
                self.skip()
            else:
                self.say(f"Slot {self.slot} is empty")
                return
            if self.shapes:
                self.shapes = Shapes()
            self.say(f"Loaded slot {self.slot}")
            self.sync()

    # Commands

    def command(self, name: str, down: bool = True) -> None:
        """One of `keymap.COMMANDS`, as its key goes down or up."""
        if name in ("rewind", "fast_forward"):
            setattr(self, "rewinding" if name == "rewind" else "fast", down)
            self._due = self._clock()
            if not down:
                self.sync()
            elif name == "rewind":  # so the briefest tap is one frame back
                self.skipping = False
                self.rewind()
                self._due += 0.25 if self.paused else 1 / self.emulator.fps
        elif not down:
            return
        elif name == "pause":
            self.paused, self.skipping = not (self.paused and not self.skipping), False
            self.sync()
        elif name == "advance":
            if self.paused:
                self.advance()
                self.sync()
            self.paused = True
        elif name in ("next_slot", "previous_slot"):
            self.slot = (self.slot - (0 if name == "next_slot" else 2)) % SLOTS + 1
            used = self.slot in self._slots or self.shelf.slot(self.slot).exists()
            self.say(f"Slot {self.slot}" + ("" if used else " (empty)"))
        elif name == "screenshot":
            with self._surviving("Cannot save a screenshot"):
                self.say(f"Wrote {self.shelf.screenshot(self.runner)}")
        elif name == "boxes":
            self.shapes = None if self.shapes else Shapes()
            if self.shapes and self.paused and self.emulator.frame:
                self.rewind(0)
        elif name in ("save", "load", "take_over", "skip"):
            getattr(self, name)()
        self.changes += 1
