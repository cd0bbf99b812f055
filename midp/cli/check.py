"""`midp check`."""

import typer

from midp.cli.console import command_output, print_json, print_line
from midp.cli.options import GAME, JSON, PHONE, takes


@takes(GAME, PHONE, JSON)
def check(game: str, phone: str | None, as_json: bool) -> None:
    """List a Python game's floats and unrepeatable code, or what a jar needs that midp lacks.

    Example: midp check mygame.py
    """
    from midp.lint import check_game

    with command_output():
        problems = check_game(game, phone)
    if as_json:
        print_json({"ok": not problems, "problems": [problem._asdict() for problem in problems]})
    else:
        for problem in problems:
            print_line(f"{problem.where}: {problem.message}")
        print_line(f"{len(problems) or 'no'} problem{'s' * (len(problems) != 1)}")
    raise typer.Exit(1 if problems else 0)
