"""Reading a log as people type it and as spreadsheets save it."""

import csv
import re
import unicodedata
from typing import Any

from midp.errors import InputError, quoted, suggest
from midp.phone import Event, key_name
from midp.phone.keys import KEY_ACTIONS, LIFE_CYCLE_ACTIONS, POKE, TOUCH_ACTIONS
from midp.phone.profile import MAX_SCREEN
from midp.replay.checks import Check, read_check
from midp.replay.glyph_lines import GlyphReader
from midp.replay.header import MAX_FRAMES, SETTINGS, read_setting, whole_number
from midp.replay.pokes import Poke, read_logged_value, unescape
from midp.util.notices import notice

_WORD = re.compile(r"""[^\s,;"'“”‘’\u200b]+""")
_SETTING = re.compile(r"""[\s,;"']*([a-z][\w-]*)["'\s]*([:=]?)(.*)""", re.IGNORECASE)
_ERROR_CELL = re.compile(r"""[\s,;"]*(#(N/A|[A-Z]+[!?]|DIV/0!))"?[,;\t]""")
_COLUMNS = ("frame", "action", "key", "x", "y")
_POKE_COLUMNS = ("frame", "action", "key", "path", "x", "value")
_ACTIONS = (*KEY_ACTIONS, *TOUCH_ACTIONS, *LIFE_CYCLE_ACTIONS, POKE)
_SPACED_POKE = re.compile(
    r"""\s*([0-9]+)\s+poke\s+([^\s#"'“”‘’][^\s#]*)\s+"""
    r"""(["'“‘].*?["'”’]|[-+.0-9a-z][-+.0-9a-z'’]*)[\s,;]*(#.*)?""",
    re.IGNORECASE,
)
"""A poke whose path may hold separators, and whose text, in quotes, may hold anything."""
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*')


class LogReader:
    """Parses a log. A damaged check line is noted, not raised: only verifying needs the checks."""

    def __init__(self, text: str, name: str) -> None:
        self.settings: dict[str, Any] = {}
        self.lines: dict[str, int] = {}  # where each setting is
        self.events: list[Event] = []
        self.checks: list[Check] = []
        self.glyphs = GlyphReader()
        self.check_error: str | None = None
        self._csv_layout: tuple[str, list[str]] | None = None  # delimiter and column names
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            try:
                self._line(line, number)
            except InputError as error:
                message = f"{name}:{number}: {error}"
                if number == len(lines) and "version" in self.settings:
                    notice(f"{name}:{number}: dropped the last line, which is cut short")
                elif isinstance(error, _CheckError):
                    self.check_error = self.check_error or message
                else:
                    raise InputError(message) from None
        self.torn = bool(lines[-1].strip())

    def _line(self, line: str, number: int) -> None:
        if broken := _ERROR_CELL.match(line):
            raise InputError(f"{broken[1]} is a spreadsheet's error, where a frame should be")
        if poke := _SPACED_POKE.fullmatch(line):
            self.events.append(_event([poke[1], POKE, poke[2].rstrip(",;"), poke[3]], False))
            return
        if cells := self._poke_cells(line):
            self.events.append(_event(cells, False))
            return
        line, commented, _ = line.partition("#")
        line = unicodedata.normalize("NFKC", line)  # full-width digits and commas, as IMEs type
        words = _WORD.findall(line)
        if not words or re.fullmatch(r'"?sep=."?\s*', line, re.IGNORECASE):
            return
        names = [word.lower() for word in words]
        setting = _SETTING.match(line)
        if names[0] == "check":
            try:
                self.checks.append(read_check(words))
            except InputError as error:
                raise _CheckError(error) from None
        elif names[0] == "glyph":
            self.glyphs.read(words)
        elif {"frame", "action"} <= set(names) and not (setting and setting[2]):
            self._column_names(line)
        elif setting and (setting[2] or setting[1].lower() in SETTINGS):
            field, value = read_setting(setting[1], _WORD.findall(setting[3]))
            if self.settings.setdefault(field, value) != value:
                raise InputError(f"{setting[1]} is set twice, to different values")
            self.lines[field] = number
        else:
            reordered = _WORD.findall(" ".join(self._reordered_cells(line)))
            self.events.append(_event(reordered or words, bool(commented)))

    def _column_names(self, line: str) -> None:
        """A row of column names may put them in any order, and add columns of its own."""
        delimiter = max(",;\t", key=line.count)
        names = [cell.strip(" '\"").lower() for cell in _cells(line, delimiter)]
        if "frame" in names and "action" in names:
            if repeated := [name for name in _COLUMNS if names.count(name) > 1]:
                raise InputError(f"two columns are called {repeated[0]}")
            self._csv_layout = delimiter, names

    def _poke_cells(self, line: str) -> list[str]:
        """The four cells of a spreadsheet's row for a poke. Its path and text may hold commas."""
        if POKE not in line.lower() or not (row := _BEFORE_COMMENT.match(line)):
            return []
        line = unicodedata.normalize("NFKC", row[0])
        if self._csv_layout:
            cells = self._reordered_cells(line)
        else:
            separator = re.search("[,;\t]", line)
            cells = _cells(line, separator[0]) if separator else []
        cells = [cell.strip() for cell in cells if cell.strip()]
        is_poke = len(cells) == 4 and cells[0].isdecimal() and cells[1].lower() == POKE
        return cells if is_poke else []

    def _reordered_cells(self, line: str) -> list[str]:
        if not self._csv_layout or self._csv_layout[0] not in line:
            return []
        delimiter, names = self._csv_layout
        cells = _cells(line, delimiter)
        by_name = dict(zip(names, cells, strict=False))
        is_poke = by_name.get("action", "").strip(" '\"").lower() == POKE
        ordered = [by_name.get(name, "") for name in (_POKE_COLUMNS if is_poke else _COLUMNS)]
        return ordered + cells[len(names) : len(names) + 2]


