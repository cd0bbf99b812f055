"""A run's `font`: where it gets the glyphs that the built-in font lacks, and how it records them.

The recording of a run with a plain BDF file names the file and its hash. Any other font may be
absent or be drawn differently on another machine, so the recording carries the glyphs themselves.
"""

import dataclasses
import functools
import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import xxhash

from midp.errors import InputError
from midp.lcdui.glyphs import Fallback, Glyph, TextStyle
from midp.phone import Device
from midp.phone.profile import AUTO, is_auto
from midp.replay import Header, Log, Recording
from midp.replay.glyph_lines import (
    MAX_GLYPHS,
    MAX_PIXELS,
    Bitmap,
    GlyphKey,
    GlyphLine,
)
from midp.replay.header import in_version_2
from midp.replay.queries import setting_location
from midp.util.files import StrPath, read_bytes
from midp.util.notices import notice

_EMBEDDED = "embedded"  # follows a file's name and hash, if the log has its glyphs

Source = Callable[[str, TextStyle], Glyph | None]


def font_for_replay(font: StrPath | None) -> StrPath | None:
    """`font`, for a run that must match its recording, which says itself whether it used `auto`."""
    return None if is_auto(font) else font


def needs_font_file(header: Header) -> bool:
    """Whether a log cannot be played without the file that it names."""
    return bool(header.font) and not _is_embedded(header.font)


def _is_embedded(setting: tuple[str, ...]) -> bool:
    words = [word.lower() for word in setting]
    return words == [AUTO] or words[2:] == [_EMBEDDED]


def extra_font(font: StrPath | None, log: Log) -> "ExtraFont":
    """The font that `font` names, which is a file or "auto", or else the one that `log` names."""
    named = log.header.font
    if is_auto(font) or (font is None and len(named) == 1 and is_auto(named[0])):
        return ExtraFont(log, (AUTO,), _installed_glyph)
    if font is not None:
        return _file_font(Path(font), log)
    if not named:
        return ExtraFont(log)
    path = log.folder / Path(named[0]).name  # only beside the log, which may be untrusted
    if _is_embedded(named):
        setting = named[0], named[1].lower(), _EMBEDDED
        return ExtraFont(log, setting, _FontFile(path, setting[1]))
    if not path.is_file():
        raise InputError(
            f"{setting_location(log, 'font')}: {path.name} is not beside the log: pass --font"
        )
    return _file_font(path, log)


def _installed_glyph(char: str, style: TextStyle) -> Glyph | None:
    from midp.fonts.installed import font_folders, installed_fonts

    return installed_fonts(font_folders()).glyph(char, style)


def _file_font(path: Path, log: Log) -> "ExtraFont":
    from midp.fonts.files import MAX_BYTES, is_bdf
    from midp.lcdui.bdf import read_bdf

    data = read_bytes(path, MAX_BYTES)
    if is_bdf(data) and not log.glyphs:
        setting = path.name, xxhash.xxh3_64_hexdigest(data.replace(b"\r\n", b"\n"))
        return ExtraFont(log, setting, bdf_glyphs=read_bdf(path))
    source = _FontFile(path, xxhash.xxh3_64_hexdigest(data))
    source.require(data)
    return ExtraFont(log, (path.name, source.content_hash, _EMBEDDED), source)


class _FontFile:
    """A `Source` from a file with a known hash. A pickle of it has the path, and not the font.

    Unless it is required, the file is looked for only when a run goes on past its recording, and
    one that has changed or gone has no glyphs.
    """

    def __init__(self, path: Path, content_hash: str) -> None:
        self.content_hash = content_hash
        self._path, self._name, self._is_required = path.absolute(), os.fspath(path), False

    def require(self, data: bytes) -> None:
        self._source, self._is_required = self._source_of(data), True

    def _source_of(self, data: bytes) -> Source:
        from midp.fonts.files import font_from
        from midp.fonts.fitting import fitted_glyph

        return functools.partial(fitted_glyph, font_from(data, self._name))

    @functools.cached_property
    def _source(self) -> Source | None:
        from midp.fonts.files import MAX_BYTES

        with suppress(InputError):
            if os.path.isfile(self._path):
                data = read_bytes(self._path, MAX_BYTES)
                if xxhash.xxh3_64_hexdigest(data) == self.content_hash:
                    return self._source_of(data)
        return None

    def __call__(self, char: str, style: TextStyle) -> Glyph | None:
        return self._source(char, style) if self._source else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._is_required and not self._source:
            raise InputError(f"{self._path} has changed or gone since the game was pickled")


