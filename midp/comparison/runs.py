"""One side of a comparison: a game running in one number system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from midp.arithmetic import Fixed, NumberSystem
from midp.catalog import JAR_SUFFIXES, find_game
from midp.comparison.collision_log import CollisionLog
from midp.comparison.physics_tracing import PhysicsTracer
from midp.comparison.shadows import TracedSystem
from midp.comparison.source_location import SourceLocator, raised_at
from midp.comparison.values import FlatValues, flatten
from midp.emulator import GameSource, Runner, crash_frame, game_traceback
from midp.phone import Observer
from midp.replay import Log
from midp.util import interrupts

PICTURE = "picture"
"""In an outcome this stands for the screen, unless the game watches a value of that name."""


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run, except its number system."""

    game: GameSource
    log: Log | None
    options: Mapping[str, Any]  # keyword arguments for the Runner, such as `phone` and `seed`
    outcome: tuple[str, ...] = ()  # if not the game's own

    @property
    def is_jar(self) -> bool:
        game = self.game
        return not isinstance(game, type) and find_game(game).suffix.lower() in JAR_SUFFIXES

    def runner(self, numbers: NumberSystem | None = None) -> Runner:
        """A Runner that has not been started. A jar watches the fields that its outcome names."""
        options = dict(self.options)
        if self.outcome and self.is_jar:
            watch = options.get("watch") or (self.log.header.watch if self.log else ())
            named = [watch] if isinstance(watch, str) else list(watch)
            options["watch"] = named + [it for it in self.outcome if it not in (PICTURE, *named)]
        return Runner(self.game, numbers=numbers, input=self.log, **options)


class Crash(NamedTuple):
    """A Python game's exception, or one that ended a jar's thread or callback."""

    frame: int
    where: str | None
    kind: str  # the exception's class
    error: str  # the same, with its message
    traceback: str

    @property
    def identity(self) -> tuple[str, str | None]:
        """What two crashes share if they are one fault. A division by zero has two names."""
        return self.kind.replace("ZeroDivisionError", "ArithmeticException"), self.where


class Run:
    """A game's run. Its exception is kept in `crash`, not raised; `step` then does nothing."""

    def __init__(self, setup: Setup, numbers: NumberSystem) -> None:
        self.setup, self.numbers, self.runner = setup, numbers, setup.runner(numbers)
        self.label = numbers.name  # what reports call this side
        self.locator = _locator(setup, self.runner)
        self.trace = numbers.trace if isinstance(numbers, TracedSystem) else None
        if self.trace:
            self.trace.locator = self.locator
        self.collisions = (PhysicsTracer if self.trace else CollisionLog)(self.locator)
        """The last frame's collision tests, if this is the observer. Frame 0 includes `start`."""
        self.values: FlatValues = {}  # the last frame's watched values
        self.outcome: FlatValues = {}  # the `values` that make up the outcome
        self.fixed_values: dict[str, Fixed] = {}
        """The `values` that are fixed point, before their conversion to floats."""
        self.crash: BaseException | None = None
        self.has_started = False  # whether the game has been loaded, and its frames have begun

    def start(self, observer: Observer | None = None) -> "Run":
        self.has_started = self._try(lambda: self.runner.start(observer))
        return self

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
    def outcome_names(self) -> tuple[str, ...]:
        return self.setup.outcome or self.runner.backend.outcome

    def step(self) -> None:
        interrupts.check()
        if self.crash:
            return
        runner, names = self.runner, self.outcome_names
        if guard := getattr(self.numbers, "guard", None):
            guard.reset(runner.backend.is_jar)
        if runner.device.frame:
            self.collisions.tests.clear()
        if self._try(runner.step):
            self.values, self.outcome, self.fixed_values = {}, {}, {}
            for name, value in runner.watched.items():
                flatten(str(name), value, self.values, self.fixed_values)
                if name in names:
                    flatten(name, value, self.outcome, self.fixed_values)
            for name in self.setup.outcome:
                if name in self.values:  # such as "balls[0].x", which is part of a watched value
                    self.outcome[name] = self.values[name]
                elif name == PICTURE and name not in runner.watched:
                    self.outcome[name] = runner.hashes[0].hex()[:8]

    def crashes(self) -> list[Crash]:
        """The exception that ended the run, or else those of a jar so far."""
        if error := self.crash:
            kind, frame = type(error).__name__, crash_frame(error) or 0
            return [Crash(frame, raised_at(error), kind, f"{kind}: {error}", game_traceback(error))]
        return [self._java_crash(error) for error in self.runner.backend.errors]

    def _java_crash(self, record: dict[str, Any]) -> Crash:
        error = ": ".join(filter(None, [record["exception"], record["message"]]))
        text = "".join([f"{error}\n", *(f"    at {call}\n" for call in record["stack"])])
        where = self.locator.uncaught_at(record)
        return Crash(record["frame"], where, record["exception"].rpartition(".")[2], error, text)

    def close(self) -> None:
        """End a jar's threads."""
        self.runner.close()


def _locator(setup: Setup, runner: Runner) -> SourceLocator:
    if isinstance(setup.game, type) or not runner.backend.is_jar:
        return SourceLocator()
    from midp.comparison.jar_location import JarLocator  # only a jar pays for loading the JVM

    return JarLocator(runner.backend, find_game(setup.game).parent)  # type: ignore[arg-type]
