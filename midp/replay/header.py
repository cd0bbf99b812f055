"""A log's header: the settings that, together with the events, decide a run."""

import base64
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from midp.arithmetic import number_system
from midp.errors import InputError, quoted, suggest
from midp.phone import Profile, parse_size
from midp.replay.profile_line import read_profile, write_profile
from midp.util.text import escaped

FORMAT = 2  # the newest version
JAR_NUMBERS_FORMAT = 2  # the first in which `numbers` applies to a jar
MAX_FRAMES = 2_000_000
MAX_SAVES = 8 << 20
SEEDS = (-(2**63), 2**63 - 1)
FPS = (1, 1000)


@dataclass(frozen=True)
class Header:
    """A field that is None or empty is one that the log leaves out."""

    version: int | None = None  # only recorded logs have one
    engine: int | None = None
    game: str | None = None
    game_hash: str | None = None
    phone: str | None = None
    profile: Profile | None = None
    screen: tuple[int, int] | None = None
    numbers: str | None = None
    seed: int | None = None
    fps: int | None = None
    font: tuple[str, ...] = ()  # "auto", or a file's name, its hash, and perhaps "embedded"
    midlet: str | None = None
    watch: tuple[str, ...] = ()
    saves: bytes = b""  # the record stores that the run started with
    card: bytes = b""  # the memory card that it started with
    frames: int | None = None
    crash: int | None = None  # the frame in which the game raised

    @property
    def jar_numbers(self) -> str | None:
        """`numbers`, if the log is of a version in which that applies to a jar."""
        return self.numbers if (self.version or 1) >= JAR_NUMBERS_FORMAT else None

    def summary(self) -> str:
        """The main settings that it has, on one line: "game snake, seed 3"."""
        values = {name: getattr(self, name) for name in ("game", "phone", "numbers", "seed")}
        return escaped(
            ", ".join(f"{name} {it}"[:80] for name, it in values.items() if it is not None)
        )

    def lines(self, only: tuple[str, ...] = ()) -> list[str]:
        return [
            f"{name}: {write(value)}"
            for name, (field, _, write) in SETTINGS.items()
            if (value := getattr(self, field)) not in (None, (), b"") and name in (only or SETTINGS)
        ]


def in_version_2(header: Header, is_jar: bool) -> Header:
    """The header of a recording with a card, glyphs or life-cycle events, which version 1 lacks.

    A jar's `numbers` meant nothing in version 1, so it is dropped before it begins to apply.
    """
    return replace(header, version=2, numbers=header.jar_numbers if is_jar else header.numbers)


def whole_number(text: object, low: int, high: int, what: str = "it") -> int:
    """An int in a range. Spreadsheets and data frames may write 30 as 30.0."""
    match = re.fullmatch(r"([-+]?[0-9]{1,30})(\.0{1,2})?", str(text))
    if not match or not low <= int(match[1]) <= high:
        raise InputError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}"
        )
    return int(match[1])


Words = list[str]


def _number(low: int, high: int) -> Callable[[Words], int]:
    return lambda words: whole_number(" ".join(words), low, high)


def _version(words: Words) -> int:
    version = _number(1, 10**9)(words)
    if version > FORMAT:
        raise InputError(
            f"format version {version} is newer than this midp's, which is {FORMAT}: upgrade midp"
        )
    return version


def _escape(text: str) -> str:
    """Names may hold anything, separators and # included."""
    return quote(text, safe="/$[]()+", errors="surrogateescape")


def _names(words: Words) -> tuple[str, ...]:
    return tuple(unquote(word, errors="surrogateescape") for word in words)


def _name(words: Words) -> str:
    return " ".join(_names(words))


def _write_names(names: tuple[str, ...]) -> str:
    return " ".join(map(_escape, names))


def _unpack(words: Words, from_text: Callable[[str], bytes], limit: int, what: str) -> bytes:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(from_text("".join(words)), limit)
    except (ValueError, zlib.error):
        raise InputError(f"{what} is damaged") from None
    if not unpacker.eof:
        raise InputError(f"{what} is cut short, or over the limit of {limit:,} bytes")
    return data


def _read_saves(words: Words) -> bytes:
    return _unpack(words, bytes.fromhex, MAX_SAVES, "the saved data")


def _read_card(words: Words) -> bytes:
    from midp.card.format import MAX_BYTES

    return _unpack(words, base64.b64decode, MAX_BYTES, "the card")


@lru_cache(maxsize=1)  # A full card takes a second, and a log is written many times.
def _write_card(card: bytes) -> str:
    """In Base64, since in hexadecimal a full card would not fit in a log."""
    return base64.b64encode(zlib.compress(card)).decode()


# The name in a log: the field, how to read it from the line's words, and how to write it.
SETTINGS: dict[str, tuple[str, Callable[[Words], Any], Callable[[Any], str]]] = {
    "midp-log": ("version", _version, str),
    "engine": ("engine", _number(0, 10**9), str),
    "game": ("game", _name, _escape),
    "game-hash": ("game_hash", lambda words: _name(words).lower(), str),
    "phone": ("phone", _name, _escape),
    "profile": ("profile", read_profile, write_profile),
    "screen": ("screen", lambda words: parse_size(" ".join(words)), "{0[0]}x{0[1]}".format),
    "numbers": ("numbers", lambda words: number_system(",".join(words)).name, str),
    "seed": ("seed", _number(*SEEDS), str),
    "fps": ("fps", _number(*FPS), str),
    "font": ("font", _names, _write_names),
    "midlet": ("midlet", _name, _escape),
    "watch": ("watch", _names, _write_names),
    "saves": ("saves", _read_saves, lambda data: zlib.compress(data).hex()),
    "card": ("card", _read_card, _write_card),
    "frames": ("frames", _number(0, MAX_FRAMES), str),
    "crash": ("crash", _number(0, MAX_FRAMES - 1), str),
}


def read_setting(name: str, words: Words) -> tuple[str, Any]:
    """The field that a `name: words` line sets, and its value."""
    name = name.lower().replace("_", "-")
    if name not in SETTINGS:
        raise InputError(f"unknown setting {quoted(name)}: {suggest(name, SETTINGS)}")
    field, read, _ = SETTINGS[name]
    if not words:
        raise InputError(f"{name} has no value")
    try:
        return field, read(words)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
