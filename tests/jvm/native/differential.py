"""Running a jar under each back end, and recording all that it could tell them apart by."""

import dataclasses
import os
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from midp import Emulator
from midp.emulator.emulator import runner_of
from midp.jvm.native import execution
from midp.jvm.native.support.calls import REFUSED
from midp.phone import find_phone

PYTHON, NATIVE, DEFAULT = "0", "all", ""
"""The settings of MIDP_NATIVE."""
ROUNDS = int(os.environ.get("MIDP_NATIVE_ROUNDS", 1))
"""Multiplies the number of generated programs, random calls and mutations."""


def phone(name="generic", **changes):
    """A bundled phone, with a screen so small that frames cost little."""
    return dataclasses.replace(find_phone(name).with_screen((32, 32)), **changes)


def start(setting, jar, *arguments, **options):
    with patch.dict(os.environ, MIDP_NATIVE=setting):
        return Emulator(jar, *arguments, **options)


def vm_of(emulator):
    return runner_of(emulator).backend._vm


class Moment(NamedTuple):
    """A run at the end of a frame."""

    work: int
    free_bytes: int
    free_host_bytes: int
    host_work_left: int
    lines: int
    digest: str

    @classmethod
    def of(cls, emulator):
        jvm = vm_of(emulator)
        allowances = jvm.heap.host_free, jvm.scheduler.allowance.left
        return cls(jvm.scheduler.now, jvm.heap.free, *allowances, len(jvm.console), emulator.digest)


class Record(NamedTuple):
    console: list
    errors: list
    moments: list


def record(settings, jar, profile, frames=5000, reloading=False, **options):
    """Run until the jar prints "ended", or for so many frames.

    With several settings, the state passes to the next one's emulator after every frame.
    """
    emulators = [start(setting, jar, profile, **options) for setting in settings]
    emulator, moments = emulators[0], []
    while len(moments) < frames and not "".join(emulator.console[-1:]).startswith("ended"):
        emulator.step()
        moments.append(Moment.of(emulator))
        if reloading or len(emulators) > 1:
            state = emulator.save_state()
            emulator = emulators[len(moments) % len(emulators)]
            emulator.load_state(state)
    found = Record(list(emulator.console), list(emulator.errors), moments)
    for each in emulators:
        each.close()
    return found


@contextmanager
def counting_entries():
    """Gives a list that grows whenever an emulator started meanwhile runs native code.

    Even the smallest methods are entered.
    """
    entries, make_enter = [], execution.make_enter

    def make_counting(run):
        enter = make_enter(run)

        def counting(site, *arguments):
            entries.append(site)
            result = enter(site, *arguments)
            if result is REFUSED:
                entries.pop()
            return result

        return counting

    with patch.multiple(execution, make_enter=make_counting, _WORTH_ENTERING=0):
        yield entries


def assert_same(actual, expected):
    """Fails at the first difference, since pytest is slow to compare long lists."""
    for name, ours, theirs in zip(Record._fields, actual, expected, strict=True):
        for index, (a, b) in enumerate(zip(ours, theirs, strict=False)):
            assert a == b, f"{name}[{index}] is {a!r}, not {b!r}"
        assert len(ours) == len(theirs), name


def compare(jar, profile, ways=((NATIVE,),), **options):
    """Check that each way of running the jar matches the Python back end, and return its record.

    A way is the `settings` of `record`. Native code must run in each.
    """
    expected = record([PYTHON], jar, profile, **options)
    for settings in ways:
        with counting_entries() as entries:
            assert_same(record(settings, jar, profile, **options), expected)
        assert entries
    return expected


EVERY_WAY = (NATIVE,), (NATIVE, NATIVE), (NATIVE, PYTHON)
"""Straight, with a save and load at every frame, and changing the back end at every frame."""
