"""The Java workloads of java/, and running them under midp or OpenJDK."""

import dataclasses
import shutil
import subprocess
import time
from pathlib import Path
from typing import NamedTuple, Protocol

import midp
from midp.phone.profile import bundled_phone
from tools.bench.timing import Skipped
from tools.build_jar import build

NAMES = ("raycaster", "cpu", "search", "objects", "matrices", "bits", "strings")
"""In the order of java/Workloads.java."""

PHONE = dataclasses.replace(bundled_phone("generic").with_screen((16, 16)), speed=1_000_000)
"""As fast as a phone may be, with a tiny screen, so that frames take no share of the time."""


class Result(NamedTuple):
    checksum: int
    seconds: float


class Runner(Protocol):
    """A virtual machine that stays alive, and so stays warm, from one run to the next."""

    def run(self, name: str, rounds: int) -> Result: ...

    def close(self) -> None: ...


def require_java() -> None:
    if not (shutil.which("ecj") and shutil.which("java")):
        raise Skipped("needs ecj and a JDK")


def build_workloads(folder: Path) -> Path:
    """Compile the workloads, and give the path of their jar in `folder`."""
    jar = folder / "workloads.jar"
    jar.write_bytes(build(Path(__file__).with_name("java")))
    return jar


def request(emulator: midp.Emulator, name: str, rounds: int) -> None:
    """Dial a workload. It starts in the next frame, and ends by printing its checksum."""
    for key in (*str(NAMES.index(name)), "STAR", *str(rounds)):
        emulator.tap(key)
        emulator.step()
    emulator.tap("POUND")


def start_workload(jar: Path, name: str, rounds: int) -> midp.Emulator:
    """A new Emulator whose next frame starts a workload."""
    emulator = MidpRunner(jar).emulator
    request(emulator, name, rounds)
    return emulator


class MidpRunner:
    """The workloads in an Emulator."""

    def __init__(self, jar: Path) -> None:
        self.emulator = midp.Emulator(jar, PHONE)
        self.emulator.step(2)

    def run(self, name: str, rounds: int) -> Result:
        emulator = self.emulator
        printed = len(emulator.console)
        request(emulator, name, rounds)
        start = time.perf_counter()
        while len(emulator.console) == printed and not emulator.errors:
            emulator.step()
        seconds = time.perf_counter() - start
        if emulator.errors:
            raise SystemExit(f"{name} failed under midp: {emulator.errors[0]}")
        return Result(int(emulator.console[-1]), seconds)

    def close(self) -> None:
        self.emulator.close()


class JavaRunner:
    """The workloads in a `java` process. A time includes a round trip through its pipes."""

    def __init__(self, jar: Path, *options: str) -> None:
        command = ["java", *options, "-cp", str(jar), "DesktopMain"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def run(self, name: str, rounds: int) -> Result:
        assert self._process.stdout
        start = time.perf_counter()
        print(NAMES.index(name), rounds, file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        seconds = time.perf_counter() - start
        if not line:
            raise SystemExit(f"{name} failed under OpenJDK")
        return Result(int(line), seconds)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
