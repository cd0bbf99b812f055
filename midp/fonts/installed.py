"""Finding the fonts that are installed on the host, and choosing one for a character.

Fonts are known by the names of their files, so none is opened unless it may be used.
"""

import functools
import os
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from midp.errors import InputError
from midp.fonts.files import open_font
from midp.fonts.fitting import (
    fitted_glyph,
    has_strike_for,
    is_east_asian,
    nearest_strike,
    wanted_size,
)
from midp.fonts.typeface import Typeface
from midp.lcdui.glyphs import Glyph, TextStyle
from midp.util.notices import notice

FOLDERS_VARIABLE = "MIDP_FONT_PATH"

_EAST_ASIAN_BITMAPS = (
    *("wenquanyi_12pt", "wenquanyi_13px", "wenquanyi_9pt", "wqy-zenhei"),
    *("simsun", "msgothic", "gulim", "mingliu", "uming", "unifont", "unifont_jp"),
)
"""Fonts with bitmaps that were drawn pixel by pixel, which at their own sizes are the clearest."""
_HANGUL_BITMAPS = ("gulim", "wenquanyi_12pt", "unifont")
"""Those whose bitmaps include Korean. The others have only outlines for it, or nothing."""
_EAST_ASIAN_OUTLINES = (
    *("notosanscjk-regular", "notosanscjksc-regular", "notosanssc-regular", "notosansjp-regular"),
    *("notosanscjkjp-regular", "notosanscjktc-regular", "notosanstc-regular"),
    *("notosanscjkkr-regular", "notosanskr-regular", "notosanscjk-vf", "sourcehansans-regular"),
    *("sourcehansanssc-regular", "sourcehansanscn-regular", "wqy-microhei"),
    *("pingfang", "hiragino sans gb", "ヒラギノ角ゴシック w3", "applesdgothicneo", "stheiti light"),
    *("applegothic", "msyh", "msjh", "meiryo", "yugothr", "malgun", "simhei"),
    *("droidsansfallbackfull", "droidsansfallback", "ipag", "ipagp", "vl-gothic-regular"),
    *("takaogothic", "nanumgothic", "undotum", "arial unicode", "arialuni", "notoserifcjk-regular"),
)
_X11_EAST_ASIAN = ("gb16st", "k14", "jiskan16", "hanglg16")
_GENERAL = (
    *("dejavusans", "tahoma", "verdana", "arial", "liberationsans-regular", "segoeui"),
    *("notosans-regular", "notosanshebrew-regular", "notosansarabic-regular"),
    *("notosansthai-regular", "notosansdevanagari-regular", "notosanssymbols-regular"),
    *("notosanssymbols2-regular", "loma", "garuda", "leelawui", "nirmala", "seguisym", "thonburi"),
    *("geezapro", "apple symbols", "arial unicode", "arialuni", "freesans", "freeserif"),
)
_GENERAL_BITMAPS = ("9x15", "6x13", "6x10", "unifont", "unifont_upper")
_FACES = {"notosanscjk-regular": 2, "notoserifcjk-regular": 2}
"""Which face of a collection to use: the Simplified Chinese one, as most games that need it are."""
_SUFFIXES = (".pcf", ".pcf.gz", ".ttc", ".ttf", ".otf", ".otf.ttc", ".hex", ".bdf", ".bdf.gz")


def font_folders() -> tuple[Path, ...]:
    """Where fonts are installed: the user's folders, then the system's."""
    environment, home = os.environ, Path(os.path.expanduser("~"))
    if FOLDERS_VARIABLE in environment:
        return tuple(map(Path, filter(None, environment[FOLDERS_VARIABLE].split(os.pathsep))))
    platform = sys.platform  # through a variable, so that mypy checks every branch
    if platform == "win32":
        local = Path(environment.get("LOCALAPPDATA") or home / "AppData/Local")
        windows = Path(environment.get("WINDIR") or "C:/Windows")
        return local / "Microsoft/Windows/Fonts", windows / "Fonts"
    if platform == "darwin":
        system = Path("/System/Library")
        downloaded = sorted(system.glob("AssetsV2/com_apple_MobileAsset_Font*"))  # has PingFang
        return home / "Library/Fonts", Path("/Library/Fonts"), system / "Fonts", *downloaded
    own = Path(environment.get("XDG_DATA_HOME") or home / ".local/share")
    shared = [*environment.get("XDG_DATA_DIRS", "").split(":"), "/usr/local/share", "/usr/share"]
    folders = [Path(data, name) for data in shared if data for name in ("fonts", "unifont")]
    return tuple(dict.fromkeys([own / "fonts", home / ".fonts", *folders]))


@functools.lru_cache(maxsize=1)
def installed_fonts(folders: tuple[Path, ...]) -> "InstalledFonts":
    """The fonts in these folders. A process's runs share them, so that each is opened once."""
    return InstalledFonts(folders)


class InstalledFonts:
    """The font files in some folders and their subfolders."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self._paths: dict[str, Path] = {}  # by the file's name in lower case
        self._opened: dict[str, Typeface | None] = {}
        seen: set[str] = set()
        for folder in folders:
            for parent, children, files in os.walk(folder, followlinks=True):
                real = os.path.realpath(parent)
                children[:] = [] if real in seen else sorted(children)  # links may form a loop
                seen.add(real)
                for file in sorted(files):
                    name = unicodedata.normalize("NFC", file).lower()  # macOS decomposes names
                    self._paths.setdefault(name, Path(parent, file))

    def glyph(self, char: str, style: TextStyle) -> Glyph | None:
        """The glyph from the most legible font that has the character."""
        if unicodedata.category(char) == "Co":  # what one means is private to a font
            return None
        glyphs = (
            fitted_glyph(font, char, style, shrink=True) for font in self._ranked(char, style)
        )
        return next(filter(None, glyphs), None)

    def _ranked(self, char: str, style: TextStyle) -> Iterator[Typeface]:
        """The fonts to try, best first."""
        size = wanted_size(char, style)
        east_asian = _EAST_ASIAN_OUTLINES + _EAST_ASIAN_BITMAPS + _X11_EAST_ASIAN
        orders = [east_asian, _GENERAL + _GENERAL_BITMAPS]
        if is_east_asian(char):
            drawn = _HANGUL_BITMAPS if "가" <= char <= "힣" else _EAST_ASIAN_BITMAPS
            yield from (it for it in self._fonts(drawn) if has_strike_for(it, size))
        else:
            orders.reverse()  # East Asian fonts have Greek too, but twice as wide
        for names in orders:
            yield from (font for font in self._fonts(names) if font.scalable)
            bitmaps = (font for font in self._fonts(names) if not font.scalable)
            yield from sorted(bitmaps, key=lambda font: abs(nearest_strike(font, size) - size))

    def _fonts(self, names: tuple[str, ...]) -> Iterator[Typeface]:
        for name in names:
            if name not in self._opened:
                self._opened[name] = self._open(name)
            if font := self._opened[name]:
                yield font

    def _open(self, name: str) -> Typeface | None:
        for suffix in _SUFFIXES:
            path = self._paths.get(name + suffix)
            if path and os.path.isfile(path):
                try:
                    return open_font(path, _FACES.get(name))
                except InputError as error:
                    notice(f"passing over an installed font: {error}")
        return None
