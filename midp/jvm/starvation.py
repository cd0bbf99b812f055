"""Noticing that a jar needs a faster phone. Nothing here changes a run, or is part of its state.

A jar is starved when, for several seconds, its threads hardly sleep and few pictures come. A game
that spins while it waits looks the same, and is told apart in two ways: it keeps asking for the
time, or its threads are always found in the same few states.
"""

from collections import deque
from typing import NamedTuple

from midp.jvm.library.midp.lcdui.canvas import DoubleBuffer
from midp.jvm.runtime.frames import JavaFrame
from midp.jvm.runtime.virtual_machine import VirtualMachine
from midp.phone import Profile, bundled_phones
from midp.phone.profile import AUTO, MAX_SPEED

_SPAN_MS, _SPANS = 200, 35  # the jar is judged on its last 7 seconds
_MOST_PICTURES_A_SECOND = 5
_MOST_ASLEEP, _MOST_WAITING = 0.15, 0.5  # as shares of the time
_LEAST_STATES = _SPANS * 2 // 5
_FASTER = 2  # how many times faster a phone must be to be worth naming


class _Reading(NamedTuple):
    """The run's totals at one moment."""

    ms: int
    asleep: int  # in work, as is the next
    waiting: int
    pictures: int
    state: int | None  # a hash of where the threads are, if they have just been busy


class StarvationMonitor:
    """Watches one run. `advice` is None until the jar has starved, and then stays as it is."""

    def __init__(self, jvm: VirtualMachine, title: str) -> None:
        self.advice: str | None = None
        self._vm, self._title = jvm, title
        self._readings: deque[_Reading] = deque(maxlen=_SPANS + 1)
        self._next_frame = 0

    def restart(self) -> None:
        """Forget the past, because a state has been loaded."""
        self._readings.clear()
        self._next_frame = 0

    def after_frame(self) -> None:
        jvm, readings = self._vm, self._readings
        if jvm.frame < self._next_frame or self.advice:
            return
        self._next_frame = jvm.frame + max(_SPAN_MS * jvm.device.fps // 1000, 1)
        scheduler, pictures = jvm.scheduler, jvm.singleton(DoubleBuffer).pictures
        ms = jvm.frame * 1000 // jvm.device.fps
        now = _Reading(ms, scheduler.idle_work, scheduler.waiting_work, pictures, None)
        if readings and self._is_busy(readings[-1], now):
            now = now._replace(state=self._state())
        readings.append(now)
        if len(readings) > _SPANS and now.state is not None and self._is_starved():
            first, profile = readings[0], jvm.device.profile
            seconds, count = round((ms - first.ms) / 1000), pictures - first.pictures
            self.advice = (
                f"{self._title} is starved of time on {profile.name}: it worked for {seconds} "
                f"seconds and showed {count or 'no'} picture{'s' * (count != 1)}; "
                f"{faster_phone(profile, jvm.heap.peak)}{_or_auto(profile)}"
            )

    def _is_busy(self, start: _Reading, end: _Reading) -> bool:
        work = (end.ms - start.ms) * self._vm.scheduler.speed
        return end.asleep - start.asleep <= _MOST_ASLEEP * work

    def _is_starved(self) -> bool:
        first, last = self._readings[0], self._readings[-1]
        ms = last.ms - first.ms
        return (
            self._is_busy(first, last)
            and last.waiting - first.waiting <= _MOST_WAITING * ms * self._vm.scheduler.speed
            and (last.pictures - first.pictures) * 1000 < _MOST_PICTURES_A_SECOND * ms
            and len({reading.state for reading in self._readings}) >= _LEAST_STATES
        )

    def _state(self) -> int:
        """A hash of where the threads are, and of their local ints and floats.

        Longs are left out, since a waiting loop may hold the time in one.
        """
        frames = (frame for stack in self._vm.stacks.capture().values() for frame in stack)
        numbers = [
            (frame.pc, [value for name, value in frame.variables.items() if name[0] in "ifd"])
            for frame in frames
            if isinstance(frame, JavaFrame)
        ]
        return hash(repr(numbers))


def _or_auto(profile: Profile) -> str:
    is_slow = profile.speed * _FASTER <= max(phone.speed for phone in bundled_phones().values())
    return ", or --phone auto" if is_slow else ""


def faster_phone(profile: Profile, heap_bytes: int) -> str:
    """How to get a faster phone with the same screen, and if possible room for `heap_bytes`."""
    faster = [it for it in bundled_phones().values() if it.speed >= _FASTER * profile.speed]

    def best(screen: tuple[int, int]) -> Profile | None:
        fitting = (phone for phone in faster if phone.screen == screen)
        return max(fitting, key=lambda it: (it.heap_kb << 10 >= heap_bytes, it.speed), default=None)

    if phone := best(profile.screen):
        return f"try --phone {phone.name}"
    if phone := best(bundled_phones()["generic"].screen):
        return "try --phone {} --screen {}x{}".format(phone.name, *profile.screen)
    if profile.speed * _FASTER > MAX_SPEED:
        return "no phone is much faster"
    speed = min(profile.speed * 4, MAX_SPEED)
    if profile.name not in (*bundled_phones(), AUTO):
        return f"try speed = {speed} in the phone's file"
    return (
        f'put base = "{profile.name}" and speed = {speed} in fast.toml, and add --phone fast.toml'
    )
