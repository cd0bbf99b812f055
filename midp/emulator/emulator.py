"""The public Emulator: a game on a phone, stepped by the caller."""

import copy
from collections.abc import Sequence
from typing import Any, Self

from midp.arithmetic import NumberSystem
from midp.emulator.copying import CopyableRunner
from midp.emulator.notebook import describe, screen_html, screen_png
from midp.emulator.runner import GameSource, Runner, State
from midp.emulator.sound import Audio
from midp.lcdui.raster.framebuffer import Rgb, to_rgb
from midp.phone import Event, Profile, key_name
from midp.phone.device import SAMPLE_RATE
from midp.replay import Log
from midp.replay.reader import touch_event
from midp.util.files import StrPath


class Emulator:
    """Runs a Game class, a bundled game by name, or the path of a Python file, folder or jar.

    `phone` is a bundled phone's name, a profile's file, or "auto" for one that suits a jar.
    `screen` is another size for it, as "176x208" or (176, 208).

    `numbers` is the number system of a Python game, or of a jar's floats and doubles, and `seed`
    seeds its random numbers. `input` is a log whose events are played as the frames go by. For each
    setting, an argument comes first, then the log's header, then the game's own default, and last
    "generic", "q16.16" ("java" for a jar) and 0.

    `watch` adds fields of the game, by path, to its watched values. `saves` is a folder
    from which its record stores are read, and to which each `step` writes them if they changed.
    `font` is a font file for the characters that midp's own font lacks, or "auto" to take them
    from the installed fonts. `midlet` chooses among a jar's MIDlets. `soundfont` is an SF2 file
    with which FluidSynth plays MIDI, in place of midp's own synthesiser.

    `card` is a folder whose files are copied to a jar's memory card. The folder is never written:
    `saves` keeps what the game changes.

    An Emulator can be copied, and pickled for another process with the same version of midp. The
    copy is a run of its own, and never writes to `saves`.
    """

    def __init__(
        self,
        game: GameSource,
        phone: StrPath | Profile | None = None,
        numbers: str | NumberSystem | None = None,
        seed: int | None = None,
        *,
        input: Log | StrPath | None = None,
        screen: str | tuple[int, int] | None = None,
        font: StrPath | None = None,
        saves: StrPath | None = None,
        midlet: str | None = None,
        watch: Sequence[str] = (),
        soundfont: StrPath | None = None,
        card: StrPath | None = None,
    ) -> None:
        self._runner = CopyableRunner(
            game,
            phone,
            numbers,
            seed,
            input=input,
            screen=screen,
            font=font,
            saves=saves,
            midlet=midlet,
            watch=watch,
            soundfont=soundfont,
            card=card,
        ).start()

    @property
    def frame(self) -> int:
        """The number of frames completed, which is also the number of the next frame."""
        return self._runner.device.frame

    @property
    def fps(self) -> int:
        """Frames in a second of the game's time."""
        return self._runner.device.fps

    @property
    def screen(self) -> Rgb:
        """A new (height, width, 3) array of the last frame, as the phone would show it."""
        return to_rgb(self._runner.picture)

    @property
    def audio(self) -> Audio:
        """A new (samples, 2) int16 array of the sound of the last `step`: left, then right.

        It is empty before the first step and after `load_state`. It is mixed only if it is read.
        """
        return self._runner.audio.copy()

    @property
    def sample_rate(self) -> int:
        """Samples in a second of `audio`: 48,000."""
        return SAMPLE_RATE

    @property
    def digest(self) -> str:
        """A hash of every frame's picture and watched values so far."""
        return self._runner.recording.digest.hex()

    @property
    def log(self) -> Log:
        """The recording so far, which `midp.verify` can replay."""
        return self._runner.log()

    @property
    def game(self) -> Any:
        """A Python game's instance. Loading a state replaces it. A jar has none: use `peek`."""
        return self._runner.backend.game

    @property
    def console(self) -> list[str]:
        """The lines that a jar has printed."""
        return list(self._runner.backend.console)

    @property
    def errors(self) -> list[dict[str, Any]]:
        """A jar's uncaught exceptions. Keys: frame, thread, exception, message, stack, count."""
        return list(self._runner.backend.errors)

    def press(self, key: str) -> None:
        """Hold a key down from the next frame on.

        The keys are UP, DOWN, LEFT, RIGHT, FIRE, SOFT_LEFT, SOFT_RIGHT, CLEAR, 0 to 9, STAR, POUND.
        """
        self._runner.pending.append(Event(self.frame, "press", key_name(key)))

    def release(self, key: str) -> None:
        """Let go of a key, from the next frame on. If it is up already, nothing is logged."""
        self._runner.release(key_name(key))

    def tap(self, key: str) -> None:
        """Hold a key down for the next frame only."""
        self._runner.pending.append(Event(self.frame, "tap", key_name(key)))

    def touch(self, x: int, y: int) -> None:
        """Put a finger on this pixel of the screen, in the next frame."""
        self._runner.pending.append(touch_event(self.frame, "touch", x, y))

    def drag(self, x: int, y: int) -> None:
        """Move the finger to this pixel, in the next frame."""
        self._runner.pending.append(touch_event(self.frame, "drag", x, y))

    def lift(self) -> None:
        """Take the finger off the screen, in the next frame."""
        self._runner.pending.append(Event(self.frame, "lift"))

    def suspend(self) -> None:
        """Interrupt the game in the next frame, as a call does: `hideNotify`, then `pauseApp`.

        Its picture stays, and it gets no keys or touches until `resume`.
        """
        self._runner.add_life_cycle_event("suspend")

    def resume(self) -> None:
        """Return to a suspended game in the next frame: `startApp`, then `showNotify`."""
        self._runner.add_life_cycle_event("resume")

    def quit(self) -> None:
        """End the game from the next frame on. A jar's `destroyApp` runs, and may save."""
        self._runner.add_life_cycle_event("quit")

    def step(self, frames: int = 1) -> None:
        """Run frames. If the game raises, so does this; only `load_state` can go on from there."""
        self._runner.step(frames)

    def watch(self) -> dict[str, Any]:
        """The game's watched values, by name."""
        return self._runner.watch()

    def peek(self, name: str) -> Any:
        """A value inside the game, by its [path](inspecting.md#paths), such as "hero.x"."""
        return self._runner.peek(name)

    def fields(self, max_elements: int = 1024) -> dict[str, Any]:
        """Every number, boolean and string that the game can reach, by a path that `peek` takes.

        None of the game's code runs. Of a larger array, only the first `max_elements` are listed.
        """
        return self._runner.fields(max_elements)

    def poke(self, path: str, value: object) -> None:
        """Set one of the `fields` now. The log records it, so the run still replays.

        Raises InputError, and changes nothing, if the path or the value's type is wrong.
        """
        self._runner.poke(path, value)

    def save_state(self) -> State:
        """Everything about the run so far, but not the `input` that is still to come.

        The state lives in memory, and can be loaded any number of times.
        """
        return self._runner.save_state()

    def load_state(self, state: State) -> None:
        """Go to an earlier or later state of the same game, phone and number system.

        The state may come from another Emulator. `log` becomes the recording that led to it.
        """
        self._runner.load_state(state)

    def close(self) -> None:
        """End a jar's threads now, as leaving a `with` block does, and not when it is collected."""
        self._runner.close()

    def __copy__(self) -> Self:
        """Like a deep copy, it is a run of its own."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _runner=copy.deepcopy(self._runner))
        return twin

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Emulator: {describe(self._runner)}>"

    def _repr_png_(self) -> bytes:
        return screen_png(self._runner)

    def _repr_html_(self) -> str:
        return screen_html(self._runner)


def runner_of(emulator: Emulator) -> Runner:
    """For midp's own tools that also hand the Emulator to their users."""
    return emulator._runner
