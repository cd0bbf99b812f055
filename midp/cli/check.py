"""`midp check`."""

import typer

from midp.cli.console import command_output, print_json, print_line
from midp.cli.options import GAME, JSON, PHONE, takes


@takes(GAME, PHONE, JSON)
def check(game: str, phone: str | None, as_json: bool) -> None:
    """List a Python game's floats and unrepeatable code, or what a jar needs that midp lacks.

    Example: midp check mygame.py
    """
    from midp.lint import check_game, describe_game

    with command_output():
        problems, about = check_game(game, phone), describe_game(game)
    if as_json:
        listed = [problem._asdict() for problem in problems]
        print_json({"ok": not problems, "problems": listed} | about)
    else:
        for name, text in about.items():
            print_line(f"{name.replace('_', ' ')}: {text or 'not given'}")
        for problem in problems:
            print_line(f"{problem.where}: {problem.message}")
        print_line(f"{len(problems) or 'no'} problem{'s' * (len(problems) != 1)}")
    raise typer.Exit(1 if problems else 0)
