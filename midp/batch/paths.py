"""Keeping absolute paths out of the gallery, which people publish."""

import os
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from midp.batch.job import Row

_MESSAGES = ("reason", "outcome", "errors", "console", "notices")
_ROOTS = "Users Volumes etc home media mnt opt private root srv tmp usr var"
"""Where hosts keep files. A jar's own names, such as /img/ship.png, look like paths but are not."""
_START = r"(?:file://|(?<![\w./\\-]))"
_FOLDER = r"[^\s/\\'\"<>:]+"


def without_paths(rows: list[Row], game: str | None) -> list[Row]:
    """Copies of the rows in which the files have short, relative names.

    In a message, a path loses the folder of an item or of `game`, or else all its folders.
    """
    files = [row["file"] for row in rows if os.path.isabs(row["file"])]
    named = [os.path.abspath(it) for it in (*files, *filter(None, [game]))]
    folders = {*map(os.path.dirname, named), os.getcwd(), os.path.expanduser("~"), sys.prefix}
    nested = [it for it in folders if len(Path(it).parts) > 1]
    roots = sorted({*_ROOTS.split(), *(Path(it).parts[1] for it in nested)})
    known = [re.escape(it + os.sep) for it in sorted(nested, key=len, reverse=True)]
    unix = rf"/(?:{'|'.join(map(re.escape, roots))})/(?:{_FOLDER}/)*"
    windows = rf"[A-Za-z]:\\+(?:{_FOLDER}(?: {_FOLDER})?\\+)*"
    pattern = re.compile(f"{_START}(?:{'|'.join([*known, unix, windows])})")
    names = _short_names(files)

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(clean, value))
        return pattern.sub("", value) if isinstance(value, str) else value

    return [
        row
        | {key: clean(row[key]) for key in _MESSAGES}
        | {"file": names.get(row["file"], row["file"])}
        for row in rows
    ]


def _short_names(files: list[str]) -> dict[str, str]:
    """Each file's name, with its own folder if they are in several, and more only if two clash."""
    left = {file: Path(file).parts[1:] for file in files}
    names, count = {}, 1 if len({parts[:-1] for parts in left.values()}) == 1 else 2
    while left:
        tails = Counter(parts[-count:] for parts in left.values())
        for file, parts in list(left.items()):
            if tails[parts[-count:]] == 1 or count >= len(parts):
                names[file] = "/".join(left.pop(file)[-count:])
        count += 1
    return names
