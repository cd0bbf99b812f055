"""`file:` URLs, the card's root names, and the system properties that give them."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.formats.text import from_units

ROOT = "E:/"
"""The one root that the phone lists."""

_ROOT_NAMES = re.compile(
    r"|[a-z0-9]:|[a-e]|root[0-9]?|(sd|tf|cf|mmc?|memory|storage|t-flash)?[ _]?card[0-9]?"
    r"|memory ?stick|mmc|sd|ms|phone( ?memory)?|internal|store",
    re.IGNORECASE | re.ASCII,
)
"""Games hard-code the roots of the phones that they were made for. All these reach the card."""

_MAX_URL = 8192  # more than the longest path takes with every character escaped

_FOLDERS = {
    **{"memorycard": "Memory card", "photos": "Images", "videos": "Videos", "music": "Music"},
    **{"graphics": "Graphics", "tones": "Tones", "recordings": "Recordings", "private": "Private"},
}
SYSTEM_PROPERTIES = {
    "file.separator": "/",
    "fileconn.dir.roots.names": _FOLDERS["memorycard"],
    **{f"fileconn.dir.{kind}": f"file:///{ROOT}" for kind in _FOLDERS},
    **{f"fileconn.dir.{kind}.name": name for kind, name in _FOLDERS.items()},
}
"""Every folder is the root: it always exists, and it is where the user's own files are."""


def unescape(units: str) -> str:
    """A name as the card has it, from Java's text. A % that begins no escape stands for itself."""
    return unquote(from_units(units[:_MAX_URL]), errors="surrogateescape")


class FileUrl(NamedTuple):
    """A parsed URL. Its parts are unescaped, and in the case that the game wrote."""

    host: str
    root: str  # without its slash
    path: str  # on the card
    ends_in_slash: bool

    def full_path(self, is_folder: bool) -> str:
        return f"/{self.root}/{self.path}{'/' if is_folder and self.path else ''}"

    def escaped(self, is_folder: bool) -> str:
        return f"file://{self.host}" + quote(self.full_path(is_folder), safe="/:@&=+$,!'()")


def parse_url(url: str) -> FileUrl | None:
    """None if its host or root is not the phone's. Raises IllegalArgumentException if malformed."""
    from midp.card import paths

    if url[:7].lower() != "file://" or len(url) > _MAX_URL:
        raise IllegalArgumentException("a file's URL is file://host/root/path")
    host, *segments = url[7:].split("/")
    root, *names = map(unescape, segments or [""])
    if host.lower() not in ("", "localhost") or not (root or names):
        return None
    if not _ROOT_NAMES.fullmatch(root):
        return None
    names = list(filter(None, names))  # Games join a folder's URL to "/name".
    if not all(map(paths.is_name, names)):
        raise IllegalArgumentException("the URL has a name that is not allowed")
    path = "/".join(names)
    if len(path) > paths.MAX_PATH:
        raise IOException(f"the path is longer than {paths.MAX_PATH} characters")
    return FileUrl(host, root, path, url.endswith("/"))
