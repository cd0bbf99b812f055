"""A batch's throughput with one worker and with two."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import midp


def measure(logs: int = 60) -> tuple[float, float]:
    """Median seconds for the whole command, start-up included, with one worker and with two.

    Each item is a recording of the platformer's demo, to be verified.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        midp.run("platformer", demo=True, record=folder / "logs/0.log")
        for copy in range(1, logs):
            shutil.copy(folder / "logs/0.log", folder / f"logs/{copy}.log")

        def seconds(files: str, out: str, workers: int) -> float:
            command = ["batch", files, "--out", out, "--workers", str(workers)]
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "midp", *command],
                cwd=folder,
                check=True,
                capture_output=True,
            )
            return time.perf_counter() - start

        seconds("logs/0.log", "warm", 1)
        times = [seconds("logs", f"out{turn}", 1 + turn % 2) for turn in range(6)]
        if len({path.read_bytes() for path in folder.glob("out*/results.jsonl")}) != 1:
            raise AssertionError("the results depend on the number of workers")
        return statistics.median(times[::2]), statistics.median(times[1::2])
