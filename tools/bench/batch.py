"""A batch's throughput with one worker and with two."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import midp


def measure(logs: int = 80) -> tuple[float, float]:
    """Seconds for the whole command, start-up included, with one worker and with two.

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
        times = seconds("logs", "one", 1), seconds("logs", "two", 2)
        if len({(folder / out / "results.jsonl").read_bytes() for out in ("one", "two")}) != 1:
            raise AssertionError("the results depend on the number of workers")
        return times
