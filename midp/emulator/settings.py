"""Deciding a run's settings: the caller's, then the log's, then the game's, then the default."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from midp.arithmetic import NumberSystem, number_system
from midp.arithmetic.floating import JAVA
from midp.errors import InputError
from midp.phone import Profile, find_phone, parse_size
from midp.phone.engine import engine_for
from midp.phone.profile import AUTO, PhoneFile, Size, bundled_phone, is_auto, read_phone
from midp.replay import Log, whole_number
from midp.replay.header import FPS, JAR_NUMBERS_FORMAT, SEEDS
from midp.replay.queries import setting_location

AutoPhone = Callable[[Size | None], Profile | None]
"""Chooses the game's phone, given the screen that was asked for. None means its usual phone."""


def _first(*choices: Any) -> Any:
    return next((choice for choice in choices if choice is not None), None)


@dataclass(frozen=True)
class Settings:
    profile: Profile
    numbers: NumberSystem
    seed: int
    fps: int
    engine: int

    @classmethod
    def decide(
        cls,
        arguments: Mapping[str, Any],
        log: Log,
        game: Mapping[str, Any],
        is_jar: bool,
        auto_phone: AutoPhone = lambda _: None,
    ) -> "Settings":
        header = log.header
        phone = _first(
            arguments["phone"], _logged_phone(log) if arguments["phone"] is None else None
        )
        screen = _first(arguments["screen"], header.screen, None if phone else game.get("screen"))
        size = None if screen is None else parse_size(screen)
        usual = _first(game.get("phone"), "generic")
        profile = find_phone(_first(phone, usual), lambda: auto_phone(size) or find_phone(usual))
        logged = header.jar_numbers if is_jar else header.numbers
        numbers = number_system(_first(arguments["numbers"], logged, game.get("numbers"), "q16.16"))
        if numbers.name == JAVA and not is_jar:
            raise InputError("the number system java is for jars: a Python game can use float")
        return cls(
            profile.with_screen(size) if size else profile,
            numbers,
            whole_number(_first(arguments["seed"], header.seed, 0), *SEEDS, "the seed"),
            whole_number(_first(header.fps, game.get("fps"), 20), *FPS, "fps"),
            engine_for(header.engine),
        )


def recorded_numbers(numbers: NumberSystem, log: Log, is_jar: bool) -> tuple[int, str | None]:
    """The format version and the `numbers` line of a recording, given the `log` that it plays.

    The version is the oldest that can hold the recording. In version 1 a jar's `numbers` means
    nothing, but is part of what the check lines hash, so it is carried over.
    """
    if not is_jar:
        return 1, numbers.name
    if numbers.name != JAVA:
        return JAR_NUMBERS_FORMAT, numbers.name
    if log.header.jar_numbers == JAVA:
        return JAR_NUMBERS_FORMAT, JAVA
    return 1, log.header.numbers if log.header.version == 1 else None


def _logged_phone(log: Log) -> Profile | PhoneFile | str | None:
    """The profile in the log, unless its `phone` line has been edited to name another."""
    name, profile = log.header.phone, log.header.profile
    if name is None or (profile and profile.name == name.lower()):
        return profile
    if is_auto(name):
        return AUTO
    try:
        if name.lower().endswith(".toml"):  # only beside the log, which may be untrusted
            file = read_phone(log.folder / Path(name).name)
            find_phone(file)  # so that an error in it names the log's line too
            return file
        return bundled_phone(name)
    except InputError as error:
        raise InputError(f"{setting_location(log, 'phone')}: {error}") from None
