"""`midp play`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from midp.cli import common
from midp.cli.common import say, working


def play(
    game: common.Game,
    input: Annotated[
        Path | None, Option("--input", metavar="LOG", help="Play a log, then hand over the keys.")
    ] = None,
    demo: common.Demo = False,
    skip: Annotated[
        bool, Option("--skip", help="Go straight to the log's end, and pause there.")
    ] = False,
    paused: Annotated[bool, Option("--paused", help="Start paused.")] = False,
    record: common.Record = None,
    frames: Annotated[int | None, Option(metavar="N", help="Close after N frames.")] = None,
    keys: Annotated[
        Path | None, Option(metavar="FILE", help="A key map, in place of your keys.toml.")
    ] = None,
    scale: Annotated[
        int | None, Option(metavar="K", help="The window's first size. By default, what fits.")
    ] = None,
    phone: common.Phone = None,
    screen: common.Screen = None,
    numbers: common.Numbers = None,
    seed: common.Seed = None,
    font: common.Font = None,
    saves: Annotated[
        Path | None, Option(metavar="FOLDER", help="For saved games, in place of your data folder.")
    ] = None,
    midlet: common.Midlet = None,
    watch: common.Watch = None,
) -> None:
    """Play a game in a window, with rewind and save slots. F1 shows the keys.

    Example: midp play platformer --record run.log
    """
    from midp import player

    with working():
        session = player.play(
            game,
            input=input,
            demo=demo,
            skip=skip,
            paused=paused,
            record=record,
            frames=frames,
            keys=keys,
            scale=scale,
            phone=phone,
            screen=screen,
            numbers=numbers,
            seed=seed,
            font=font,
            saves=saves,
            midlet=midlet,
            watch=watch or (),
        )
    say(f"{session.emulator.frame} frames, recorded in {session.log_writer.path}")
