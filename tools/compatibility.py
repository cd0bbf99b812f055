"""Run every jar in a folder, and print the compatibility table for docs/jars.md.

    python -m tools.compatibility FOLDER [--frames N] [--pictures FOLDER]

GAME.jar is played with GAME.log if there is one, and otherwise with scripted random keys.
"""

import argparse
import random
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from midp import Emulator, Log
from midp.errors import InputError

_KEYS = ("FIRE", "FIRE", "5", "LEFT", "RIGHT", "UP", "DOWN", "2", "4", "6", "8")
_PICTURES = 10


class Row(NamedTuple):
    game: str
    screen: str
    pictures: int
    repeats: bool
    resumes: bool
    speed: float
    errors: str

    def __str__(self) -> str:
        yes = ("yes" if flag else "NO" for flag in (self.repeats, self.resumes))
        cells = (self.game, self.screen, self.pictures, *yes, f"{self.speed:.0f}×", self.errors)
        return "| " + " | ".join(str(cell).replace("|", "/") for cell in cells) + " |"


def _log_for(jar: Path, frames: int) -> Log:
    if jar.with_suffix(".log").exists():
        return Log.load(jar.with_suffix(".log"))
    chance = random.Random(0)
    return Log.parse("".join(f"{n} tap {chance.choice(_KEYS)}\n" for n in range(50, frames, 10)))


def measure(jar: Path, frames: int, pictures: Path | None) -> Row:
    """Three runs: a timed one from cold, a second that saves half-way, and one from that state."""
    log, half = _log_for(jar, frames), frames // 2
    started = time.process_time()
    with Emulator(jar, input=log) as first:
        first.step(frames)
    speed = frames / first.fps / (time.process_time() - started)

    seen, shots = set(), []
    with Emulator(jar, input=log) as second:
        for frame in range(frames):
            if frame == half:
                state = second.save_state()
            second.step()
            seen.add(hash(second.screen.tobytes()))
            if (frame + 1) % max(frames // _PICTURES, 1) == 0:
                shots.append(Image.fromarray(second.screen))
    with Emulator(jar, input=log) as third:
        third.load_state(state)
        third.step(frames - half)

    width, height = shots[0].size
    if pictures:
        strip = Image.new("RGB", (width * len(shots), height))
        for index, shot in enumerate(shots):
            strip.paste(shot, (width * index, 0))
        pictures.mkdir(parents=True, exist_ok=True)
        strip.save(pictures / f"{jar.stem}.png")
    errors = sorted({error["exception"].rpartition(".")[2] for error in first.errors})
    same = (second.digest == first.digest, third.digest == first.digest)
    return Row(jar.stem, f"{width}×{height}", len(seen), *same, speed, ", ".join(errors))


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the compatibility table of some jars.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--frames", type=int, default=3000)
    parser.add_argument("--pictures", type=Path, help="a folder for a strip of each game's frames")
    arguments = parser.parse_args()
    jars = sorted(arguments.folder.glob("*.jar"))
    if not jars or arguments.frames < 1:
        parser.error("need a folder that holds jars, and at least one frame")

    print("| Game | Screen | Distinct frames | Repeats | Resumes | Speed | Uncaught |")
    print("|---|---|--:|---|---|--:|---|")
    speeds = []
    for jar in jars:
        try:
            row = measure(jar, arguments.frames, arguments.pictures)
        except InputError as error:
            print(f"| {jar.stem} | | | | | | refused: {error} |")
        else:
            print(row, flush=True)
            speeds.append(row.speed)
    if speeds:
        print(f"\nMedian {statistics.median(speeds):.0f}× real time, slowest {min(speeds):.0f}×.")


if __name__ == "__main__":
    main()
