"""Against a real scheduler and two workers, each a process of its own on the loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

from midp.batch import executors
from midp.batch.items import BatchItem, JobBuilder
from midp.batch.job import Limits, Options
from midp.catalog import bundled_games

distributed = pytest.importorskip("distributed")


class Cluster(NamedTuple):
    address: str
    workers: list[subprocess.Popen]


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("cluster")
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:

        def start(program, *arguments):
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{program}", *local, *arguments],
                cwd=home,
                env=os.environ | {"MISBEHAVE": "1", "TMPDIR": str(home)},
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler_file = home / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", scheduler_file)
        until(lambda: scheduler_file.exists() and scheduler_file.read_text().rstrip().endswith("}"))
        address = json.loads(scheduler_file.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield Cluster(address, workers)


def test_a_cluster_gives_the_same_files(cli, cluster, game, record, rows, contents, monkeypatch):
    logs = [record(f"{key}.log", key, "FIRE", seed=int(key)) for key in "24567"]
    monkeypatch.setenv("MISBEHAVE", "1")
    cli("batch", *logs, "--game", game, "--memory", 400, "--out", "here")
    cli("batch", *logs, "--game", game, "--memory", 400, "--out", "out", "--scheduler", cluster[0])
    assert [row["status"] for row in rows().values()] == ["memory", "desync", "ok", "ok", "ok"]
    assert contents("out") == contents("here")


def test_workers_need_no_shared_disk(cluster, game, tmp_path):
    games = [game]
    for jar in [entry for entry in bundled_games().values() if entry.suffix == ".jar"][:1]:
        games.append(tmp_path / "copy.jar")
        games[-1].write_bytes(jar.read_bytes())
    items = [BatchItem(str(path), False) for path in games]
    builder = JobBuilder(None, Options(frames=5), Limits(), tmp_path / "out", items)
    jobs = [builder.with_files(builder.build(item)) for item in items]
    for path in games:
        path.rename(path.with_name(f"gone-{path.name}"))
    with executors.dask_executor(cluster.address) as executor:
        for job in jobs:
            result = executor.result(executor.submit(job))
            assert result.row["status"] == "ok" and result.screenshot


def test_a_killed_worker_costs_at_most_its_item(cli, cluster, game, record, rows):
    logs = [record("hangs.log", "1"), *(record(f"{key}.log", key) for key in "567")]
    results, killed = Path("out/results.jsonl").absolute(), []

    def busy():
        for worker in cluster.workers:
            if any(child.cpu_percent(0.1) > 5 for child in psutil.Process(worker.pid).children()):
                return worker

    def kill():
        until(lambda: results.exists() and results.read_text())
        killed.append(until(busy))
        killed[0].kill()

    killer = threading.Thread(target=kill)
    killer.start()
    cli("batch", *logs, "--game", game, "--out", "out", "--timeout", 3, "--scheduler", cluster[0])
    killer.join()
    assert killed
    assert [row["status"] for row in rows().values()] == ["timeout", "ok", "ok", "ok"]


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*unused.getsockname())
        ran = cli("batch", "snake", "--out", "out", "--scheduler", address)
    assert ran.status == 2 and "cannot reach a Dask scheduler" in ran.err


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("batch", "snake", "--out", "out", "--scheduler", "tcp://127.0.0.1:1")
    assert ran.status == 2 and "[cluster]" in ran.err
