"""`midp batch`."""

from pathlib import Path
from typing import Any

import typer

from midp.cli import options as shared
from midp.cli.console import command_output, print_json, print_line
from midp.cli.options import REQUIRED, argument, option, takes

_MAX_FAILURES_LISTED = 20


@shared.one_input
@takes(
    argument("files", list[str], "FILE...", "Recorded logs, games, or folders of either."),
    option("out", Path, "FOLDER", "For results.jsonl, index.html and the screenshots.", REQUIRED),
    option("game", str, "GAME", "Treat every FILE as a log of this game, never as code to run."),
    option("workers", int, "N", "Processes to use. By default one for each core."),
    option("scheduler", str, "ADDRESS", "Run on this Dask cluster, not in local processes."),
    option("timeout", float, "SECONDS", "The time limit for each item.", 120),
    option("memory", int, "MB", "The memory limit for each item.", 2048),
    option("watch", list[str], "FIELD", "Add a field to the outcome. Repeatable.", ()),
    shared.FONT,
    shared.CARD,
    *shared.PLAYBACK,
    *shared.SETTINGS,
    shared.JSON,
)
def batch(
    files: list[str],
    out: Path,
    game: str | None,
    workers: int | None,
    scheduler: str | None,
    timeout: float,
    memory: int,
    watch: list[str],
    as_json: bool,
    **options: Any,
) -> None:
    """Verify many logs, or run many games to screenshots. A rerun resumes.

    Example: midp batch submissions/ --game snake --out results/
    """
    from midp.batch import Limits, Options, run_batch
    from midp.replay.pokes import describe_pokes

    with command_output(as_json, "items") as progress:
        summary = run_batch(
            files,
            out,
            game,
            options=Options(watch=tuple(watch), **options),
            limits=Limits(timeout, memory),
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(summary.as_json())
    else:
        for row in summary.failures[:_MAX_FAILURES_LISTED]:
            print_line(f"{row['status']}: {row['file']}: {row['reason']}")
        for row in summary.poked[:_MAX_FAILURES_LISTED]:
            print_line(f"{describe_pokes(row['pokes'])}: {row['file']}")
        counts = ", ".join(f"{count} {status}" for status, count in summary.statuses.items())
        counts += f"; {len(summary.poked)} of them poked" * bool(summary.poked)
        print_line(
            counts + (f" ({summary.resumed} from an earlier run)" if summary.resumed else "")
        )
        print_line(f"wrote {summary.results} and {summary.gallery}")
    raise typer.Exit(1 if summary.failures else 0)
