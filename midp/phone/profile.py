"""Phone profiles: the bundled ones and the user's own, all read from TOML."""

import dataclasses
import datetime
import functools
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from midp.errors import InputError, quoted, suggest
from midp.phone import identity
from midp.phone.keys import ACTIONS, GAME_A, STANDARD_CODES, VENDOR_KEYS, key_name
from midp.util.files import StrPath, read_text

AUTO = "auto"  # in place of a phone's name: the one that suits the jar
MAX_SCREEN = 2048
MAX_SPEED = 1_000_000
COLOUR_DEPTHS = (1, 2, 4, 8, 12, 15, 16, 18, 24)

Size = tuple[int, int]


class Weights(NamedTuple):
    """What a jar's costlier operations take on a phone. A simple bytecode takes 1."""

    array: int = 1  # reading or writing an element
    divide: int = 1  # an int division or remainder
    long_divide: int = 1
    floating: int = 1  # adding, multiplying, comparing or converting floats
    copy: int = 1  # copying 16 elements of an array
    draw_us: int = 20  # microseconds for one draw, to which all native calls are in proportion


@dataclass(frozen=True)
class Profile:
    """A model of phone. docs/phones.md describes each setting."""

    name: str
    model: str
    screen: Size
    canvas: Size  # a jar's Canvas, less the title and soft-key bars
    full_canvas: Size  # the same in full-screen mode
    colour_bits: int
    heap_kb: int
    fonts: tuple[int, int, int]  # line heights: small, medium, large
    keys: tuple[int, ...]  # codes, in the order of VENDOR_KEYS
    game_keys: tuple[str, ...]  # the keys for GAME_A to GAME_D
    cldc: str
    midp: str
    speed: int  # a jar's simple bytecodes per millisecond
    chosen: tuple[str, ...] = dataclasses.field(default=(), compare=False)
    """The settings that we chose ourselves, having no source for the real handset's."""
    weights: Weights | None = None
    """None on `generic` and in older recordings, whose jars are timed by simpler rules."""
    # What it says of itself. The defaults are what `generic` and older recordings have.
    platform: str = ""
    touch: bool = True
    apis: tuple[str, ...] | None = None
    encoding: str = "ISO-8859-1"
    locale: str = "en-US"
    date: datetime.datetime | None = None
    properties: tuple[tuple[str, str], ...] = ()

    @functools.cached_property
    def key_codes(self) -> dict[str, int]:
        return dict(zip(VENDOR_KEYS, self.keys, strict=True)) | STANDARD_CODES

    @functools.cached_property
    def actions(self) -> dict[str, int]:
        """Key name to game action."""
        return {key: GAME_A + index for index, key in enumerate(self.game_keys)} | ACTIONS

    def image_bytes(self, width: int, height: int) -> int:
        """Phones store a 12-bit pixel in two bytes, and an 18- or 24-bit one in four."""
        bits = 1 << (self.colour_bits - 1).bit_length()
        return (width * height * bits + 7) // 8

    def with_screen(self, screen: Size) -> "Profile":
        """The same phone with another screen, and bars as thick as before."""

        def fitted(canvas: Size) -> Size:
            bars = self.screen[1] - canvas[1]
            return screen[0], screen[1] - min(bars, screen[1] // 3)

        if screen == self.screen:
            return self
        canvas, full_canvas = fitted(self.canvas), fitted(self.full_canvas)
        return dataclasses.replace(self, screen=screen, canvas=canvas, full_canvas=full_canvas)

    def as_table(self) -> dict[str, Any]:
        """The settings that decide a run, as `profile_from` reads them.

        A recording hashes these, so a setting that older ones lack is left out at its default.
        """
        unset = [name for name in identity.READERS if getattr(self, name) == getattr(Profile, name)]
        left_out = ("model", "chosen", *unset)
        table = {name: getattr(self, name) for name in _READERS if name not in left_out}
        table |= {name: "{}x{}".format(*table[name]) for name in _SIZES}
        if weights := table.pop("weights"):
            table["weights"] = weights._asdict()
        if self.date:
            table["date"] = f"{self.date:%Y-%m-%dT%H:%M:%S}"
        if self.properties:
            table["properties"] = dict(self.properties)
        return table | {"keys": {key.lower(): self.key_codes[key] for key in VENDOR_KEYS}}


def parse_size(value: object) -> Size:
    """A screen size from "240x320" or a pair."""
    text = "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise InputError(f"{quoted(value)} is not a size: write WIDTHxHEIGHT, such as 176x208")
    width, height = int(match[1]), int(match[2])
    if not (1 <= width <= MAX_SCREEN and 1 <= height <= MAX_SCREEN):
        raise InputError(f"a screen is 1 to {MAX_SCREEN} pixels each way, not {width}x{height}")
    return width, height


def _whole(value: Any, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,12}\s*", value):
        value = int(value)
    if type(value) is not int or not low <= value <= high:
        raise InputError(f"need a whole number from {low:,} to {high:,}, not {quoted(value)}")
    return value


def _one_of(value: Any, choices: tuple[Any, ...]) -> Any:
    for choice in choices:
        if str(choice) == str(value):
            return choice
    raise InputError(f"need one of {', '.join(map(str, choices))}, not {quoted(value)}")


def _items(value: Any, count: int) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise InputError(f"need a list of {count}, not {quoted(value)}")
    return list(value)


def _codes(value: Any) -> dict[str, int]:
    if not isinstance(value, dict):
        raise InputError("need a table of codes, such as { soft_left = -6 }")
    codes = {key_name(key): _whole(code, -(2**31), 2**31 - 1) for key, code in value.items()}
    if fixed := [key for key in codes if key in STANDARD_CODES]:
        raise InputError(f"MIDP fixes the code of key {fixed[0]}")
    return codes


def _weights(value: Any) -> dict[str, int]:
    if not isinstance(value, dict):
        raise InputError("need a table, such as { divide = 10 }")
    weights = {}
    for name, weight in value.items():
        if name.lower() not in Weights._fields:
            raise InputError(f"unknown weight {quoted(name)}: {suggest(name, Weights._fields)}")
        try:
            weights[name.lower()] = _whole(weight, 1, 10_000)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return weights


_SIZES = ("screen", "canvas", "full_canvas")
_READERS: dict[str, Any] = {
    "name": lambda value: re.sub(r"[^\w.+-]+", "-", str(value).strip().lower())[:60] or "custom",
    "model": str,
    **dict.fromkeys(_SIZES, parse_size),
    "colour_bits": lambda value: _one_of(value, COLOUR_DEPTHS),
    "heap_kb": lambda value: _whole(value, 1, 1024 * 1024),
    "fonts": lambda value: tuple(_whole(height, 5, 64) for height in _items(value, 3)),
    "keys": _codes,
    "game_keys": lambda value: tuple(key_name(key) for key in _items(value, 4)),
    "cldc": lambda value: _one_of(value, ("1.0", "1.1")),
    "midp": lambda value: _one_of(value, ("1.0", "2.0")),
    "speed": lambda value: _whole(value, 10, MAX_SPEED),
    "weights": _weights,
    **identity.READERS,
    "chosen": lambda value: tuple(
        map(str, value) if isinstance(value, list) else str(value).split()
    ),
}


def profile_from(table: dict[str, Any], base: Profile | None) -> Profile:
    """A profile from its settings; what they leave out comes from `base`."""
    settings: dict[str, Any] = {}
    for name, value in table.items():
        if name.lower() not in _READERS:
            hint = suggest(name, [*_READERS, "base"])
            raise InputError(f"unknown setting {quoted(name)}: {hint}")
        try:
            settings[name.lower()] = _READERS[name.lower()](value)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    codes = (base.key_codes if base else STANDARD_CODES) | settings.get("keys", {})
    for key, code in codes.items():
        if clashes := [other for other in codes if other != key and codes[other] == code]:
            raise InputError(f"keys: {key.lower()} and {clashes[0].lower()} both have code {code}")
        if code == 0:
            raise InputError(f"keys: {key.lower()} cannot be 0, which MIDP keeps for no key")
    settings["keys"] = tuple(codes[key] for key in VENDOR_KEYS)
    if "weights" in settings:
        inherited = base.weights if base and base.weights else Weights()
        settings["weights"] = inherited._replace(**settings["weights"])
    if "properties" in settings:
        properties = dict(base.properties if base else ()) | settings["properties"]
        settings["properties"] = tuple(sorted(properties.items()))
    if base is None:
        return Profile(**settings)
    profile = dataclasses.replace(base.with_screen(settings.get("screen", base.screen)), **settings)
    for name in _SIZES:
        width, height = getattr(profile, name)
        if width > profile.screen[0] or height > profile.screen[1]:
            raise InputError(f"{name}: {width}x{height} does not fit on the screen")
    return profile


@functools.cache
def bundled_phones() -> dict[str, Profile]:
    tables, vendors = (
        tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
        for name in ("phones.toml", "vendors.toml")
    )
    generic = profile_from({"name": "generic"} | tables["generic"], None)
    bases = {vendor: profile_from(table, generic) for vendor, table in vendors.items()}
    return {
        name: profile_from({"name": name} | table, bases.get(name.partition("-")[0], generic))
        for name, table in tables.items()
    }


def is_auto(setting: object) -> bool:
    """Whether a `phone` or a `font` is "auto"."""
    return isinstance(setting, str | Path) and str(setting).lower() == AUTO


def bundled_phone(name: str) -> Profile:
    if name.lower() not in bundled_phones():
        raise InputError(
            f"unknown phone {quoted(name)}: {suggest(name, [*bundled_phones(), AUTO])}"
        )
    return bundled_phones()[name.lower()]


class PhoneFile(NamedTuple):
    """The settings in a user's TOML file, which need not be read again where they are used."""

    name: str
    table: dict[str, Any]


def read_phone(phone: StrPath | Profile | PhoneFile) -> str | Profile | PhoneFile:
    """What a `phone` argument stands for: AUTO, a profile, or the contents of a file."""
    if isinstance(phone, Profile | PhoneFile):
        return phone
    name = os.fspath(phone)
    if is_auto(name):
        return AUTO
    if name.lower() in bundled_phones() or not (
        name.lower().endswith(".toml") or os.path.isfile(name)
    ):
        return bundled_phone(name)
    text = read_text(name, 1 << 16).replace("\xa0", " ")  # as pasted from a web page
    try:
        return PhoneFile(name, {key.lower(): value for key, value in tomllib.loads(text).items()})
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}") from None


def find_phone(
    phone: StrPath | Profile | PhoneFile, auto: Callable[[], Profile] | None = None
) -> Profile:
    """A bundled phone by name, or the user's own by the path of its TOML file.

    `auto` gives the phone that "auto" stands for, here or as a file's `base`. By default `generic`.
    """
    found = read_phone(phone)
    if isinstance(found, Profile):
        return found
    if isinstance(found, str):
        return auto() if auto else bundled_phone("generic")
    table = dict(found.table)
    try:
        base_name = str(table.pop("base", "generic"))
        if not table and base_name.lower() == "generic":
            raise InputError('it has no settings, such as screen = "176x208"')
        base = find_phone(AUTO, auto) if is_auto(base_name) else bundled_phone(base_name)
        stem = Path(found.name).stem
        named = {"name": AUTO if base.name == AUTO else stem, "model": stem, "chosen": ""} | table
        if "model" in table:
            named.setdefault("platform", str(table["model"]).replace(" ", ""))
        return profile_from(named, base)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{found.name}: {error}") from None
