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


def entries() -> list[Entry]:
    with LIST.open(encoding="utf-8", newline="") as file:
        return [Entry(**row) for row in csv.DictReader(file, delimiter="\t")]


def _log_for(jar: Path, entry: Entry | None, frames: int) -> Log:
    if jar.with_suffix(".log").exists():
        return Log.load(jar.with_suffix(".log"))
    if entry:
        return Log.load(LOGS / f"{entry.name}.log")
    chance = random.Random(0)
    return Log.parse("".join(f"{n} tap {chance.choice(_KEYS)}\n" for n in range(50, frames, 10)))


def find_games(folder: Path, sets: Collection[str] = SETS, frames: int | None = None) -> list[Game]:
    """The folder's jars that are in `sets`, by name. Says on stderr which listed ones it lacks.

    A listed jar is recognised by its hash, and takes its name from the list. The input is the
    GAME.log beside GAME.jar, or else the listed jar's log, or else seeded random keys.
    `frames` overrides the length that the log sets.
    """
    listed = {entry.sha256: entry for entry in entries()}
    missing = {entry.name for entry in listed.values() if entry.set in sets}
    games: dict[str, Game] = {}
    for jar in sorted(filter(Path.is_file, folder.glob("*.jar"))):
        entry = listed.get(hashlib.sha256(jar.read_bytes()).hexdigest())
        if (entry.set if entry else "unlisted") not in sets:
            continue
        name = entry.name if entry else jar.stem
        if name in games:
            raise InputError(f"{games[name].jar} and {jar} are both called {name}: remove one")
        if entry:
            missing.remove(name)
        log = _log_for(jar, entry, frames or DEFAULT_FRAMES)
        games[name] = Game(name, jar, log, frames or log.header.frames or DEFAULT_FRAMES)
    if not games:
        raise InputError(f"{folder} holds no {' or '.join(sets)} jars")
    if missing:
        print(f"Listed, but not in {folder}: {', '.join(sorted(missing))}", file=sys.stderr)
    return [games[name] for name in sorted(games)]
