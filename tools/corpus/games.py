"""Recognising the listed jars in a folder, and choosing the input for each jar.

jars.tsv says where each is published. The jars themselves are not ours to distribute.
"""

import csv
import hashlib
import random
import sys
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from midp import InputError, Log

LIST = Path(__file__).with_name("jars.tsv")
LOGS = Path(__file__).with_name("logs")
SETS = ("light", "demanding", "unlisted")
DEFAULT_FRAMES = 3000

HEAVY = (
    *("cornell_cube", "fluidsim", "minimine", "mobilechess", "tastephone", "tinyllama"),
    *("lancer", "meboy", "mobap", "planetino", "xqwlight"),
)
"""The jars that keep a phone's processor busy. The first six are in the demanding set. The rest are
published only as sources, so a build of one is known by its file's name, and needs a log beside it:
roalyr/J2MELancer, chijure/meboy, vipaoL/mobap-game, thenesis-org/planetino and xqbase/xqwlight."""

_KEYS = ("FIRE", "FIRE", "5", "LEFT", "RIGHT", "UP", "DOWN", "2", "4", "6", "8")


class Entry(NamedTuple):
    """A row of jars.tsv."""

    name: str
    set: str
    repository: str
    commit: str
    path: str
    sha256: str
    licence: str


class Game(NamedTuple):
    name: str
    jar: Path
    log: Log
    frames: int
    set: str
    log_file: Path | None  # None for random keys


def entries() -> list[Entry]:
    with LIST.open(encoding="utf-8", newline="") as file:
        return [Entry(**row) for row in csv.DictReader(file, delimiter="\t")]


def _log_file(jar: Path, entry: Entry | None) -> Path | None:
    if jar.with_suffix(".log").exists():
        return jar.with_suffix(".log")
    return LOGS / f"{entry.name}.log" if entry else None


def _random_keys(frames: int) -> Log:
    chance = random.Random(0)
    return Log.parse("".join(f"{n} tap {chance.choice(_KEYS)}\n" for n in range(50, frames, 10)))


def find_games(
    folder: Path, sets: Collection[str] = SETS, frames: int | None = None, quiet: bool = False
) -> list[Game]:
    """The folder's jars that are in `sets`, by name.

    A listed jar is recognised by its hash, and takes its name from the list. The input is the
    GAME.log beside GAME.jar, or else the listed jar's log, or else seeded random keys.
    `frames` overrides the length that the log sets. Unless `quiet`, it says on stderr which
    listed jars the folder lacks.
    """
    listed = {entry.sha256: entry for entry in entries()}
    missing = {entry.name for entry in listed.values() if entry.set in sets}
    games: dict[str, Game] = {}
    for jar in sorted(filter(Path.is_file, folder.glob("*.jar"))):
        entry = listed.get(hashlib.sha256(jar.read_bytes()).hexdigest())
        its_set = entry.set if entry else "unlisted"
        if its_set not in sets:
            continue
        name = entry.name if entry else jar.stem
        if name in games:
            raise InputError(f"{games[name].jar} and {jar} are both called {name}: remove one")
        if entry:
            missing.remove(name)
        file = _log_file(jar, entry)
        log = Log.load(file) if file else _random_keys(frames or DEFAULT_FRAMES)
        length = frames or log.header.frames or DEFAULT_FRAMES
        games[name] = Game(name, jar, log, length, its_set, file)
    if not games:
        raise InputError(f"{folder} holds no {' or '.join(sets)} jars")
    if missing and not quiet:
        print(f"Listed, but not in {folder}: {', '.join(sorted(missing))}", file=sys.stderr)
    return [games[name] for name in sorted(games)]
