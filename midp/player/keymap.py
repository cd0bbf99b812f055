"""The key map: default keyboard and gamepad bindings, and the keys.toml that overrides them.

An action is either a phone key, in upper case as in logs, or one of the player's COMMANDS.
"""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from midp.errors import InputError, quoted, suggest
from midp.phone.keys import KEYS
from midp.util.files import StrPath, read_text

COMMANDS = (
    *("pause", "advance", "fast_forward", "rewind", "save", "load", "previous_slot", "next_slot"),
    *("screenshot", "boxes", "take_over", "skip", "volume_down", "volume_up", "mute"),
    *("watch", "show_input", "search", "help", "quit"),
)
BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "left stick", "right stick"),
    *("left shoulder", "right shoulder", "up", "down", "left", "right"),
)
"""The buttons of SDL's standard gamepad, by number."""
AXES = (
    *(("stick left", "stick right"), ("stick up", "stick down")),
    *(("right stick left", "right stick right"), ("right stick up", "right stick down")),
    *(("", "left trigger"), ("", "right trigger")),
)
"""The same gamepad's axes, by number: the names of the negative and positive directions."""
_GAMEPAD_INPUTS = (*BUTTONS, *(name for pair in AXES for name in pair if name))

Bindings = dict[str, list[str]]
"""For each action, the names of the keys or buttons that are bound to it."""

_DEFAULTS: dict[str, Bindings] = {
    "keyboard": {
        **{key: [key.lower()] for key in ("UP", "DOWN", "LEFT", "RIGHT")},
        **{"FIRE": ["space", "return", "keypad enter"], "CLEAR": ["c", "delete"]},
        **{"SOFT_LEFT": ["q"], "SOFT_RIGHT": ["w"]},
        **{"STAR": ["e", "keypad *"], "POUND": ["r", "keypad /"]},
        **{digit: [digit, f"keypad {digit}"] for digit in "0123456789"},
        **{"pause": ["p"], "advance": ["n"], "fast_forward": ["tab"], "rewind": ["backspace"]},
        **{"save": ["f5"], "load": ["f9"], "previous_slot": ["f6"], "next_slot": ["f7"]},
        **{"screenshot": ["f12"], "boxes": ["f3"], "take_over": ["t"], "skip": ["end"]},
        **{"volume_down": ["-", "keypad -"], "volume_up": ["=", "+", "keypad +"], "mute": ["m"]},
        **{"watch": ["f2", "v"], "show_input": ["f8", "i"], "search": ["f4", "f"]},
        **{"help": ["f1", "h"], "quit": ["escape"]},
    },
    "gamepad": {
        **{key: [key.lower(), f"stick {key.lower()}"] for key in ("UP", "DOWN", "LEFT", "RIGHT")},
        **{"FIRE": ["a"], "0": ["b"], "STAR": ["x"], "POUND": ["y"]},
        **{"SOFT_LEFT": ["left shoulder"], "SOFT_RIGHT": ["right shoulder"]},
        **{"rewind": ["left trigger"], "fast_forward": ["right trigger"]},
        **{"pause": ["start"], "help": ["back"]},
    },
}
_KEY_ALIASES = {"enter": "return", "esc": "escape", "del": "delete", " ": "space"}
_PLAIN_PUNCTUATION = str.maketrans("\xa0“”‘’", " \"\"''")
"""Undoes a word processor's curly quotes and non-breaking spaces."""


class Keymap(NamedTuple):
    keyboard: dict[int, str]  # actions by key code
    gamepad: dict[str, str]  # actions by the name of a button or stick direction
    key_names: Bindings  # the keyboard's bindings, for the help panel


def config_file() -> Path:
    return platformdirs.user_config_path("midp") / "keys.toml"


def read_keymap(path: StrPath | None, key_code: Callable[[str], int]) -> Keymap:
    """The default bindings, overridden by the file at `path`, or else by the user's keys.toml.

    `key_code` converts a key's name to its code, and raises ValueError for an unknown name.
    """
    if path is None and config_file().exists():
        path = config_file()
    text = "" if path is None else read_text(path, 1 << 16).translate(_PLAIN_PUNCTUATION)

    def key(name: str) -> int:
        try:
            return key_code(name)
        except ValueError:
            raise InputError(
                f"unknown key {quoted(name)}: keys have names like a, f5, space, "
                "left shift and keypad 8"
            ) from None

    try:
        tables = _tables(tomllib.loads(text))
        names = _merged(_DEFAULTS["keyboard"], tables.get("keyboard", {}), key)
        buttons = _merged(_DEFAULTS["gamepad"], tables.get("gamepad", {}), _check_button)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    return Keymap(
        {key(name): action for action in names for name in names[action]},
        {name: action for action in buttons for name in buttons[action]},
        names,
    )


def _tables(document: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The file's tables by name. Lines above the first heading belong to [keyboard]."""
    tables: dict[str, dict[str, Any]] = {}
    for name, value in document.items():
        if not isinstance(value, dict):
            tables.setdefault("keyboard", {})[name] = value
        elif name.lower() in _DEFAULTS:
            tables.setdefault(name.lower(), {}).update(value)
        else:
            raise InputError(f"unknown table {quoted(name)}: {suggest(name, _DEFAULTS)}")
    return tables


def _check_button(name: str) -> str:
    if name not in _GAMEPAD_INPUTS:
        raise InputError(f"unknown gamepad button {quoted(name)}: {suggest(name, _GAMEPAD_INPUTS)}")
    return name


def _parse_action(name: str) -> str:
    plain = name.strip().replace("-", "_").replace(" ", "_")
    for spelling in (plain.upper(), plain.lower()):
        if spelling in KEYS or spelling in COMMANDS:
            return spelling
    raise InputError(f"unknown action {quoted(name)}: {suggest(name, (*KEYS, *COMMANDS))}")


def _merged(defaults: Bindings, table: dict[str, Any], code: Callable[[str], object]) -> Bindings:
    """Each line of `table` replaces one action's keys, and unbinds those from other actions."""
    overrides: Bindings = {}
    bound_to: dict[object, str] = {}
    for written, value in table.items():
        action = _parse_action(written)
        overrides.setdefault(action, [])
        for item in value if isinstance(value, list) else [value]:
            if type(item) not in (str, int):
                raise InputError(f'{action} needs a name or a list of names, such as ["z", "x"]')
            name = (str(item).strip() or str(item)).lower()
            name = _KEY_ALIASES.get(name, name)
            if name and bound_to.setdefault(code(name), action) != action:
                raise InputError(
                    f"{quoted(name)} is bound to both {bound_to[code(name)]} and {action}"
                )
            overrides[action] += [name] if name else []
    kept = {
        action: [name for name in names if code(name) not in bound_to]
        for action, names in defaults.items()
    }
    return kept | overrides
