"""The frame loop: input in, one frame of the game, then the picture and the state hashed."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Any, Self

import xxhash

from midp.arithmetic import NumberSystem
from midp.catalog import find_game, game_name
from midp.emulator.card import given_card, insert_card, starting_card
from midp.emulator.crashes import mark_crash
from midp.emulator.fonts import extra_font
from midp.emulator.opening import GameSource as GameSource
from midp.emulator.opening import open_backend
from midp.emulator.saves import SavedData, Saves
from midp.emulator.settings import Settings, recorded_numbers
from midp.emulator.sound import Audio, StepSound
from midp.emulator.state import State as State
from midp.emulator.state import check_compatible
from midp.emulator.state import state_bytes as state_bytes
from midp.emulator.state_hash import state_hash
from midp.errors import IllegalStateException, InputError
from midp.fields.paths import check_path
from midp.game.sprite import sprites_observed
from midp.lcdui import Image
from midp.lcdui.raster.draw import Pixels
from midp.lcdui.raster.framebuffer import Framebuffer, as_shown
from midp.phone import Device, Event, Observer, Profile
from midp.phone.device import using_device
from midp.phone.engine import engine_for
from midp.phone.keys import LIFE_CYCLE_ACTIONS, POKE, events_by_frame
from midp.phone.profile import AUTO, is_auto
from midp.replay import MAX_FRAMES, Header, Log, Recording, whole_number
from midp.replay.header import in_version_2
from midp.replay.pokes import Poke, PokeError, pokes_in
from midp.replay.queries import play_length, setting_location
from midp.rms.format import decode
from midp.util import interrupts
from midp.util.files import StrPath

DEFAULT_FRAMES = 300
_VERSION_2_ACTIONS = (*LIFE_CYCLE_ACTIONS, POKE)


class Runner:
    """One run of a game. `Emulator` wraps it for users, and midp's own tools use it directly.

    The arguments are the Emulator's. None of the game's code runs until `start`. If the game
    raises there, `device` and `backend` can still be read.
    """

    device: Device
    framebuffer: Framebuffer  # the pixels of `device.screen`, in 24 bits
    recording: Recording
    """The events and hashes of the frames so far. Loading a state replaces it."""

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
        card: StrPath | bytes | None = None,
    ) -> None:
        log = self.input = Log() if input is None else Log.load(input)
        self._has_input = input is not None
        self._arguments = {"phone": phone, "numbers": numbers, "seed": seed, "screen": screen}
        self._midlet = midlet or log.header.midlet
        self._watch = ((watch,) if isinstance(watch, str) else tuple(watch)) or log.header.watch
        self.backend = open_backend(game, self._midlet, self._watch)
        self._name = self.backend.name if isinstance(game, type) else game_name(find_game(game))
        if font is None and not log.header.font and self._has_auto_phone():
            font = AUTO
        self._font = extra_font(font, log)
        self._sound = StepSound(soundfont)
        self._given_card = given_card(card, log, self.backend.is_jar)
        self.saves = None if saves is None else Saves(saves, self.backend.identity)
        """Written after each `step`. The player sets this to None, and writes them itself."""
        self.script = events_by_frame(log.events)  # the scripted input that is still to come
        self.pending: list[Event] = []
        """The caller's events for the next frame, which follow the script's."""
        self.watched: dict[str, Any] = {}  # the last frame's watched values
        self.hashes = b"", b""  # of the last frame's picture and watched values
        self._picture_hash = b""  # or empty if it is not known
        self.crashed = self._interrupted = False

    def settings(self, **arguments: Any) -> Settings:
        """The run's settings, or what they would be with other `phone`, `numbers` and so on."""
        given, backend = self._arguments | arguments, self.backend
        return Settings.decide(
            given, self.input, backend.defaults, backend.is_jar, backend.auto_phone
        )

    def _has_auto_phone(self) -> bool:
        return self.backend.is_jar and is_auto(self.settings().profile.name)

    def start(self, observer: Observer | None = None) -> Self:
        """Load the game and get ready for frame 0, with `observer` attached from the first."""
        saved = self.saves.starting_data(self.input) if self.saves else SavedData.of(self.input)
        settings = self._prepare_with_defaults(saved.stores, observer)
        card = starting_card(self._given_card, self.input, saved.card_changes)
        insert_card(self.device, card)
        self.device.fps, self.device.numbers = settings.fps, settings.numbers
        with self._running():
            self.backend.start(self.device)
        version, numbers = recorded_numbers(settings.numbers, self.input, self.backend.is_jar)
        header = Header(
            version=version,
            engine=settings.engine,
            game=self._name,
            game_hash=self.backend.content_hash,
            phone=settings.profile.name,
            profile=settings.profile,
            numbers=numbers,
            seed=settings.seed,
            fps=settings.fps,
            midlet=self._midlet,
            watch=self._watch,
            saves=saved.stores,
            card=card,
        )
        if card:
            header = in_version_2(header, self.backend.is_jar)
        self.recording = self._font.start_recording(header, self.backend.is_jar)
        if any(event.action in _VERSION_2_ACTIONS for event in self.input.events):
            self._use_version_2()
        self._write_saves()
        return self

    def _prepare_with_defaults(self, saved: bytes, observer: Observer | None) -> Settings:
        """A module must run to give its game's defaults, and must run in the settings they name."""
        first = self.settings()

        def is_provisional() -> bool:
            settings = self.settings()
            return settings.profile != first.profile or settings.numbers is not first.numbers

        try:
            self._prepare(first, saved, observer)
        except Exception:
            if not is_provisional():
                raise
        if is_provisional():
            self._prepare(self.settings(), saved, observer)
        return self.settings()

    def _prepare(self, settings: Settings, saved: bytes, observer: Observer | None) -> None:
        device = self.device = Device(settings.profile, settings.fps, settings.seed)
        device.engine, device.numbers = settings.engine, settings.numbers
        device.observer = observer
        self._font.install(device)
        self.framebuffer = Framebuffer(*settings.profile.screen)
        device.screen = Image(self.framebuffer, None)
        if saved:
            source = f"{setting_location(self.input, 'saves')}: the saved data"
            device.stores = decode(saved, source)
        with self._running():
            self.backend.prepare(device)

    def _running(self) -> AbstractContextManager[None]:
        """Every call into the back end is made inside this."""
        return self._running_observed() if self.device.observer else using_device(self.device)

    @contextmanager
    def _running_observed(self) -> Iterator[None]:
        with using_device(self.device), sprites_observed():
            yield

    def length(self, frames: int | None = None) -> int:
        """How many frames to run: as asked, or as the input log says, or DEFAULT_FRAMES."""
        if frames is not None:
            return whole_number(frames, 0, MAX_FRAMES, "the number of frames")
        return play_length(self.input, self.device.fps) if self._has_input else DEFAULT_FRAMES

    def add_life_cycle_event(self, action: str) -> None:
        """Queue "suspend", "resume" or "quit" for the next frame."""
        self.pending.append(Event(self.device.frame, action))
        self._use_version_2()

    def release(self, key: str) -> None:
        """Queue a key's release for the next frame, unless the key will be up by then."""
        device, keypad = self.device, copy.copy(self.device.keypad)
        keypad.receive(device.frame, self._next_events(), device.profile.actions)
        if key in keypad.held:
            self.pending.append(Event(device.frame, "release", key))

    def poke(self, path: str, value: object) -> None:
        """Set a value now, and queue the event that will set it in a replay."""
        self._refuse_if_crashed()
        poke = Poke.of(self.device.frame, check_path(path), value)
        with self._running(), interrupts.protected():
            self.backend.poke(poke.path, poke.value)
            self.pending.append(poke)
        self._use_version_2()

    def _apply_pokes(self, events: list[Event]) -> None:
        """Apply the script's pokes. The caller's are already made, but must come after those."""
        if not pokes_in(self.script.get(self.device.frame, ())):
            return
        for poke in pokes_in(events):
            try:
                self.backend.poke(poke.path, poke.value)
            except InputError as error:
                raise PokeError(f"{self.input.name}: frame {poke.frame}: {error}") from None
        self._use_version_2()  # A state from before the first poke has the older version.

    def _next_events(self) -> list[Event]:
        return self.script.get(self.device.frame, []) + self.pending

    def _use_version_2(self) -> None:
        self.recording.replace_header(in_version_2(self.recording.header, self.backend.is_jar))

    def step(self, frames: int = 1) -> None:
        """Run frames. An exception from the game passes through, marked with its frame."""
        device, backend, keypad = self.device, self.backend, self.device.keypad
        if type(frames) is not int or not 0 <= frames <= MAX_FRAMES - device.frame:
            frames = whole_number(frames, 0, MAX_FRAMES - device.frame, "the number of frames")
        self._refuse_if_crashed()
        self._sound.begin(device.frame)
        try:
            with self._running():
                for _ in range(frames):
                    events = self._next_events()
                    if events or keypad.tapped:
                        self._apply_pokes(events)
                        backend.step(keypad.receive(device.frame, events, device.profile.actions))
                    else:
                        backend.step(())
                    if backend.has_drawn or not self._picture_hash:
                        self.picture = self._show()
                        self._picture_hash = xxhash.xxh3_64_digest(self.picture.data)
                    self.watched = backend.watch()
                    self.hashes = self._picture_hash, state_hash(self.watched)
                    interrupts.check_swallowed()
                    self.recording.add(events, *self.hashes)
                    self.pending = []
                    device.frame += 1
                    if device.media and device.media.timeline.ended:
                        self._sound.keep(device.media.timeline.expire(device.run_ms))
        except PokeError:  # The log is at fault, and the game can go on.
            raise
        except BaseException as error:
            self.crashed, self._interrupted = True, interrupts.caused(error)
            mark_crash(error, device.frame)
            raise
        finally:
            self._write_saves()

    def _show(self) -> Pixels:
        return as_shown(self.framebuffer.pixels(), self.device.profile.colour_bits)

    @cached_property
    def picture(self) -> Pixels:
        """The last frame in the phone's colour depth. The next frame may overwrite the array.

        Before the first frame it is made on demand, so bad arguments need not wait for numba.
        """
        return self._show()

    @property
    def audio(self) -> Audio:
        """The sound of the frames that the last step completed. Do not change the array."""
        return self._sound.audio(self.device)

    def _write_saves(self) -> None:
        if self.saves and not self.saves.write(self.recording.header, self.device):
            self.saves = None

    def _refuse_if_crashed(self) -> None:
        if self.crashed:
            frame = self.device.frame
            raise IllegalStateException(f"frame {frame} never finished: load a state first")

    def log(self) -> Log:
        """The recording so far, with the events of a frame that has not been completed."""
        waiting = self.script.get(self.device.frame, []) if self.crashed else []
        return self.recording.log(waiting + self.pending, self.crashed and not self._interrupted)

    def watch(self) -> dict[str, Any]:
        with self._running():
            return self.backend.watch()

    def watch_with(self, paths: Sequence[str]) -> dict[str, Any]:
        with self._running():
            return self.backend.watch_with(paths)

    def peek(self, name: str) -> Any:
        with self._running():
            return self.backend.peek(check_path(name))

    def peek_or_none(self, path: str) -> Any:
        """None if the game has no such thing at present."""
        try:
            return self.peek(path)
        except InputError:
            return None

    def fields(self, max_elements: int) -> dict[str, Any]:
        with self._running():
            return self.backend.fields(whole_number(max_elements, 1, 2**31, "max_elements"))

    def save_state(self) -> State:
        self._refuse_if_crashed()
        with self._running():
            return self._state_with(*self.backend.save())

    def _state_with(self, game: object, game_bytes: int) -> State:
        return State(
            self.device.frame,
            self.backend.part_hashes,
            game,
            game_bytes,
            copy.copy(self.device.keypad),
            self.framebuffer.pixels().copy(),
            tuple(self.pending),
            self.recording.snapshot(),
            str(self.device.numbers),
            self.device.apis,
        )

    def load_state(self, state: State) -> None:
        ours = self.recording.header
        check_compatible(state, ours, self.backend.part_hashes, str(self.device.numbers))
        with self._running():
            self.backend.prepare_to_load(state._game)
        device, header = self.device, state._recording.header
        device.frame, device.seed = state.frame, header.seed or 0
        device.engine, device.apis = engine_for(header.engine), state._apis
        device.keypad = copy.copy(state._keypad)
        self.framebuffer.writable_pixels()[:] = state._pixels
        with self._running():
            self.backend.load(state._game)
        self._sound.jump(state.frame)
        self.pending, self.recording = list(state._pending), state._recording.resume()
        self._font.resume(self.recording)
        self.picture, self._picture_hash, self.crashed = self._show(), b"", False

    def close(self) -> None:
        with self._running():
            self.backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
