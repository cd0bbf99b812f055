"""The command line. Each command imports what it needs only when it runs, so `--help` is fast."""

import sys

import typer

import midp
from midp.cli import batch, check, compare, listings, new, numbers, play, run, search
from midp.cli.console import flush_output, report_failure
from midp.util import interrupts

app = typer.Typer(
    help="Run retro games to frames, replay input logs, and compare fixed point with float.\n\n"
    "GAME is a bundled game's name, a Python file or folder, a .jar or a .jad.\n\n"
    "Exit status: 0 success; 1 a check failed or the game crashed; 2 bad input; "
    "128 + N ended by signal N.",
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
    search.search,
    batch.batch,
    check.check,
    new.new,
    numbers.numbers,
    listings.games,
    listings.phones,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"midp {midp.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", help="Show the version.", callback=_print_version, is_eager=True
    ),
) -> None:
    """Declares the options that come before a command's name."""


def main() -> None:
    try:
        with interrupts.deferred():
            status = app(prog_name="midp", standalone_mode=False)
            flush_output()
    except BaseException as error:
        status = report_failure(error)
    sys.exit(status or 0)
