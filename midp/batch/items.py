"""Decides whether each FILE is a game or a log, and builds its job. No game is run here."""

import dataclasses
import functools
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from midp.batch.job import BUILD, Files, Job, Limits, Options, Row, is_ignored_file
from midp.catalog import JAR_SUFFIXES, bundled_games, demo_log, find_game, game_name
from midp.emulator.card import folder_card
from midp.emulator.settings import Settings
from midp.errors import InputError
from midp.phone.profile import AUTO, is_auto, read_phone
from midp.replay import MAX_FRAMES, Log, whole_number
from midp.replay.log import MAX_BYTES
from midp.util.files import StrPath, read_bytes
from midp.util.ownership import is_ours

MAX_GAME_BYTES = 64 << 20
_LOG_SUFFIXES = (".log", ".txt", ".csv")


class BatchItem(NamedTuple):
    """A game or a log, named as the user gave it or as it was found in a folder."""

    name: str
    is_log: bool
    found: bool = False  # whether it was found by searching a folder


def list_items(files: Iterable[StrPath], only_logs: bool, out: Path) -> list[BatchItem]:
    """List each item once, in the order given. With `only_logs`, every file counts as a log."""
    items: dict[str, BatchItem] = {}
    for name in (os.fspath(file) for file in files):
        is_log = only_logs or not _is_game(name)
        search = is_log and os.path.isdir(name)
        for item in _search(Path(name), only_logs, out) if search else [BatchItem(name, is_log)]:
            items.setdefault(item.name, item)
    if not items:
        raise InputError(f"found no {'logs' if only_logs else 'jars or logs'} to work on")
    return list(items.values())


def _is_game(name: str) -> bool:
    if os.path.isdir(name) and any(Path(name, file).is_file() for file in ("game.py", "main.py")):
        return True
    named = Path(name).suffix.lower() in (".py", *JAR_SUFFIXES) and not os.path.isdir(name)
    return named or name.lower() in bundled_games()


def _search(folder: Path, only_logs: bool, out: Path) -> list[BatchItem]:
    """A folder's jars, or its logs if it has none. A search never finds a Python game."""
    paths = list(_walk(folder, out))
    games = [path for path in paths if not only_logs and path.suffix.lower() in JAR_SUFFIXES]
    jars = {path.with_suffix("") for path in games if path.suffix.lower() == ".jar"}
    games = [it for it in games if it.suffix.lower() == ".jar" or it.with_suffix("") not in jars]
    logs = [path for path in paths if only_logs or path.suffix.lower() in _LOG_SUFFIXES]
    found = games or [path for path in logs if not _is_values_csv(path)]
    return [BatchItem(str(path), is_log=not games, found=True) for path in found]


def _is_values_csv(path: Path) -> bool:
    """Whether it is a table of watched values, as `midp run --out` left it."""
    return path.suffix.lower() == ".csv" and os.path.isfile(path) and is_ours(path, signature=None)


