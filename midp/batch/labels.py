"""What a row says of its game: a jar's title, vendor, version and icon, and whose log it is."""

import io
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import PIL.Image
from PIL.PngImagePlugin import PngInfo

from midp.catalog import JAR_SUFFIXES, find_game
from midp.errors import InputError, IOException
from midp.util.ownership import SIGNATURE

if TYPE_CHECKING:
    from midp.batch.job import Row
    from midp.jvm.formats.jar import Jar
    from midp.lcdui.raster.draw import Pixels

ICON_SIZE = 64  # A larger icon is shrunk to fit a square of this side.
_MOST_ICON_PIXELS, _MOST_ICON_BYTES = 1024 * 1024, 1 << 20


def open_if_jar(game: str | Path) -> "Jar | None":
    """The game's jar; None for a Python game, and for a jar that cannot be opened."""
    with suppress(InputError):
        if (path := find_game(game)).suffix.lower() in JAR_SUFFIXES:
            from midp.jvm.formats.jar import read_jar  # only a jar pays for loading the JVM

            return read_jar(path)
    return None


def label_fields(jar: "Jar") -> "Row":
    from midp.jvm.suite import suite_label

    return suite_label(jar)._asdict()


def icon_png(jar: "Jar") -> bytes:
    """The suite's icon as a small PNG that holds nothing of the jar's but pixels; or no bytes."""
    from midp.jvm.formats.manifest import icon_names
    from midp.lcdui.decode import ImageFileError, decode

    for name in icon_names(jar.attributes):
        with suppress(ImageFileError, IOException):
            data = jar.resource(name)
            if data and len(data) <= _MOST_ICON_BYTES:
                return _thumbnail_png(decode(data, _check_size))
    return b""


def _thumbnail_png(pixels: "Pixels") -> bytes:
    """Unlike `encode_png`, this keeps the alpha channel."""
    size = pixels.shape[1], pixels.shape[0]
    image = PIL.Image.frombytes("RGBA", size, pixels.tobytes(), "raw", "BGRA")
    image.thumbnail((ICON_SIZE, ICON_SIZE))
    file, text = io.BytesIO(), PngInfo()
    text.add_text("Software", SIGNATURE.decode())
    image.save(file, "PNG", pnginfo=text)
    return file.getvalue()


def _check_size(width: int, height: int) -> None:
    if width * height > _MOST_ICON_PIXELS:
        raise ValueError("it is too large for an icon")


def short_name(game: str) -> str:
    """A game's name in a log, without folders. A `game.py` or `main.py` goes by its folder."""
    *folders, name = game.replace("\\", "/").split("/")
    return folders[-1] if folders and name in ("game.py", "main.py") else name


def is_same_name(one: str, other: str) -> bool:
    """Whether two short names are one game's, as a jar's and its .jad's are."""
    return Path(one).stem.casefold() == Path(other).stem.casefold()