class ExtraFont(Fallback):
    """A run's extra glyphs. They come from the recording, then the input log, then `source`.

    `setting` is the recording's `font` line. A plain BDF file has `bdf_glyphs` and no `source`.
    """

    def __init__(
        self,
        log: Log,
        setting: tuple[str, ...] = (),
        source: Source | None = None,
        bdf_glyphs: dict[str, Glyph] | None = None,
    ) -> None:
        super().__init__()
        self._setting, self._source, self._bdf_glyphs = setting, source, bdf_glyphs or {}
        self._is_recorded = source is not None or bool(log.glyphs)
        self._logged = {line.key: line for line in log.glyphs}
        self._used: dict[GlyphKey, GlyphLine] = {}  # what the recording has, in its order
        self._used_pixels = 0
        self._recording: Recording | None = None
        self._has_warned = self._is_full = False

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the same sources, and belongs to no run until it is installed."""
        return vars(self) | {"cache": {}, "_used": {}, "_used_pixels": 0, "_recording": None}

    def install(self, device: Device) -> None:
        """Make this the font of a phone on which no game has run yet."""
        device.glyphs, device.fallback = self._bdf_glyphs, self
        self._set_used([])

    def start_recording(self, header: Header, is_jar: bool) -> Recording:
        """A recording with this font in its header, and the glyphs used before the first frame."""
        header = dataclasses.replace(header, font=self._setting)
        if self._is_recorded:
            header = in_version_2(header, is_jar)
        self._recording = Recording(header)
        for line in self._used.values():
            self._recording.add_glyph(line)
        return self._recording

    def resume(self, recording: Recording) -> None:
        """Go on from a save state's recording. Its run may have had other fonts installed."""
        self._recording = recording
        if (lines := recording.glyphs) != list(self._used.values()):
            self._set_used(lines)

    def _set_used(self, lines: list[GlyphLine]) -> None:
        self._used = {line.key: line for line in lines}
        self._used_pixels = sum(line.pixels for line in lines)
        self.cache.clear()

    def glyph(self, char: str, style: TextStyle) -> Glyph | None:
        if not self._is_recorded or _is_control(char):
            return None
        line = self._used.get((char, style))
        if line is None:
            if len(self._used) >= MAX_GLYPHS:
                self._is_full = True
                return None
            line = self._logged.get((char, style)) or self._look_up(char, style)
            if self._used_pixels + line.pixels > MAX_PIXELS:
                line, self._is_full = line._replace(bitmap=None), True
            if self._recording:
                self._recording.add_glyph(line)
            self._used[line.key] = line
            self._used_pixels += line.pixels
        return line.bitmap.glyph() if line.bitmap else None

    def _look_up(self, char: str, style: TextStyle) -> GlyphLine:
        if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":
            glyph: Glyph | None = Glyph.blank(0)  # a mark of direction, joining or variation
        else:
            glyph = self._source(char, style) if self._source else None
        bitmap = Bitmap.of(glyph) if glyph else None
        return GlyphLine(char, style, None if bitmap and bitmap.is_too_large else bitmap)

    def box_drawn(self, char: str, style: TextStyle) -> None:
        if not self._has_warned and not _is_control(char):
            self._has_warned = True
            shown = f" ({char})" if char.isprintable() else ""
            notice(f"U+{ord(char):04X}{shown} is drawn as a box: {self._advice(char, style)}")

    def _advice(self, char: str, style: TextStyle) -> str:
        logged = self._logged.get((char, style))
        if logged and not logged.bitmap:
            return (
                "no font had it when the log was recorded; to look again, install a font that "
                "has it, delete the log's glyph lines, and use --font auto"
            )
        if self._is_full:
            return "the run has used as many glyphs as a recording can hold"
        if self._setting == (AUTO,):
            return (
                "no installed font that midp knows has it; install one, such as WenQuanYi, Noto "
                "or Unifont, or name one with --font FILE"
            )
        if self._setting:
            return f"{self._setting[0]} does not supply it; try --font auto, or another --font FILE"
        return "the built-in font lacks it; use --font auto to take it from the installed fonts"


def _is_control(char: str) -> bool:
    """Control characters and the halves of surrogate pairs, which are boxes in every font."""
    return char < " " or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff"
