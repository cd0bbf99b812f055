import shutil
from contextlib import closing

import pytest

from tools.bench import workloads
from tools.bench.runners import (
    NAMES,
    JavaRunner,
    MidpRunner,
    Result,
    build_workloads,
    start_workload,
)

needs_java = pytest.mark.skipif(
    not (shutil.which("ecj") and shutil.which("java")), reason="needs ecj and a JDK"
)


@pytest.fixture(scope="module")
def jar(tmp_path_factory):
    return build_workloads(tmp_path_factory.mktemp("workloads"))


@pytest.fixture(scope="module")
def openjdk(jar):
    with closing(JavaRunner(jar, "-Xint")) as runner:
        yield runner


@needs_java
@pytest.mark.parametrize("name", NAMES)
def test_a_workload_gives_openjdks_answers_whatever_ran_before(jar, openjdk, name):
    with closing(MidpRunner(jar)) as runner:
        ours = [runner.run(name, rounds).checksum for rounds in (2, 11, 2)]
    assert ours == [openjdk.run(name, rounds).checksum for rounds in (2, 11, 2)]
    assert ours[0] == ours[2] != ours[1]


@needs_java
def test_a_started_workload_prints_its_checksum(jar, openjdk):
    with start_workload(jar, "bits", 1) as emulator:
        assert emulator.console == []
        emulator.step(2)
        assert emulator.console == [str(openjdk.run("bits", 1).checksum)]


class Fake:
    """A millisecond a round, after a first run that spends a second compiling."""

    checksum, compiling = 0, 1.0

    def __init__(self, *_):
        pass

    def run(self, name, rounds):
        seconds, self.compiling = rounds / 1000 + self.compiling, 0
        return Result(self.checksum, seconds)

    def close(self):
        pass


def test_compiling_is_not_mistaken_for_a_long_enough_run():
    assert 100 <= workloads.warm_up(Fake(), "cpu") <= 200


def test_times_are_given_only_for_equal_answers(monkeypatch):
    monkeypatch.setattr(workloads, "MidpRunner", Fake)
    monkeypatch.setattr(workloads, "JavaRunner", Fake)
    assert workloads.measure(None, "cpu") == pytest.approx([0.001] * 3)
    monkeypatch.setattr(workloads, "MidpRunner", type("Wrong", (Fake,), {"checksum": 1}))
    with pytest.raises(SystemExit, match="the answers differ"):
        workloads.measure(None, "cpu")
