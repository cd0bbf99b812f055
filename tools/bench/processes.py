"""What only a new process shows: start-up, the first compile, memory, and batch workers."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from midp.catalog import demo_log
from tools.bench.batch import measure
from tools.bench.timing import Row, medians

MIDP = [sys.executable, "-m", "midp"]

# A child's own ru_maxrss starts from its parent's, so it reads its peak from /proc.
_PEAK = """
import re, sys, midp
midp.run("platformer", input=sys.argv[1], frames=int(sys.argv[2]), out=sys.argv[3], every=10)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def _run(*command: object, **env: str) -> bytes:
    arguments = list(map(str, command))
    return subprocess.run(arguments, check=True, capture_output=True, env=os.environ | env).stdout


def rows() -> Iterator[Row]:
    ours, theirs = medians(
        lambda: _run(*MIDP, "run", "platformer", "--frames", 1),
        lambda: _run(sys.executable, "-c", "import numba"),
        rounds=9,
    )
    yield Row("`midp run --frames 1`, kernels cached", "`import numba`", ours, theirs, 3.5, True)
    with tempfile.TemporaryDirectory() as folder:
        for game in ("platformer", "coins"):
            start = time.perf_counter()
            cache = Path(folder, game)
            _run(*MIDP, "run", game, "--demo", "--out", cache / "a.gif", NUMBA_CACHE_DIR=str(cache))
            cold = time.perf_counter() - start
            work = f"The very first run: `{game}`'s demo to a GIF"
            yield Row(work, "30 s", cold, 30, 1, at_most=True, allowance=0.5)
        if sys.platform == "linux":
            log, out = demo_log("platformer"), Path(folder, "a.gif")
            long, short = (
                1024 * int(_run(sys.executable, "-c", _PEAK, log, frames, out))
                for frames in (20_000, 2000)
            )
            yield Row("Peak memory, 20,000 frames", "2,000 frames", long, short, 1.1, True, "B")
    spin = [sys.executable, "-c", "import midp; midp.run('platformer', demo=True, frames=20_000)"]
    alone, together = medians(
        lambda: _run(*spin),
        lambda: list(ThreadPoolExecutor(2).map(lambda _: _run(*spin), "12")),
        rounds=3,
    )
    one, two = measure()
    yield Row("`midp batch` with two workers", "one worker", two, one, 1.2)
    yield Row(
        "The machine's limit: two unrelated runs at once", "in turn", together, 2 * alone, None
    )