def _walk(folder: Path, out: Path) -> Iterator[Path]:
    """A folder's files at any depth, except ignored ones, `out` and virtual environments."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not is_ignored_file(name)
            and Path(parent, name).resolve() != out.resolve()
            and not os.path.exists(Path(parent, name, "pyvenv.cfg"))
        )
        yield from (Path(parent, name) for name in sorted(names) if not is_ignored_file(name))


def _read_regular_file(path: Path, limit: int = MAX_GAME_BYTES, found: bool = False) -> bytes:
    """Refuse a pipe, which would block, and a link found in a folder, which may lead anywhere."""
    if (found and os.path.islink(path)) or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError(f"{path} is not an ordinary file")
    return read_bytes(path, limit)


def _jar_files(entry: Path) -> list[Path]:
    """A jar and its .jad, if it has one, or a .jad and its jar."""
    if entry.suffix.lower() == ".jad":
        from midp.jvm.formats.jar import find_jar_for_jad, read_jad

        return [entry, find_jar_for_jad(entry, read_jad(entry))]
    return [entry, *filter(os.path.isfile, map(entry.with_suffix, (".jad", ".JAD")))]


def _hash_file(path: Path) -> str | None:
    try:
        return xxhash.xxh3_64_hexdigest(_read_regular_file(path))
    except InputError:
        return None


class JobBuilder:
    """Builds jobs, and the hashes by which a rerun knows that an item has not changed.

    The constructor raises InputError for a bad game, font or option, since every job shares those.
    """

    def __init__(
        self, game: str | None, options: Options, limits: Limits, out: Path, items: list[BatchItem]
    ) -> None:
        self._limits, self._out, self._watch = limits, out, options.watch
        self._logs = {os.path.abspath(item.name) for item in items if item.is_log}
        self._game = None if game is None else self._locate(game)
        self._game_name = None if game is None else game_name(find_game(game))
        self._settings = _settings(options)
        if self._settings and all(item.is_log for item in items):
            flag = next(iter(self._settings))
            raise InputError(f"--{flag} is for running games: a log is verified as it was recorded")
        font = options.font
        self._font = Files(AUTO) if is_auto(font) else None
        if font and not self._font:
            self._font = Files(font.name, None, {font.name: _read_regular_file(font)})
        shared = ascii((BUILD, sorted(self._settings.items()), self._watch, self._font))
        self._shared_hash = xxhash.xxh3_64_hexdigest(shared.encode())
        self._hash = functools.cache(_hash_file)
        self._read_game_once = functools.lru_cache(maxsize=1)(self._read_game)

    def _locate(self, game: str) -> Files:
        if game.lower() in bundled_games():
            return Files(game.lower())
        entry = find_game(game)
        return Files(entry.name, entry.absolute().parent)

    def build(self, item: BatchItem) -> Job:
        """The job for a worker on this machine. Raises InputError if the item cannot be read."""
        game, log, settings = self._game, None, {}
        if item.is_log:
            log = _read_regular_file(Path(item.name), MAX_BYTES, item.found)
        else:
            game, settings = self._locate(item.name), dict(self._settings)
            if settings.pop("demo", False):
                settings["input"] = _input_text(demo_log(item.name))
        name = self._game_name if item.is_log else None
        return Job(item.name, game, log, settings, self._watch, self._font, self._limits, name)

    def key(self, job: Job) -> str:
        """A hash of everything that decides a job's result, except files that the game reads."""
        game = job.game
        parts: list[object] = [self._shared_hash, game and game.entry, job.settings.get("input")]
        if game and game.folder:
            entry = game.folder / game.entry
            parts += map(_hash_file, [entry] if job.python_game else _jar_files(entry))
        return xxhash.xxh3_64_hexdigest(ascii(parts).encode() + (job.log or b""))

    def inputs(self, job: Job, key: str, status: str, files_read: Iterable[str]) -> Row:
        """A row's "inputs": what its result depends on. A limit counts only if it was exceeded."""
        limit = {"timeout": job.limits.seconds, "memory": job.limits.megabytes}.get(status)
        folder = job.game and job.game.folder
        files = {name: self._hash(folder / name) for name in files_read} if folder else {}
        return {"key": key, "limit": limit, "files": files}

    def is_current(self, item: BatchItem, row: Row | None) -> bool:
        """Whether running the item again would give `row`, which is from an earlier run."""
        if row and row["status"] != "died" and (inputs := row["inputs"]):
            with suppress(InputError):
                job = self.build(item)
                current = self.inputs(job, self.key(job), row["status"], inputs["files"])
                return bool(inputs == current)
        return False

    def with_files(self, job: Job) -> Job:
        """The same job with its game's files inside, for a worker on another machine."""
        if job.game is None or job.game.folder is None:
            return job
        game = self._read_game_once(job.game.folder, job.game.entry, bool(job.python_game))
        return dataclasses.replace(job, game=game)

    def _read_game(self, folder: Path, entry: str, whole_folder: bool) -> Files:
        contents, size = {}, 0
        for path in _walk(folder, self._out) if whole_folder else _jar_files(folder / entry):
            if os.path.isfile(path) and os.path.abspath(path) not in self._logs:
                size += path.stat().st_size
                if size > MAX_GAME_BYTES:
                    raise InputError(
                        f"{folder} holds more than the {MAX_GAME_BYTES >> 20} MB that can "
                        f"be sent to a worker: give {entry} a folder of its own"
                    )
                contents[path.relative_to(folder).as_posix()] = read_bytes(path, size)
        return Files(entry, None, contents)


def _input_text(path: Path) -> str:
    """An input log as text, with its phone's profile written in so that no other file is needed."""
    log = Log.load(path)
    header = log.header
    if header.phone and not is_auto(header.phone):
        asked = dict.fromkeys(("phone", "numbers", "seed", "screen"))
        profile = Settings.decide(asked, log, {}, is_jar=True).profile
        header = dataclasses.replace(header, phone=profile.name, profile=profile)
    return str(Log(log.events, header, log.checks, log.glyphs))


def _settings(options: Options) -> dict[str, Any]:
    """Check the options for running games, and return those that were given."""
    if options.demo and options.input:
        raise InputError("give --input or --demo, not both")
    asked = {name: getattr(options, name) for name in ("phone", "screen", "numbers", "seed")}
    Settings.decide(asked, Log(), {}, is_jar=True)  # A jar can take any number system.
    if options.phone is not None:
        asked["phone"] = read_phone(options.phone)
    if options.card is not None:
        asked["card"] = folder_card(options.card)
    if options.frames is not None:
        asked["frames"] = whole_number(options.frames, 1, MAX_FRAMES, "the number of frames")
    asked |= {"input": options.input and _input_text(options.input), "demo": options.demo or None}
    return {name: value for name, value in asked.items() if value is not None}
