"""`midp play`."""

from pathlib import Path
from typing import Any

from midp.cli import options as shared
from midp.cli.console import command_output, print_line
from midp.cli.options import flag, option, takes


@shared.one_input
@takes(
    shared.GAME,
    option("input", Path, "LOG", "Play this log first, then give you control."),
    shared.DEMO,
    flag("skip", "Go straight to the log's end, and pause there."),
    flag("paused", "Start paused."),
    flag("mute", "Start with the sound off."),
    flag("show_input", "Show the held keys and the frame number.", "--show-input"),
    shared.RECORD,
    option("frames", int, "N", "Close after N frames."),
    option("keys", Path, "FILE", "A key map to use in place of your keys.toml."),
    option("scale", int, "K", "The window's initial scale. By default the largest that fits."),
    *shared.SETTINGS,
    *shared.GAME_SETUP,
    option("watch", list[str], "FIELD", "A field to show beside the picture. Repeatable.", ()),
    option("saves", Path, "FOLDER", "Keep saved games here, and not in your data folder."),
)
def play(**options: Any) -> None:
    """Play a game in a window, with rewind, save slots and a value search. F1 shows the keys.

    Example: midp play platformer --record run.log
    """
    from midp import player

    with command_output():
        session = player.play(**options)
    print_line(f"{session.emulator.frame} frames, recorded in {session.log_writer.path}")
