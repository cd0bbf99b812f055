"""One side of a comparison: a game running in one number system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from midp.arithmetic import Fixed, NumberSystem
from midp.comparison.collision_log import CollisionLog
from midp.comparison.physics_tracing import PhysicsTracer
from midp.comparison.shadows import TracedSystem
from midp.comparison.values import FlatValues, flatten
from midp.emulator import GameSource, Runner, crash_frame
from midp.replay import Log
from midp.util import interrupts


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run, except its number system."""

    game: GameSource
    log: Log | None
    options: Mapping[str, Any]  # keyword arguments for the Runner, such as `phone` and `seed`


class Run:
    """A started game. Its exception is kept in `crash`, not raised; `step` then does nothing."""

    def __init__(self, setup: Setup, numbers: NumberSystem, observe: bool = False) -> None:
        self.numbers = numbers
        self.trace = numbers.trace if isinstance(numbers, TracedSystem) else None
        self.collisions = PhysicsTracer() if self.trace else CollisionLog()
        """The last frame's collision tests, with `observe`. Frame 0 includes those of `start`."""
        self.values: FlatValues = {}  # the last frame's watched values
        self.outcome: FlatValues = {}  # the `values` that make up the outcome
        self.fixed_values: dict[str, Fixed] = {}
        """The `values` that are fixed point, before their conversion to floats."""
        self.crash: BaseException | None = None
        observer = self.collisions if observe else None
        self.runner = Runner(setup.game, numbers=numbers, input=setup.log, **setup.options)
        self._try(lambda: self.runner.start(observer))

    def _try(self, action: Callable[[], object]) -> bool:
        """Return whether `action` succeeded. Only errors that are not the game's are raised."""
        try:
            action()
        except (Exception, SystemExit) as error:
            if crash_frame(error) is None:
                raise
            self.crash = error
        return self.crash is None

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
        if self._try(runner.step):
            self.values, self.outcome, self.fixed_values = {}, {}, {}
            for name, value in runner.watched.items():
                flatten(str(name), value, self.values, self.fixed_values)
                if name in runner.backend.outcome:
                    flatten(name, value, self.outcome, self.fixed_values)
