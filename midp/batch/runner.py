"""A batch from start to finish."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path

from midp.batch import executors
from midp.batch.items import Item, Planner, hash_of_file, list_items
from midp.batch.job import STATUSES, Answer, Job, Limits, Options, Row, failure
from midp.batch.results import GALLERY, RESULTS, Results
from midp.errors import InputError
from midp.replay import whole_number
from midp.util import interrupts
from midp.util.files import StrPath
from midp.util.results import Result


@dataclass(frozen=True)
class Summary(Result):
    items: int
    resumed: int  # of those, how many an earlier run had done
    statuses: dict[str, int]
    failures: list[Row]  # "file", "status" and "reason" of each item that is not ok
    results: str
    gallery: str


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
    """`midp batch`. Only what is wrong with the whole batch raises: an item's fault is its row."""
    if workers is not None and scheduler is not None:
        raise InputError("--workers is for this machine: with --scheduler, the cluster has its own")
    workers = whole_number(
        executors.processors() if workers is None else workers, 1, 1024, "--workers"
    )
    whole_number(limits.megabytes, 256, 1 << 24, "--memory, in MB,")
    if not 0 < limits.seconds <= 1_000_000:
        raise InputError(f"--timeout must be over 0 and up to 1,000,000, not {limits.seconds:g}")
    out = Path(out)
    items = list_items(files, game is not None, out)
    batch = _Batch(Planner(game, options, limits, out, items), Results(out), len(items), progress)
    done = {item: row for item in items if (row := batch.still_true(item))}
    with executors.here(workers) if scheduler is None else executors.cluster(scheduler) as place:
        interrupts.check()
        batch.results.begin(list(done.values()))
        try:
            batch.work([item for item in items if item not in done], place, scheduler is not None)
        finally:
            rows = batch.results.finish([item.name for item in items])
    counts = Counter(row["status"] for row in rows)
    return Summary(
        len(rows),
        len(done),
        {status: counts[status] for status in STATUSES if counts[status]},
        [
            {key: row[key] for key in ("file", "status", "reason")}
            for row in rows
            if row["status"] != "ok"
        ],
        str(out / RESULTS),
        str(out / GALLERY),
    )


class _Batch:
    def __init__(
        self, planner: Planner, results: Results, total: int, progress: Callable[[int, int], None]
    ) -> None:
        self.planner, self.results = planner, results
        self._total, self._progress = total, progress
        self._hash = functools.cache(hash_of_file)

    def _inputs(self, job: Job, key: str, status: str, reads: Iterable[str]) -> Row:
        """What a result came from. A limit counts only for an item that ran into it."""
        limit = {"timeout": job.limits.seconds, "memory": job.limits.megabytes}.get(status)
        folder = job.game and job.game.folder
        files = {name: self._hash(folder / name) for name in reads} if folder else {}
        return {"key": key, "limit": limit, "files": files}

    def still_true(self, item: Item) -> Row | None:
        """An earlier run's row, if the same would come of doing the item again."""
        row = self.results.earlier.get(item.name)
        if row is None or row["status"] == "died" or not row["inputs"]:
            return None
        try:
            job = self.planner.job(item)
            now = self._inputs(job, self.planner.key(job), row["status"], row["inputs"]["files"])
        except InputError:
            return None
        return row if now == row["inputs"] else None

    def work(self, items: list[Item], place: executors.Place, remote: bool) -> None:
        """Jobs are made as there is room for them, so memory does not grow with the batch."""
        waiting = items[::-1]
        out: dict[Future[Answer], tuple[Item, Job, str]] = {}
        while waiting or out:
            room = place.room()
            while waiting and len(out) < room:
                item = waiting.pop()
                try:
                    job = self.planner.job(item)
                    key = self.planner.key(job)
                    sent = self.planner.carrying(job) if remote else job
                except InputError as error:
                    self.results.add(item.name, item.is_log, failure("refused", error), None)
                else:
                    out[place.submit(sent)] = item, job, key
            for future in wait(out, 0.25, FIRST_COMPLETED).done:
                (item, job, key), answer = out.pop(future), place.answer(future)
                inputs = self._inputs(job, key, answer.row["status"], answer.reads)
                self.results.add(item.name, item.is_log, answer, inputs)
            self._progress(len(self.results.rows), self._total)
            interrupts.check()
