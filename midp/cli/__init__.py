"""The command line: arguments in, messages out. Commands import their work when they run."""

import sys
from typing import Annotated

import typer

import midp
from midp.cli import batch, catalogue, compare, play, run
from midp.cli.common import flush_output, report_failure
from midp.util import interrupts

app = typer.Typer(
    help="Run retro games to frames, replay input logs, and compare fixed point with float.\n\n"
    "GAME is a bundled game's name, a Python file or folder, a .jar or a .jad.\n\n"
    "Exit status: 0 done; 1 the answer is no; 2 bad input; 128 + N ended by signal N.",
    epilog="Example: midp run platformer --demo --out demo.gif",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

for command in (
    run.run,
    run.replay,
    compare.compare,
    play.play,
    batch.batch,
    catalogue.check,
    catalogue.new,
    catalogue.games,
    catalogue.phones,
):
    app.command()(command)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"midp {midp.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        with interrupts.deferred():
            status = app(prog_name="midp", standalone_mode=False)
            flush_output()
    except BaseException as error:
        status = report_failure(error)
    sys.exit(status or 0)
