"""The worker pool, tested with plain functions."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from midp.errors import WriteError
from midp.workers import RemoteTraceback, WorkerError, WorkerPool, cpu_count, scratch_folder
from midp.workers import pool as pool_module

posix = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@pytest.fixture
def pool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(WorkerPool()) as pool:
        yield pool


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_calls_run_in_another_process_which_is_reused(pool):
    assert os.getpid() != pool.run(os.getpid) == pool.run(os.getpid)
    data = os.urandom(3_000_000)
    assert pool.run(lambda: data[::-1]) == data[::-1]


def test_a_worker_is_not_shared_between_owners(pool):
    pids = [pool.run(os.getpid, owner=owner) for owner in (None, "a", "a", "b", None)]
    assert pids[0] == pids[1] == pids[2] and len(set(pids)) == 3
    assert has_ended(pids[0])


def test_stdin_is_empty_stdout_is_discarded_and_stderr_is_shared(capfd, pool):
    def call():
        print("\N{SNOWMAN}", flush=True)
        os.write(1, b"out")
        os.write(2, b"err")
        return sys.stdin.read()

    assert pool.run(call) == ""
    assert capfd.readouterr() == ("", "err")


def test_printing_as_python_starts_does_no_harm(pool, tmp_path, monkeypatch):
    Path("sitecustomize.py").write_text("print('one\\ntwo', end='', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert pool.run(lambda: "sitecustomize" in sys.modules)


def test_the_current_folder_is_imported_from_only_if_it_is_in_the_path(pool):
    Path("nearby.py").write_text("VALUE = 7")
    with pytest.raises(ModuleNotFoundError):
        pool.run(lambda: __import__("nearby"))
    with closing(WorkerPool([""])) as other:
        assert other.run(lambda: __import__("nearby").VALUE) == 7


def test_an_exception_keeps_its_type_notes_attributes_and_traceback(pool):
    class Local(BaseException):
        pass

    def call():
        error = Local("text")
        error.add_note("a note")
        error.mark = 5
        raise error

    with pytest.raises(Local, match="text") as raised:
        pool.run(call)
    error = raised.value
    assert (error.__notes__, error.mark) == (["a note"], 5)
    assert isinstance(error.__cause__, RemoteTraceback) and "in call" in str(error.__cause__)


def test_what_cannot_be_pickled_is_an_error(pool):
    class TwoArguments(Exception):
        def __init__(self, first, second):
            super().__init__(first + second)

    def call():
        raise TwoArguments("a", "b")

    with pytest.raises(RuntimeError, match="TwoArguments: ab"):
        pool.run(call)
    with pytest.raises(TypeError, match="pickle"):
        pool.run(lambda: threading.Lock())


@posix
@pytest.mark.parametrize(
    ("call", "message"),
    [(partial(os._exit, 3), "exited with status 3"), (partial(signal.raise_signal, 9), "signal 9")],
)
def test_a_death_is_described_and_the_pool_goes_on(pool, call, message):
    with pytest.raises(WorkerError, match=message) as raised:
        pool.run(call)
    assert raised.value.kind == "died" and pool.run(lambda: 1) == 1


def test_an_idle_worker_exits_and_is_replaced(pool):
    def call():
        sys.modules["midp.workers.worker"].IDLE_SECONDS = 0.05
        return os.getpid(), scratch_folder()

    pid, scratch = pool.run(call)
    until(lambda: has_ended(pid))
    assert not scratch.exists() and pool.run(os.getpid) != pid


def test_a_worker_that_cannot_start_is_an_error(pool, monkeypatch):
    monkeypatch.setattr(pool_module, "_PROGRAM", "pass")
    with pytest.raises(WorkerError, match="no process would start"):
        pool.run(os.getpid)


def test_a_full_temporary_folder_is_named(pool, monkeypatch):
    def mkdtemp(prefix):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(tempfile, "mkdtemp", mkdtemp)
    with pytest.raises(WriteError, match=r"temporary folder.*No space left"):
        pool.run(os.getpid)


def test_the_time_limit_does_not_count_compiling(pool):
    def call(compiling_seconds, other_seconds):
        from numba.core.compiler_lock import global_compiler_lock

        with global_compiler_lock:
            with global_compiler_lock:
                pass
            time.sleep(compiling_seconds)
        time.sleep(other_seconds)
        return os.getpid(), scratch_folder()

    pool.run(partial(call, 0, 0))  # which imports numba
    pid, scratch = pool.run(partial(call, 2, 0), seconds=1)
    with pytest.raises(WorkerError, match=r"limit of 0\.2 s") as raised:
        pool.run(partial(call, 0, 60), seconds=0.2)
    assert raised.value.kind == "timeout" and has_ended(pid) and not scratch.exists()


def test_the_memory_limit_counts_children(pool):
    child = "import time; kept = b'x' * 200_000_000; time.sleep(60)"
    with pytest.raises(WorkerError, match="limit of 150 MB") as raised:
        pool.run(partial(subprocess.run, [sys.executable, "-c", child]), megabytes=150)
    assert raised.value.kind == "memory"


def test_a_worker_that_keeps_half_the_memory_limit_is_replaced(pool):
    def call():
        sys.kept = b"x" * 110_000_000
        return os.getpid()

    assert pool.run(call, megabytes=200) != pool.run(os.getpid)


def test_threads_get_a_worker_each_and_closing_ends_their_calls(pool):
    def call():
        Path(str(os.getpid())).touch()
        time.sleep(60)

    with ThreadPoolExecutor(2) as threads, closing(pool):
        futures = [threads.submit(pool.run, call) for _ in range(3)]
        until(lambda: len(os.listdir()) == 2)
    assert all(isinstance(future.exception(), WorkerError) for future in futures)
    assert len(os.listdir()) == 2 and all(has_ended(int(name)) for name in os.listdir())


@posix
def test_the_script_runs_once_and_nothing_is_left_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, subprocess, sys, time\n"
        "from midp.workers import WorkerPool\n"
        "print('once', flush=True)\n"
        "def call():\n"
        "    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "    print(os.getpid(), child.pid, file=sys.stderr)\n"
        "    time.sleep(60)\n"
        "WorkerPool().run(call)\n"
    )
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as script:
        pids = list(map(int, script.stderr.readline().split()))
        script.kill()
        assert script.communicate(timeout=30) == (b"once\n", b"")
    until(lambda: all(map(has_ended, pids)))
    assert len(pids) == 2 and os.listdir(tmp_path) == ["script.py"]


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({}, 4),
        ({"cpu.max": "max 100000\n"}, 4),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "900000 100000\n"}, 4),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        ({"cpu/cpu.cfs_quota_us": "5000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
    ],
)
def test_the_cpu_count_respects_affinity_and_quota(tmp_path, monkeypatch, files, count):
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: [0, 2, 4, 6], raising=False)
    monkeypatch.setattr(pool_module, "_CGROUP", tmp_path)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert cpu_count() == count
