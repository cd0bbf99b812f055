"""`midp batch`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from midp.cli import common
from midp.cli.common import print_json, say, working

_MOST_LISTED = 20


def batch(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Recorded logs, games, or folders of either.")
    ],
    out: Annotated[
        Path, Option(metavar="FOLDER", help="For results.jsonl, index.html and the screenshots.")
    ],
    game: Annotated[
        str | None,
        Option("--game", metavar="GAME", help="Every FILE is a log of this game, and none is run."),
    ] = None,
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes to use. By default one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Work on a Dask cluster instead.")
    ] = None,
    timeout: Annotated[float, Option(metavar="SECONDS", help="The most time for an item.")] = 120,
    memory: Annotated[int, Option(metavar="MB", help="The most memory for an item.")] = 2048,
    watch: Annotated[
        list[str] | None, Option(metavar="FIELD", help="Add a field to the outcome. Repeatable.")
    ] = None,
    font: common.Font = None,
    input: common.Input = None,
    demo: common.Demo = False,
    frames: common.Frames = None,
    phone: common.Phone = None,
    screen: common.Screen = None,
    numbers: common.Numbers = None,
    seed: common.Seed = None,
    as_json: common.Json = False,
) -> None:
    """Verify many logs, or run many games to screenshots. A rerun resumes.

    Example: midp batch submissions/ --game snake --out results/
    """
    from midp.batch import Limits, Options, run_batch

    options = Options(frames, input, demo, phone, screen, numbers, seed, font, tuple(watch or ()))
    with working(as_json, "items") as progress:
        summary = run_batch(
            files,
            out,
            game,
            options=options,
            limits=Limits(timeout, memory),
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(summary.as_json())
    else:
        for row in summary.failures[:_MOST_LISTED]:
            say(f"{row['status']}: {row['file']}: {row['reason']}")
        counts = ", ".join(f"{count} {status}" for status, count in summary.statuses.items())
        say(counts + (f" ({summary.resumed} from an earlier run)" if summary.resumed else ""))
        say(f"wrote {summary.results} and {summary.gallery}")
    raise typer.Exit(1 if summary.failures else 0)