class _CheckError(InputError):
    pass


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(str(error)) from None


def _event(words: list[str], commented: bool) -> Event:
    if len(words) < 2 or not re.match(r"[-+.\d]", words[0]):
        raise InputError(
            f"cannot read {quoted(' '.join(words))}: a line is an event (30 tap FIRE), "
            "a setting (seed: 7) or a # comment"
        )
    frame = whole_number(words[0], 0, MAX_FRAMES - 1, "the frame")
    action, rest = words[1].lower(), words[2:]
    if action not in _ACTIONS:
        raise InputError(f"unknown action {quoted(words[1])}: {suggest(action, _ACTIONS)}")
    if action == POKE:
        if len(rest) < 2:
            raise InputError(f"poke takes a path and a value, as in {frame} poke hero.lives 9")
        return Poke.of(frame, unescape(rest[0]), read_logged_value(" ".join(rest[1:])))
    if action in KEY_ACTIONS:
        if len(rest) != 1:
            hint = "; # starts a comment, and that key is POUND" if commented and not rest else ""
            raise InputError(f"{action} takes one key, not {len(rest)}{hint}")
        return Event(frame, action, key_name({"*": "STAR"}.get(rest[0], rest[0])))
    if action in ("lift", *LIFE_CYCLE_ACTIONS) and not rest:
        return Event(frame, action)
    if action in LIFE_CYCLE_ACTIONS:
        raise InputError(f"{action} takes nothing after it, as in {frame} {action}")
    if len(rest) != 2:
        raise InputError(f"{action} takes x and y, as in {frame} {action} 40 60")
    return touch_event(frame, action, *rest)


def touch_event(frame: int, action: str, x: object, y: object) -> Event:
    x, y = whole_number(x, 0, MAX_SCREEN - 1, "x"), whole_number(y, 0, MAX_SCREEN - 1, "y")
    return Event(frame, action, "", x, y)
