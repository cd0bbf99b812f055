"""TextField, with multi-tap typing, and TextBox, which is a Screen that holds one TextField."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right

from midp import lcdui
from midp.errors import IllegalArgumentException
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.library.midp.lcdui.item import Item, Paragraph, Size
from midp.jvm.library.midp.lcdui.screen import Screen
from midp.jvm.library.midp.lcdui.theme import Span, get_theme
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import String, check_range
from midp.phone.engine import Fix

_MULTI_TAP_MS = 1000
"""Pressing a key again within this time replaces the letter just typed with its next one."""

_LETTERS = {
    **{"1": ".,?!'-@:/1", "2": "abc2", "3": "def3", "4": "ghi4", "5": "jkl5", "6": "mno6"},
    **{"7": "pqrs7", "8": "tuv8", "9": "wxyz9", "0": " 0", "STAR": '*+#_()="&%$;<>'},
}
_MODES = ("abc", "ABC", "123")

_TEXT = """
    String getString()
    void setString(String?)
    int getChars(char[])
    void setChars(char[]?, int, int)
    void insert(String, int)
    void insert(char[], int, int, int)
    void delete(int, int)
    int size()
    int getMaxSize()
    int setMaxSize(int)
    int getCaretPosition()
    int getConstraints()
    void setConstraints(int)
    void setInitialInputMode(String?)
"""


class Constraints:
    """TextField's constants."""

    ANY, EMAILADDR, NUMERIC, PHONENUMBER, URL, DECIMAL = range(6)
    CONSTRAINT_MASK = 0xFFFF
    PASSWORD, UNEDITABLE, SENSITIVE, NON_PREDICTIVE = 0x10000, 0x20000, 0x40000, 0x80000
    INITIAL_CAPS_WORD, INITIAL_CAPS_SENTENCE = 0x100000, 0x200000


_PATTERNS = {
    Constraints.NUMERIC: r"-?[0-9]*",
    Constraints.DECIMAL: r"-?[0-9]*(\.[0-9]*)?",
    Constraints.PHONENUMBER: r"[0-9+*#pwPW() ./-]*",
}


_UNFINISHED_NUMBERS = ("-", ".", "-.")
"""What the user passes through in typing a number, but a game may not set."""


def _chars(data: array[int], offset: int, count: int) -> str:
    return "".join(map(chr, data[check_range(len(data), offset, count, "Array")]))


