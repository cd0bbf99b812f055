"""One side of a comparison: a game that is stepped, listened to, and allowed to crash."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from midp.arithmetic import Fixed, NumberSystem
from midp.comparison.collision_log import Answers
from midp.comparison.values import Leaves, flatten
from midp.emulator import Emulator, GameSource, crash_frame
from midp.replay import Log
from midp.util import interrupts


@dataclass(frozen=True)
class Setup:
    """All that decides a run, but the number system."""

    game: GameSource
    log: Log | None
    options: Mapping[str, Any]  # the Emulator's


class _Listened(Emulator):
    """Has a listener from before `start`, and keeps what `watch` gave, to ask only once a frame."""

    answers: Answers | None
    watched: dict[str, Any]

    @contextmanager
    def _running(self) -> Iterator[None]:
        self._device.answers = self.answers
        with super()._running():
            yield

    def _watch(self) -> dict[str, Any]:
        self.watched = super()._watch()
        return self.watched


class Run:
    """After each step, `values` and `outcome` are that frame's. After a crash, steps do nothing."""

    def __init__(self, setup: Setup, numbers: NumberSystem, listen: bool = False) -> None:
        self.numbers, self.answers = numbers, Answers()
        self.values: Leaves = {}
        self.outcome: Leaves = {}
        self.fixed: dict[str, Fixed] = {}  # those of the values that are fixed point
        self.crash: BaseException | None = None
        # In two steps, so that a game that crashes as it starts still leaves its settings.
        self.emulator = _Listened.__new__(_Listened)
        self.emulator.answers = self.answers if listen else None
        try:
            Emulator.__init__(
                self.emulator, setup.game, numbers=numbers, input=setup.log, **setup.options
            )
        except (Exception, SystemExit) as error:
            self._crashed(error)

    def _crashed(self, error: BaseException) -> None:
        if crash_frame(error) is None:
            raise error
        self.crash = error

    @property
    def crash_text(self) -> str | None:
        return None if self.crash is None else f"{type(self.crash).__name__}: {self.crash}"

    def step(self) -> None:
        interrupts.check()
        if self.crash:
            return
        emulator = self.emulator
        if emulator.frame:
            self.answers.clear()
        try:
            emulator.step()
        except (Exception, SystemExit) as error:
            self._crashed(error)
            return
        self.values, self.outcome, self.fixed = {}, {}, {}
        for name, value in emulator.watched.items():
            flatten(str(name), value, self.values, self.fixed)
            if name in emulator._machine.outcome:
                flatten(name, value, self.outcome, self.fixed)
