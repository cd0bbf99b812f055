"""How a command declares its arguments and options, and the ones that several commands share.

Each is declared once, under the name of the keyword argument that midp's Python API takes for it.
A command lists them in `@takes`, names in its signature only those that it reads, and passes on
the rest as `**options`. To add an Emulator option, put it in GAME_SETUP, which `run` and
`play` take, or in SETTINGS, which `compare` and `batch` take too.
"""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any

import typer

from midp.errors import InputError

REQUIRED: Any = ...  # the default of an option that must be given


def takes(*parameters: Parameter) -> Callable[[Any], Any]:
    """Give a command the signature that typer reads. `--help` lists `parameters` in this order.

    If a name occurs twice, the later declaration is used, in the position of the first. So a
    command can take a shared group, and still move one member up or change its help text.
    """
    by_name = {parameter.name: parameter for parameter in parameters}

    def decorate(command: Any) -> Any:
        command.__signature__ = Signature(list(by_name.values()))
        command.__annotations__ = {name: each.annotation for name, each in by_name.items()}
        return command

    return decorate


def one_input(command: Any) -> Any:
    """Put above `@takes`, to refuse a repeated `--input`.

    Typer keeps only the last value of a single-valued option, so the option is declared as a list.
    """
    declared = signature(command).parameters

    @takes(*declared.values(), declared["input"].replace(annotation=list[Path]))
    @wraps(command)
    def checked(input: list[Path] | None, **options: Any) -> None:
        logs = input or []
        if len(logs) > 1:
            raise InputError(
                f"`midp {command.__name__}` takes one --input, not {' and '.join(map(str, logs))}: "
                "run it once for each log, or give several to `midp batch LOG... --game GAME` "
                "to verify them, or to `midp compare`"
            )
        command(input=logs[0] if logs else None, **options)

    return checked


def _parameter(name: str, kind: type, declaration: Any) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=declaration, annotation=kind)


def argument(name: str, kind: type, metavar: str, help: str, default: Any = REQUIRED) -> Parameter:
    """A positional argument."""
    return _parameter(name, kind, typer.Argument(default, metavar=metavar, help=help))


def option(name: str, kind: type, metavar: str, help: str, default: Any = None) -> Parameter:
    """`--name VALUE`. If `kind` is a list, the option can be repeated."""
    spelling = "--" + name.replace("_", "-")
    return _parameter(name, kind, typer.Option(default, spelling, metavar=metavar, help=help))


def flag(name: str, help: str, spelling: str = "") -> Parameter:
    """`--name`, or else `spelling`, with no value. The command gets True if it was given."""
    return _parameter(name, bool, typer.Option(False, spelling or f"--{name}", help=help))


GAME = argument("game", str, "GAME", "A bundled name, a Python file or folder, a .jar or a .jad.")
JSON = flag("as_json", "Print one JSON object and nothing else.", "--json")

DEMO = flag("demo", "Play the game's own demo log.")
PLAYBACK = (
    option("input", Path, "LOG", "The input log to play."),
    DEMO,
    option("frames", int, "N", "Frames to run. By default the log's length, or 300."),
)
"""Which input is played, and for how long."""

OUT = option(
    "out",
    str,
    "PATH",
    "A folder for PNGs, a .gif, .apng, .mp4 or .wav, a .png contact sheet, "
    "or a .csv of the watched values.",
)
SHOW_INPUT = flag(
    "show_input", "Draw the held keys and the frame number beside the picture.", "--show-input"
)
RECORD = option("record", Path, "LOG", "Write a log that `midp replay` verifies.")
PICTURES = (
    option("scale", int, "K", "Make the pictures K times larger.", 1),
    option("every", int, "K", "Keep every Kth frame.", 1),
)
"""Which frames `--out` writes, and at what size."""

PHONE = option("phone", str, "NAME", "One of `midp phones`, a TOML file, or auto to suit a jar.")
SCREEN = option("screen", str, "WxH", "Override the phone's screen size.")
NUMBERS = option("numbers", str, "SYSTEM", "Such as q16.16, q24.8,round,saturate or float.")
SEED = option("seed", int, "N", "The seed of the game's Random.")
SETTINGS = PHONE, SCREEN, NUMBERS, SEED
"""The Emulator's options that are inputs of the run, beside the game and the log."""

FONT = option("font", Path, "FILE", "A font for other scripts, or auto for the installed ones.")
SOUNDFONT = option("soundfont", Path, "FILE", "Play MIDI through FluidSynth, with this SoundFont.")
WATCH = option("watch", list[str], "FIELD", "A field of the game to watch. Repeatable.", ())
MIDLET = option("midlet", str, "NAME", "Which of a jar's MIDlets to start.")
CARD = option("card", Path, "FOLDER", "Copy this folder's files to a jar's memory card.")
GAME_SETUP = (
    FONT,
    option("saves", Path, "FOLDER", "Keep the game's saved data in this folder between runs."),
    CARD,
    MIDLET,
    WATCH,
    SOUNDFONT,
)
"""The Emulator's other options."""