class TextEditor:
    """The peer of a TextField or a TextBox. Its methods in camel case are the Java ones."""

    def __init__(self, item: Item, text: str | None, max_size: int, constraints: int) -> None:
        self.item, self.text, self.caret, self.mode = item, "", 0, 0
        self._last_tap = "", 0, 0
        """The last key typed, the index of the letter that it gave, and the time in ms."""
        self.setMaxSize(max_size)
        self.setConstraints(constraints)
        self.setString(text)

    def _kind(self) -> int:
        return self.constraints & Constraints.CONSTRAINT_MASK

    def _allows(self, text: str) -> bool:
        pattern = _PATTERNS.get(self._kind())
        if len(text) > self.max_size or (pattern and not re.fullmatch(pattern, text)):
            return False
        digits = text.lstrip("-0") if self._kind() == Constraints.NUMERIC else ""
        return len(digits) <= 10 and int(digits or 0) < 2**31 + text.startswith("-")

    def _is_unfinished(self, text: str) -> bool:
        is_number = self._kind() in (Constraints.NUMERIC, Constraints.DECIMAL)
        return is_number and text in _UNFINISHED_NUMBERS and vm().device.has(Fix.MIDP_DETAILS)

    def _replace(self, text: str, caret: int, is_typed: bool = False) -> None:
        """Replace the text and move the caret, or throw if the text is not allowed."""
        is_new = not is_typed and text != self.text
        if not self._allows(text) or (is_new and self._is_unfinished(text)):
            raise IllegalArgumentException("the text is too long, or breaks the constraints")
        vm().allocate(costs.CHAR_BYTES * len(text))
        self.text, self.caret = text, caret
        self.commit_letter()
        self.item.mark_dirty()

    def getString(self) -> str:
        return self.text

    def setString(self, text: str | None) -> None:
        self._replace(text or "", len(text or ""))

    def getChars(self, data: array[int]) -> int:
        data[check_range(len(data), 0, len(self.text), "Array")] = array("H", map(ord, self.text))
        return len(self.text)

    def setChars(self, data: array[int] | None, offset: int, count: int) -> None:
        self.setString(None if data is None else _chars(data, offset, count))

    def insert(self, source: str | array[int], *numbers: int) -> None:
        added = source if isinstance(source, str) else _chars(source, *numbers[:2])
        at = min(max(numbers[-1], 0), len(self.text))
        caret = self.caret + (len(added) if at <= self.caret else 0)
        self._replace(self.text[:at] + added + self.text[at:], caret)

    def delete(self, offset: int, count: int) -> None:
        check_range(len(self.text), offset, count, "String")
        caret = self.caret - min(max(self.caret - offset, 0), count)
        self._replace(self.text[:offset] + self.text[offset + count :], caret)

    def size(self) -> int:
        return len(self.text)

    def getMaxSize(self) -> int:
        return self.max_size

    def setMaxSize(self, max_size: int) -> int:
        if max_size <= 0:
            raise IllegalArgumentException("the maximum size must be positive")
        if len(self.text) > max_size and self._is_unfinished(self.text[:max_size]):
            raise IllegalArgumentException("the text would be cut to what is not a number")
        self.max_size, self.text, self.caret = (
            max_size,
            self.text[:max_size],
            min(self.caret, max_size),
        )
        self.item.mark_dirty()
        return max_size

    def getCaretPosition(self) -> int:
        return self.caret

    def getConstraints(self) -> int:
        return self.constraints

    def setConstraints(self, constraints: int) -> None:
        if constraints & Constraints.CONSTRAINT_MASK > Constraints.DECIMAL:
            raise IllegalArgumentException(f"{constraints} is not a set of constraints")
        self.constraints = constraints
        is_kept = self._allows(self.text) and not self._is_unfinished(self.text)
        self.setString(self.text if is_kept else "")

    def setInitialInputMode(self, name: str | None) -> None:
        self.mode = {"MIDP_UPPERCASE_LATIN": 1, "IS_LATIN_DIGITS": 2}.get(name or "", 0)

    # Typing

    def mode_name(self) -> str:
        return _MODES[2 if self._kind() in _PATTERNS else self.mode]

    def commit_letter(self) -> None:
        """Accept the letter being typed, so that the same key starts a new one."""
        self._last_tap = "", 0, 0

    def _letters(self, key: str, before: str) -> str:
        """The characters that repeated taps of a key give, when they follow the text `before`."""
        if self.mode_name() == "123":
            return key if key.isdigit() else {"STAR": "*+", "POUND": "#"}[key]
        starts_word = self.constraints & Constraints.INITIAL_CAPS_WORD and before[-1:] in " "
        starts_sentence = self.constraints & Constraints.INITIAL_CAPS_SENTENCE and (
            not before or before[-2:] in (". ", "! ", "? ")
        )
        capital = self.mode_name() == "ABC" or starts_word or starts_sentence
        return _LETTERS[key].upper() if capital else _LETTERS[key]

    def type_key(self, key: str) -> None:
        """Apply a digit key, STAR, POUND or CLEAR. An edit that is not allowed is ignored."""
        before, after, now = self.text[: self.caret], self.text[self.caret :], vm().scheduler.now_ms
        is_number, taps = self._kind() in (Constraints.NUMERIC, Constraints.DECIMAL), None
        if key == "CLEAR":
            before = before[:-1]
        elif key == "STAR" and is_number:
            before = before[1:] if before.startswith("-") else "-" + before
        elif key == "POUND" and is_number:
            before += "."
        elif key == "POUND" and self._kind() not in _PATTERNS:
            self.mode = (self.mode + 1) % len(_MODES)
        else:
            last_key, taps, last_ms = self._last_tap
            is_same_letter = last_key == key and now - last_ms < _MULTI_TAP_MS
            if is_same_letter and len(self._letters(key, "")) > 1:
                before, taps = before[:-1], taps + 1
            else:
                taps = 0
            letters = self._letters(key, before)
            before += letters[taps % len(letters)]
        self.commit_letter()
        if before + after != self.text and self._allows(before + after):
            self._replace(before + after, len(before), is_typed=True)
            self._last_tap = self._last_tap if taps is None else (key, taps, now)
            self.item.notify_edited()


