"""One side of a comparison: a game that is stepped, listened to, and allowed to crash."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from midp.arithmetic import Fixed, NumberSystem
from midp.comparison.collision_log import CollisionLog
from midp.comparison.physics_tracing import PhysicsTracer
from midp.comparison.shadows import Traced
from midp.comparison.values import Leaves, flatten
from midp.emulator import GameSource, Runner, crash_frame
from midp.replay import Log
from midp.util import interrupts


@dataclass(frozen=True)
class Setup:
    """All that decides a run, but the number system."""

    game: GameSource
    log: Log | None
    options: Mapping[str, Any]  # the Emulator's


class Run:
    """After each step, `values` and `outcome` are that frame's. After a crash, steps do nothing."""

    def __init__(self, setup: Setup, numbers: NumberSystem, observe: bool = False) -> None:
        self.numbers = numbers
        self.collisions = PhysicsTracer() if isinstance(numbers, Traced) else CollisionLog()
        self.values: Leaves = {}
        self.outcome: Leaves = {}
        self.fixed: dict[str, Fixed] = {}  # those of the values that are fixed point
        self.crash: BaseException | None = None
        observer = self.collisions if observe else None
        self.runner = Runner(
            setup.game, numbers=numbers, input=setup.log, observer=observer, **setup.options
        )
        try:
            self.runner.start()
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
        runner = self.runner
        if runner.device.frame:
            self.collisions.by_line.clear()
        try:
            runner.step()
        except (Exception, SystemExit) as error:
            self._crashed(error)
            return
        self.values, self.outcome, self.fixed = {}, {}, {}
        for name, value in runner.watched.items():
            flatten(str(name), value, self.values, self.fixed)
            if name in runner.backend.outcome:
                flatten(name, value, self.outcome, self.fixed)
