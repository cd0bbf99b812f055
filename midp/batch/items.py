"""Deciding what each FILE is, and making a job of it. No game is run here."""

import dataclasses
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from midp.batch.execute import BUILD, is_ignored_file
from midp.batch.job import Files, Job, Limits, Options
from midp.catalog import JAR_SUFFIXES, bundled_games, demo_log, find_game
from midp.emulator.settings import Settings
from midp.errors import InputError
from midp.phone import find_phone
from midp.replay import MAX_FRAMES, Log, whole_number
from midp.replay.log import MAX_BYTES
from midp.util.files import StrPath, read_bytes

MOST_CARRIED = 64 << 20  # bytes of one game
_LOG_SUFFIXES = (".log", ".txt", ".csv")


class Item(NamedTuple):
    name: str  # as the user gave it
    is_log: bool
    found: bool = False  # in a folder, rather than named


def list_items(files: Iterable[StrPath], only_logs: bool, out: Path) -> list[Item]:
    """In the order given, once each. With `only_logs`, nothing is a game, whatever its name."""
    items: dict[str, Item] = {}
    for name in (os.fspath(file) for file in files):
        if not only_logs and _is_game(name):
            items.setdefault(name, Item(name, False))
        elif os.path.isdir(name):
            for item in _search(Path(name), only_logs, out):
                items.setdefault(item.name, item)
        else:
            items.setdefault(name, Item(name, True))
    if not items:
        raise InputError(f"found no {'logs' if only_logs else 'jars or logs'} to work on")
    return list(items.values())


def _is_game(name: str) -> bool:
    if os.path.isdir(name) and any(Path(name, file).is_file() for file in ("game.py", "main.py")):
        return True
    named = Path(name).suffix.lower() in (".py", *JAR_SUFFIXES) and not os.path.isdir(name)
    return named or name.lower() in bundled_games()


def _search(folder: Path, only_logs: bool, out: Path) -> Iterator[Item]:
    """A folder's jars, or its logs if it has none. Python is never picked up by a search."""
    paths = list(_walk(folder, out))
    games = [path for path in paths if not only_logs and path.suffix.lower() in JAR_SUFFIXES]
    jars = {path.with_suffix("") for path in games if path.suffix.lower() == ".jar"}
    for path in games:
        if path.suffix.lower() == ".jar" or path.with_suffix("") not in jars:
            yield Item(str(path), False, True)
    for path in () if games else paths:
        if only_logs or path.suffix.lower() in _LOG_SUFFIXES:
            yield Item(str(path), True, True)


def _walk(folder: Path, out: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not is_ignored_file(name)
            and Path(parent, name).resolve() != out.resolve()
            and not os.path.exists(Path(parent, name, "pyvenv.cfg"))
        )
        yield from (Path(parent, name) for name in sorted(names) if not is_ignored_file(name))


def _ordinary(path: Path, limit: int, found: bool = False) -> bytes:
    """A pipe would hang us, and a link in a stranger's folder could lead anywhere."""
    if (found and os.path.islink(path)) or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError(f"{path} is not an ordinary file")
    return read_bytes(path, limit)


def _jar_files(entry: Path) -> list[Path]:
    """With the descriptor or the archive that goes with it."""
    if entry.suffix.lower() == ".jad":
        from midp.jvm.formats.jar import _jar_of, _read_jad

        return [entry, _jar_of(entry, _read_jad(entry))]
    return [entry, *filter(os.path.isfile, map(entry.with_suffix, (".jad", ".JAD")))]


def hash_of_file(path: Path) -> str | None:
    try:
        return xxhash.xxh3_64_hexdigest(_ordinary(path, MOST_CARRIED))
    except InputError:
        return None