@java_class(
    f"{PACKAGE}/TextField", forwards=_TEXT, constants=Constraints, work=costs.TEXT_INPUT_CALL
)
class TextField(Item):
    __slots__ = ("paragraph", "peer")

    @java("new(String!, String?, int, int)")
    def __init__(
        self, label: String | None, text: str | None, max_size: int, constraints: int
    ) -> None:
        super().__init__(label)
        self.paragraph = Paragraph()
        self.peer = TextEditor(self, text, max_size, constraints)

    def heap_bytes(self) -> int:
        length = self.peer.size() if hasattr(self, "peer") else 0
        return self.instance_bytes + costs.CHAR_BYTES * length

    def _is_editable(self) -> bool:
        return not self.peer.constraints & Constraints.UNEDITABLE

    def measure(self, max_width: int) -> Size:
        theme, text = get_theme(), get_theme().truncate(self.peer.text)
        text = "*" * len(text) if self.peer.constraints & Constraints.PASSWORD else text
        _, height = self.paragraph.fit(text, theme.font, max_width - 2 * theme.margin)
        height += 2 * theme.pad
        if self.owner and not self.owner.is_form:  # A TextBox's field fills the screen.
            height = max(height, self.owner.height() - 2 * theme.pad)
        return max_width, height

    def _caret_row(self) -> int:
        return bisect_right(self.paragraph.lines, self.peer.caret, key=lambda line: line[0]) - 1

    def draw(self, g: lcdui.Graphics, size: Size, focused: bool) -> None:
        theme, paragraph = get_theme(), self.paragraph
        theme.draw_box(g, (0, 0, *size), focused)
        paragraph.draw(g, theme.margin, theme.pad)
        if focused and self._is_editable():
            row = self._caret_row()
            before = paragraph.text[paragraph.lines[row][0] : self.peer.caret]
            x = min(theme.margin + theme.font.stringWidth(before), size[0] - 3)
            g.fillRect(x, theme.pad + row * theme.line_height + 1, 1, theme.line_height - 2)

    def is_focusable(self) -> bool:
        return self._is_editable() or bool(self.commands)

    def focus_span(self) -> Span | None:
        top = self._caret_row() * get_theme().line_height
        return (top, top + get_theme().bar_height) if self._is_editable() else None

    def status_text(self) -> str:
        return self.peer.mode_name() if self._is_editable() else ""

    def on_blur(self) -> None:
        self.peer.commit_letter()

    def on_key_press(self, key: str) -> bool:
        editor, lines = self.peer, self.paragraph.lines
        if not self._is_editable():
            return False
        if key in (*_LETTERS, "POUND", "CLEAR"):
            editor.type_key(key)
            return True
        editor.commit_letter()
        if key in ("LEFT", "RIGHT"):
            editor.caret = min(max(editor.caret + (1 if key == "RIGHT" else -1), 0), editor.size())
            return True
        row = self._caret_row()
        target = row + {"UP": -1, "DOWN": 1}.get(key, len(lines))
        if not 0 <= target < len(lines):
            return False
        start, end = lines[target]
        last = end if target == len(lines) - 1 else lines[target + 1][0] - 1
        editor.caret = min(start + editor.caret - lines[row][0], last)
        return True


@java_class(f"{PACKAGE}/TextBox", forwards=_TEXT, work=costs.TEXT_INPUT_CALL)
class TextBox(Screen):
    __slots__ = ("peer",)

    @java("new(String!, String?, int, int)")
    def __init__(
        self, title: String | None, text: str | None, max_size: int, constraints: int
    ) -> None:
        super().__init__(title)
        self.items = [field := TextField(None, text, max_size, constraints)]
        self.peer, field.owner = field.peer, self
