"""Which of the computer's keys and buttons do what, and the file that changes that."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from midp.errors import InputError, quoted, suggest
from midp.phone.keys import KEYS
from midp.util.files import StrPath, read_text

# A phone's key is upper case, as in logs; these are the player's own commands.
COMMANDS = (
    *("pause", "advance", "fast_forward", "rewind", "save", "load", "previous_slot", "next_slot"),
    *("screenshot", "boxes", "take_over", "skip", "help", "quit"),
)
# SDL's standard pad, in the order of its button numbers, and then of its axes.
BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "left stick", "right stick"),
    *("left shoulder", "right shoulder", "up", "down", "left", "right"),
)
AXES = (
    *(("stick left", "stick right"), ("stick up", "stick down")),
    *(("right stick left", "right stick right"), ("right stick up", "right stick down")),
    *(("", "left trigger"), ("", "right trigger")),
)
_PAD = (*BUTTONS, *(name for pair in AXES for name in pair if name))

Bindings = dict[str, list[str]]  # what is done: the keys or buttons that do it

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
_SPELLINGS = {"enter": "return", "esc": "escape", "del": "delete", " ": "space"}
_TYPESET = str.maketrans("\xa0“”‘’", " \"\"''")


class Keymap(NamedTuple):
    keyboard: dict[int, str]  # by key code
    gamepad: dict[str, str]
    names: Bindings  # the keyboard's, for the help


def config_file() -> Path:
    return platformdirs.user_config_path("midp") / "keys.toml"


def read_keymap(path: StrPath | None, key_code: Callable[[str], int]) -> Keymap:
    """The defaults, changed by `path` or the user's file. `key_code` may raise ValueError."""
    if path is None and config_file().exists():
        path = config_file()
    text = "" if path is None else read_text(path, 1 << 16).translate(_TYPESET)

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
        buttons = _merged(_DEFAULTS["gamepad"], tables.get("gamepad", {}), _button)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    return Keymap(
        {key(name): action for action in names for name in names[action]},
        {name: action for action in buttons for name in buttons[action]},
        names,
    )


def _tables(document: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Lines above the first heading are the keyboard's."""
    tables: dict[str, dict[str, Any]] = {}
    for name, value in document.items():
        if not isinstance(value, dict):
            tables.setdefault("keyboard", {})[name] = value
        elif name.lower() in _DEFAULTS:
            tables.setdefault(name.lower(), {}).update(value)
        else:
            raise InputError(f"unknown table {quoted(name)}: {suggest(name, _DEFAULTS)}")
    return tables


def _button(name: str) -> str:
    if name not in _PAD:
        raise InputError(f"unknown gamepad button {quoted(name)}: {suggest(name, _PAD)}")
    return name


def _action(name: str) -> str:
    plain = name.strip().replace("-", "_").replace(" ", "_")
    for spelling in (plain.upper(), plain.lower()):
        if spelling in KEYS or spelling in COMMANDS:
            return spelling
    raise InputError(f"unknown action {quoted(name)}: {suggest(name, (*KEYS, *COMMANDS))}")


def _merged(defaults: Bindings, table: dict[str, Any], code: Callable[[str], object]) -> Bindings:
    """A line replaces its action's defaults, and takes its keys from whatever had them."""
    asked: Bindings = {}
    taken: dict[object, str] = {}
    for written, value in table.items():
        action = _action(written)
        asked.setdefault(action, [])
        for item in value if isinstance(value, list) else [value]:
            if type(item) not in (str, int):
                raise InputError(f'{action} needs a name or a list of names, such as ["z", "x"]')
            name = (str(item).strip() or str(item)).lower()
            name = _SPELLINGS.get(name, name)
            if name and taken.setdefault(code(name), action) != action:
                raise InputError(
                    f"{quoted(name)} is given to both {taken[code(name)]} and {action}"
                )
            asked[action] += [name] if name else []
    kept = {
        action: [name for name in names if code(name) not in taken]
        for action, names in defaults.items()
    }
    return kept | asked
