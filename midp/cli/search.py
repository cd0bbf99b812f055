"""`midp search`."""

from typing import TYPE_CHECKING, Any

import typer

from midp.cli import options as shared
from midp.cli.console import command_output, print_json, print_line, short_json
from midp.cli.options import argument, option, takes
from midp.util.results import jsonable

if TYPE_CHECKING:
    from midp.search import SearchResult

_MOST_SUGGESTED = 5
_WIDEST_PATH, _WIDEST_VALUE = 48, 30


def _cell(value: Any) -> str:
    return short_json(jsonable(value), _WIDEST_VALUE)


def _print_matches(result: "SearchResult", limit: int) -> None:
    """A row for each path, and a column for each frame."""
    shown = list(result.matches.items())[: limit or None]
    rows = [["path", *(f"frame {step['frame']}" for step in result.steps)]]
    rows += [[path, *map(_cell, values)] for path, values in shown]
    widths = [min(max(map(len, column)), _WIDEST_PATH) for column in zip(*rows, strict=True)]
    print_line("")
    for path, *cells in rows:
        print_line("  ".join([path.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))
    print_line("")
    if more := len(result.matches) - len(shown):
        print_line(f"{more:,} more: add a clue, or see them all with --limit 0")


def _print_result(result: "SearchResult", limit: int) -> None:
    from midp.search.candidates import watch_options

    for step in result.steps:
        print_line(f"{step['condition']} at frame {step['frame']}: {step['left']:,} left")
        if not step["left"]:
            print_line(
                "nothing fits. A game may keep a number scaled or as digits, and show it a few "
                "frames late: try rose, fell and unchanged, at frames where the picture is steady"
            )
            return
    _print_matches(result, limit)
    if len(result.matches) <= _MOST_SUGGESTED:
        print_line(f"to follow them, add to midp run or midp play: {watch_options(result.matches)}")
    elif not limit or len(result.matches) <= limit:
        print_line("add a clue to narrow these down, or follow one with --watch PATH")


@shared.one_input
@takes(
    shared.GAME,
    argument(
        "clues",
        list[str],
        "CLUE",
        "CONDITION at FRAME. A condition is a value, changed, unchanged, rose, fell, rose by N, "
        "fell by N, over N, under N or anything. With no clue, every value is listed.",
        None,
    ),
    *shared.PLAYBACK[:2],
    option("limit", int, "N", "Print at most N paths, or all if N is 0.", 40),
    *shared.SETTINGS,
    shared.FONT,
    shared.CARD,
    shared.MIDLET,
    shared.JSON,
)
def search(clues: list[str] | None, limit: int, as_json: bool, **options: Any) -> None:
    """Find where a game keeps a value, such as its score.

    Example: midp search mole --demo "0 at frame 40, and larger at frame 400"
    """
    from midp.replay import whole_number
    from midp.search import search_log

    whole_number(limit, 0, 10**9, "--limit")
    with command_output(as_json) as progress:
        result = search_log(clues=" ".join(clues or ()), progress=progress, **options)
    if as_json:
        print_json(result.as_json())
    else:
        _print_result(result, limit)
    raise typer.Exit(0 if result.matches else 1)
