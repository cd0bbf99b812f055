import gc
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from midp.cli import main
from midp.phone import Observer, current


def pytest_collection_finish():
    """A game whose heap is counted runs the collector. Spare it the walk over all the tests."""
    gc.collect()
    gc.freeze()


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["midp", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def collision_results(monkeypatch):
    """What an observer is told of the collision tests that are made outside any emulator."""
    observer, results = Observer(), []
    observer.collision_tested = results.append
    monkeypatch.setattr(current(), "observer", observer)
    return results


@pytest.fixture
def drop(tmp_path):
    """A small game, in the test's own folder."""
    return Path(shutil.copy(Path(__file__).parent / "data/drop.py", tmp_path))
