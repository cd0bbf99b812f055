"""Names and paths on a card, by FAT's rules.

A path is names joined by "/", with no slash at either end. The root's is "".
"""

import re
from collections.abc import Iterator

from midp.errors import IOException

MAX_NAME, MAX_PATH, MAX_DEPTH = 255, 512, 16

FORBIDDEN = re.compile(r'[\x00-\x1f\\/:*?"<>|\ud800-\udfff]')
"""The characters that a name cannot have."""

# Latin, Greek and Cyrillic only: other scripts gain cases with Python's version of Unicode.
_LOWER = {code: lower for code in range(0x530) if len(lower := chr(code).lower()) == 1}


def fold(path: str) -> str:
    """The form in which names and paths are compared, since case does not matter."""
    return path.lower() if path.isascii() else path.translate(_LOWER)


def is_name(name: str) -> bool:
    return len(name) <= MAX_NAME and name not in ("", ".", "..") and not FORBIDDEN.search(name)


def check(path: str) -> None:
    """Raise IOException unless a file or folder could have this path."""
    if len(path) > MAX_PATH:
        raise IOException(f"the path is longer than {MAX_PATH} characters")
    if path.count("/") >= MAX_DEPTH:
        raise IOException(f"the path is more than {MAX_DEPTH} names deep")
    if not all(map(is_name, path.split("/"))):
        raise IOException("the path has a name that is not allowed")


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, from the outermost, without the root."""
    return (path[: slash.start()] for slash in re.finditer("/", path))


def matches(name: str, pattern: str) -> bool:
    """Whether a name fits a pattern in which * is any text. It never backtracks."""
    name, (first, *rest) = fold(name), fold(pattern).split("*")
    if not rest:
        return name == first
    at = len(first)
    for piece in rest[:-1]:
        if (at := name.find(piece, at)) < 0:
            return False
        at += len(piece)
    return name.startswith(first) and name[at:].endswith(rest[-1])