class Planner:
    """Makes jobs. Faults in what all of them share are raised at once."""

    def __init__(
        self, game: str | None, options: Options, limits: Limits, out: Path, items: list[Item]
    ) -> None:
        self._limits, self._out, self._watch = limits, out, options.watch
        self._logs = {os.path.abspath(item.name) for item in items if item.is_log}
        self._game = None if game is None else self._locate(game)
        self._settings = _settings(options)
        if self._settings and all(item.is_log for item in items):
            flag = next(iter(self._settings))
            raise InputError(f"--{flag} is for running games: a log is verified as it was recorded")
        self._font = None
        if font := options.font:
            self._font = Files(font.name, None, {font.name: _ordinary(font, MOST_CARRIED)})
        shared = ascii((BUILD, sorted(self._settings.items()), self._watch, self._font))
        self._shared = xxhash.xxh3_64_hexdigest(shared.encode())
        self._last_carried: tuple[Files, Files] | None = None

    def _locate(self, game: str) -> Files:
        if game.lower() in bundled_games():
            return Files(game.lower())
        entry = find_game(game)
        return Files(entry.name, entry.absolute().parent)

    def job(self, item: Item) -> Job:
        """For a worker on this machine. Raises InputError if the item cannot be read."""
        if item.is_log:
            game, log = self._game, _ordinary(Path(item.name), MAX_BYTES, item.found)
        else:
            game, log = self._locate(item.name), None
        settings = {} if item.is_log else dict(self._settings)
        if settings.pop("demo", False):
            settings["input"] = _script(demo_log(item.name))
        return Job(item.name, game, log, settings, self._watch, self._font, self._limits, BUILD)

    def key(self, job: Job) -> str:
        """A hash of all that decides a job's result, but for what a Python game goes on to read."""
        parts: list[object] = [self._shared, job.game and job.game.entry, job.settings.get("input")]
        if job.game and job.game.folder:
            entry = job.game.folder / job.game.entry
            parts += map(hash_of_file, [entry] if job.own_code else _jar_files(entry))
        return xxhash.xxh3_64_hexdigest(ascii(parts).encode() + (job.log or b""))

    def carrying(self, job: Job) -> Job:
        """The same job for a worker that cannot see this machine's disk."""
        game = job.game
        if game is None or game.folder is None:
            return job
        if self._last_carried is None or self._last_carried[0] != game:
            paths = _walk(game.folder, self._out)
            contents, size = {}, 0
            for path in paths if job.own_code else _jar_files(game.folder / game.entry):
                if os.path.isfile(path) and os.path.abspath(path) not in self._logs:
                    size += path.stat().st_size
                    if size > MOST_CARRIED:
                        raise InputError(
                            f"{game.folder} holds more than the {MOST_CARRIED >> 20} MB that can "
                            f"be sent to a worker: give {game.entry} a folder of its own"
                        )
                    contents[path.relative_to(game.folder).as_posix()] = read_bytes(path, size)
            self._last_carried = game, Files(game.entry, None, contents)
        return dataclasses.replace(job, game=self._last_carried[1])


def _script(path: Path) -> str:
    """A log to play, as text that needs no phone file beside it."""
    log = Log.load(path)
    header = log.header
    if header.phone:
        asked = dict.fromkeys(("phone", "numbers", "seed", "screen"))
        profile = Settings.decide(asked, log, {}).profile
        header = dataclasses.replace(header, phone=profile.name, profile=profile)
    return str(Log(log.events, header, log.checks))


def _settings(options: Options) -> dict[str, Any]:
    if options.demo and options.input:
        raise InputError("give --input or --demo, not both")
    asked = {name: getattr(options, name) for name in ("phone", "screen", "numbers", "seed")}
    Settings.decide(asked, Log(), {})
    if options.phone is not None:
        asked["phone"] = find_phone(options.phone)
    if options.frames is not None:
        asked["frames"] = whole_number(options.frames, 1, MAX_FRAMES, "the number of frames")
    asked |= {"input": options.input and _script(options.input), "demo": options.demo or None}
    return {name: value for name, value in asked.items() if value is not None}
