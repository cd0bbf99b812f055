"""Virtual time and the phone's heap, exactly as the first release had them.

Recordings depend on every figure in `pinned/`. If one of these fails, put the figure back, or make
the change a setting of the phone or a `Fix`: do not rewrite the files.
"""

import dataclasses
from pathlib import Path

import pytest

from midp import Emulator, Log
from midp.phone import find_phone

PINNED = Path(__file__).parent / "pinned"
SMALL = find_phone("generic").with_screen((96, 65))
RUNS = {
    "generic": ("generic", ""),
    # At one bytecode a millisecond, the clock shows every unit of work.
    "slow": (dataclasses.replace(SMALL, speed=1, heap_kb=256), "fps: 1\n"),
}


def printed(name, settings="", reloading=False):
    phone, log = RUNS[name]
    emulator = Emulator(PINNED / "meter.jar", phone, input=Log.parse(log + settings))
    while emulator.frame < 2000 and not "".join(emulator.console[-1:]).startswith("last recount"):
        emulator.step()
        if reloading:
            state = emulator.save_state()
            emulator = Emulator(PINNED / "meter.jar", phone, input=Log.parse(log))
            emulator.load_state(state)
    assert not emulator.errors
    return emulator.console


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.parametrize("settings", ["", "engine: 1"])
def test_each_kind_of_work_takes_the_time_and_memory_that_it_did(name, settings):
    assert printed(name, settings) == (PINNED / f"{name}.txt").read_text().splitlines()


@pytest.mark.parametrize("name", RUNS)
def test_the_figures_hold_when_each_frame_runs_in_a_new_emulator(name):
    assert printed(name, reloading=True) == (PINNED / f"{name}.txt").read_text().splitlines()


def library_costs():
    """Each class's bytes, and each method's work."""
    from midp.jvm.runtime.declare import DECLARATIONS, install

    Emulator(PINNED / "meter.jar")  # which loads the library
    costs = {name: each.python_class.instance_bytes for name, each in DECLARATIONS.items()}
    for (owner, name, descriptor), member in install().items():
        if descriptor.startswith("("):
            costs[f"{owner}.{name}{descriptor}"] = member.work
    return costs


def test_every_library_class_and_method_costs_what_it_did():
    rows = (line.split("\t") for line in (PINNED / "library.tsv").read_text().splitlines())
    pinned, costs = {name: int(cost) for name, cost in rows}, library_costs()
    assert {name: costs.get(name) for name in pinned} == pinned
