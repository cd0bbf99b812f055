"""Runs a batch: lists the items, skips those already done, and submits the rest as jobs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path

from midp.batch.executors import JobExecutor, dask_executor, local_executor
from midp.batch.items import BatchItem, JobBuilder, list_items
from midp.batch.job import STATUSES, Job, JobResult, Limits, Options, Row, failure
from midp.batch.labels import label_fields, open_if_jar
from midp.batch.output import GALLERY, RESULTS, OutputFolder
from midp.errors import InputError
from midp.replay import whole_number
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.results import Result
from midp.workers import cpu_count

_WORKER_LOST = ("timeout", "memory", "died")


@dataclass(frozen=True)
class Summary(Result):
    """What `midp batch --json` prints. `results` and `gallery` are the paths of the two files."""

    items: int
    resumed: int  # how many of the items an earlier run had done
    statuses: dict[str, int]
    failures: list[Row]  # the "file", "status" and "reason" of each item that is not ok
    results: str
    gallery: str
    poked: list[Row]  # the "file" and number of "pokes" of each item whose log has any


@interrupts.deferred()
def run_batch(
    files: Iterable[StrPath],
    out: StrPath,
    game: str | None = None,
    *,
    options: Options = Options(),  # noqa: B008
    limits: Limits = Limits(),  # noqa: B008
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Summary:
    """Do what `midp batch` does; docs/batch.md describes the arguments.

    Raises InputError for a problem with the whole batch. A problem with one item goes in its row.
    """
    if workers is not None and scheduler is not None:
        raise InputError("--workers is for this machine: with --scheduler, the cluster has its own")
    workers = whole_number(cpu_count() if workers is None else workers, 1, 1024, "--workers")
    whole_number(limits.megabytes, 256, 1 << 24, "--memory, in MB,")
    if not 0 < limits.seconds <= 1_000_000:
        raise InputError(f"--timeout must be over 0 and up to 1,000,000, not {limits.seconds:g}")
    out = Path(out)
    items = list_items(files, game is not None, out)
    builder, output = JobBuilder(game, options, limits, out, items), OutputFolder(out)
    done = [item.name for item in items if builder.is_current(item, output.earlier.get(item.name))]
    with local_executor(workers) if scheduler is None else dask_executor(scheduler) as executor:
        interrupts.check()
        output.begin(done)
        try:
            for _ in _run_items(items, builder, executor, output):
                progress(len(output.rows), len(items))
                interrupts.check()
        finally:
            rows = output.finish([item.name for item in items], game)
    counts = Counter(row["status"] for row in rows)
    failed = [row for row in rows if row["status"] != "ok"]
    statuses = {status: counts[status] for status in STATUSES if counts[status]}
    failures = [{key: row[key] for key in ("file", "status", "reason")} for row in failed]
    poked = [{key: row[key] for key in ("file", "pokes")} for row in rows if row["pokes"]]
    files_written = str(out / RESULTS), str(out / GALLERY)
    return Summary(len(rows), len(done), statuses, failures, *files_written, poked)


def _label(job: Job) -> Row:
    """A jar's title and so on, for a job whose worker did not live to report them."""
    game = job.game
    jar = game and open_if_jar(game.folder / game.entry if game.folder else game.entry)
    return label_fields(jar) if jar else {}


def _run_items(
    items: list[BatchItem], builder: JobBuilder, executor: JobExecutor, output: OutputFolder
) -> Iterator[None]:
    """Run the items that have no row in `output` yet, yielding at least four times a second.

    A job is built only when the executor has room for it, so memory does not grow with the batch.
    """
    waiting = [item for item in reversed(items) if item.name not in output.rows]
    pending: dict[Future[JobResult], tuple[BatchItem, Job, str]] = {}
    while waiting or pending:
        capacity = executor.capacity()
        while waiting and len(pending) < capacity:
            item = waiting.pop()
            try:
                job = builder.build(item)
                key = builder.key(job)
                sent = builder.with_files(job) if executor.remote else job
            except InputError as error:
                output.add(item.name, item.is_log, failure("refused", error), None)
            else:
                pending[executor.submit(sent)] = item, job, key
        for future in wait(pending, 0.25, FIRST_COMPLETED).done:
            (item, job, key), result = pending.pop(future), executor.result(future)
            if result.row["status"] in _WORKER_LOST:
                result.row.update(_label(job))
            inputs = builder.inputs(job, key, result.row["status"], result.files_read)
            output.add(item.name, item.is_log, result, inputs)
        yield
