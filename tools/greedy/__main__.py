"""Run each greedy MIDlet in a process of its own, and print its peak memory and slowest frame.

python -m tools.greedy [NAME...] [--seconds N] [--phone PHONE]

It needs Linux and ecj.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from midp import Emulator
from tools.greedy.cases import HOARDERS, SPINNERS, build_jar

_PROGRAM = "import sys; from tools.greedy.__main__ import run; run(*sys.argv[1:])"


def run(jar: str, name: str, frames: str, seconds: str, phone: str) -> None:
    """Run until a limit is reached or the MIDlet stops, save a state, and print costs as JSON."""
    emulator, slowest = Emulator(jar, phone, midlet=f"{name}Greed"), 0.0
    end = time.process_time() + float(seconds)
    while emulator.frame < int(frames) and (start := time.process_time()) < end:
        emulator.step()
        slowest = max(slowest, time.process_time() - start)
        if emulator.peek("stopped"):
            break
    emulator.save_state()
    # getrusage will not do, since its peak is inherited from the parent process.
    megabytes = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) >> 10
    print(json.dumps({"frames": emulator.frame, "megabytes": megabytes, "slowest": slowest}))


def measure(
    jar: Path, name: str, frames: int = 5000, seconds: float = 600, phone: str = "generic"
) -> dict[str, float]:
    """Call `run` in a new process, and return the costs that it printed."""
    command = [sys.executable, "-c", _PROGRAM, str(jar), name, str(frames), str(seconds), phone]
    root = Path(__file__).parents[2]
    costs: dict[str, float] = json.loads(subprocess.check_output(command, cwd=root))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description="Print what greedy MIDlets cost the host.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all of them")
    parser.add_argument("--seconds", type=float, default=10, help="how long to run each")
    parser.add_argument("--phone", default="generic", help="the phone to run them on")
    arguments, known = parser.parse_args(), [*HOARDERS, *SPINNERS]
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no {unknown[0]}: choose from {', '.join(known)}")
    with tempfile.TemporaryDirectory() as folder:
        jar = build_jar(Path(folder))
        for name in arguments.names or known:
            costs = measure(jar, name, seconds=arguments.seconds, phone=arguments.phone)
            row = "{frames:5} frames {megabytes:4} MB {slowest:5.2f} s".format(**costs)
            print(f"{name:13}{row}", flush=True)


if __name__ == "__main__":
    main()
