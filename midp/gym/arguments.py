"""An environment's arguments in the forms that JSON and pickle can hold."""

import copy
import os
import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from midp.arithmetic import NumberSystem
from midp.catalog import find_game, portable_path
from midp.emulator import portable_class
from midp.phone import Profile
from midp.phone.profile import is_auto
from midp.replay import Log
from midp.util.files import StrPath


def read_input(input: Log | StrPath) -> Log:
    """The `input` option as a Log. A string with a line break is the text of one."""
    if isinstance(input, str) and "\n" in input:
        return Log.parse(input, "input")
    return Log.load(input)


def restart_options(options: dict[str, Any], phone: Profile) -> dict[str, Any]:
    """An Emulator's arguments, made to mean the same in any working folder.

    `phone` is the one that they led to, so that a restart neither reads nor chooses it again.
    """
    options = options | {"phone": phone}
    if not isinstance(options["game"], type):
        options["game"] = portable_path(find_game(options["game"]).absolute())
    for name in ("font", "saves", "soundfont", "card"):
        value = options.get(name)
        if isinstance(value, str | os.PathLike) and not (name == "font" and is_auto(value)):
            options[name] = Path(value).absolute()
    if options.get("input"):
        log = options["input"] = copy.copy(options["input"])
        log.folder = log.folder.absolute()
    return options


def as_json_argument(value: Any) -> Any:
    """An argument that means the same and that JSON can hold, or else the argument itself."""
    if isinstance(value, os.PathLike):
        # A bare name would mean a bundled game or phone.
        return os.fspath(value) if os.path.dirname(value) else os.path.join(os.curdir, value)
    if isinstance(value, Log):
        return value if _may_need_its_folder(value) else str(value)
    if isinstance(value, NumberSystem):
        return str(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: as_json_argument(item) for key, item in value.items()}
    if isinstance(value, set):
        return sorted(map(as_json_argument, value), key=ascii)
    if type(value) in (list, tuple):
        return type(value)(map(as_json_argument, value))
    return value


def _may_need_its_folder(log: Log) -> bool:
    """Whether the log names a font's or a phone's file, which is looked for beside it."""
    font, phone = log.header.font, (log.header.phone or "").lower()
    names_file = phone.endswith(".toml") or bool(font and not is_auto(font[0]))
    return names_file and log.folder != Path()


def picklable(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments in a dict that can be pickled even if they are lambdas or local classes."""
    return _WithFunctions(arguments) if any(map(callable, arguments.values())) else arguments


class _WithFunctions(dict[str, Any]):
    """A dict whose values are pickled by cloudpickle."""

    def __reduce__(self) -> tuple[Any, ...]:
        # A Game class goes as the emulator's does, so that the two get the same class.
        game = {"game": portable_class(self["game"])} if isinstance(self.get("game"), type) else {}
        return _unpickle, (cloudpickle.dumps(self | dict.fromkeys(game)), game)

    def __deepcopy__(self, memo: dict[int, Any]) -> "_WithFunctions":
        return _WithFunctions(copy.deepcopy(dict(self), memo))


def _unpickle(data: bytes, game: dict[str, Any]) -> _WithFunctions:
    return _WithFunctions(pickle.loads(data) | game)
