"""Run every jar in a folder: print the table for docs/compatibility.md, or record or verify.

    python -m tools.compatibility FOLDER [--set SET] [--frames N] [--pictures FOLDER]
    python -m tools.compatibility FOLDER --record RECORDINGS    # before a change
    python -m tools.compatibility FOLDER --verify RECORDINGS    # after it

tools.corpus.games chooses each jar's input. The table is of `--phone auto`, with no help from a
log's `phone` or `screen`. Recordings keep those, so as to be comparable with an older midp's.
"""

import argparse
import dataclasses
import statistics
import sys
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import midp
from midp import Emulator, InputError, Log
from midp.emulator import runner_of
from tools.corpus.games import SETS, Game, entries, find_games

_PICTURES = 10


class Row(NamedTuple):
    game: str
    screen: str
    phone: str
    pictures: int
    repeats: bool
    resumes: bool
    speed: float
    errors: str

    def __str__(self) -> str:
        yes = ("yes" if flag else "NO" for flag in (self.repeats, self.resumes))
        speed = f"{self.speed:.0f}×"
        cells = (self.game, self.screen, self.pictures, *yes, speed, self.phone, self.errors)
        return "| " + " | ".join(str(cell).replace("|", "/") for cell in cells) + " |"


def measure(game: Game, pictures: Path | None) -> Row:
    """Three runs: a timed one from cold, a second that saves half-way, and one from that state."""
    name, jar, frames = game.name, game.jar, game.frames
    log = Log(game.log.events, dataclasses.replace(game.log.header, phone="auto", screen=None))
    half = frames // 2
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
        strip.save(pictures / f"{name}.png")
    errors = sorted({error["exception"].rpartition(".")[2] for error in first.errors})
    same = (second.digest == first.digest, third.digest == first.digest)
    phone = runner_of(first).device.profile
    chosen = f"{phone.heap_kb >> 10} MB{', touch' * phone.touch}"
    return Row(name, f"{width}×{height}", chosen, len(seen), *same, speed, ", ".join(errors))


def print_table(games: Sequence[Game], pictures: Path | None) -> None:
    print("| Game | Screen | Distinct frames | Repeats | Resumes | Speed | Phone | Uncaught |")
    print("|---|---|--:|---|---|--:|---|---|")
    speeds = []
    for game in games:
        try:
            row = measure(game, pictures)
        except InputError as error:
            print(f"| {game.name} | | | | | | | refused: {error} |")
        else:
            print(row, flush=True)
            speeds.append(row.speed)
    if speeds:
        print(f"\nMedian {statistics.median(speeds):.0f}× real time, slowest {min(speeds):.0f}×.")


def record(games: Sequence[Game], folder: Path) -> bool:
    """Write NAME.log for each game. False if any was refused."""
    recorded = 0
    for game in games:
        try:
            midp.run(
                game.jar, input=game.log, frames=game.frames, record=folder / f"{game.name}.log"
            )
        except InputError as error:
            print(f"{game.name}: refused: {error}", flush=True)
        else:
            recorded += 1
    print(f"{recorded} of {len(games)} recorded in {folder}.")
    return recorded == len(games)


def _fault(recording: Path | None, jar: Path | None) -> str | None:
    if recording is None:
        return "there is no recording of this jar"
    if jar is None:
        return "there is no jar for this recording"
    try:
        result = midp.verify(recording, jar)
    except InputError as error:
        return f"refused: {error}"
    if not result.in_sync:
        return f"desync at frame {result.first_desync}: {result.reason}"
    return None if result.frames else "the recording has no frames"


def verify(games: Sequence[Game], folder: Path, sets: Collection[str]) -> bool:
    """Replay each recording. A jar without one fails, and so does one without its jar."""
    jars = {game.name: game.jar for game in games}
    set_of = {entry.name: entry.set for entry in entries()}
    recordings = {
        path.stem: path
        for path in folder.glob("*.log")
        if path.stem in jars or set_of.get(path.stem, "unlisted") in sets
    }
    if not recordings:
        raise InputError(f"{folder} holds no recordings to verify: make them with --record")
    names, in_sync = sorted(jars.keys() | recordings.keys()), 0
    for name in names:
        if fault := _fault(recordings.get(name), jars.get(name)):
            print(f"{name}: {fault}", flush=True)
        else:
            in_sync += 1
    print(f"{in_sync} of {len(names)} in sync.")
    return in_sync == len(names)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.compatibility",
        description="Print the compatibility table of some jars, or record or verify their runs.",
    )
    parser.add_argument("folder", type=Path, help="a folder of jars")
    parser.add_argument("--set", choices=SETS, help="run only these jars")
    parser.add_argument("--frames", type=int, help="by default each log's own, or 3000")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--pictures", type=Path, help="a folder for a strip of each game's frames")
    mode.add_argument("--record", type=Path, help="a folder for a recording of each game")
    mode.add_argument("--verify", type=Path, help="a folder of recordings; exit 1 on a desync")
    arguments = parser.parse_args(argv)
    if arguments.frames is not None and arguments.frames < 1:
        parser.error("need at least one frame")
    if arguments.frames and arguments.verify:
        parser.error("--verify replays whole recordings, so it takes no --frames")
    if arguments.record and arguments.record.resolve() == arguments.folder.resolve():
        parser.error("--record needs a folder of its own: a log beside a jar is that jar's input")

    sets = (arguments.set,) if arguments.set else SETS
    try:
        games = find_games(arguments.folder, sets, arguments.frames)
        if arguments.record:
            return 0 if record(games, arguments.record) else 1
        if arguments.verify:
            return 0 if verify(games, arguments.verify, sets) else 1
    except InputError as error:
        parser.error(str(error))
    print_table(games, arguments.pictures)
    return 0


if __name__ == "__main__":
    sys.exit(main())
