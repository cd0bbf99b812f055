"""Time games with whichever midp is on the path: one JSON request a line in, one answer out.

`trees.Probe` runs this file as a script. It runs under the first release too, so it imports
nothing from tools, and only what that release had from midp.
"""

import dataclasses
import hashlib
import json
import statistics
import sys
import time
from typing import Any

import midp
from midp.phone import Profile, find_phone

_running: dict[str, midp.Emulator] = {}


def _phone_for(log: midp.Log, name: str) -> Profile:
    """The named phone, with more heap if the jar's log has a profile file that asks for it."""
    phone = find_phone(name)
    if log.header.phone and log.header.phone.endswith(".toml"):
        needed = find_phone(log.folder / log.header.phone).heap_kb
        return dataclasses.replace(phone, heap_kb=max(phone.heap_kb, needed))
    return phone


def _state_seconds(emulator: midp.Emulator) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        emulator.load_state(emulator.save_state())
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def play(jar: str, log: str, frames: int, phone: str, state: bool = False) -> dict[str, Any]:
    """Load and run a jar, but give up once it has taken as long as all its frames would live.

    With `state`, also time a save and a load at the end.
    """
    script = midp.Log.load(log)
    start = time.perf_counter()
    with midp.Emulator(jar, _phone_for(script, phone), input=script) as emulator:
        deadline = start + frames / emulator.fps
        emulator.step()
        while emulator.frame < frames and time.perf_counter() < deadline:
            emulator.step(min(10, frames - emulator.frame))
        return {
            "seconds": time.perf_counter() - start,
            "frames": emulator.frame,
            "fps": emulator.fps,
            "errors": sorted({error["exception"] for error in emulator.errors}),
            "state_seconds": _state_seconds(emulator) if state else None,
        }


def demo(game: str) -> dict[str, Any]:
    """Run a bundled game's whole demo."""
    start = time.perf_counter()
    frames = midp.run(game, demo=True).frames
    return {"seconds": time.perf_counter() - start, "frames": frames}


def advance(jar: str, phone: str, frames: int, counter: str) -> dict[str, Any]:
    """Run more frames of a jar that stays loaded, and say by how much a field of it grew."""
    if jar not in _running:
        _running[jar] = midp.Emulator(jar, phone)
        _running[jar].step()
    emulator = _running[jar]
    before, start = emulator.peek(counter), time.perf_counter()
    emulator.step(frames)
    screen = emulator.screen  # inside the timing, so that no draw is left in a queue
    return {
        "seconds": time.perf_counter() - start,
        "count": emulator.peek(counter) - before,
        "screen": hashlib.sha256(screen.tobytes()).hexdigest(),
    }


def main() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        function, arguments = json.loads(line)
        print(json.dumps(globals()[function](**arguments)), file=answers, flush=True)


if __name__ == "__main__":
    main()
