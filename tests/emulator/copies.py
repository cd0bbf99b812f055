"""Comparing an emulator with its copies, here and in another process."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import cloudpickle
import xxhash

import midp
from midp.util.results import jsonable

ROOT = Path(__file__).parents[2]


def seen(emulator):
    """All that a caller can see of a run."""
    arrays = [xxhash.xxh3_64_hexdigest(it.tobytes()) for it in (emulator.screen, emulator.audio)]
    values = jsonable(emulator.watch()), emulator.console, emulator.errors
    return emulator.frame, emulator.digest, str(emulator.log), arrays, values


def future(emulator, frames=10):
    """What is seen now, and after some frames."""
    now = seen(emulator)
    emulator.step(frames)
    return now, seen(emulator)


def copies_of(emulator):
    twins = [copy.deepcopy(emulator), copy.copy(emulator), pickle.loads(pickle.dumps(emulator))]
    return [*twins, copy.deepcopy(pickle.loads(cloudpickle.dumps(twins[-1])))]


def assert_copies_go_on_alike(emulator, frames=10):
    twins = copies_of(emulator)
    wanted = future(emulator, frames)
    for twin in twins:
        assert future(twin, frames) == wanted
    return emulator.watch()


def python(*arguments, **options):
    """Run Python with another hash seed, and return what it prints."""
    path = os.pathsep.join([str(Path(midp.__file__).parents[1]), str(ROOT)])
    environment = os.environ | {"PYTHONHASHSEED": "1234", "PYTHONPATH": path}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def elsewhere(function, *arguments):
    """Call one of this file's functions in another process and working folder."""
    code = "import pickle, sys; f, a = pickle.load(sys.stdin.buffer); r = pickle.dumps(f(*a))"
    code += "; sys.stdout.buffer.write(r)"
    return pickle.loads(
        python("-c", code, input=pickle.dumps((function, arguments)), cwd=ROOT.anchor)
    )


def futures(emulators, frames=10):
    return [future(emulator, frames) for emulator in emulators]


def digests_from(states, frames=10):
    """Load each (game, options, state) twice into a new emulator, and play on."""
    digests = []
    for game, options, state in states:
        emulator = midp.Emulator(game, **options)
        for _ in range(2):
            emulator.load_state(state)
            emulator.step(frames)
            digests.append(emulator.digest)
    return digests
