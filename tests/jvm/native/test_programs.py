"""The programs that hold the Python back end to OpenJDK run the same as native code."""

import shutil
from pathlib import Path

import pytest

from tests.jvm import test_pinned
from tests.jvm.native.differential import (
    EVERY_WAY,
    NATIVE,
    ROUNDS,
    compare,
    counting_entries,
    phone,
)
from tests.jvm.pygen.programs import generated
from tests.jvm.pygen.test_against_openjdk import LAUNCHER, WRITTEN
from tools.build_jar import compile_java, pack

GENERATED = {f"Seed{seed}": generated(f"Seed{seed}", seed) for seed in range(2 * ROUNDS)}
SPEEDS = {"Numbers": 3000, "Language": 300, "Texts": 300}
"""So slow that frames end all over the code. The others are slower still."""


@pytest.fixture(scope="module")
def jar(tmp_path_factory):
    if not shutil.which("ecj"):
        pytest.skip("compiling Java needs ecj")
    folder = tmp_path_factory.mktemp("java")
    launchers = "".join(map(LAUNCHER.format, [*WRITTEN, *GENERATED]))
    for name, source in {**GENERATED, "Launchers": launchers}.items():
        (folder / f"{name}.java").write_text(source)
    files = [*folder.glob("*.java"), *(Path(__file__).parents[1] / "pygen/java").glob("*.java")]
    (folder / "all.jar").write_bytes(pack(compile_java(files, folder / "out")))
    return folder / "all.jar"


@pytest.mark.parametrize("name", [*WRITTEN, *GENERATED])
def test_a_program_runs_the_same_with_any_saving_and_loading(jar, name):
    console, errors, _ = compare(
        jar, phone(speed=SPEEDS.get(name, 30)), EVERY_WAY, midlet=f"Run{name}"
    )
    assert console[-1].startswith("ended")
    assert errors == []


@pytest.mark.parametrize("name", ["Containers", "Threads", *list(GENERATED)[::2]])
def test_a_program_runs_the_same_on_a_phone_with_weights(jar, name):
    assert compare(jar, phone("nokia-6300"), midlet=f"Run{name}").console[-1].startswith("ended")


@pytest.mark.parametrize("name", test_pinned.RUNS)
def test_the_pinned_figures_hold(name, monkeypatch):
    monkeypatch.setenv("MIDP_NATIVE", NATIVE)
    with counting_entries() as entries:
        printed = test_pinned.printed(name)
    assert printed == (test_pinned.PINNED / f"{name}.txt").read_text().splitlines()
    assert entries
