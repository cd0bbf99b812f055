"""Which input logs a comparison plays: one, several, or those in a folder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from midp.emulator import GameSource
from midp.errors import InputError
from midp.headless import chosen_input
from midp.replay import Log
from midp.util.files import StrPath
from midp.util.notices import notice

Inputs = Log | StrPath | Sequence[Log | StrPath] | None
_OTHER_SUFFIXES = (".txt", ".csv")  # a log may have these, but so may notes and reports


def chosen_logs(game: GameSource, inputs: Inputs, demo: bool) -> Sequence[Log | None]:
    """Every log is read before any is played. Without input, the one entry is None."""
    given = [inputs] if isinstance(inputs, Log | str | os.PathLike) else list(inputs or ())
    if demo or not given:
        return [chosen_input(game, given[0] if given else None, demo)]
    logs: dict[object, Log] = {}
    for item in given:
        if isinstance(item, Log):
            logs[id(item)] = item
        else:
            found = list(_in_folder(Path(item))) if os.path.isdir(item) else [Log.load(item)]
            if not found:
                raise InputError(f"the folder {os.fspath(item)} has no logs")
            logs |= {os.path.realpath(log.name): log for log in found}
    return list(logs.values())


def _in_folder(folder: Path) -> Iterator[Log]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
        if hidden or not path.is_file() or path.suffix.lower() not in (".log", *_OTHER_SUFFIXES):
            continue
        try:
            yield Log.load(path)
        except InputError as error:
            if path.suffix.lower() not in _OTHER_SUFFIXES:
                raise
            notice(f"skipped {path}, which is not a log ({error})")
